"""Rainbow between rounds and at the end: who went out, and what the others held."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.present import words
from games.present.drawing import ending_context
from games.present.fragments import fragment, joined, render
from games.present.rainbow import cards
from games.present.scene import Scene, SeatView
from games.rules.rainbow.view import View


def draw(scene: Scene, slots: dict[str, Any]) -> SafeString:
    view: View = scene.view
    winner = view.round_winner
    if winner is None:
        status, rows = _unscored(scene, view), []
    else:
        status = words.sentence(
            _("%(name)s won round %(round)s"), name=scene.scorer(winner), round=view.round
        )
        rows = [_row(view, seat) for seat in sorted(scene.seats, key=lambda seat: seat.number != winner)]
    ending = "" if scene.waiting else render("table/ending.html", ending_context(scene))
    return fragment(
        "rainbow/round_end.html",
        slots | {"ending": ending, "status": status, "round": view.round, "rows": joined(rows)},
        state=scene.state,
        scored=winner is not None,
        won_round=winner is not None and winner == scene.viewer,
        playing=scene.playing,
        ready=scene.viewer is not None and scene.seats[scene.viewer].ready,
    )


def _unscored(scene: Scene, view: View) -> str:
    """A record may end between a winning Draw Two and the cards that it makes someone take."""
    if not view.history or 0 not in view.counts:
        return _("The cards are not dealt yet.")
    went_out = scene.name(view.counts.index(0))
    return _("%(name)s went out. The record ends before the cards owed are taken.") % {"name": went_out}


def _row(view: View, seat: SeatView) -> SafeString:
    number = seat.number
    won = number == view.round_winner
    if won:
        faces = next(note.cards for note in reversed(view.history) if note.kind == "play")
    else:
        faces = view.shown[number] if view.shown else ()
    points = sum(view.left_over) if won else _("held %(points)s") % {"points": view.left_over[number]}
    slots = {"name": seat.name, "points": points, "total": view.scores[number]}
    return fragment(
        "rainbow/round_row.html",
        slots | {"faces": cards.faces(faces) or fragment("rainbow/count.html", count=view.counts[number])},
        won=won,
        ready=seat.ready,
        away=seat.away,
    )
