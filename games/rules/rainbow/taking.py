"""The cards that a move makes someone take."""

from msgspec.structs import replace

from games.rules import fields
from games.rules.protocol import Chance, Event, Illegal
from games.rules.rainbow import sealed
from games.rules.rainbow.cards import Cards, fits, in_order, without
from games.rules.rainbow.dealing import score_round
from games.rules.rainbow.house import draw_to_match
from games.rules.rainbow.reading import read_cards
from games.rules.rainbow.state import Note, State
from games.rules.seal import Seal


def take(state: State, event: Event) -> State:
    seat, cards = fields.seat_of(event, len(state.hands)), read_cards(event.get("cards"), "cards")
    if not state.debts or state.debts[0].seat != seat:
        raise Illegal("That seat is not the one to take cards now.")
    debt = state.debts[0]
    if draw_to_match.applies(state, debt):
        draw_to_match.require(state, cards)
    elif len(cards) != (owed := min(debt.count, state.takeable)):
        raise Illegal("The number of cards to take is %(owed)s, not %(count)s.", owed=owed, count=len(cards))
    may_play = debt.cause == "draw" and fits(cards[-1], state.top, state.color, 0)
    received = list(state.received)
    received[seat] += len(cards)
    after = replace(
        _without_taken(state, cards),
        hands=state.with_hand(seat, in_order(state.hands[seat] + cards)),
        debts=state.debts[1:],
        received=tuple(received),
        drawn=cards[-1] if may_play else None,
        turn=seat if may_play else state.turn,
        history=(*state.history, Note(debt.cause, seat, state.color, len(cards))),
    )
    return settled(after)


def random_take(state: State, chance: Chance) -> Event:
    debt, pile = state.debts[0], list(state.pile)
    cards: Cards = ()
    until_it_fits, owed = draw_to_match.applies(state, debt), min(debt.count, state.takeable)
    while not (draw_to_match.is_enough(state, cards) if until_it_fits else len(cards) == owed):
        pile = pile or list(_refill(state))
        if isinstance(chance, Seal):
            number = state.received[debt.seat] + len(cards)
            cards += (sealed.take_from(pile, chance, f"{state.round}/{debt.seat}/{number}"),)
        else:
            cards += (pile.pop(chance.randrange(len(pile))),)
    return {"type": "take", "seat": debt.seat, "cards": list(cards)}


def settled(state: State) -> State:
    """Forgives debts that no card is left to pay, and scores the round once nothing is owed."""
    if state.debts and not state.takeable:
        state = replace(state, debts=())
    if state.round_winner is None or state.debts:
        return state
    return score_round(state, state.round_winner)


def _refill(state: State) -> Cards:
    return in_order(state.discards + state.buried)


def _without_taken(state: State, cards: Cards) -> State:
    from_pile, from_refill = cards[: len(state.pile)], cards[len(state.pile) :]
    try:
        pile = without(state.pile, from_pile)
        if not from_refill:
            return replace(state, pile=pile)
        return replace(state, pile=without(_refill(state), from_refill), discards=(), buried=())
    except KeyError as error:
        raise Illegal("%(card)s is not in the pile.", card=error.args[0]) from None
