"""What each game's presenter returns, and the ending that both share."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.present.scene import Scene


class Drawing(NamedTuple):
    content: SafeString
    state: str
    attention: bool = False  # whether the tab's title and a sound call the player


def ending_context(scene: Scene) -> dict[str, Any]:
    """For table/ending.html."""
    places = scene.places()
    return {
        "scene": scene,
        "places": places,
        "won": not scene.stopped and any(place.mine and place.place == 1 for place in places),
        "winners": _(", ").join(place.chair.name for place in places if place.place == 1),
    }
