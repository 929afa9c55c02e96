"""`{{ name|verbatim }}`, for a name or a room ID inside a sentence."""

from django import template

from games.present import words

register = template.Library()
register.filter("verbatim", words.verbatim)
