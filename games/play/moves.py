"""What a seated person can do at a table."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from datetime import timedelta

from accounts import throttle
from accounts.visitors import Visitor
from games.models import Mode, Status, StopReason
from games.play import metrics, outages, patience
from games.play.change import Change, locked_change, optimistic_change
from games.rules.protocol import Event, Illegal, RuleError, Stale, Wait
from games.store.log import Outdated
from games.store.table import AnyTable, TableSeat


def act(match_id: str, visitor: Visitor, move: Event, prompt: int) -> AnyTable:
    """Returns the table once the move is stored. Raises RuleError or Refused, having changed nothing."""
    throttle.spend_frequent("move", visitor.key)
    with metrics.MOVE_SECONDS.time():
        return _act(locked_change(match_id), visitor, move, prompt)


def act_on(table: AnyTable, visitor: Visitor, move: Event, prompt: int) -> AnyTable:
    """As `act`, and quicker when the table in hand is still the stored one, as it nearly always is."""
    if move["type"] in ("back", *_REQUESTS):  # these often cross
        return act(table.id, visitor, move, prompt)
    throttle.spend_frequent("move", visitor.key)
    with metrics.MOVE_SECONDS.time():
        with suppress(Outdated, RuleError):  # only the stored match may refuse a move
            return _act(optimistic_change(table), visitor, move, prompt)
        return _act(locked_change(table.id), visitor, move, prompt)


def leave(match_id: str, visitor: Visitor) -> None:
    """Online, a CPU takes the seat. Against CPUs, the game is given up."""
    with locked_change(match_id) as change:
        seat = change.table.seat_of(visitor)
        if seat is None or change.table.ended:
            return
        if change.table.online:
            change.set_away(seat, True, left=True)
        else:
            change.stop(StopReason.RESIGNED)


def arrive(table: AnyTable, visitor: Visitor) -> AnyTable:
    """Notes that the visitor has opened their table. A seat that a CPU holds must be taken first."""
    seat = table.seat_of(visitor)
    if seat is None or seat.arrived or seat.removed or table.ended:
        return table
    with locked_change(table.id) as change:
        seat = change.table.seats[seat.number]
        if not change.table.ended and not seat.away:
            seat.arrived = True
    return change.table


def idle_seat(table: AnyTable) -> TableSeat | None:
    """The person whom the others may replace once they have been idle for long enough."""
    if table.clock or not table.online or table.status != Status.LIVE:
        return None
    if not (waiting := table.waiting) or waiting.seat is None:
        return None
    return table.seats[waiting.seat] if table.seats[waiting.seat].present else None


def may_hint(table: AnyTable, seat: int | None) -> bool:
    if table.game.hint is None or seat is None or not (table.mode == Mode.CPU or table.seats[seat].hints):
        return False
    return (waiting := table.waiting) is not None and waiting.seat == seat


def _act(opened: AbstractContextManager[Change], visitor: Visitor, move: Event, prompt: int) -> AnyTable:
    with opened as change:
        seat = _seated(change.table, visitor)
        if move["type"] == "back":
            _come_back(change, seat)
        elif seat.away:
            raise Illegal("A CPU is playing for you. Take your seat back first.")
        elif request := _REQUESTS.get(move["type"]):
            if not (waiting := change.table.waiting) or prompt != waiting.prompt_for(seat.number):
                raise Stale("The table has moved on since then.")
            request(change, seat)
        else:
            change.move(seat.number, move, prompt)
            seat.timeouts, seat.arrived, seat.waited = 0, True, patience.after_own_move(seat)
            if change.table.mode == Mode.LESSON and change.table.game.lesson:
                change.table.game.lesson.require_step(prompt, change.events[0])
    return change.table


def _seated(table: AnyTable, visitor: Visitor) -> TableSeat:
    seat = table.seat_of(visitor)
    if seat is None or seat.removed:
        raise Illegal("You have no seat at this table.")
    if table.ended:
        raise Stale("The game has ended.")
    return seat


def _come_back(change: Change, seat: TableSeat) -> None:
    if seat.away and not patience.may_come_back(change.table, seat):
        raise Illegal("Your clock ran out too often, so a CPU keeps the seat for this game.")
    if seat.away:
        change.set_away(seat, False)
    seat.arrived = True


def _ready(change: Change, seat: TableSeat) -> None:
    waiting = change.table.waiting
    if not waiting or waiting.kind is not Wait.INTERVAL:
        raise Illegal("The round is not over yet.")
    seat.ready_at_prompt, seat.timeouts = waiting.prompt, 0
    change.advance_if_all_ready()


def _hint(change: Change, seat: TableSeat) -> None:
    if not may_hint(change.table, seat.number):
        raise Illegal("Hints are for your own turn, against CPUs or where the host allows them.")
    seat.hint_at_prompt = change.table.prompt


def _hand_over(change: Change, seat: TableSeat) -> None:
    idle = idle_seat(change.table)
    limit = patience.idle_limit(idle or seat)
    if not idle or idle is seat or change.table.prompt_at > outages.ago(timedelta(seconds=limit)).timestamp():
        raise Illegal("A seat can go to a CPU once its player has been idle for two minutes.")
    idle.waited = min(idle.waited + limit, patience.IDLE_SECONDS)
    change.set_away(idle, True)


_REQUESTS: dict[str, Callable[[Change, TableSeat], None]] = {
    "ready": _ready,
    "hint": _hint,
    "hand-over": _hand_over,
}
