"""What happens when a match's deadline comes: a CPU's move, a box, a new round or a time-out."""

import logging
import time

from games import lesson, metrics, outages, wakeups
from games.database import UNREACHABLE, as_stored, prepared_cursor
from games.models import Match, Mode, Status, StopReason
from games.play.change import CHANCE, Change, changing
from games.table import Sitter

STAND_IN_LEVEL = "normal"
TIMEOUTS_BEFORE_CPU = 2
EARLY_SECONDS = 0.05
# The sweep leaves a countdown this long to fire by itself.
SWEEP_GRACE = 0.3
# Past the deadline, or with a clock that an outage has cut into.
_OVERDUE = """SELECT id, prompt FROM games_match WHERE status IN ('live', 'paused') AND NOT stuck
AND due_at IS NOT NULL AND (due_at < %s OR prompt_at < %s) ORDER BY due_at"""

logger = logging.getLogger(__name__)


def wake(match_id: str, prompt: int) -> None:
    """Does nothing if the match has moved on. A match that fails is set aside, so that others go on."""
    try:
        with changing(match_id) as change:
            if change.table.prompt == prompt:
                _fire(change)
    except UNREACHABLE:
        raise
    except Match.DoesNotExist:
        pass
    except Exception as error:
        # Only the kind of error, because its text may name a hidden card.
        logger.error("Game %s is stuck (%s).", match_id, type(error).__name__)
        Match.objects.filter(pk=match_id).update(stuck=True)


def wake_overdue() -> None:
    with prepared_cursor() as cursor:
        cursor.execute(_OVERDUE, [as_stored(time.time() - SWEEP_GRACE), as_stored(outages.last_outage())])
        overdue = cursor.fetchall()
    for match_id, prompt in overdue:
        wake(match_id, prompt)


def _fire(change: Change) -> None:
    table, waiting = change.table, change.table.waiting
    if waiting is None or table.due_at is None:
        return
    for_people = wakeups.waits_for_people(table)
    if for_people and not _clock_has_run_out(change, table.due_at):
        return
    if table.due_at > change.now + EARLY_SECONDS:
        return
    timer = "clock" if for_people else "tick" if waiting.seat is None else "cpu"
    metrics.TIMER_LATENESS.labels(timer).observe(max(change.now - table.due_at, 0))
    if table.status == Status.PAUSED:
        change.stop(StopReason.ABANDONED)
    elif waiting.seat is None:
        change.advance()
    elif for_people:
        _time_out(change, table.sitters[waiting.seat])
    else:
        _cpu_move(change, table.sitters[waiting.seat])


def _clock_has_run_out(change: Change, due_at: float) -> bool:
    """A clock counts only if the site was up from its start to its end."""
    # In this order: a process that comes back notes its outage together with its pulse.
    reachable, outage = outages.reachable_since(due_at), outages.last_outage()
    if outage > change.table.prompt_at:
        change.restart_clock(max(change.now, outage))
        return False
    return reachable


def _time_out(change: Change, sitter: Sitter) -> None:
    table = change.table
    move = table.game.on_timeout(table.game.rules.view(table.state, sitter.number), CHANCE)
    change.move(sitter.number, move, table.prompt, by="clock")
    change.mark(sitter, timeouts=sitter.timeouts + 1)
    if sitter.timeouts >= TIMEOUTS_BEFORE_CPU and not table.ended:
        change.set_away(sitter, True)


def _cpu_move(change: Change, sitter: Sitter) -> None:
    table = change.table
    if table.mode == Mode.LESSON:
        move = lesson.step_at(table.prompt).move
    else:
        bot = table.game.bots[sitter.cpu or STAND_IN_LEVEL]
        move = bot(table.game.rules.view(table.state, sitter.number), CHANCE)
    change.move(sitter.number, move, table.prompt, by="cpu" if sitter.away else "")
