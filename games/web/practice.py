"""Practising one's slips. `n` counts the positions of one sitting."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.visitors import spend, user_id_of
from games.present.names import seat_views
from games.present.registry import PRESENTERS
from games.replay import practice
from games.web.helpers import Request, whole_number

SITTING = 5


@never_cache
def next_position(request: Request) -> HttpResponse:
    spend(request, "review")
    number, user_id = whole_number(request.GET.get("n"), 1), user_id_of(request)
    slip = practice.next_slip(user_id)
    if slip and number <= SITTING:
        return redirect(reverse("practice_position", args=[slip.pk], query={"n": number}))
    waiting = practice.slips_of(user_id).filter(misses__gt=0, due_at__isnull=False).exists()
    return render(request, "practice/done.html", {"has_more": slip, "began": number > 1, "waiting": waiting})


@never_cache
def position_page(request: Request, slip_id: int) -> HttpResponse:
    slip = get_object_or_404(practice.slips_of(user_id_of(request)), pk=slip_id)
    spend(request, "review")
    if (position := practice.position_of(slip)) is None:
        return redirect("practice")
    number, match = min(whole_number(request.GET.get("n"), 1), SITTING), slip.grade.seat.match
    tried = whole_number(request.POST.get("move", request.GET.get("move")), -1)
    if tried >= len(position.choices):
        raise Http404
    if request.method == "POST" and tried >= 0:
        practice.note_answer(slip, tried in position.accepted)
        return redirect(reverse("practice_position", args=[slip.pk], query={"n": number, "move": tried}))
    names = [seat.name for seat in seat_views(match)]
    context: dict[str, Any] = {"slip": slip, "match": match, "number": number}
    context["answered"] = tried >= 0
    context["drawn"] = PRESENTERS[match.game].draw_position(position, names, tried if tried >= 0 else None)
    return render(request, "practice/position.html", context)
