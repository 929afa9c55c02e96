from django import template

register = template.Library()


@register.filter
def short(fingerprint: str) -> str:
    """Enough to remember."""
    return f"{fingerprint[:4]} {fingerprint[4:8]}"
