"""What a seated person can do at a table."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from accounts import throttle
from accounts.visitors import Visitor
from games import lesson, metrics, outages, patience
from games.log import Outdated
from games.models import Mode, Status, StopReason
from games.play.change import Change, changing
from games.rules.protocol import Event, Illegal, RuleError, Stale, Wait
from games.table import AnyTable, Sitter


def act(match_id: str, visitor: Visitor, move: Event, prompt: int, seen: AnyTable | None = None) -> AnyTable:
    """Returns the table once the move is stored. Raises RuleError or Refused, having changed nothing."""
    throttle.spend_frequent("move", visitor.key)
    with metrics.MOVE_SECONDS.time():
        # A game's own moves seldom cross one another. Only the stored match may refuse one.
        if seen and move["type"] not in ("back", *_REQUESTS):
            with suppress(Outdated, RuleError):
                return _act(match_id, visitor, move, prompt, seen)
        return _act(match_id, visitor, move, prompt, None)


def leave(match_id: str, visitor: Visitor) -> None:
    """Online, a CPU takes the seat. Against CPUs, the game is given up."""
    with changing(match_id) as change:
        sitter = change.table.sitter_of(visitor)
        if sitter is None or change.table.ended:
            return
        if change.table.online:
            change.set_away(sitter, True, left=True)
        else:
            change.stop(StopReason.RESIGNED)


def arrive(table: AnyTable, visitor: Visitor) -> AnyTable:
    """Notes that the visitor has opened their table. A seat that a CPU holds must be taken first."""
    sitter = table.sitter_of(visitor)
    if sitter is None or sitter.arrived or sitter.removed or table.ended:
        return table
    with changing(table.id) as change:
        sitter = change.table.sitters[sitter.number]
        if not change.table.ended and not sitter.away:
            change.mark(sitter, arrived=True)
    return change.table


def idle_sitter(table: AnyTable) -> Sitter | None:
    """The person whom the others may replace once they have been idle for long enough."""
    if table.clock or not table.online or table.status != Status.LIVE:
        return None
    if not (waiting := table.waiting) or waiting.seat is None:
        return None
    return table.sitters[waiting.seat] if table.sitters[waiting.seat].present else None


def may_hint(table: AnyTable, seat: int | None) -> bool:
    if table.mode != Mode.CPU or table.game.hint is None or seat is None:
        return False
    return (waiting := table.waiting) is not None and waiting.seat == seat


def _act(match_id: str, visitor: Visitor, move: Event, prompt: int, seen: AnyTable | None) -> AnyTable:
    with changing(match_id, seen) as change:
        sitter = _seated(change.table, visitor)
        if move["type"] == "back":
            _come_back(change, sitter)
        elif sitter.away:
            raise Illegal("A CPU is playing for you. Take your seat back first.")
        elif request := _REQUESTS.get(move["type"]):
            if prompt != change.table.prompt:
                raise Stale("The table has moved on since then.")
            request(change, sitter)
        else:
            change.move(sitter.number, move, prompt)
            change.mark(sitter, timeouts=0, arrived=True, waited=patience.after_own_move(sitter))
            if change.table.mode == Mode.LESSON:
                lesson.require_step(prompt, change.events[0])
    return change.table


def _seated(table: AnyTable, visitor: Visitor) -> Sitter:
    sitter = table.sitter_of(visitor)
    if sitter is None or sitter.removed:
        raise Illegal("You have no seat at this table.")
    if table.ended:
        raise Stale("The game has ended.")
    return sitter


def _come_back(change: Change, sitter: Sitter) -> None:
    if sitter.away and not patience.may_come_back(change.table, sitter):
        raise Illegal("Your clock ran out too often, so a CPU keeps the seat for this game.")
    if sitter.away:
        change.set_away(sitter, False)
    change.mark(sitter, arrived=True)


def _ready(change: Change, sitter: Sitter) -> None:
    waiting = change.table.waiting
    if not waiting or waiting.kind is not Wait.INTERVAL:
        raise Illegal("The round is not over yet.")
    change.mark(sitter, ready_at_prompt=waiting.prompt, timeouts=0)
    change.advance_if_all_ready()


def _hint(change: Change, sitter: Sitter) -> None:
    if not may_hint(change.table, sitter.number):
        raise Illegal("Hints are for your own turn in a game against CPUs.")
    change.mark(sitter, hint_at_prompt=change.table.prompt)


def _hand_over(change: Change, sitter: Sitter) -> None:
    idle = idle_sitter(change.table)
    limit = patience.idle_limit(idle or sitter)
    if (
        not idle
        or idle is sitter
        or change.table.prompt_at > outages.ago(timedelta(seconds=limit)).timestamp()
    ):
        raise Illegal("A seat can go to a CPU once its player has been idle for two minutes.")
    change.mark(idle, waited=min(idle.waited + limit, patience.IDLE_SECONDS))
    change.set_away(idle, True)


_REQUESTS: dict[str, Callable[[Change, Sitter], None]] = {
    "ready": _ready,
    "hint": _hint,
    "hand-over": _hand_over,
}
