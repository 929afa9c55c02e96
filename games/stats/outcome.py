"""Who won. Stored results, the podium, replays and History all ask here, so they cannot disagree."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from games.models import Match, Seat, Status, StopReason
from games.rules.protocol import Score
from games.store.table import AnyTable, TableSeat

# These stops are no player's doing, or had nothing at stake.
NO_RESULT = (StopReason.MODERATOR, StopReason.FAULT, StopReason.DISMISSED, StopReason.HOST, StopReason.BELL)


class Mark(StrEnum):
    NONE = ""
    FORFEIT = "forfeit"  # last, whatever the total
    ABSENT = "absent"  # never came, so the place is that of the CPU which stood in
    LEFT = "left"  # left or was removed, so the place is that of the CPU which played on
    VOID = "void"


class SeatFacts(NamedTuple):
    cpu: bool = False
    away: bool = False
    arrived: bool = True
    voided: bool = False
    left: bool = False


class Facts(NamedTuple):
    """What the rules do not know about an ended game."""

    seats: tuple[SeatFacts, ...]
    rated: bool = False
    stopped: bool = False
    stop_reason: str = ""
    voided: bool = False

    def forfeits(self, number: int) -> bool:
        seat = self.seats[number]
        return not seat.cpu and (self.stopped or (self.rated and seat.away))

    def mark(self, number: int) -> Mark:
        seat = self.seats[number]
        if not seat.arrived and not seat.cpu:
            return Mark.ABSENT
        if self.voided or seat.voided:
            return Mark.VOID
        if seat.left and not self.rated:
            return Mark.LEFT
        return Mark.FORFEIT if self.forfeits(number) and not self.stopped else Mark.NONE

    @property
    def counts(self) -> bool:
        """Only a rating must not be dodged by deserting together."""
        is_deserted = self.stop_reason == StopReason.ABANDONED
        return self.stop_reason not in NO_RESULT and (self.rated or not is_deserted)


class Finish(NamedTuple):
    """How one seat did. If it does not count, its person has neither won nor lost."""

    place: int
    first: bool
    counts: bool
    mark: Mark

    @property
    def won(self) -> bool:
        return self.first and self.counts


def facts_of(match: Match | AnyTable, seats: Iterable[Seat | TableSeat]) -> Facts:
    in_order = sorted(seats, key=lambda seat: seat.number)
    return Facts(
        tuple(SeatFacts(bool(s.cpu), s.away, s.arrived, s.voided, s.left) for s in in_order),
        rated=match.kind.rated,
        stopped=match.status == Status.STOPPED,
        stop_reason=match.stop_reason,
        voided=match.voided,
    )


def outcome_of(score: Score, facts: Facts) -> list[Finish]:
    """By seat. Places can be shared, so there may be several winners. A stopped game has none."""
    forfeited = [place for number, place in enumerate(score.places) if facts.forfeits(number)]
    finishes = []
    for number, earned in enumerate(score.places):
        place = (
            len(score.places)
            if facts.forfeits(number)
            else earned - sum(other < earned for other in forfeited)
        )
        mark = facts.mark(number)
        counts = facts.counts and mark not in (Mark.ABSENT, Mark.LEFT, Mark.VOID)
        finishes.append(Finish(place, place == 1 and bool(score.winners) and not facts.stopped, counts, mark))
    return finishes
