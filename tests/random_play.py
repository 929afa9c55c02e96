"""Seeded random play for every game in the catalogue. A new game needs an entry in PLAYSTYLES."""

from collections.abc import Callable
from contextlib import suppress
from itertools import product
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from games.rules.protocol import Illegal, Submission
from games.rules.rainbow.cards import COLORS, RANK, WILDS, in_order, is_number, without
from games.rules.rainbow.options import OPTIONAL_RULES
from tests.records import ALL_ON

RULE_SETS = [dict(zip(ALL_ON, switches, strict=True)) for switches in product((True, False), repeat=3)]


def rule_mixes(seats, count):
    """Every rule that so many can play by, and then seeded mixes in pairs, each the other's opposite."""
    chance = Random(f"mixes {seats}")
    keys = [key for key in OPTIONAL_RULES if key != "teams" or (seats >= 4 and seats % 2 == 0)]
    mixes = [dict.fromkeys(keys, True)]
    while len(mixes) < count:
        mix = {key: chance.random() < 0.5 for key in keys}
        mixes += [mix, {key: not on for key, on in mix.items()}]
    return mixes[:count]


def rainbow_options(seats):
    house = [rules | {"rounds": 2 if seats <= 4 else 1} for rules in rule_mixes(seats, 5)]
    published = [rules | {"rounds": 2} for rules in RULE_SETS] if seats <= 4 else []
    return [*published, ALL_ON | {"target": 150}, *house]


class Playstyle(NamedTuple):
    options: Callable  # (seats): the sets of options to play by
    move: Callable  # (view, chance): any legal move, sensible or not
    swap_unseen: Callable  # (state, seat, chance): a state that the seat cannot tell from this one
    out_of_turn: Callable = lambda view: []  # every legal move that does not wait for a turn


def any_rainbow_move(view, chance):
    if view.may_challenge and chance.random() < 0.5:
        return {"type": "challenge"}
    if view.may_draw and (not view.leads or chance.random() < (0.3 if view.pending else 0.05)):
        return {"type": "draw"}
    if view.drawn and chance.random() < 0.3:
        return {"type": "keep"}
    lead = chance.choice(view.leads)
    others = [card for card in without(view.hand, [lead]) if RANK[card] == RANK[lead]]
    extra = chance.sample(others, chance.randint(0, len(others))) if view.options.multi_play else []
    if view.options.number_finish and not is_number(lead):
        extra = extra[: len(view.hand) - 2]
    return {
        "type": "play",
        "cards": [lead, *extra],
        "color": chance.choice(COLORS) if lead in WILDS else None,
        "last": chance.random() < (0.4 if view.options.catch else 0.8),
        "target": chance.choice(_other_seats(view)),
    }


def rainbow_moves_out_of_turn(view):
    jumps = [
        {"type": "play", "cards": [card], "last": last, "target": target}
        for card, last, target in product(view.jumps, (True, False), _other_seats(view)[-2:])
    ]
    return jumps + [{"type": "catch"}] * view.may_catch + [{"type": "call"}] * view.may_call


def _other_seats(view):
    return [seat for seat in range(len(view.counts)) if seat != view.seat]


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
    dispute = state.dispute
    if dispute and dispute.seat != seat:
        dispute = replace(dispute, bluff=not dispute.bluff)
    pile, buried = redeal(state.pile), redeal(state.buried)
    return replace(state, hands=hands, pile=pile, buried=buried, drawn=drawn, dispute=dispute)


def any_multi_match_move(view, chance):
    board = view.board
    if not board.running:
        return {"type": "start"}
    kinds = ["reveal"] * 4 * board.relaxed + ["multiply"] * (not board.bet) + ["skip"] * (not board.duel)
    return {"type": chance.choice(kinds)}


def party_bets(board):
    return [{"type": "bet", "side": side} for side in (0, 1) if board.running]


PLAYSTYLES = {
    "multi-match-party": Playstyle(
        lambda seats: [{}] if seats in (2, 3, 11, 50) else [],
        None,
        lambda state, seat, chance: state,
        party_bets,
    ),
    "rainbow": Playstyle(rainbow_options, any_rainbow_move, swap_unseen_cards, rainbow_moves_out_of_turn),
    "multi-match": Playstyle(
        lambda seats: [
            {"duel": duel, "relaxed": relaxed} for duel, relaxed in product((False, True), repeat=2)
        ],
        any_multi_match_move,
        lambda state, seat, chance: state,  # it has no secrets
    ),
}


def moves_out_of_turn(game, state):
    rules, offered = game.rules, PLAYSTYLES[game.slug].out_of_turn
    return [(seat, move) for seat in rules.waiting(state).actors for move in offered(rules.view(state, seat))]


def random_steps(game, options, seats, chance, move=None):
    """Each event of a game, with the state after it."""
    rules, move = game.rules, move or PLAYSTYLES[game.slug].move
    state = rules.initial(options, seats)
    while waiting := rules.waiting(state):
        if waiting.seat is None:
            events = rules.advance(state, chance)
            if game.is_for_a_crowd and (offers := moves_out_of_turn(game, state)) and chance.random() < 0.8:
                seat, made = chance.choice(offers)
                with suppress(Illegal):  # as for a second bet
                    events = rules.decide(state, seat, Submission(made, waiting.prompt), chance)
        else:
            offers = moves_out_of_turn(game, state) if waiting.seconds else []
            if offers and chance.random() < 0.6:
                seat, made = chance.choice(offers)
            else:
                seat, made = waiting.seat, move(rules.view(state, waiting.seat), chance)
            events = rules.decide(state, seat, Submission(made, waiting.prompt_for(seat)), chance)
        for event in events:
            state = rules.evolve(state, event)
            yield event, state
