"""Notices when the site itself was down, so that nobody loses a turn for it.

Every web process and the sweep leave a pulse each second. A gap in any of them is an outage.
"""

from datetime import timedelta

from django.utils import timezone

from games.database import as_seconds, as_stored, prepared_cursor
from games.models import Pulse

GAP = timedelta(seconds=4)
WORKER_SILENCE = timedelta(seconds=10)
# A web process that stays silent for this long has been taken away, not crashed.
RETIRED = timedelta(seconds=60)

_WEB, _SWEEP, _OUTAGE = "web ", "sweep", "outage"


def note_web(name: str, troubled: bool = False) -> None:
    _note(_WEB + name, troubled)


def note_sweep() -> None:
    long_ago = (timezone.now() - RETIRED).timestamp()
    retired = [name for name, at in _pulses().items() if name.startswith(_WEB) and at < long_ago]
    if retired:
        Pulse.objects.filter(name__in=retired).delete()
    _note(_SWEEP, troubled=bool(retired))


def last_outage() -> float:
    return _pulses().get(_OUTAGE, 0.0)


def reachable_since(moment: float) -> bool:
    """Whether every web process has been seen working since then."""
    return min((at for name, at in _pulses().items() if name.startswith(_WEB)), default=0.0) >= moment


def worker_is_alive() -> bool:
    return Pulse.objects.filter(name=_SWEEP, at__gt=timezone.now() - WORKER_SILENCE).exists()


def _pulses() -> dict[str, float]:
    with prepared_cursor() as cursor:
        cursor.execute("SELECT name, at FROM games_pulse")
        return {name: as_seconds(at) for name, at in cursor.fetchall()}


def _note(name: str, troubled: bool) -> None:
    now = timezone.now()
    if not troubled:
        with prepared_cursor() as cursor:
            moments = [as_stored(moment.timestamp()) for moment in (now, now - GAP)]
            cursor.execute("UPDATE games_pulse SET at = %s WHERE at > %s AND name = %s", [*moments, name])
            if cursor.rowcount:
                return
    pulses = [Pulse(name=_OUTAGE, at=now), Pulse(name=name, at=now)]
    Pulse.objects.bulk_create(pulses, update_conflicts=True, update_fields=["at"], unique_fields=["name"])
