"""How a round begins and ends."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from games.rules import fields
from games.rules.protocol import Event, Illegal, Malformed
from games.rules.rainbow.cards import (
    COLOR,
    COLORS,
    DECK,
    HAND_SIZE,
    Card,
    Cards,
    in_order,
    is_number,
    points,
    without,
)
from games.rules.rainbow.house import teams
from games.rules.rainbow.reading import read_card, read_cards, read_hands
from games.rules.rainbow.state import Note, State


def random_deal(seats: int, chance: Random) -> Event:
    dealt = chance.sample(DECK, seats * HAND_SIZE)
    top = chance.choice([card for card in without(DECK, dealt) if is_number(card)])
    return {"type": "deal", "hands": [dealt[seat::seats] for seat in range(seats)], "top": top}


def deal(state: State, event: Event) -> State:
    if state.over:
        raise Illegal("The game has ended.")
    if state.turn is not None or state.debts:
        raise Illegal("The round is not over yet.")
    hands, top = read_hands(event.get("hands"), len(state.hands)), read_card(event.get("top"), "top")
    if any(len(hand) != HAND_SIZE for hand in hands):
        raise Illegal("A deal gives seven cards to each player.")
    if not is_number(top):
        raise Illegal("A round opens on a number card.")
    return _begin_round(state, hands, top, COLOR[top], turn=state.round % len(hands))


def position(state: State, event: Event) -> State:
    if state.round:
        raise Illegal("A position may only stand in place of the first deal.")
    hands, top = read_hands(event.get("hands"), len(state.hands)), read_card(event.get("top"), "top")
    if not all(hands):
        raise Illegal("No hand may be empty.")
    color = COLOR[top]
    if event.get("color") is not None or not color:
        color = fields.one_of(event, "color", COLORS)
    if COLOR[top] not in ("", color):
        raise Illegal("The colour must agree with the top card.")
    direction = fields.whole_number(event, "direction", -1, 1, default=1)
    if direction == 0:
        raise Malformed("“direction” must be 1 or -1.")
    turn = fields.whole_number(event, "turn", 0, len(hands) - 1, default=0)
    state = replace(_begin_round(state, hands, top, color, turn), direction=direction)
    if event.get("pile") is None:
        return state
    pile = read_cards(event["pile"], "pile")
    return replace(state, pile=in_order(pile), buried=_rest(state.pile, pile))


def score_round(state: State, winner: int) -> State:
    side = teams.side_of(state.options, len(state.hands), winner)
    won = sum(points(hand) for seat, hand in enumerate(state.hands) if seat not in side)
    scores, best_rounds = list(state.scores), list(state.best_rounds)
    for seat in side:
        scores[seat] += won
        best_rounds[seat] = max(best_rounds[seat], won)
    target = state.options.target
    over = max(scores) >= target if target else state.round == state.options.rounds
    return replace(state, scores=tuple(scores), best_rounds=tuple(best_rounds), over=over)


def _begin_round(state: State, hands: tuple[Cards, ...], top: Card, color: str, turn: int) -> State:
    return State(
        options=state.options,
        hands=tuple(in_order(hand) for hand in hands),
        scores=state.scores,
        best_rounds=state.best_rounds,
        prompt=state.prompt + 1,
        round=state.round + 1,
        pile=_rest(DECK, [top, *(card for hand in hands for card in hand)]),
        top=top,
        color=color,
        turn=turn,
        received=tuple(map(len, hands)),
        history=(Note("deal", turn, color, cards=(top,)),),
    )


def _rest(cards: Cards, used: Iterable[Card]) -> Cards:
    try:
        return without(cards, used)
    except KeyError as error:
        raise Illegal("The deck does not hold that many of %(card)s.", card=error.args[0]) from None
