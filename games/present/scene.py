"""Everything that a table's templates may know: one seat's view, and the public facts around it."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.catalog import GAMES
from games.kind import Kind
from games.models import Status, StopReason
from games.play import moves, novelties, patience, wakeups
from games.present import faces, rulings, words
from games.present.seat_views import SeatView, told_apart, with_stand_ins
from games.rules.protocol import Event, Score, Wait, Waiting
from games.rules.seal import Seal
from games.stats.outcome import Facts, Mark, facts_of
from games.store.table import AnyTable, TableSeat


@dataclass
class Scene:
    """A replay fills in only the first group of fields."""

    slug: str
    view: Any
    viewer: int | None  # the seat that it is seen from
    seats: tuple[SeatView, ...]
    score: Score
    waiting: Waiting | None
    version: int
    stopped: str = ""
    facts: Facts | None = None  # once the game has ended
    notes: Sequence[str] = ()  # on its ending, for this viewer alone
    whole_page: bool = False  # drawn into a page, and not morphed into one

    match_id: str = ""
    board: str = ""  # the leaderboard that the viewer's result would count for
    ticked: Collection[str] = ()  # boxes of the form that a page without scripts keeps ticked
    kind: Kind | None = None
    last_move: str = ""  # the id of the viewer's
    revision: int = 0
    seconds_left: float | None = None
    clock: int = 0
    paused: bool = False
    held: bool = False  # by the host
    stops_soon: bool = False  # and not after the usual ten minutes
    will_stop: bool = False  # unless someone comes back
    stuck: bool = False
    may_come_back: bool = True
    me: TableSeat | None = None
    may_hint: bool = False
    hint: Event | None = None
    tip: str = ""
    novelties: tuple[tuple[str, str], ...] = ()  # a name and a line, for each rule that is new to the viewer
    shared: bool = False  # by several people, so that none of them is "you"
    curtain: str = ""  # shown in place of the table
    seal: Seal | None = None  # with its seed only once that is public
    idle_in: float | None = None  # until the seat on turn may be handed to a CPU
    # These two are slow, so only a whole page has them. A pushed table's page fetches them.
    highlights: str = ""
    grade: str = ""

    @property
    def has_cpus(self) -> bool:
        """Whether one plays on for a person who has gone."""
        return not GAMES[self.slug].is_for_a_crowd

    @property
    def has_highlights(self) -> bool:
        return bool(self.match_id and self.facts and not (self.facts.stopped or self.facts.voided))

    @property
    def has_grade(self) -> bool:
        return bool(
            self.me and self.facts and self.kind and self.kind.has_results and GAMES[self.slug].has_grades
        )

    @property
    def playing(self) -> bool:
        return self.me is not None and not self.me.away and self.waiting is not None

    @property
    def my_turn(self) -> bool:
        return self.playing and self.waiting is not None and self.waiting.seat == self.viewer

    @property
    def state(self) -> str:
        if self.waiting is None:
            return "game-over"
        if self.waiting.kind is Wait.INTERVAL:
            return "round-over"
        return "your-turn" if self.my_turn else "waiting"

    @property
    def waits_for_others(self) -> bool:
        if self.waiting is None or self.paused:
            return False
        if self.waiting.kind is Wait.INTERVAL and self.playing:
            return self.seats[self.viewer or 0].ready
        return not self.my_turn

    @property
    def running_clock(self) -> int:
        return self.clock if self.seconds_left is not None and not self.paused else 0

    def is_me(self, number: int) -> bool:
        return self.me is not None and number == self.viewer and not (self.me.left or self.shared)

    @property
    def near(self) -> int:
        """The seat on the viewer's side. People who share a page each keep to one."""
        return 0 if self.shared else self.viewer or 0

    def name(self, number: int) -> str:
        return _("You") if self.is_me(number) else self.seats[number].name

    def name_in_html(self, number: int) -> str:
        return _("You") if self.is_me(number) else words.verbatim(self.seats[number].name)

    @property
    def stand_in(self) -> str:
        """The name of the CPU that plays a person's seat."""
        return "CPU"

    def scorer(self, number: int) -> str:
        """As `name_in_html`, but someone who never came is given no credit."""
        return (
            self.stand_in
            if self.facts and self.facts.mark(number) is Mark.ABSENT
            else self.name_in_html(number)
        )


