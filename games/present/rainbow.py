"""Rainbow's table, from a scene."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.present import narration, words
from games.present.fragments import fragment, joined
from games.present.scene import Scene
from games.rules.rainbow.cards import RANK, WILDS, Cards
from games.rules.rainbow.view import View

# Clockwise from the viewer.
SIDES = {2: ("bottom", "top"), 3: ("bottom", "left", "right"), 4: ("bottom", "left", "top", "right")}
MOST_BACKS = 7
DISCARDS_SHOWN = 4
LARGE_HAND = 12


def present(scene: Scene) -> dict[str, Any]:
    view: View = scene.view
    if not view.round:
        return {"status": _("The cards are not dealt yet.")}
    seats = len(scene.chairs)
    order = [((scene.seat or 0) + step) % seats for step in range(seats)]
    sides = dict(zip(order, SIDES[seats], strict=True))
    context = {
        "progress": fragment("rainbow/progress.html", round=view.round, options=view.options),
        "log": narration.log(scene),
    }
    if view.turn is None or scene.waiting is None:
        return context | _round_end(scene, view)
    return context | {
        "in_play": True,
        "opponents": joined(_seat(scene, view, number, sides[number]) for number in order[1:]),
        "own_seat": _seat(scene, view, order[0], "bottom"),
        "centre": _centre(view),
        "discards": joined(_discards(view, sides)),
        "beat": narration.beat(view),
        "status": _status(scene, view),
        "hand": joined(_hand(scene, view)),
        "large_hand": len(view.hand) > LARGE_HAND,
        "controls": _controls(scene, view) if scene.me and scene.seat is not None else "",
    }


def _seat(scene: Scene, view: View, number: int, side: str) -> SafeString:
    chair, active = scene.chairs[number], number == view.turn
    return fragment(
        "rainbow/seat.html",
        chair=chair,
        side=side,
        count=view.counts[number],
        backs=range(0 if number == scene.seat else min(view.counts[number], MOST_BACKS)),
        shown=view.shown[number] if view.shown and number != scene.seat else (),
        score=view.scores[number],
        active=active,
        clock=scene.clock if active and scene.seconds_left is not None and not scene.paused else 0,
    )


def _centre(view: View) -> SafeString:
    return fragment(
        "rainbow/centre.html",
        color=words.CARD_COLORS[view.color],
        top=view.top,
        clockwise=view.direction == 1,
        pending=view.pending,
    )


def _discards(view: View, sides: dict[int, str]) -> Iterator[SafeString]:
    latest = next((note for note in reversed(view.history) if note.kind == "play"), None)
    pile = (*view.discards[-DISCARDS_SHOWN:], view.top)
    # Numbered through the round, so that only a new card is a new element, and flies in.
    played = sum(len(note.cards) for note in view.history)
    for depth, card in zip(range(len(pile) - 1, -1, -1), pile, strict=True):
        origin = sides[latest.seat] if latest and depth < len(latest.cards) else "pile"
        place = (played - depth) % 12
        yield fragment("rainbow/discard.html", card=card, place=place, tilt=place % 6, origin=origin)


def _hand(scene: Scene, view: View) -> Iterator[SafeString]:
    leads = view.leads if scene.my_turn or not scene.match_id else ()
    hinted: Cards = tuple(scene.hint.get("cards", ())) if scene.hint else ()
    if scene.tip:
        leads = hinted[:1]
    copies = Counter[str]()
    for card in view.hand:
        copies[card] += 1
        yield fragment(
            "rainbow/hand_card.html",
            card=card,
            rank=RANK[card],
            wild=card in WILDS,
            copy=copies[card],
            playable=card in leads,
            hinted=copies[card] <= hinted.count(card),
            live=scene.me is not None,
        )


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
        may_hint=scene.may_hint,
    )


def _status(scene: Scene, view: View) -> str:
    assert view.turn is not None
    if scene.tip:
        return scene.tip
    if scene.hint:
        return _("Hard would %(move)s.") % {"move": narration.move_in_words(scene.hint, view.pending)}
    if not scene.my_turn:
        return _("%(name)s’s turn") % {"name": scene.chairs[view.turn].name}
    if view.drawn:
        return _("You drew %(card)s. Play it or keep it.") % {"card": words.card_name(view.drawn)}
    if view.pending:
        wording = _("Answer the stack, or take %(count)s.") if view.leads else _("No answer: take %(count)s.")
        return wording % {"count": view.pending}
    return _("Your turn") if view.leads else _("Nothing fits. Draw a card.")


def _round_end(scene: Scene, view: View) -> dict[str, Any]:
    winner = view.round_winner
    if winner is None:
        return {}
    last_play = next(note for note in reversed(view.history) if note.kind == "play")
    rows = [
        {
            "chair": chair,
            "won": chair.number == winner,
            "cards": last_play.cards if chair.number == winner else view.shown and view.shown[chair.number],
            "count": view.counts[chair.number],
            "points": sum(view.left_over) if chair.number == winner else view.left_over[chair.number],
            "total": view.scores[chair.number],
        }
        for chair in sorted(scene.chairs, key=lambda chair: chair.number != winner)
    ]
    return {
        "rows": rows,
        "status": _("%(name)s won round %(round)s") % {"name": scene.name(winner), "round": view.round},
        "won_round": winner == scene.seat,
        "ready": scene.seat is not None and scene.chairs[scene.seat].ready,
    }
