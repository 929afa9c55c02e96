"""What a seated person can do at a table."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from datetime import timedelta

from accounts import throttle
from games.models import Status, StopReason
from games.play import metrics, novelties, outages, patience
from games.play.change import Change, locked_change, optimistic_change
from games.rules.protocol import Event, Illegal, RuleError, Stale, Wait
from games.store.log import Outdated
from games.store.table import AnyTable, TableSeat


def act(match_id: str, user_id: int | None, move: Event, prompt: int, move_id: str = "") -> AnyTable:
    """Returns the table once the move is stored. Raises RuleError or Refused, having changed nothing.

    A page that gets no answer sends its move again with the same id, and that copy is not refused.
    """
    throttle.spend_frequent("move", f"user {user_id}")
    with metrics.MOVE_SECONDS.time():
        return _act(locked_change(match_id), user_id, move, prompt, move_id)


def act_on(
    table: AnyTable,
    user_id: int | None,
    move: Event,
    prompt: int,
    move_id: str = "",
    received_at: float = 0.0,
) -> AnyTable:
    """As `act`, and quicker when the table in hand is still the stored one, as it nearly always is."""
    if move["type"] in ("back", *_REQUESTS):  # these often cross
        return act(table.id, user_id, move, prompt, move_id)
    throttle.spend_frequent("move", f"user {user_id}")
    with metrics.MOVE_SECONDS.time():
        with suppress(Outdated, RuleError):  # only the stored match may refuse a move
            return _act(optimistic_change(table), user_id, move, prompt, move_id, received_at)
        return _act(locked_change(table.id), user_id, move, prompt, move_id, received_at)


def leave(match_id: str, user_id: int | None) -> None:
    """Online, a CPU takes the seat. Against CPUs, the game is given up."""
    with locked_change(match_id) as change:
        seat = change.table.seat_of(user_id)
        if seat is None or change.table.ended:
            return
        if change.table.online:
            change.set_away(seat, True, left=True)
        else:
            change.stop(StopReason.RESIGNED)


def arrive(table: AnyTable, user_id: int | None) -> AnyTable:
    """Notes that the visitor has opened their table. A seat that a CPU holds must be taken first."""
    seat = table.seat_of(user_id)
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
    if table.game.hint is None or seat is None or not table.kind.gives_hints(table.seats[seat]):
        return False
    return (waiting := table.waiting) is not None and waiting.seat == seat


def _act(
    opened: AbstractContextManager[Change],
    user_id: int | None,
    move: Event,
    prompt: int,
    move_id: str,
    received_at: float = 0.0,
) -> AnyTable:
    with opened as change:
        if (seat := change.table.seat_of(user_id)) is None or seat.removed:
            raise Illegal("You have no seat at this table.")
        if move_id and move_id == change.table.last_move_of(seat.number):
            return change.table
        if change.table.ended:
            raise Stale("The game has ended.")
        if move_id:
            change.table.note_move(seat.number, move_id)
        sharing = change.table.kind.parts.sharing
        if move["type"] == "back":
            _come_back(change, seat)
        elif change.table.held:
            raise Illegal("The host has paused the game.")
        elif seat.away and change.table.game.is_for_a_crowd:
            raise Illegal("You have left this game. Take your seat back first.")
        elif seat.away:
            raise Illegal("A CPU is playing for you. Take your seat back first.")
        elif request := (sharing.REQUESTS if sharing else _REQUESTS).get(move["type"]):
            if not (waiting := change.table.waiting) or prompt != waiting.prompt_for(seat.number):
                raise Stale("The table has moved on since then.")
            request(change, seat)
        else:
            if seat.unexplained:
                novelties.note_those_met(change.table, seat)
            change.move(seat.number, move, prompt, received_at=received_at)
            if sharing:
                sharing.after_move(change, seat)
            seat.timeouts, seat.arrived, seat.waited = 0, True, patience.after_own_move(seat)
            if script := change.table.kind.script(change.table.game):
                script.require_step(prompt, change.events[0])
    return change.table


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
