"""What happens when a match's deadline comes: a CPU's move, a box, a new round or a time-out."""

import logging
import time
import traceback
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.bots.out_of_turn import interjection
from games.kind import slugs
from games.models import Match, Status, StopReason
from games.play import metrics, outages, patience, wakeups
from games.play.change import Change, locked_change
from games.rules.protocol import Event, Wait, Waiting
from games.store import log
from games.store.database import UNREACHABLE
from games.store.log import Corrupt
from games.store.table import AnyTable, TableSeat

STAND_IN_LEVEL = "normal"
TIMEOUTS_BEFORE_CPU = 2
EARLY_SECONDS = 0.05
# The sweep leaves a countdown this long to fire by itself.
SWEEP_GRACE = 0.3
# A CPU's chance to catch or jump in that is older than this has lost its task.
CHANCE_LOST_AFTER = timedelta(seconds=2)
# After an outage, a timed round holds this long for its pages to find their way back.
RESUME_SECONDS = 4
FAILURES_UNTIL_STUCK = 3
LONGEST_RETRY_SECONDS = 60


logger = logging.getLogger(__name__)


def wake(match_id: str, prompt: int) -> None:
    """Does nothing if the match has moved on. One that fails is tried again later, and holds up no other."""
    try:
        with locked_change(match_id) as change:
            if change.table.prompt == prompt:
                _fire(change)
    except UNREACHABLE:
        raise
    except Match.DoesNotExist:
        pass
    except Exception as error:
        _postpone(match_id, error)


def interject(match_id: str, prompt: int) -> None:
    """Lets the CPUs catch, call or jump in while a person is thinking. They get one chance, whoever calls."""
    owed = Match.objects.filter(pk=match_id, cpus_owed_prompt=prompt)
    try:
        with locked_change(match_id) as change:
            table, is_owed = change.table, owed.update(cpus_owed_prompt=None)
            while is_owed and table.prompt == prompt and table.status == Status.LIVE and _interject(change):
                pass
    except UNREACHABLE:
        raise
    except Match.DoesNotExist:
        pass
    except Exception as error:
        # Not postponed, as the deadline is the person's clock.
        owed.update(cpus_owed_prompt=None)
        _log_failure(match_id, error, "its CPUs let this chance pass")


def interject_overdue() -> None:
    owed = Match.objects.filter(status=Status.LIVE, cpus_owed_prompt=F("prompt"))
    for lost in owed.filter(prompt_at__lt=timezone.now() - CHANCE_LOST_AFTER).values_list("pk", "prompt"):
        interject(*lost)


def wake_overdue() -> None:
    now = time.time()
    moments = (now - SWEEP_GRACE, outages.last_outage(), _future(now))
    late, outage, future = (datetime.fromtimestamp(moment, UTC) for moment in moments)
    # Past the deadline; or with a clock that an outage has cut into; or from before the clock stepped back.
    is_due = Q(due_at__lt=late) | Q(prompt_at__lt=outage, stuck=False) | Q(prompt_at__gt=future)
    is_timed = Q(due_at__isnull=False) | Q(mode__in=slugs(lambda kind: kind.with_others))
    overdue = (
        Match.objects.unfinished().filter(is_timed, is_due).order_by("due_at").values_list("pk", "prompt")
    )
    for match_id, prompt in overdue:
        wake(match_id, prompt)


@transaction.atomic
def _postpone(match_id: str, error: Exception) -> None:
    match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
    if not match.stuck:
        _log_failure(match_id, error, "will be tried again")
    now, wait = timezone.now(), min(2 ** min(match.failures, 10), LONGEST_RETRY_SECONDS)
    # No push: open pages notice the new revision, which works for a game that cannot be drawn too.
    log.amend(
        Match.objects.filter(pk=match_id),
        failures=match.failures + 1,
        stuck=match.failures + 1 >= FAILURES_UNTIL_STUCK or isinstance(error, Corrupt),
        prompt_at=min(match.prompt_at, now),
        due_at=now + timedelta(seconds=wait),
    )


