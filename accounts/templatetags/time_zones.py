from django import template

from accounts.time_zones import players_zone

register = template.Library()
register.filter(players_zone)
