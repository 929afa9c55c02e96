from celery import shared_task

from games.kind import KINDS
from games.lobby import cleanup
from games.play import outages, timers
from games.replay import grades
from games.stats import recount
from games.store.database import reconnecting

# Of games whose players did not stay for the end screen, or that are older than grades.
GRADES_A_RUN = 40


@shared_task(name="games.wake")
def wake(match_id: str, prompt: int) -> None:
    reconnecting(timers.wake, match_id, prompt)


@shared_task(name="games.interject")
def interject(match_id: str, prompt: int) -> None:
    reconnecting(timers.interject, match_id, prompt)


@shared_task(name="games.sweep")
def sweep() -> None:
    for duty in (
        outages.note_sweep,
        timers.interject_overdue,
        timers.wake_overdue,
        *(kind.parts.every_second for kind in KINDS.values()),
    ):
        reconnecting(duty)


@shared_task(name="games.clean_up")
def clean_up() -> None:
    reconnecting(cleanup.clean_up)


@shared_task(name="games.recount")
def carry_on_recount() -> None:
    reconnecting(recount.carry_on)


@shared_task(name="games.grade")
def grade() -> None:
    reconnecting(grades.catch_up, grades.gradable(), GRADES_A_RUN)
