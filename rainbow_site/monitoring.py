"""/healthz and /metrics."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from hmac import compare_digest

from celery import current_app
from django.conf import settings
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST

from games.models import Pulse
from games.play import metrics as game_metrics
from games.play import outages

PATIENCE_SECONDS = 2


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    parts = state_of_parts()
    body = {part: "ok" if up else "down" for part, up in parts.items()}
    return JsonResponse(body, status=200 if all(parts.values()) else 503)


def state_of_parts() -> dict[str, bool]:
    checks = {"database": _database_answers, "broker": _broker_answers, "worker": outages.worker_is_alive}
    # Side by side and on other threads, because a store that has hung may never answer.
    threads = ThreadPoolExecutor(len(checks))
    running = {part: threads.submit(_works, check) for part, check in checks.items()}
    threads.shutdown(wait=False)
    answered, _ = wait(running.values(), PATIENCE_SECONDS)
    return {part: check in answered and check.result() for part, check in running.items()}


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "").encode()
    if not settings.METRICS_TOKEN or not compare_digest(offered, f"Bearer {settings.METRICS_TOKEN}".encode()):
        raise Http404
    return HttpResponse(game_metrics.exposition(), content_type=CONTENT_TYPE_LATEST)


def _database_answers() -> bool:
    return Pulse.objects.count() >= 0


def _broker_answers() -> bool:
    with current_app.connection_for_write() as broker:
        return bool(broker.connect())


def _works(check: Callable[[], bool]) -> bool:
    try:
        return check()
    except Exception:
        return False
    finally:
        connection.close()
