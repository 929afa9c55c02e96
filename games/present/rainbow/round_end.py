"""Rainbow between rounds and at the end: who went out, and what the others held."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.present import words
from games.present.drawing import ending_context
from games.present.fragments import cached_per_language, fragment, joined, render
from games.present.rainbow import cards, seats
from games.present.scene import Scene
from games.present.seat_views import SeatView
from games.rules.rainbow.cards import POINTS, Card
from games.rules.rainbow.house import teams
from games.rules.rainbow.view import View


def draw(scene: Scene, slots: dict[str, Any]) -> SafeString:
    view: View = scene.view
    winner = view.round_winner
    side = () if winner is None else _side(scene, winner)
    status = _won_by(scene, side) if side else _unscored(scene, view)
    rows = joined(() if winner is None else _rows(scene, winner))
    ending = "" if scene.waiting else render("table/ending.html", ending_context(scene))
    return fragment(
        "rainbow/round_end.html",
        slots
        | {"ending": ending, "status": status, "round": view.round, "rows": rows, "won": _won(view, side)},
        state=scene.state,
        scored=winner is not None,
        won_round=any(map(scene.is_me, side)),
        crowded=len(scene.seats) > seats.ROOMY,
        watched=scene.viewer is None and scene.waiting is not None,
        playing=scene.playing,
        ready=scene.viewer is not None and scene.seats[scene.viewer].ready,
    )


def _won_by(scene: Scene, side: tuple[int, ...]) -> SafeString:
    name, *partners = map(scene.scorer, sorted(side, key=lambda seat: not scene.is_me(seat)))
    if partners:
        wording = _("%(name)s and %(partner)s won round %(round)s")
        return words.sentence(wording, name=name, partner=partners[0], round=scene.view.round)
    return words.sentence(_("%(name)s won round %(round)s"), name=name, round=scene.view.round)


def _unscored(scene: Scene, view: View) -> str:
    """A record may end between a winning Draw Two and the cards that it makes someone take."""
    if not view.history or 0 not in view.counts:
        return _("The cards are not dealt yet.")
    wording = _("%(name)s went out. The record ends before the cards owed are taken.")
    return words.sentence(wording, name=scene.name_in_html(view.counts.index(0)))


def _rows(scene: Scene, winner: int) -> list[SafeString]:
    """The winners first, and partners together."""
    view: View = scene.view
    side, sides = _side(scene, winner), scene.score.teams or range(len(scene.seats))
    order = sorted(scene.seats, key=lambda s: (s.number != winner, s.number not in side, sides[s.number]))
    return [_row(scene, seat, _won(view, side) if seat.number in side else None) for seat in order]


def _side(scene: Scene, seat: int) -> tuple[int, ...]:
    return teams.side_of(scene.view.options, len(scene.seats), seat)


def _won(view: View, side: tuple[int, ...]) -> int:
    return sum(points for seat, points in enumerate(view.left_over) if seat not in side)


def _row(scene: Scene, seat: SeatView, won: int | None) -> SafeString:
    view: View = scene.view
    number = seat.number
    went_out, held = number == view.round_winner, view.left_over[number]
    if went_out:
        faces = cards.faces(next(note.cards for note in reversed(view.history) if note.kind == "play"))
    elif view.shown:
        faces = (
            cards.faces(view.shown[number]) if won is not None else joined(map(_counted, view.shown[number]))
        )
    else:
        count = fragment("rainbow/count.html", count=view.counts[number])
        faces = fragment("rainbow/counted.html", {"cards": count, "points": held if won is None else 0})
    slots = {
        "portrait": seats.portrait(seat),
        "name": seat.short_name,
        "faces": faces,
        "points": _("held %(points)s") % {"points": held} if won is None else won,
        "total": view.scores[number],
    }
    return fragment(
        "rainbow/round_row.html",
        slots,
        won=won is not None,
        went_out=went_out,
        team=seats.team_of(scene, number),
        ready=seat.ready,
        away=seat.away,
    )


@cached_per_language
def _counted(card: Card) -> SafeString:
    return fragment("rainbow/counted.html", {"cards": cards.face(card), "points": POINTS[card]})
