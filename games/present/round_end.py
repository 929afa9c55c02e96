"""Rainbow between rounds and at the end: who went out, and what the others held."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.present import cards
from games.present.drawing import ending_context
from games.present.fragments import fragment, joined, render
from games.present.scene import Chair, Scene
from games.rules.rainbow.view import View


def draw(scene: Scene, slots: dict[str, Any]) -> SafeString:
    view: View = scene.view
    winner = view.round_winner
    if winner is None:
        status, rows = _unscored(scene, view), []
    else:
        status = _("%(name)s won round %(round)s") % {"name": scene.scorer(winner), "round": view.round}
        rows = [_row(view, chair) for chair in sorted(scene.chairs, key=lambda chair: chair.number != winner)]
    ending = "" if scene.waiting else render("table/ending.html", ending_context(scene))
    return fragment(
        "rainbow/round_end.html",
        slots | {"ending": ending, "status": status, "round": view.round, "rows": joined(rows)},
        state=scene.state,
        scored=winner is not None,
        won_round=winner is not None and winner == scene.seat,
        playing=scene.playing,
        ready=scene.seat is not None and scene.chairs[scene.seat].ready,
    )


def _unscored(scene: Scene, view: View) -> str:
    """A record may end between a winning Draw Two and the cards that it makes someone take."""
    if not view.history or 0 not in view.counts:
        return _("The cards are not dealt yet.")
    went_out = scene.name(view.counts.index(0))
    return _("%(name)s went out. The record ends before the cards owed are taken.") % {"name": went_out}


def _row(view: View, chair: Chair) -> SafeString:
    number = chair.number
    won = number == view.round_winner
    if won:
        faces = next(note.cards for note in reversed(view.history) if note.kind == "play")
    else:
        faces = view.shown[number] if view.shown else ()
    points = sum(view.left_over) if won else view.left_over[number]
    slots = {"name": chair.name, "points": points, "total": view.scores[number]}
    return fragment(
        "rainbow/round_row.html",
        slots | {"faces": joined(map(cards.face, faces))},
        won=won,
        ready=chair.ready,
        away=chair.away,
        face_down=0 if faces else view.counts[number],
    )
