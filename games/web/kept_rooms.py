"""A kept room's own page, and its buttons."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.visitors import named_user
from games.lobby import codes, door, kept
from games.present import kept_room
from games.web.helpers import Request, telling_refusals, whole_number
from games.web.room_links import way_in


@never_cache
def page(request: Request, code: str) -> HttpResponse:
    """Anyone but a member is led to the room's door."""
    if (user := named_user(request)) is None:
        return redirect("room", code)
    room = codes.find(code, user)
    if not door.is_regular(room, user.pk):
        return redirect(room)
    door.require_welcome(room, user)
    # A guest is known only by their session, which would otherwise run out a year after it began.
    request.session.modified = True
    context = {"is_news": kept.note_visit(room, user)} | way_in(request, room)
    return render(request, "kept/page.html", context | kept_room.for_member(room, user))


@require_POST
def act(request: Request, code: str) -> HttpResponse:
    if (user := named_user(request)) is None:
        return redirect("room", code)
    room, action = codes.find(code, user), request.POST.get("do")
    if not door.is_regular(room, user.pk):  # as after a second press
        return redirect("home")
    with telling_refusals(request):
        match action:
            case "quit":
                kept.leave(room, user)
                return redirect("home")
            case "stop-keeping":
                kept.stop_keeping(room, user)
                return redirect("home")
            case "rename":
                kept.rename(room, user, request.POST.get("name", ""))
            case "lock" | "unlock":
                kept.set_door(room, user, locked=action == "lock")
            case "admit-guests" | "refuse-guests":
                kept.set_door(room, user, admits_guests=action == "admit-guests")
            case "let-back":
                kept.let_back(room, user, whole_number(request.POST.get("user")))
            case "kick":
                kept.remove(room, user, whole_number(request.POST.get("user")))
            case _:
                raise Http404
    return redirect("kept_room", room.code)
