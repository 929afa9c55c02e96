from typing import Any

from django import template
from django.utils.safestring import SafeString

from accounts.models import User
from games.present import faces, words
from games.present.seat_views import SeatView

register = template.Library()


@register.simple_tag
def face(person: User | SeatView | str) -> SafeString:
    return faces.drawing(_face_of(person))


@register.filter
def tint(person: User | SeatView | str) -> str:
    """A class that sets `--seat` to their colour."""
    return faces.tint_of(_face_of(person))


@register.simple_tag
def cpu_face(place: int) -> SafeString:
    return faces.drawing(faces.of_cpu(place))


@register.inclusion_tag("players/face_buttons.html")
def face_buttons(user: User) -> dict[str, Any]:
    own = faces.of_user(user)
    return {
        "drawings": faces.DRAWINGS,
        "tints": faces.TINTS,
        "own_figure": faces.figure_of(own),
        "own_tint": faces.tint_of(own),
    }


register.simple_tag(words.cpu_name, name="cpu_name")


def _face_of(person: User | SeatView | str) -> str:
    if isinstance(person, User):
        return faces.of_user(person)
    return person if isinstance(person, str) else person.face
