"""Awards: a few true things that a finished game's players did, shared out among them."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# How much of each kind of thing each seat did.
Feats = Counter[tuple[str, int]]


class Award(NamedTuple):
    title: "StrOrPromise"
    deed: "StrOrPromise"  # with %(count)s
    least: int  # that is worth a mention


class Given(NamedTuple):
    award: Award
    seat: int
    amount: int

    @property
    def deed(self) -> str:
        return self.award.deed % {"count": self.amount}


def note_best(feats: Feats, kind: str, seat: int, amount: int) -> None:
    feats[kind, seat] = max(feats[kind, seat], amount)


def share_out(
    awards: Mapping[str, Award], feats: Feats, seats: Collection[int], cpus: Collection[int], most: int
) -> list[Given]:
    """Each goes to one who did the most of it. They go in order, but first to people who have none yet."""
    given: dict[str, Given] = {}
    for allowed in range(most + 1):
        for kind, award in awards.items():
            best = max((feats[kind, seat] for seat in seats), default=0)
            held = Counter(earlier.seat for earlier in given.values()) + Counter(cpus)
            leaders = [seat for seat in seats if feats[kind, seat] == best and held[seat] <= allowed]
            if leaders and best >= award.least and kind not in given and len(given) < most:
                given[kind] = Given(award, leaders[0], best)
    return list(given.values())
