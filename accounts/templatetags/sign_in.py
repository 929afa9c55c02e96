from django import template

from accounts import google

register = template.Library()
register.simple_tag(google.can_be_claimed, name="accounts_can_be_claimed")
