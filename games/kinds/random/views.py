"""Waiting for a random match."""

from math import ceil

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import account_of, name_required
from accounts.visitors import signed_in
from games.kinds.random import queue
from games.store.table import AnyTable
from games.web.helpers import Request, count_new_game, go_to
from games.web.intents import sign_in_first, was_pressed


@never_cache
def queue_page(request: Request) -> HttpResponse:
    if (user := account_of(request)) is None:
        pressed = request.method == "POST"
        return sign_in_first(request, request.path) if pressed else redirect_to_login(request.path)
    if was_pressed(request):
        _join_unless_it_forfeits(request)
    if request.method == "POST":
        return redirect("queue")
    queue.stay(user)
    party = next((party for party in queue.parties() if any(t.user_id == user.pk for t in party)), None)
    if match := queue.match_in_play(user):
        return go_to(request, match)
    if queue.drop_lapsed(user):
        messages.error(request, _("Your connection dropped, so you were taken out of the queue."))
    elif party is None and request.htmx:
        messages.info(request, _("You are no longer in the queue."))
    if party is None and request.htmx:
        return go_to(request, "queue")
    context = {
        "party": party,
        "empty_seats": range(queue.SEATS - len(party or ())),
        "seconds": party and ceil(queue.seconds_left(party)),
        "deserted": queue.match_left(user),
    }
    return render(request, "kinds/random/live.html" if request.htmx else "kinds/random/page.html", context)


def rematch(request: Request, table: AnyTable) -> HttpResponse:
    _join_unless_it_forfeits(request)
    return redirect("queue")


def _join_unless_it_forfeits(request: Request) -> None:
    """Otherwise the queue's page asks first."""
    user = signed_in(request)
    if (left := queue.match_left(user)) is None or request.POST.get("give_up") == left.pk:
        count_new_game(request)
        queue.join(user)


@name_required
@require_POST
def cancel(request: Request) -> HttpResponse:
    queue.cancel(signed_in(request))
    return redirect(queue.match_in_play(signed_in(request)) or "home")
