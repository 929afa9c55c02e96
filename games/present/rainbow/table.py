"""Rainbow's table, from a scene."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.present import stakes, words
from games.present.drawing import Drawing
from games.present.fragments import cached_per_language, fragment, joined, render
from games.present.rainbow import narration, round_end
from games.present.scene import Scene, SeatView
from games.rules.rainbow.cards import COLOR_NAMES, RANK, Card, Cards
from games.rules.rainbow.view import View

# Clockwise from the viewer.
SIDES = {2: ("bottom", "top"), 3: ("bottom", "left", "right"), 4: ("bottom", "left", "top", "right")}
MOST_BACKS = 7
DISCARDS_SHOWN = 3
TILTS = 6
LARGE_HAND = 12


def draw(scene: Scene) -> Drawing:
    view: View = scene.view
    slots: dict[str, Any] = {
        "progress": fragment("rainbow/progress.html", round=view.round, options=view.options),
        "log": narration.log(scene),
    }
    if view.turn is None or scene.waiting is None:
        return Drawing(round_end.draw(scene, slots), scene.state)
    seats = len(scene.seats)
    order = [((scene.viewer or 0) + step) % seats for step in range(seats)]
    sides = dict(zip(order, SIDES[seats], strict=True))
    turn, sets = scene.my_turn, view.options.multi_play
    plain_sets = scene.whole_page and turn and sets and view.leads
    slots |= {
        "opponents": joined([_seat(scene, view, number, sides[number]) for number in order[1:]]),
        "own_seat": _seat(scene, view, order[0], "bottom"),
        "pile": view.pile,
        "centre": _centre(view),
        "discards": _discards(view, sides),
        "beat": narration.beat(view),
        "status": _status(scene, view),
        "hand": _hand(
            view.hand, _leads(scene, view), tuple((scene.hint or {}).get("cards", ())), scene.me is not None
        ),
        "top_choice": render("rainbow/top_choice.html", {"hand": view.hand}) if plain_sets else "",
        "controls": _controls(scene, view) if scene.me and scene.viewer is not None else "",
    }
    content = fragment(
        "rainbow/table.html",
        slots,
        tip=bool(scene.tip),
        has_hand=bool(view.hand),
        large_hand=len(view.hand) > LARGE_HAND,
        sets=sets,
        live=scene.me is not None,
    )
    return Drawing(content, scene.state, attention=turn)


def _seat(scene: Scene, view: View, number: int, side: str) -> SafeString:
    active, own = number == view.turn, number == scene.viewer
    shown = view.shown[number] if view.shown and not own else ()
    count, clock = view.counts[number], scene.running_clock if active else 0
    backs = 0 if own else min(count, MOST_BACKS)
    return _seat_of(scene.seats[number], side, view.scores[number], count, backs, shown, active, clock)


@cached_per_language
def _seat_of(
    seat: SeatView, side: str, score: int, count: int, backs: int, shown: Cards, active: bool, clock: int
) -> SafeString:
    slots = {
        "number": seat.number,
        "name": seat.name,
        "side": side,
    }
    slots |= {
        "points": fragment("table/points.html", points=score),
        "count": fragment("rainbow/count.html", count=count),
    }
    return fragment(
        "rainbow/seat.html",
        slots | {"backs": SafeString(fragment("rainbow/back.html") * backs)},
        cpu=seat.cpu,
        away=seat.away,
        last_card=count == 1,
        face_down=backs > 0,
        shown=shown,
        active=active,
        clock=clock,
    )


def _centre(view: View) -> SafeString:
    return fragment(
        "rainbow/centre.html",
        color=COLOR_NAMES[view.color],
        top=view.top,
        clockwise=view.direction == 1,
        pending=view.pending,
    )


def _discards(view: View, sides: dict[int, str]) -> SafeString:
    latest = next((note for note in reversed(view.history) if note.kind == "play"), None)
    pile = (*view.discards[-DISCARDS_SHOWN:], view.top)
    # Numbered through the round, so that only a new card is a new element, and flies in.
    played = sum([len(note.cards) for note in view.history])
    flying = len(latest.cards) if latest else 0
    return joined(
        _discard(card, played - depth, sides[latest.seat] if latest and depth < flying else "pile")
        for depth, card in zip(range(len(pile) - 1, -1, -1), pile, strict=True)
    )


@cached_per_language
def _discard(card: Card, place: int, origin: str) -> SafeString:
    return fragment(
        "rainbow/discard.html", {"place": place, "tilt": place % TILTS, "origin": origin}, card=card
    )


def _leads(scene: Scene, view: View) -> Cards:
    if scene.tip:
        return tuple(scene.hint["cards"][:1]) if scene.hint else ()
    return view.leads if scene.my_turn or scene.me is None else ()


@cached_per_language
def _hand(hand: Cards, leads: Cards, hinted: Cards, live: bool) -> SafeString:
    drawn = []
    for place, card in enumerate(hand):
        copy = place - hand.index(card) + 1  # a hand is sorted
        turns = [order for order, wanted in enumerate(hinted, 1) if wanted == card]
        options = {
            "playable": card in leads,
            "hinted": turns[copy - 1] if copy <= len(turns) else 0,
            "live": live,
        }
        drawn.append(fragment("rainbow/hand_card.html", card=card, rank=RANK[card], copy=copy, **options))
    return joined(drawn)


def _controls(scene: Scene, view: View) -> SafeString:
    turn = scene.my_turn
    return fragment(
        "rainbow/controls.html",
        turn=turn,
        may_play=turn and bool(view.leads),
        may_draw=turn and view.may_draw,
        may_keep=turn and bool(view.drawn),
        pending=view.pending if turn else 0,
        last_call=view.options.last_call,
        last_called="last" in scene.ticked,
        may_hint=scene.may_hint,
        hint_unranks=scene.may_hint and bool(scene.board) and not stakes.has_taken_hint(scene),
    )


def _status(scene: Scene, view: View) -> str:
    assert view.turn is not None
    if scene.tip:
        return scene.tip
    if scene.hint:
        return _advice(scene, narration.move_in_words(scene.hint, view.pending))
    if not scene.my_turn:
        return _turn_of(scene.seats[view.turn].name)
    return fragment("rainbow/status.html", drawn=view.drawn, count=view.pending, fits=bool(view.leads))


@cached_per_language
def _turn_of(name: str) -> SafeString:
    return words.sentence(_("%(name)s’s turn"), name=words.verbatim(name))


def _advice(scene: Scene, move: str) -> str:
    advice = _("The Hard CPU would %(move)s.") % {"move": move}
    return f"{advice} {_('A hinted win stays off the leaderboards.')}" if scene.board else advice
