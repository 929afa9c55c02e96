from django import template
from django.conf import settings
from django.urls import Resolver404, resolve

from games.models import Room

register = template.Library()


@register.simple_tag
def room_of_lost_guest(next_path: str | None) -> Room | None:
    """A browser that has forgotten its seat is sent from the table to sign in, which a guest cannot."""
    try:
        page = resolve(next_path or "")
    except Resolver404:
        return None
    if page.url_name != "table" or not settings.GUESTS:
        return None
    # A shared game's address is public, and the room's is not.
    return Room.objects.filter(
        closed=False,
        matches=page.kwargs["match_id"],
        matches__shared=False,
        matches__seats__user__is_guest=True,
    ).first()
