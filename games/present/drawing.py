"""What each game's presenter returns, and the ending that all share."""

from itertools import groupby
from typing import Any, NamedTuple

from django.core.signing import Signer
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.present import faces, words
from games.present.scene import Scene
from games.present.seat_views import SeatView
from games.stats.outcome import Finish, Mark, outcome_of

ENDING_SIGNER = Signer(salt="ending")
STEPS = 3


class Drawing(NamedTuple):
    content: SafeString
    state: str
    attention: bool = False  # whether the tab's title and a sound call the player


class Place(NamedTuple):
    finish: Finish
    seat: SeatView
    name: str
    face: str
    total: int
    mine: bool


Side = list[Place]  # one seat, or two partners


def ending_context(scene: Scene) -> dict[str, Any]:
    """For table/ending.html."""
    assert scene.facts
    finishes = outcome_of(scene.score, scene.facts)
    places = [_place(scene, seat, finish) for seat, finish in zip(scene.seats, finishes, strict=True)]
    placed = not (scene.facts.stopped or scene.facts.voided)
    sides = _sides(places, scene.score.teams)
    steps = _on_the_podium(sides) if placed else 0
    if scene.viewer is None or not scene.has_cpus:  # on a stage, nobody stands on it for scoring nothing
        steps = sum(1 for side in sides[:steps] if side[0].total or side[0].finish.first)
    return {
        "scene": scene,
        "podium": sides[:steps],
        "others": sides[steps:],
        "placed": placed,
        "won": any(place.mine and place.finish.won for place in places),
        "festive": any(place.finish.won and not place.seat.cpu for place in places),
        "headline": _headline(scene, places),
        "ticket": ENDING_SIGNER.sign(scene.match_id) if scene.has_highlights else "",
    }


def _place(scene: Scene, seat: SeatView, finish: Finish) -> Place:
    total = scene.score.totals[seat.number]
    if finish.mark is Mark.ABSENT and scene.has_cpus:
        stand_in = f"{faces.ROBOTS[-1]}-{faces.tint_of(seat.face)}"
        return Place(finish, seat, scene.stand_in, stand_in, total, mine=False)
    if seat.former and scene.facts and scene.facts.rated:  # the last place and its rating are the person's
        mine = scene.me is not None and scene.me.number == seat.number
        return Place(finish, seat.former, seat.former.name, seat.former.face, 0, mine)
    return Place(finish, seat, seat.name, seat.face, total, scene.is_me(seat.number))


def _sides(places: list[Place], teams: tuple[int, ...]) -> list[Side]:
    """The best first."""
    sides: dict[int, Side] = {}
    for place in sorted(places, key=lambda place: place.finish.place):
        sides.setdefault(teams[place.seat.number] if teams else place.seat.number, []).append(place)
    return list(sides.values())


def _on_the_podium(sides: list[Side]) -> int:
    """A small table stands on it whole. Otherwise those who share a place all do, or none of them."""
    if sum(map(len, sides)) <= STEPS + 1:
        return len(sides)
    count = 0
    for _number, tied in groupby(sides, lambda side: side[0].finish.place):
        if (with_them := count + len(list(tied))) > STEPS:
            break
        count = with_them
    return count


def _headline(scene: Scene, places: list[Place]) -> str:
    assert scene.facts
    if scene.facts.stopped:
        return scene.stopped
    if scene.facts.voided:
        return _("This game is void.")
    if not scene.score.winners:
        return _("Nobody scored, so nobody wins.")
    winners = [place for place in places if place.finish.first and place.finish.mark is not Mark.VOID]
    if not winners:
        return _("The win is void.")
    others = [words.verbatim(place.name) for place in winners if not place.mine]
    if scene.score.teams and len(winners) == 2 and len(_sides(winners, scene.score.teams)) == 1:
        if len(others) == 1:
            return words.sentence(_("You and %(partner)s win!"), partner=others[0])
        return words.sentence(_("%(one)s and %(other)s won"), one=others[0], other=others[1])
    named = SafeString(_(", ").join(others))
    if len(others) == len(winners):
        wording = _("%(winners)s won") if len(winners) == 1 else _("%(winners)s share the win")
        return words.sentence(wording, winners=named)
    if len(winners) == 1:
        return _("You win!")
    return words.sentence(_("You share the win with %(winners)s!"), winners=named)
