"""Everything that a table's templates may know: one seat's view, and the public facts around it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games import lesson, patience, wakeups
from games.models import Mode, Status, StopReason
from games.play import moves
from games.present import rulings, words
from games.rules.protocol import Event, Score, Wait, Waiting
from games.stats.outcome import Facts, Mark, facts_of
from games.table import AnyTable, Sitter


class Chair(NamedTuple):
    number: int
    name: str
    cpu: str = ""
    away: bool = False
    ready: bool = False
    user_id: int | None = None
    rating: int | None = None
    rating_change: int | None = None
    provisional: bool = False


@dataclass
class Scene:
    """A replay fills in only the first group of fields."""

    slug: str
    view: Any
    seat: int | None
    chairs: tuple[Chair, ...]
    score: Score
    waiting: Waiting | None
    version: int
    stopped: str = ""
    facts: Facts | None = None  # once the game has ended
    notes: Sequence[str] = ()  # on its ending, for this viewer alone

    match_id: str = ""
    mode: str = ""
    revision: int = 0
    seconds_left: float | None = None
    clock: int = 0
    paused: bool = False
    stuck: bool = False
    may_come_back: bool = True
    me: Sitter | None = None
    may_hint: bool = False
    hint: Event | None = None
    tip: str = ""
    idle_in: float | None = None  # until the seat on turn may be handed to a CPU

    @property
    def playing(self) -> bool:
        return self.me is not None and not self.me.away and self.waiting is not None

    @property
    def my_turn(self) -> bool:
        return self.playing and self.waiting is not None and self.waiting.seat == self.seat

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
            return self.chairs[self.seat or 0].ready
        return not self.my_turn

    @property
    def running_clock(self) -> int:
        return self.clock if self.seconds_left is not None and not self.paused else 0

    def is_me(self, number: int) -> bool:
        return self.me is not None and number == self.seat

    def name(self, number: int) -> str:
        return _("You") if self.is_me(number) else self.chairs[number].name

    @property
    def stand_in(self) -> str:
        """The name of the CPU that plays a person's seat."""
        return words.player_name(self.slug, [True], 0, "")

    def scorer(self, number: int) -> str:
        """As `name`, but someone who never came is given no credit."""
        return self.stand_in if self.facts and self.facts.mark(number) is Mark.ABSENT else self.name(number)


def live_scene(table: AnyTable, me: Sitter | None) -> Scene:
    """`me` is None for a spectator. Someone who has been removed no longer sees their old hand."""
    seat = me.number if me and not me.removed else None
    rules, now = table.game.rules, time.time()
    scene = Scene(
        slug=table.slug,
        view=rules.view(table.state, seat),
        seat=seat,
        chairs=_chairs(table),
        score=rules.score(table.state),
        waiting=table.waiting,
        version=table.version,
        stopped=str(StopReason(table.stop_reason).label) if table.stop_reason else "",
        match_id=table.id,
        mode=table.mode,
        revision=table.revision,
        clock=table.clock,
        paused=table.status == Status.PAUSED,
        stuck=table.stuck,
        may_come_back=me is None or patience.may_come_back(table, me),
        me=me,
        may_hint=moves.may_hint(table, seat),
    )
    if table.ended:
        scene.facts, scene.notes = facts_of(table, table.sitters), rulings.notes_for(table, me)
    if table.due_at and not table.stuck and wakeups.waits_for_people(table):
        scene.seconds_left = round(max(table.due_at - now, 0), 1)
    if scene.may_hint and me and me.hint_at_prompt == table.prompt and table.game.hint:
        scene.hint = table.game.hint(scene.view, Random(table.prompt))
    if table.mode == Mode.LESSON and not table.ended:
        step = lesson.step_at(table.prompt)
        scene.tip, scene.hint = _(step.tip), step.move if scene.my_turn else None
    if scene.playing and (idle := moves.idle_sitter(table)) and idle is not me:
        scene.idle_in = round(max(table.prompt_at + patience.idle_limit(idle) - now, 0), 1)
    return scene


def _chairs(table: AnyTable) -> tuple[Chair, ...]:
    cpus = [bool(sitter.cpu) for sitter in table.sitters]
    return tuple(
        Chair(
            s.number,
            words.player_name(table.slug, cpus, s.number, s.nickname),
            s.cpu,
            s.away,
            s.ready_at_prompt == table.prompt,
            None if s.nickname is None else s.user_id,
            s.rating,
            s.rating_change,
            s.provisional,
        )
        for s in table.sitters
    )
