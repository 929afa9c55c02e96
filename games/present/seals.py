"""What a page may say about a game's seal, and about its luck."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Match
from games.replay import library
from games.replay.frames import Replay
from games.rules.protocol import Luck
from games.rules.record import BadRecord


class LuckTable(NamedTuple):
    kinds: list[str]
    rows: list[tuple[str, list[Luck]]]  # a name, and its luck in each kind


def follows_its_seed(match: Match) -> bool:
    """Of a match whose seed is public. Its whole log is checked, once in each process."""
    try:
        library.stored_replay(match)
    except BadRecord:
        return False
    return True


def luck_table(replay: Replay, names: Sequence[str]) -> LuckTable | None:
    """For seal/luck.html. None for a game without luck to tell of."""
    kinds = list(dict.fromkeys(luck.kind for luck in replay.luck.values()))
    rows = [
        (name, [replay.luck.get((seat, kind), Luck(seat, kind)) for kind in kinds])
        for seat, name in enumerate(names)
    ]
    return LuckTable([_(kind) for kind in kinds], rows) if kinds else None
