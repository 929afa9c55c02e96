from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.visitors import signed_in
from games.kinds.room import starting
from games.lobby import door, rooms
from games.store.table import AnyTable
from games.web import plan_form
from games.web.helpers import Request, count_new_game, room_of_table, telling_refusals
from games.web.room_verbs import VERBS, Press


def start(press: Press) -> None:
    """The button sends the settings too, as they are on the page."""
    if "game" in press.request.POST and not rooms.tables(press.room):
        plan_form.save(press.room, press.user, press.request.POST)
    count_new_game(press.request)
    starting.start(press.room, press.user)


def start_party(press: Press) -> None:
    count_new_game(press.request)
    starting.start_for_everyone(press.room, press.user)


VERBS["start"] = start
VERBS["party"] = start_party
VERBS["put-off-rematch"] = lambda press: starting.put_off_rematch(press.room, press.user)


def rematch(request: Request, table: AnyTable) -> HttpResponse:
    room, user = room_of_table(table), signed_in(request)
    if room.kept and not door.is_regular(room, user.pk):
        return redirect(room)  # whose door says what members share
    if table.seat_of(user.pk) or door.members_of(room).filter(user=user).exists():
        count_new_game(request)
        door.require_welcome(room, user)
        with telling_refusals(request):
            rooms.join(room, user)
            if room.host_id == user.pk:
                starting.start(room, user)
            else:
                starting.ask_for_rematch(room, user)
    return redirect(room)
