"""A cup's pages, and its host's buttons."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import throttle
from accounts.guests import name_required
from accounts.refusals import Refused
from accounts.visitors import signed_in
from games.kinds.cup import present, running
from games.lobby import codes, door, rooms
from games.models import Cup, CupScore, Match, Seat
from games.models.cups import FINAL
from games.play import reactions
from games.present import lobby, replays, words
from games.web.helpers import Request, count_new_game, go_to, whole_number
from games.web.replays import sound_replay, watch
from games.web.room_verbs import VERBS, Press

LEADERS = 5


def start(press: Press) -> None:
    count_new_game(press.request)
    running.start(press.room, press.user, whole_number(press.request.POST.get("heats"), running.USUAL_LENGTH))


VERBS.update(
    {
        "cup": start,
        "bell": lambda press: running.ring_bell(
            press.room, press.user, whole_number(press.request.POST.get("heat"))
        ),
        "pause-cup": lambda press: running.pause(press.room, press.user, True),
        "resume-cup": lambda press: running.pause(press.room, press.user, False),
        "call-final": lambda press: running.call_final(press.room, press.user),
        "stop-cup": lambda press: running.stop(press.room, press.user),
    }
)


@never_cache
@name_required
def cup_page(request: Request, code: str) -> HttpResponse:
    """Where a player is whenever they are not at a table."""
    room = codes.find(code, user := signed_in(request))
    try:
        member = door.require_welcome(room, user)
    except Refused:
        return go_to(request, room)  # which says why
    cup = Cup.objects.filter(room=room).order_by("pk").last()
    if cup is None or member is None or (cup.ended_at and rooms.tables(room)):
        return go_to(request, room)
    if seat := Seat.objects.filter(match__in=running.live_games(cup), user=user, removed=False).first():
        return go_to(request, "table", seat.match_id)
    rooms.note_presence(room, member)
    context: dict[str, Any] = present.overview(cup) | {
        "room": room,
        "member": member,
        "reactions": words.REACTIONS,
    }
    own = next((row for row in context["rows"] if row.person == user), None)
    context |= {"own": own, "leaders": context["rows"][:LEADERS], "is_behind": own and own.place > LEADERS}
    if room.host_id == user.pk:
        context |= lobby.for_roster(room) | {"role": "host"}
    context["act"] = f"{room.get_absolute_url()}do/"
    return render(request, "kinds/cup/live.html" if request.htmx else "kinds/cup/page.html", context)


def after_game(request: Request, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.filter(in_cup__isnull=False).select_related("room"), pk=match_id)
    # A shared screen stays where it is, whoever is signed in on it.
    if request.htmx and "/screen/" in (request.htmx.current_url or ""):
        return HttpResponse(status=204)
    if not match.room or not door.members_of(match.room).filter(user=request.user.pk or 0).exists():
        return HttpResponse(status=204) if request.htmx else go_to(request, "home")
    return go_to(request, "cup", match.room.code)


@never_cache
def own_points(request: Request, match_id: str) -> HttpResponse:
    """For a heat's ending, which is drawn without the database."""
    scores = CupScore.objects.filter(game=match_id, seat__user=request.user.pk or 0).exclude(game__heat=FINAL)
    return render(request, "kinds/cup/own_points.html", {"score": scores.first()})


@name_required
@require_POST
def cheer(request: Request, code: str) -> HttpResponse:
    """A reaction to the final, from someone who is not in it."""
    room, reaction = codes.find(code, user := signed_in(request)), request.POST.get("react", "")
    if reaction not in words.REACTIONS or not door.members_of(room).filter(user=user).exists():
        raise Http404
    throttle.spend("reaction", f"user {user.pk}")
    if (cup := running.cup_in(room)) and cup.in_final:
        for match in running.live_games(cup):
            reactions.send(match.pk, str(user), user.pk, reaction)
    return HttpResponse(status=204)


@never_cache
def results(request: Request, token: str) -> HttpResponse:
    cup = get_object_or_404(Cup, token=token)
    context: dict[str, Any] = present.overview(cup) | {
        "heats": range(1, cup.heat + 1),
        "games": present.games_by_heat(cup),
    }
    context["lines"] = [
        (row, [row.by_heat.get(heat) for heat in context["heats"]]) for row in context["rows"]
    ]
    context["named"] = {row.person.pk for row in context["rows"]}
    return render(request, "kinds/cup/results.html", context)


@never_cache
def results_file(request: Request, token: str) -> HttpResponse:
    cup = get_object_or_404(Cup, token=token)
    headers = {"Content-Disposition": f'attachment; filename="cup-{cup.created_at:%Y-%m-%d}.csv"'}
    text = present.as_csv(cup, present.overview(cup)["rows"])
    # Excel reads UTF-8 only after a byte order mark.
    return HttpResponse(text.encode("utf-8-sig"), "text/csv; charset=utf-8", headers=headers)


@never_cache
def replay(request: Request, token: str, match_id: str) -> HttpResponse:
    ended = Match.objects.ended().filter(in_cup__cup__token=token).prefetch_related("seats__user")
    match = get_object_or_404(ended.defer("snapshot"), pk=match_id)
    lineup = replays.stored_lineup(match, None)
    return watch(
        request, sound_replay(match), lineup, lineup.first_person, {"kind": match.kind, "cup_token": token}
    )


urlpatterns = [
    path("r/<str:code>/cup/", cup_page, name="cup"),
    path("r/<str:code>/cup/cheer/", cheer, name="cheer"),
    path("g/<slug:match_id>/cup/", after_game, name="cup_of"),
    path("g/<slug:match_id>/cup/points/", own_points, name="cup_points"),
    path("cup/<slug:token>/", results, name="cup_results"),
    path("cup/<slug:token>/results.csv", results_file, name="cup_file"),
    path("cup/<slug:token>/<slug:match_id>/", replay, name="cup_replay"),
]
