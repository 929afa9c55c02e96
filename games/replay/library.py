"""The replays that a process keeps ready. Each is folded once, however many people open it together."""

from collections.abc import Callable, Hashable

from games.models import Match, Upload
from games.replay.frames import Replay, replay_of
from games.replay.records import record_of
from games.rules import record as records
from games.store.slow import Shared, giving_way, release_connection

# Weights are counted in events, which take under 1 kB each.
CAPACITY = 100_000
LIGHTEST = 200
# An upload may hold long values that no rule reads, so its length counts too.
CHARACTERS_AN_EVENT = 50

_KEPT = Shared[tuple[Replay, int]](CAPACITY, weigh=lambda kept: kept[1])


def stored_replay(match: Match) -> Replay:
    """Raises BadRecord. Its players have no names, as those can change."""

    def make() -> tuple[Replay, int]:
        return _weighed(record_of(match, [""] * match.seats.count()))

    return _KEPT.get((match.pk, match.version, match.has_secrets), make)[0]


def kept_replay(key: Hashable, record: Callable[[], records.Record]) -> Replay:
    return _KEPT.get(key, lambda: _weighed(record()))[0]


def uploaded_replay(upload_id: str) -> Replay:
    def make() -> tuple[Replay, int]:
        source = Upload.objects.get(pk=upload_id).text
        return _weighed(records.parse(source, giving_way), len(source) // CHARACTERS_AN_EVENT)

    return _KEPT.get(upload_id, make)[0]


def _weighed(record: records.Record, at_least: int = 0) -> tuple[Replay, int]:
    release_connection()
    return replay_of(record), max(len(record.events), at_least, LIGHTEST)
