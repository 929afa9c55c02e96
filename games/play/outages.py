"""Time that the site was away does not count. Every deadline and clean-up asks here.

Each web process and the sweep leave a pulse. A gap in any of them is an outage, as is a step of the clock.
Short clocks start again after the `last_outage`. Long ones count only the time between outages, with `ago`.
"""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Least
from django.utils import timezone

from accounts import throttle
from games.models import Outage, Pulse

GAP = timedelta(seconds=4)
WORKER_SILENCE = timedelta(seconds=10)
# A web process that stays silent for this long, while another works, has been taken away.
RETIRED = timedelta(seconds=60)

_WEB, _SWEEP = "web ", "sweep"


def note_web(name: str, troubled: bool = False, seats: Collection[str] = ()) -> None:
    """`seats` are the `seat_key`s that this process is showing a timed round to."""
    _note(_WEB + name, troubled, seats)


def note_sweep() -> None:
    _note(_SWEEP)
    webs, now = _web_pulses(), timezone.now()
    retired = [name for name, at in webs.items() if at < (now - RETIRED).timestamp()]
    if retired and len(retired) < len(webs):
        with transaction.atomic():
            _record(datetime.fromtimestamp(min(webs.values()), UTC), now)
            Pulse.objects.filter(name__in=retired).delete()


def seat_key(match_id: str, number: int) -> str:
    return f"{match_id} {number}"


def last_outage() -> float:
    """When it ended."""
    end = Outage.objects.order_by("-end").values_list("end", flat=True).first()
    return end.timestamp() if end else 0.0


def ago(age: timedelta) -> datetime:
    """The moment since which the site has been up for this long."""
    now = timezone.now()
    # An outage that is still going on has no row yet. A part that comes back writes both at once.
    quietest = min(Pulse.objects.values_list("at", flat=True), default=now)
    moment = quietest if quietest < now - GAP else now
    for start, end in Outage.objects.order_by("-end").values_list("start", "end"):
        if end <= moment - age:
            break
        age -= max(moment - end, timedelta())
        moment = min(moment, start)
    return moment - age


def reachable_since(moment: float, seats: Collection[str] = ()) -> bool:
    """Whether every web process has been seen working since then, or else those that serve these seats."""
    if min(_web_pulses().values(), default=0.0) >= moment:
        return True
    working = Pulse.objects.filter(at__gte=datetime.fromtimestamp(moment, UTC))
    return bool(seats) and set(seats) <= {key for pulse in working for key in pulse.seats}


def worker_is_alive() -> bool:
    now = timezone.now()
    return Pulse.objects.filter(name=_SWEEP, at__range=(now - WORKER_SILENCE, now + WORKER_SILENCE)).exists()


def pull_back(rows: QuerySet[Any], field: str, *along: str) -> None:
    """A time in the future was stored before the clock stepped back. It counts from now."""
    now = timezone.now()
    if (ahead := rows.filter(**{f"{field}__gt": now + GAP})).exists():
        ahead.update(**dict.fromkeys((field, *along), now))


def forget_before(moment: datetime) -> None:
    Outage.objects.filter(end__lt=moment).delete()


def _web_pulses() -> dict[str, float]:
    return {
        name: at.timestamp() for name, at in Pulse.objects.values_list("name", "at") if name.startswith(_WEB)
    }


def _note(name: str, troubled: bool = False, seats: Collection[str] = ()) -> None:
    now = timezone.now()
    steady = Pulse.objects.filter(name=name, at__range=(now - GAP, now + GAP))
    if not troubled and steady.update(at=now, seats=list(seats)):
        return
    with transaction.atomic():
        now = timezone.now()  # the write above may have waited
        last_seen = Pulse.objects.get_or_create({"at": now}, name=name)[0].at
        if last_seen > now + GAP:
            _follow_clock_back(now)
        _record(min(last_seen, now), now)
        Pulse.objects.filter(name=name).update(at=now, seats=list(seats))


def _record(start: datetime, end: datetime) -> None:
    if not Outage.objects.filter(end__gte=start).update(start=Least("start", Value(start)), end=end):
        Outage.objects.create(start=start, end=end)


def _follow_clock_back(now: datetime) -> None:
    Outage.objects.filter(start__gt=now).delete()
    pull_back(Pulse.objects.all(), "at")
    throttle.start_afresh()  # or each count would last until the clock had caught up