class Common(NamedTuple):
    """What every scene of one table shares, in one language."""

    seats: tuple[SeatView, ...]
    score: Score
    waiting: Waiting | None
    seal: Seal | None
    clock_runs: bool
    idle: TableSeat | None


def common_to_all(table: AnyTable) -> Common:
    clock_runs = not table.stuck and wakeups.waits_for_people(table)
    score = table.game.rules.score(table.state)
    return Common(
        _seat_views(table), score, table.waiting, table.public_seal, clock_runs, moves.idle_seat(table)
    )


def live_scene(table: AnyTable, me: TableSeat | None, common: Common | None = None) -> Scene:
    """`me` is None for a spectator. Someone who has been removed no longer sees their old hand."""
    seat = me.number if me and not me.removed else None
    common, now = common or common_to_all(table), time.time()
    scene = Scene(
        slug=table.slug,
        view=table.game.rules.view(table.state, seat),
        viewer=seat,
        seats=common.seats,
        score=common.score,
        waiting=common.waiting,
        version=table.version,
        stopped=str(StopReason(table.stop_reason).label) if table.stop_reason else "",
        match_id=table.id,
        kind=table.kind,
        last_move=table.last_move_of(me.number) if me else "",
        revision=table.revision,
        clock=table.clock,
        paused=table.status == Status.PAUSED,
        will_stop=table.status == Status.PAUSED and table.due_at is not None,
        held=table.held,
        stops_soon=table.status == Status.PAUSED and (table.due_at or inf) - table.prompt_at < 60,
        stuck=table.stuck,
        may_come_back=me is None or patience.may_come_back(table, me),
        me=me,
        seal=common.seal,
        may_hint=moves.may_hint(table, seat),
    )
    if table.ended:
        scene.facts, scene.notes = facts_of(table, table.seats), rulings.notes_for(table, me)
    if table.due_at and common.clock_runs:
        scene.seconds_left = round(max(table.due_at - now, 0), 1)
    if scene.may_hint and me and me.hint_at_prompt == table.prompt and table.game.hint:
        scene.hint = table.game.hint(scene.view, Random(table.prompt))
    if me and not me.as_guest:
        scene.board = table.kind.board(table.game, table.options, table.cpus) or ""
    if not table.ended and (script := table.kind.script(table.game)):
        step = script.step_at(table.prompt)
        scene.tip, scene.hint = _(step.tip), step.move if scene.my_turn else None
    elif me and me.unexplained and scene.my_turn:
        come_up = novelties.in_this_turn(table.game, me, scene.view)
        scene.novelties = tuple((name, _(novelty.line)) for name, novelty in come_up.items())
    if (idle := common.idle) and scene.playing and idle is not me:
        scene.idle_in = round(max(table.prompt_at + patience.idle_limit(idle) - now, 0), 1)
    if sharing := table.kind.parts.sharing:
        sharing.cover(table, scene)
    return scene


def _seat_views(table: AnyTable) -> tuple[SeatView, ...]:
    cpus = [bool(seat.cpu) for seat in table.seats]
    people = tuple(
        SeatView(
            s.number,
            words.player_name(cpus, s.number, s.nickname),
            s.cpu,
            s.away,
            s.ready_at_prompt == table.prompt and not table.ended,
            None if s.nickname is None else s.user_id,
            s.rating,
            s.rating_change,
            s.provisional,
            face,
            bool(s.is_guest) and table.online,
            s.hints,
        )
        for s, face in zip(table.seats, faces.round_table(tuple(map(_face, table.seats))), strict=True)
    )
    left = [] if table.game.is_for_a_crowd else [seat.number for seat in table.seats if seat.left]
    return with_stand_ins(told_apart(people), left)


def _face(seat: TableSeat) -> str:
    if seat.cpu:
        return ""
    return faces.NOBODY if seat.nickname is None else faces.of_person(seat.face, seat.user_id or 0)
