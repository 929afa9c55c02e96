"""Draws a scene as the #table element."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.present import multimatch, rainbow
from games.present.fragments import fragment, render
from games.present.scene import Scene

_PRESENTERS = {"rainbow": rainbow.present, "multi-match": multimatch.present}


def draw(scene: Scene, *, whole_page: bool = False) -> SafeString:
    """Unless it is for a whole page, the element carries the mark that makes htmx morph it into place."""
    context: dict[str, Any] = {
        "scene": scene,
        "whole_page": whole_page,
        "state": scene.state,
        "attention": scene.my_turn,
        "banner": _banner(scene),
    }
    if scene.waiting is None:
        places = scene.places()
        won = not scene.stopped and any(place.mine and place.place == 1 for place in places)
        winners = _(", ").join(place.chair.name for place in places if place.place == 1)
        context |= {"places": places, "won": won, "winners": winners}
    return render(f"{scene.slug}/table.html", context | _PRESENTERS[scene.slug](scene))


def _banner(scene: Scene) -> str:
    me, waiting = scene.me, scene.waiting
    if waiting is None or not (scene.paused or scene.idle_in is not None or (me and me.away)):
        return ""
    return fragment(
        "table/banner.html",
        paused=scene.paused,
        away=bool(me and me.away),
        removed=bool(me and me.removed),
        note=me.removal_note if me else "",
        idle=scene.chairs[waiting.seat or 0].name if scene.idle_in is not None else "",
        idle_now=scene.idle_in == 0,
    )
