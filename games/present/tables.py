"""Draws a scene as the #table element."""

from django.utils.safestring import SafeString

from games.present import grades, highlights, words
from games.present.drawing import Drawing
from games.present.fragments import fragment
from games.present.registry import PRESENTERS
from games.present.scene import Scene


def draw(scene: Scene) -> SafeString:
    """Unless it is for a whole page, the element carries the mark that makes htmx morph it into place."""
    if scene.whole_page and scene.has_highlights:
        scene.highlights = highlights.draw(scene.match_id)
    if scene.whole_page and scene.me and scene.has_grade:
        scene.grade = grades.draw(scene.match_id, scene.me.user_id)
    drawing = (
        Drawing(SafeString(scene.curtain), "waiting") if scene.curtain else PRESENTERS[scene.slug].draw(scene)
    )
    slots = {
        "version": scene.version,
        "revision": scene.revision,
        "prompt": scene.waiting.prompt_for(scene.viewer) if scene.waiting else "",
        "last_move": scene.last_move,
        "seconds": scene.seconds_left,
        "idle_in": scene.idle_in,
        "content": drawing.content,
        "banner": _banner(scene),
    }
    return fragment(
        "table/frame.html",
        slots,
        slug=scene.slug,
        state=drawing.state,
        attention=drawing.attention,
        seated=scene.me is not None,
        timed=scene.seconds_left is not None,
        idling=scene.idle_in is not None,
        whole_page=scene.whole_page,
    )


def _banner(scene: Scene) -> str:
    me, waiting = scene.me, scene.waiting
    if waiting is None or not (scene.paused or scene.stuck or scene.idle_in is not None or (me and me.away)):
        return ""
    return fragment(
        "table/banner.html",
        paused=scene.paused,
        held=scene.held,
        stops_soon=scene.stops_soon,
        has_cpus=scene.has_cpus,
        will_stop=scene.will_stop,
        stuck=scene.stuck,
        may_come_back=scene.may_come_back,
        away=bool(me and me.away),
        removed=bool(me and me.removed),
        note=me.removal_note if me else "",
        idle=words.verbatim(scene.seats[waiting.seat or 0].name) if scene.idle_in is not None else "",
        idle_now=scene.idle_in == 0,
    )
