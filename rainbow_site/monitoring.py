"""/healthz and /metrics."""

from collections.abc import Callable
from hmac import compare_digest

from celery import current_app
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST

from games import metrics as game_metrics
from games import outages
from games.models import Pulse


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    parts = {
        "database": _works(lambda: Pulse.objects.count() >= 0),
        "broker": _works(_broker_answers),
        "worker": _works(outages.worker_is_alive),
    }
    body = {part: "ok" if up else "down" for part, up in parts.items()}
    return JsonResponse(body, status=200 if all(parts.values()) else 503)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "").encode()
    if not settings.METRICS_TOKEN or not compare_digest(offered, f"Bearer {settings.METRICS_TOKEN}".encode()):
        raise Http404
    return HttpResponse(game_metrics.exposition(), content_type=CONTENT_TYPE_LATEST)


def _broker_answers() -> bool:
    with current_app.connection_for_write() as connection:
        return bool(connection.connect())


def _works(check: Callable[[], bool]) -> bool:
    try:
        return check()
    except Exception:
        return False
