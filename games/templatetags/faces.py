from django import template
from django.utils.safestring import SafeString

from accounts.models import User
from games.present import faces
from games.present.scene import SeatView

register = template.Library()


@register.simple_tag
def face(person: User | SeatView) -> SafeString:
    return faces.drawing(person.face)
