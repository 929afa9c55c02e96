"""The page that explains the seal, by itself or with one game's."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from accounts.visitors import user_id_of
from games.lobby import access
from games.models import Match
from games.present import seals
from games.store import log
from games.web.helpers import Request


def explanation(request: Request) -> HttpResponse:
    return render(request, "seal/page.html")


@never_cache
def of_game(request: Request, match_id: str) -> HttpResponse:
    match, user_id = get_object_or_404(Match.objects.defer("snapshot"), pk=match_id), user_id_of(request)
    may_replay = access.may_see_replay(match, user_id, request.user)
    seal = match.public_seal
    if not seal or not (may_replay or _may_see_table(request, match)):
        raise Http404
    context = {"seal": seal, "matches": seal.seed and seals.follows_its_seed(match)}
    return render(request, "seal/page.html", context | {"record_of": may_replay and seal.seed and match.pk})


def _may_see_table(request: Request, match: Match) -> bool:
    try:
        return access.may_see_table(log.load(match.pk), user_id_of(request), request.user)
    except log.Corrupt:
        return False
