from django import template
from django.conf import settings

from accounts import google

register = template.Library()
register.simple_tag(google.can_be_claimed, name="accounts_can_be_claimed")


register.filter(google.for_chats)


@register.simple_tag
def host_contact() -> str:
    return str(settings.CONTACT)
