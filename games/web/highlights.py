"""The part of an ending that its page fetches afterwards."""

from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.models import Match
from games.present import highlights
from games.present.drawing import ENDING_SIGNER


@never_cache
def highlights_part(request: HttpRequest, ticket: str) -> HttpResponse:
    """Only an ending holds the ticket, so whoever was shown one may ask: a player, a watcher or a screen."""
    try:
        return HttpResponse(highlights.draw(ENDING_SIGNER.unsign(ticket)))
    except (BadSignature, Match.DoesNotExist):
        raise Http404 from None
