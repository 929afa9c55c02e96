"""Room IDs as people type, say and paste them."""

import re
import unicodedata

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
    """Only wrong guesses count against the limit, but past it no guess is answered."""
    rooms, who = Room.objects.filter(code=read_code(typed[:500])).select_related("host"), f"user {user.pk}"
    if own := rooms.filter(members__user=user).first():
        return own
    throttle.require_allowance("room guess", who)
    if room := rooms.first():
        return room
    throttle.spend("room guess", who)
    raise NoSuchRoom(_("No room has that ID. Check it with the host."))
