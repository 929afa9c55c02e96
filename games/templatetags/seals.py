from django import template

from games.models import Match
from games.present import seals
from games.present.scene import Scene

register = template.Library()


@register.filter
def short(fingerprint: str) -> str:
    """Enough to remember."""
    return f"{fingerprint[:4]} {fingerprint[4:8]}"


@register.filter
def matches_its_seal(scene: Scene) -> bool:
    """A pushed table has just been dealt from its seed, and may not query. A page checks the stored log."""
    assert scene.seal
    if not scene.whole_page:
        return scene.seal.holds
    return seals.follows_its_seed(Match.objects.defer("snapshot").get(pk=scene.match_id))
