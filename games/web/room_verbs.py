"""What a room's buttons do, by the value of `do`. A kind of match that a room can start adds its own."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import User
from games.lobby import invites, kept, removals, rooms, screens, seating
from games.models import Room
from games.web import plan_form
from games.web.helpers import Request, whole_number


class Press(NamedTuple):
    request: Request
    room: Room
    user: User | None  # None for the browser that opened a game night, which may do all that a host may

    @property
    def other(self) -> int:
        """The player whom the button is about."""
        return whole_number(self.request.POST.get("user"))


Verb = Callable[[Press], object]


def _door(**switches: bool) -> Verb:
    return lambda press: rooms.set_door(press.room, press.user, **switches)


def _on_room(service: Callable[..., object], *given: object) -> Verb:
    return lambda press: service(press.room, press.user, *given)


def _on_player(service: Callable[..., object], *given: object) -> Verb:
    return lambda press: service(press.room, press.user, press.other, *given)


def _move(step: int) -> Verb:
    return lambda press: seating.move(
        press.room, press.user, whole_number(press.request.POST.get("seat")), step
    )


def _invite(press: Press) -> None:
    if press.user is None:
        raise Http404
    friend = get_object_or_404(User, pk=press.other)
    invites.send(press.room, press.user, friend)
    messages.success(press.request, _("%(name)s is invited.") % {"name": friend})


def _keep(press: Press) -> None:
    posted = press.request.POST
    kept.keep(press.room, press.user, posted.get("name", ""), "admit_guests" in posted)


VERBS: dict[str, Verb] = {
    "invite": _invite,
    "kick": _on_player(removals.kick),
    "let-back": _on_player(removals.let_back),
    "lock": _door(locked=True),
    "unlock": _door(locked=False),
    "allow-watching": _door(watchable=True),
    "forbid-watching": _door(watchable=False),
    "admit-guests": _door(admits_guests=True),
    "refuse-guests": _door(admits_guests=False),
    "open-screen": _on_room(screens.open_for),
    "withdraw-screen": _on_room(screens.withdraw),
    "end-game": _on_room(rooms.end_deserted_games),
    "stop-game": _on_room(rooms.end_games),
    "pause-game": _on_room(rooms.hold_games, True),
    "resume-game": _on_room(rooms.hold_games, False),
    "keep-room": _keep,
    "make-host": _on_player(rooms.name_host),
    "configure": lambda press: plan_form.save(press.room, press.user, press.request.POST),
    "arrange": _on_room(seating.arrange, True),
    "shuffle": _on_room(seating.arrange, False),
    "move-up": _move(-1),
    "move-down": _move(1),
    "seat-everyone": _on_room(seating.seat_everyone),
    "sit-out": _on_player(seating.sit_out),
    "deal-in": _on_player(seating.deal_in),
    "add-cpu": _on_room(seating.add_cpus, 1),
    "remove-cpu": _on_room(seating.add_cpus, -1),
    "allow-hints": _on_player(seating.allow_hints, True),
    "forbid-hints": _on_player(seating.allow_hints, False),
}
