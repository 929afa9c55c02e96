"""The moves of a turn, and the cards that they make someone take."""

from random import Random

from msgspec.structs import replace

from games.rules import fields
from games.rules.protocol import Event, Illegal
from games.rules.rainbow.cards import (
    CARDS_OWED,
    COLOR,
    COLORS,
    RANK,
    REVERSE,
    SKIP,
    WILDS,
    Cards,
    fits,
    in_order,
    without,
)
from games.rules.rainbow.dealing import score_round
from games.rules.rainbow.reading import read_cards
from games.rules.rainbow.state import Debt, Note, State

LAST_PENALTY = 2


def direction_and_steps(rank: str, count: int, seats: int, direction: int) -> tuple[int, int]:
    """The direction after playing `count` cards of a rank, and how many seats the turn moves on."""
    if rank == SKIP or (rank == REVERSE and seats == 2):
        return direction, 1 + min(count, seats - 1)
    if rank == REVERSE and count % 2:
        return -direction, 1
    return direction, 1


def play(state: State, event: Event) -> State:
    seat = _mover(state, event)
    cards, called = read_cards(event.get("cards"), "cards"), fields.flag(event, "last")
    hand = _hand_after(state, seat, cards)
    color = _color_after(cards, event)
    rank, seats = RANK[cards[0]], len(state.hands)
    direction, steps = direction_and_steps(rank, len(cards), seats, state.direction)

    debts = []
    last_due = state.options.last_call and len(hand) == 1
    if last_due and not called:
        debts.append(Debt(seat, LAST_PENALTY, "penalty"))
    pending = state.pending + CARDS_OWED.get(rank, 0) * len(cards)
    if pending and not (state.options.stacking and hand):
        debts.append(Debt((seat + direction) % seats, pending, "stack"))
        pending, steps = 0, 2

    after = replace(
        state,
        prompt=state.prompt + 1,
        hands=_with_hand(state, seat, hand),
        discards=(*state.discards, state.top, *cards[:-1]),
        top=cards[-1],
        color=color,
        turn=(seat + steps * direction) % seats if hand else None,
        direction=direction,
        pending=pending,
        drawn=None,
        debts=tuple(debts),
        round_winner=None if hand else seat,
        history=(*state.history, Note("play", seat, color, len(cards), cards, last_due and called)),
    )
    return _settled(after)


def draw(state: State, event: Event) -> State:
    seat = _mover(state, event)
    if state.drawn:
        raise Illegal("You have drawn already. Play that card or keep it.")
    if not state.pending and state.leads(seat):
        raise Illegal("You have a card that fits, so you cannot draw.")
    passed = replace(state, prompt=state.prompt + 1, pending=0, turn=state.seat_after(seat))
    if not state.takeable:
        return replace(passed, history=(*state.history, Note("pass", seat, state.color)))
    debt = Debt(seat, state.pending, "stack") if state.pending else Debt(seat, 1, "draw")
    return replace(passed, debts=(debt,))


def keep(state: State, event: Event) -> State:
    seat = _mover(state, event)
    if not state.drawn:
        raise Illegal("There is no drawn card to keep.")
    history = (*state.history, Note("keep", seat, state.color))
    return replace(state, prompt=state.prompt + 1, drawn=None, turn=state.seat_after(seat), history=history)


def take(state: State, event: Event) -> State:
    seat, cards = fields.seat_of(event, len(state.hands)), read_cards(event.get("cards"), "cards")
    if not state.debts or state.debts[0].seat != seat:
        raise Illegal("That seat is not the one to take cards now.")
    debt = state.debts[0]
    owed = min(debt.count, state.takeable)
    if len(cards) != owed:
        raise Illegal("The number of cards to take is %(owed)s, not %(count)s.", owed=owed, count=len(cards))
    state = _without_taken(state, cards)
    may_play = debt.cause == "draw" and fits(cards[0], state.top, state.color, 0)
    after = replace(
        state,
        hands=_with_hand(state, seat, in_order(state.hands[seat] + cards)),
        debts=state.debts[1:],
        drawn=cards[0] if may_play else None,
        turn=seat if may_play else state.turn,
        history=(*state.history, Note(debt.cause, seat, state.color, owed)),
    )
    return _settled(after)


def random_take(state: State, chance: Random) -> Event:
    debt = state.debts[0]
    cards = chance.sample(state.pile, min(debt.count, len(state.pile)))
    if short := debt.count - len(cards):
        refill = in_order(state.discards + state.buried)
        cards += chance.sample(refill, min(short, len(refill)))
    return {"type": "take", "seat": debt.seat, "cards": cards}


def _mover(state: State, event: Event) -> int:
    seat = fields.seat_of(event, len(state.hands))
    if state.debts:
        raise Illegal("Cards must be taken before the next move.")
    if state.turn is None:
        raise Illegal("No round is being played.")
    if seat != state.turn:
        raise Illegal("It is not your turn.")
    return seat


def _hand_after(state: State, seat: int, cards: Cards) -> Cards:
    if not cards:
        raise Illegal("Choose a card to play.")
    try:
        hand = without(state.hands[seat], cards)
    except KeyError:
        raise Illegal("That card is not in your hand.") from None
    if len(cards) > 1 and not state.options.multi_play:
        raise Illegal("Multi-Play is off, so cards go down one at a time.")
    if len(cards) > 1 and len({RANK[card] for card in cards}) > 1:
        raise Illegal("Cards played together must have the same number or symbol.")
    if state.drawn and cards[0] != state.drawn:
        raise Illegal("After a draw, only the drawn card may go down first.")
    if not fits(cards[0], state.top, state.color, state.pending):
        if state.pending:
            raise Illegal("That card does not answer the stack.")
        raise Illegal("That card matches neither the colour nor the top card.")
    return hand


def _color_after(cards: Cards, event: Event) -> str:
    named = event.get("color") is not None
    if cards[0] not in WILDS:
        if named:
            raise Illegal("Only a wild names a colour.")
        return COLOR[cards[-1]]
    if not named:
        raise Illegal("A wild must name a colour.")
    return fields.one_of(event, "color", COLORS)


def _with_hand(state: State, seat: int, hand: Cards) -> tuple[Cards, ...]:
    return (*state.hands[:seat], hand, *state.hands[seat + 1 :])


def _without_taken(state: State, cards: Cards) -> State:
    from_pile, from_refill = cards[: len(state.pile)], cards[len(state.pile) :]
    try:
        pile = without(state.pile, from_pile)
        if not from_refill:
            return replace(state, pile=pile)
        refill = in_order(state.discards + state.buried)
        return replace(state, pile=without(refill, from_refill), discards=(), buried=())
    except KeyError as error:
        raise Illegal("%(card)s is not in the pile.", card=error.args[0]) from None


def _settled(state: State) -> State:
    """Forgives debts that no card is left to pay, and scores the round once nothing is owed."""
    if state.debts and not state.takeable:
        state = replace(state, debts=())
    if state.round_winner is None or state.debts:
        return state
    return score_round(state, state.round_winner)
