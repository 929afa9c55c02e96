"""Everyone's face."""

from django.utils.html import format_html
from django.utils.safestring import SafeString


def drawing(face: str) -> SafeString:
    return format_html('<svg class="face" data-face="{}" aria-hidden="true"></svg>', face)
