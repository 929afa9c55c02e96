"""A page's report that it gets pages but no socket."""

import logging

from django.core.cache import cache
from django.http import HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.visitors import user_id_of
from games.web.helpers import Request

TOLD = "told-of-blocked-sockets"
TOLD_SECONDS = 24 * 3600

logger = logging.getLogger(__name__)


@csrf_exempt  # another site cannot send the header that `Request` asks for
@require_POST
def no_socket(request: Request) -> HttpResponse:
    if request.htmx and user_id_of(request) and cache.add(TOLD, True, TOLD_SECONDS):
        logger.warning(
            "A player gets pages but no WebSocket, and plays on by polling, which is slower. "
            "If the site is behind a proxy, have it pass the Upgrade and Connection headers for /ws/."
        )
    return HttpResponse(status=204)
