"""Room IDs as people type, say and paste them."""

import re
import unicodedata

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.refusals import Refused
from games.models import Room


class NoSuchRoom(Refused):
    status = 404


def read_code(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed).upper()
    if link := re.search(r"/R/([^/?#\s]+)", text):
        text = link[1]
    # No ID holds an I, so "ID" can only end a label that was copied with it.
    return re.sub(r"[^A-Z0-9]", "", text.rpartition("ID")[2])


def find(typed: str, user: User) -> Room:
    rooms = _rooms_called(typed)
    limits = {"room guess": f"user {user.pk}"}
    if user.is_guest:
        limits["room guess by address"] = user.address_key
    return rooms.filter(members__user=user).first() or _guess(rooms, limits)


def find_for_stranger(typed: str, address: str) -> Room:
    return _guess(_rooms_called(typed), {"room guess by address": throttle.address_key(address)})


def _rooms_called(typed: str) -> QuerySet[Room]:
    return Room.objects.filter(code=read_code(typed[:500])).select_related("host")


def _guess(rooms: QuerySet[Room], limits: dict[str, str]) -> Room:
    """Only wrong guesses count against the limit, but past it no guess is answered."""
    for limit, who in limits.items():
        throttle.require_allowance(limit, who)
    if room := rooms.first():
        return room
    for limit, who in limits.items():
        throttle.spend(limit, who)
    raise NoSuchRoom(_("No room has that ID. Check it with the host."))
