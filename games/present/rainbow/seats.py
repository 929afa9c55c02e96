"""Who sits where round Rainbow's table, and how a seat is drawn."""

from functools import cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.present import faces
from games.present.fragments import cached_per_language, fragment, joined
from games.present.scene import Scene
from games.present.seat_views import SeatView
from games.rules.rainbow.cards import Cards
from games.rules.rainbow.view import View

MOST_BACKS = 7
ROOMY = 4  # with more seats than this, each shrinks to a face and a count
TEAM_LETTERS = "ABCDE"

# Spots are columns and rows of the felt, for cards that fly. See rainbow/drama.css.
OWN_SPOT, PILE_SPOT = "x2 y4", "x2 y2"
_COLUMNS_ALONG_THE_TOP = ("", "2", "13", "123", "0134", "01234")
_ROWS_UP_A_SIDE = ("", "2", "31")


class Ring(NamedTuple):
    """Seat numbers, clockwise from the viewer."""

    own: int
    left: tuple[int, ...]
    top: tuple[int, ...]
    right: tuple[int, ...]
    spots: tuple[str, ...]  # by seat


@cache
def ring_of(seats: int, own: int) -> Ring:
    """The two sides are equal, so that partners face each other."""
    side = 0 if seats == 2 else 1 if seats <= 6 else 2
    others = tuple((own + step) % seats for step in range(1, seats))
    left, top, right = others[:side], others[side : len(others) - side], others[len(others) - side :]
    spots = [
        OWN_SPOT,
        *(f"x0 y{row}" for row in _ROWS_UP_A_SIDE[side]),
        *(f"x{column} y0" for column in _COLUMNS_ALONG_THE_TOP[len(top)]),
        *(f"x4 y{row}" for row in reversed(_ROWS_UP_A_SIDE[side])),
    ]
    return Ring(own, left, top, right, tuple(spots[(seat - own) % seats] for seat in range(seats)))


def team_of(scene: Scene, number: int) -> str:
    return TEAM_LETTERS[scene.score.teams[number]] if scene.score.teams else ""


def backs(count: int) -> SafeString:
    return SafeString(fragment("rainbow/back.html") * min(count, MOST_BACKS))


def draw(scene: Scene, ring: Ring, may_swap: bool, hurt: int | None) -> dict[str, SafeString]:
    view: View = scene.view
    assert view.turn is not None
    count, teams = len(scene.seats), scene.score.teams
    next_up = (view.turn + view.direction) % count if count > 2 else None
    drawn = []
    for number, seat in enumerate(scene.seats):
        own, active = number == scene.viewer, number == view.turn
        drawn.append(
            _seat(
                seat,
                view.scores[number],
                view.counts[number],
                own,
                view.shown[number] if view.shown and not own else (),
                "active" if active else "next" if number == next_up else "",
                scene.running_clock if active else 0,
                TEAM_LETTERS[teams[number]] if teams else "",
                number == view.partner,
                number == view.exposed,
                may_swap and not own,
                number == hurt,
            )
        )
    return {
        "own_seat": drawn[ring.own],
        "left": joined([drawn[number] for number in ring.left]),
        "top": joined([drawn[number] for number in ring.top]),
        "right": joined([drawn[number] for number in ring.right]),
    }


@cached_per_language
def _seat(
    seat: SeatView,
    score: int,
    count: int,
    own: bool,
    shown: Cards,
    turn: str,
    clock: int,
    team: str,
    partner: bool,
    exposed: bool,
    target: bool,
    hurt: bool,
) -> SafeString:
    slots = {
        "number": seat.number,
        "who": who(seat),
        "portrait": portrait(seat),
        "points": fragment("table/points.html", points=score),
        "holding": _holding(count, own or bool(shown)),
        "cards": fragment("rainbow/count.html", count=count),
        "target": fragment("rainbow/target.html", number=seat.number, name=seat.name, count=count)
        if target
        else "",
    }
    return fragment(
        "rainbow/seat.html",
        slots,
        last_card=count == 1,
        shown=shown,
        turn=turn,
        clock=clock,
        team=team,
        partner=partner,
        exposed=exposed,
        hurt=hurt,
    )


@cached_per_language
def who(seat: SeatView) -> SafeString:
    return fragment(
        "rainbow/who.html",
        {"name": seat.short_name},
        cpu=seat.cpu,
        away=seat.away,
        guest=seat.guest,
        hints=seat.hints,
    )


@cached_per_language
def portrait(seat: SeatView) -> SafeString:
    slots = {"face": faces.drawing(seat.face)}
    return fragment("rainbow/portrait.html", slots, cpu=bool(seat.cpu or seat.away))


@cached_per_language
def _holding(count: int, face_up: bool) -> SafeString:
    return fragment("rainbow/holding.html", {"count": count, "backs": "" if face_up else backs(count)})
