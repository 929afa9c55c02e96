"""Room IDs as people type, say and paste them."""

import re
import unicodedata

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.refusals import Refused, TooFast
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
    own = rooms.filter(members__user=user).first() or rooms.filter(regulars__user=user).first()
    return own or _guess(rooms, f"user {user.pk}", user.address_key)


def find_for_stranger(typed: str, browser: str, address: str) -> Room:
    return _guess(_rooms_called(typed), browser, throttle.address_key(address))


def _rooms_called(typed: str) -> QuerySet[Room]:
    return Room.objects.filter(code=read_code(typed[:500]))


def _guess(rooms: QuerySet[Room], who: str, address_key: str) -> Room:
    """Only wrong guesses count, but past the limit no guess is answered. An account has no `address_key`."""
    throttle.require_allowance("room guess", who)
    room = rooms.first()
    try:
        if address_key:
            throttle.require_allowance("room guess by address", address_key)
    except TooFast:
        # An ID that someone at this address has already come in by is no guess.
        if not (room and room.members.filter(user__address_key=address_key).exists()):
            raise
    if room:
        return room
    throttle.spend("room guess", who)
    if address_key:
        throttle.spend("room guess by address", address_key)
    raise NoSuchRoom(_("No room has that ID. Check it with the host."))
