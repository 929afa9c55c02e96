"""A kind of match: why it is played. Shared code asks a `Kind`, and never tests for one by name.

The kinds themselves are in games/kinds. See docs/architecture.md for how to add one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any, Protocol

from django import template

if TYPE_CHECKING:
    from django.db.models import QuerySet
    from django.http import HttpResponse
    from django_stubs_ext import StrOrPromise

    from accounts.models import User
    from games.bots.game import Game, Lesson, Options
    from games.models import Match, Room, Seat
    from games.play.change import Change
    from games.present.scene import Scene
    from games.rules.protocol import Score
    from games.rules.record import Record
    from games.store.table import AnyTable, TableSeat

SYSTEM_DICE = SystemRandom()
PAUSE_SECONDS = 600


def nothing(*given: object) -> None:
    """For a question whose answer is no, never or none."""


class Sharing(Protocol):
    """How several people play through one player's page."""

    REQUESTS: Mapping[str, Callable[[Change, TableSeat], None]]  # that are no moves, by type

    def holder(self, table: AnyTable) -> TableSeat:
        """The seat that the page acts for just now."""

    def after_move(self, change: Change, seat: TableSeat) -> None: ...

    def cover(self, table: AnyTable, scene: Scene) -> None:
        """Takes out of the scene whatever not everyone at the page may see."""


@dataclass(frozen=True, kw_only=True)
class Parts:
    """What a kind adds to the site around its tables. It may add none of it."""

    urls: str = ""  # a module with `urlpatterns`
    sockets: Mapping[str, str] = field(default_factory=dict)  # the dotted name of each route's consumer
    templates: str = ""  # a folder with parts that shared pages leave a place for: see `kind_part`
    library: template.Library = field(default_factory=template.Library)  # tags and filters
    sharing: Sharing | None = None
    every_second: Callable[[], object] = nothing
    clean_up: Callable[[], object] = nothing
    withdraw: Callable[[User], object] = nothing  # someone who is suspended or deleted
    # Given an account's seats, and a guest's that are about to join them.
    before_merging: Callable[[QuerySet[Seat], QuerySet[Seat]], object] = nothing
    # The address of a contest of many games that has this room just now. Its people are sent there.
    contest_in: Callable[[Room], str | None] = nothing
    # The template and context that the room's screen shows in place of a lobby or a table.
    on_screen: Callable[[Room], tuple[str, dict[str, Any]] | None] = nothing
    faults: Callable[[], Iterable[str]] = tuple  # in what it stores beside its matches, for `rainbow verify`
    check_upload: Callable[[Record], object] = nothing  # may raise Refused
    # Columns of an ended match that follow from its log, and so are verified.
    derived: Callable[[Match | AnyTable, Score], Mapping[str, Any]] = lambda match, score: {}
    # For a player's download: beside one of their games, and beside their account.
    exported: Callable[[Seat], Mapping[str, Any]] = lambda seat: {}
    held_on: Callable[[User], Mapping[str, Any]] = lambda user: {}
    figures: Callable[[], Sequence[tuple[str, int]]] = tuple  # for the admin's front page


@dataclass(frozen=True, kw_only=True)
class Kind:
    """Every question must be answered, so that a new kind falls into no default."""

    slug: str  # stored as a match's `mode`, in at most ten characters
    name: StrOrPromise

    # If so, a seat that is left goes to a CPU, and players can react and report. If not, leaving ends it.
    with_others: bool
    awaits_arrival: bool  # whether it can begin without a player, who then has no result unless they come
    has_results: bool
    rated: bool
    names_level: bool  # whether results are told apart by the CPUs' level
    # The leaderboard, if any, that an account's unrated game against these CPUs counts for.
    board: Callable[[Game, Options, Sequence[str]], str | None]
    gives_hints: Callable[[TableSeat], bool | None]
    script: Callable[[Game], Lesson | None]  # that every move must follow
    dice: Callable[[AnyTable], Random]  # the CPUs' own, which never come from the seed
    # How many seconds it may stay paused, or None for no limit.
    rest: Callable[[AnyTable], float | None]
    # Why others may not see an ended match, or its seed, just now.
    secrecy: Callable[[Match | AnyTable], str | None]
    # In the transaction that ends it, before its results are worked out.
    on_end: Callable[[AnyTable], object]

    # What leaving costs, given the leaderboard that is at stake, and what taking it off Home does.
    cost_of_leaving: Callable[[str], str]
    cost_of_dismissing: Callable[[Seat], str | None]
    rematch_label: StrOrPromise
    rematch: Callable[[Any, AnyTable], HttpResponse]  # the view behind that button

    parts: Parts

    @property
    def is_in_history(self) -> bool:
        return self.has_results or self.parts.sharing is not None


KINDS: dict[str, Kind] = {}


def register(*kinds: Kind) -> None:
    KINDS.update((kind.slug, kind) for kind in kinds)


def slugs(chosen: Callable[[Kind], bool]) -> list[str]:
    return [slug for slug, kind in KINDS.items() if chosen(kind)]
