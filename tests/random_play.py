"""Seeded random play for every game in the catalogue. A new game needs an entry in PLAYSTYLES."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from games.rules.protocol import Submission
from games.rules.rainbow.cards import COLORS, RANK, WILDS, in_order, without
from tests.records import ALL_ON

RULE_SETS = [dict(zip(ALL_ON, switches, strict=True)) for switches in product((True, False), repeat=3)]


class Playstyle(NamedTuple):
    options: list[dict]
    move: Callable  # (view, chance): any legal move, sensible or not
    swap_unseen: Callable  # (state, seat, chance): a state that the seat cannot tell from this one


def any_rainbow_move(view, chance):
    if view.may_draw and (not view.leads or chance.random() < 0.3):
        return {"type": "draw"}
    if view.drawn and chance.random() < 0.3:
        return {"type": "keep"}
    lead = chance.choice(view.leads)
    others = [card for card in without(view.hand, [lead]) if RANK[card] == RANK[lead]]
    extra = chance.sample(others, chance.randint(0, len(others))) if view.options.multi_play else []
    color = chance.choice(COLORS) if lead in WILDS else None
    return {"type": "play", "cards": [lead, *extra], "color": color, "last": chance.random() < 0.8}


def swap_unseen_cards(state, seat, chance):
    if state.round_winner is not None and not state.debts:
        return state  # the hands are shown between rounds
    hidden = [other for other in range(len(state.hands)) if other != seat]
    bag = [*state.pile, *state.buried, *(card for other in hidden for card in state.hands[other])]
    chance.shuffle(bag)

    def redeal(cards):
        return in_order([bag.pop() for _ in cards])

    hands = tuple(redeal(hand) if other in hidden else hand for other, hand in enumerate(state.hands))
    drawn = chance.choice(hands[state.turn]) if state.drawn and state.turn != seat else state.drawn
    return replace(state, hands=hands, pile=redeal(state.pile), buried=redeal(state.buried), drawn=drawn)


def any_multi_match_move(view, chance):
    board = view.board
    if not board.running:
        return {"type": "start"}
    kinds = ["reveal"] * 4 * board.relaxed + ["multiply"] * (not board.bet) + ["skip"] * (not board.duel)
    return {"type": chance.choice(kinds)}


PLAYSTYLES = {
    "rainbow": Playstyle(
        [rules | {"rounds": 2} for rules in RULE_SETS] + [ALL_ON | {"target": 150}],
        any_rainbow_move,
        swap_unseen_cards,
    ),
    "multi-match": Playstyle(
        [{"duel": duel, "relaxed": relaxed} for duel, relaxed in product((False, True), repeat=2)],
        any_multi_match_move,
        lambda state, seat, chance: state,  # it has no secrets
    ),
}


def random_steps(game, options, seats, chance, move=None):
    """Each event of a game, with the state after it."""
    rules, move = game.rules, move or PLAYSTYLES[game.slug].move
    state = rules.initial(options, seats)
    while waiting := rules.waiting(state):
        if waiting.seat is None:
            events = rules.advance(state, chance)
        else:
            answer = Submission(move(rules.view(state, waiting.seat), chance), waiting.prompt)
            events = rules.decide(state, waiting.seat, answer, chance)
        for event in events:
            state = rules.evolve(state, event)
            yield event, state
