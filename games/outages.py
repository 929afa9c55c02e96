"""Notices when the site itself was down, so that nobody loses a turn for it.

Every web process and the sweep leave a pulse each second. A gap in any of them is an outage.
"""

from datetime import datetime, timedelta

from django.db.models import Min
from django.utils import timezone

from games.models import Pulse

GAP = timedelta(seconds=4)
WORKER_SILENCE = timedelta(seconds=10)
# A web process that stays silent for this long has been taken away, not crashed.
RETIRED = timedelta(seconds=60)

_WEB, _SWEEP, _OUTAGE = "web ", "sweep", "outage"


def note_web(name: str, troubled: bool = False) -> None:
    _note(_WEB + name, troubled)


def note_sweep() -> None:
    retired = Pulse.objects.filter(name__startswith=_WEB, at__lt=timezone.now() - RETIRED)
    _note(_SWEEP, troubled=retired.exists() and bool(retired.delete()[0]))


def last_outage() -> datetime | None:
    return Pulse.objects.filter(name=_OUTAGE).values_list("at", flat=True).first()


def reachable_since(moment: float) -> bool:
    """Whether every web process has been seen working since then."""
    oldest = Pulse.objects.filter(name__startswith=_WEB).aggregate(at=Min("at"))["at"]
    return oldest is not None and bool(oldest.timestamp() >= moment)


def worker_is_alive() -> bool:
    return Pulse.objects.filter(name=_SWEEP, at__gt=timezone.now() - WORKER_SILENCE).exists()


def _note(name: str, troubled: bool) -> None:
    now = timezone.now()
    if not troubled and Pulse.objects.filter(name=name, at__gt=now - GAP).update(at=now):
        return
    pulses = [Pulse(name=_OUTAGE, at=now), Pulse(name=name, at=now)]
    Pulse.objects.bulk_create(pulses, update_conflicts=True, update_fields=["at"], unique_fields=["name"])
