"""What each game's presenter returns, and the ending that all share."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.present import words
from games.present.scene import Scene, SeatView
from games.stats.outcome import Finish, Mark, outcome_of


class Drawing(NamedTuple):
    content: SafeString
    state: str
    attention: bool = False  # whether the tab's title and a sound call the player


class Place(NamedTuple):
    finish: Finish
    seat: SeatView
    name: str
    total: int
    mine: bool


def ending_context(scene: Scene) -> dict[str, Any]:
    """For table/ending.html."""
    assert scene.facts
    places = [
        Place(
            finish,
            seat,
            scene.stand_in if finish.mark is Mark.ABSENT else seat.name,
            scene.score.totals[seat.number],
            scene.is_me(seat.number) and finish.mark is not Mark.ABSENT,
        )
        for seat, finish in zip(scene.seats, outcome_of(scene.score, scene.facts), strict=True)
    ]
    return {
        "scene": scene,
        "places": sorted(places, key=lambda place: place.finish.place),
        "placed": not (scene.facts.stopped or scene.facts.voided),
        "won": any(place.mine and place.finish.won for place in places),
        "headline": _headline(scene, places),
    }


def _headline(scene: Scene, places: list[Place]) -> str:
    assert scene.facts
    if scene.facts.stopped:
        return scene.stopped
    if scene.facts.voided:
        return _("This game is void.")
    winners = [place for place in places if place.finish.first and place.finish.mark is not Mark.VOID]
    if not winners:
        return _("The win is void.")
    others = SafeString(_(", ").join(words.verbatim(place.name) for place in winners if not place.mine))
    if not any(place.mine for place in winners):
        wording = _("%(winners)s won") if len(winners) == 1 else _("%(winners)s share the win")
        return words.sentence(wording, winners=others)
    if len(winners) == 1:
        return _("You win!")
    return words.sentence(_("You share the win with %(winners)s!"), winners=others)