def _log_failure(match_id: str, error: Exception, outcome: str) -> None:
    """Without the error's text, which may name a hidden card."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    logger.error("Game %s failed with %s, and %s.\n%s", match_id, type(error).__name__, outcome, frames)


def _fire(change: Change) -> None:
    table, waiting = change.table, change.table.waiting
    if waiting is None:
        return
    # In this order: a process that comes back notes its outage together with its pulse.
    reachable = _is_reachable(table, waiting, change.now)
    if _was_interrupted(table, waiting, change.now):
        table.prompt_at = change.now + (RESUME_SECONDS if waiting.kind is Wait.TICK else 0)
        return
    if table.due_at is None or table.due_at > change.now + EARLY_SECONDS or not reachable:
        return
    for_people = wakeups.waits_for_people(table)
    timer = "clock" if for_people else "tick" if waiting.seat is None else "cpu"
    metrics.TIMER_LATENESS.labels(timer).observe(max(change.now - table.due_at, 0))
    if table.status == Status.PAUSED:
        change.stop(StopReason.ABANDONED)
    elif waiting.seat is None:
        change.advance()
    elif for_people:
        _time_out(change, table.seats[waiting.seat])
    elif _interject(change):
        table.prompt_at = change.now  # so that people can follow it, before the CPU in turn moves
    else:
        _cpu_move(change, table.seats[waiting.seat])


def _is_reachable(table: AnyTable, waiting: Waiting, now: float) -> bool:
    """Whether people could have acted until the deadline. A CPU's own move costs them nothing."""
    if wakeups.waits_for_people(table):
        return outages.reachable_since(table.due_at or now)
    if waiting.kind is Wait.TICK:
        seats = [
            outages.seat_key(table.id, number) for number in waiting.actors if table.seats[number].present
        ]
        return outages.reachable_since(now - waiting.seconds, seats)
    return True


def _was_interrupted(table: AnyTable, waiting: Waiting, now: float) -> bool:
    if table.prompt_at > _future(now):
        return True
    is_timed = wakeups.waits_for_people(table) or waiting.kind is Wait.TICK
    return is_timed and not table.stuck and table.prompt_at < outages.last_outage()


def _future(now: float) -> float:
    """A prompt later than this was stored before the clock stepped back."""
    return now + RESUME_SECONDS + 1


def _time_out(change: Change, seat: TableSeat) -> None:
    table = change.table
    move = table.game.on_timeout(table.game.rules.view(table.state, seat.number), table.kind.dice(table))
    _move_for(change, seat, move, by="clock")
    if table.people_present > 1:
        seat.waited += patience.clock_of(table, seat)
    if (waiting := table.waiting) is None:
        return
    seat.timeouts += not waiting.mid_turn
    if seat.timeouts >= TIMEOUTS_BEFORE_CPU or patience.is_used_up(seat):
        change.set_away(seat, True)


def _cpu_move(change: Change, seat: TableSeat) -> None:
    table = change.table
    if script := table.kind.script(table.game):
        move = script.step_at(table.prompt).move
    else:
        bot = table.game.bots[seat.cpu or STAND_IN_LEVEL]
        move = bot(table.game.rules.view(table.state, seat.number), table.kind.dice(table))
    _move_for(change, seat, move)


def _interject(change: Change) -> bool:
    table = change.table
    levels = {seat.number: seat.cpu or STAND_IN_LEVEL for seat in table.seats if not seat.present}
    if offer := interjection(table.game, table.state, levels, table.kind.dice(table)):
        _move_for(change, table.seats[offer[0]], offer[1])
    return offer is not None


def _move_for(change: Change, seat: TableSeat, move: Event, by: str = "") -> None:
    waiting = change.table.waiting
    assert waiting
    change.move(seat.number, move, waiting.prompt_for(seat.number), by=by or ("cpu" if seat.away else ""))
