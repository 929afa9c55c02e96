"""Rainbow's table, from a scene."""

from operator import attrgetter
from typing import Any

from django.utils.safestring import SafeString

from games.present.drawing import Drawing
from games.present.fragments import cached_per_language, fragment, joined, render
from games.present.rainbow import drama, narration, prompts, round_end, seats
from games.present.scene import Scene
from games.rules.rainbow.cards import COLOR_NAMES, RANK, Card, Cards
from games.rules.rainbow.house.seven_zero import SWAP
from games.rules.rainbow.view import View

DISCARDS_SHOWN = 3
TILTS = 6
BIG_STACK, HUGE_STACK = 4, 8


def draw(scene: Scene) -> Drawing:
    view: View = scene.view
    options = view.options
    slots: dict[str, Any] = {
        "progress": _progress(view.round, options.rounds, options.target),
        "log": narration.log(scene),
    }
    if view.turn is None or scene.waiting is None:
        return Drawing(round_end.draw(scene, slots), scene.state)
    ring = seats.ring_of(len(scene.seats), scene.viewer or 0)
    turn, live = scene.my_turn, scene.me is not None
    jump = view.jumps[0] if view.jumps and scene.playing else ""
    leads = _leads(scene, turn, jump)
    may_swap = options.seven_zero and live and any(RANK[card] == SWAP for card in leads)
    plain_sets = scene.whole_page and turn and options.multi_play and view.leads
    hinted = tuple(scene.hint.get("cards", ())) if scene.hint else ()
    slots |= seats.draw(scene, ring, may_swap, drama.victim(view))
    slots |= {
        "pile": view.pile,
        "centre": _centre(view.color, view.top, view.direction, view.pending),
        "color": COLOR_NAMES[view.color],
        "danger": ""
        if view.pending < BIG_STACK
        else " big-stack"
        if view.pending < HUGE_STACK
        else " huge-stack",
        "discards": _discards(view, ring.spots),
        "beat": drama.beat(view),
        "flights": drama.flights(view, ring.spots),
        "chances": prompts.chances(scene) if view.exposed is not None or view.disputed_color else "",
        "novelties": fragment("rainbow/novelties.html", lines=scene.novelties) if scene.novelties else "",
        "status": prompts.status(scene, turn, jump),
        "hand": _hand(view.hand, leads, hinted, live, bool(jump), may_swap),
        "top_choice": render("rainbow/top_choice.html", {"hand": view.hand}) if plain_sets else "",
        "controls": prompts.controls(scene, turn, jump) if live and scene.viewer is not None else "",
    }
    content = fragment(
        "rainbow/table.html",
        slots,
        tip=bool(scene.tip or (scene.hint and not scene.clock)),  # its box covers the seat and its clock
        has_hand=bool(view.hand),
        sets=options.multi_play and not jump,
        live=live,
        crowded=len(scene.seats) > seats.ROOMY,
        may_swap=may_swap,
        stranded=turn and prompts.is_stranded(view),
    )
    return Drawing(content, scene.state, attention=turn)


@cached_per_language
def _progress(number: int, rounds: int | None, target: int | None) -> SafeString:
    return render("rainbow/progress.html", {"round": number, "rounds": rounds, "target": target})


@cached_per_language
def _centre(color: str, top: Card, direction: int, pending: int) -> SafeString:
    context = {"color": COLOR_NAMES[color], "top": top, "clockwise": direction == 1, "pending": pending}
    return render("rainbow/centre.html", context)


def _discards(view: View, spots: tuple[str, ...]) -> SafeString:
    origin, flying = "", 0
    for note in reversed(view.history):
        if note.kind == "play":
            origin, flying = spots[note.seat], note.count
            break
    # Numbered through the round, so that only a new card is a new element, and flies in.
    played = sum(map(len, map(attrgetter("cards"), view.history)))
    pile = (*view.discards[-DISCARDS_SHOWN:], view.top)
    return joined(
        [
            _discard(card, played - depth, origin if depth < flying else "")
            for depth, card in zip(range(len(pile) - 1, -1, -1), pile, strict=True)
        ]
    )


@cached_per_language
def _discard(card: Card, place: int, origin: str) -> SafeString:
    slots = {"place": place, "tilt": place % TILTS, "origin": origin and f" thrown {origin}"}
    return fragment("rainbow/discard.html", slots, card=card)


def _leads(scene: Scene, turn: bool, jump: Card) -> Cards:
    view: View = scene.view
    if scene.tip:
        return tuple(scene.hint["cards"][:1]) if scene.hint else ()
    if scene.me is None:
        return view.leads or view.jumps
    return view.leads if turn else (jump,) if jump else ()


@cached_per_language
def _hand(hand: Cards, leads: Cards, hinted: Cards, live: bool, jumping: bool, may_swap: bool) -> SafeString:
    drawn = []
    for place, card in enumerate(hand):
        copy = place - hand.index(card) + 1  # a hand is sorted
        turns = [order for order, wanted in enumerate(hinted, 1) if wanted == card] if hinted else ()
        order, playable = turns[copy - 1] if copy <= len(turns) else 0, card in leads
        swaps = may_swap and RANK[card] == SWAP
        drawn.append(_held(card, copy, playable, order, live, jumping and playable, swaps))
    return joined(drawn)


@cached_per_language
def _held(
    card: Card, copy: int, playable: bool, hinted: int, live: bool, jumps: bool, swaps: bool
) -> SafeString:
    context = {"card": card, "rank": RANK[card], "copy": copy, "playable": playable, "hinted": hinted}
    return render("rainbow/hand_card.html", context | {"live": live, "jumps": jumps, "swaps": swaps})
