"""The moves. Where a house rule has a say, it is asked by name."""

from collections.abc import Callable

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
    without,
)
from games.rules.rainbow.house import catch, challenge, free_draw, jump_in, number_finish, seven_zero
from games.rules.rainbow.reading import read_cards
from games.rules.rainbow.state import LAST_PENALTY, Debt, Note, State
from games.rules.rainbow.taking import settled


def direction_and_steps(rank: str, count: int, seats: int, direction: int) -> tuple[int, int]:
    """The direction after playing `count` cards of a rank, and how many seats the turn moves on."""
    if rank == SKIP or (rank == REVERSE and seats == 2):
        return direction, 1 + min(count, seats - 1)
    if rank == REVERSE and count % 2:
        return -direction, 1
    return direction, 1


def leads(state: State, seat: int) -> Cards:
    """The cards that this seat may put down first, in its turn."""
    hand = state.hands[seat]
    if seat != state.turn or state.debts or number_finish.strands(state, hand):
        return ()
    if state.drawn:
        return (state.drawn,)
    if state.pending and not state.options.stacking:
        return ()
    return tuple([card for card in dict.fromkeys(hand) if fits(card, state.top, state.color, state.pending)])


def may_draw(state: State, seat: int) -> bool:
    if seat != state.turn or state.debts or state.drawn:
        return False
    return state.pending > 0 or free_draw.allows(state) or not leads(state, seat)


def play(state: State, event: Event) -> State:
    seat, options, seats = _actor(state, event), state.options, len(state.hands)
    cards, called = read_cards(event.get("cards"), "cards"), fields.flag(event, "last")
    if jumped := seat != state.turn:
        jump_in.require(state, cards)
    hand = _hand_after(state, seat, cards)
    color, rank = _color_after(cards, event), RANK[cards[0]]
    direction, steps = direction_and_steps(rank, len(cards), seats, state.direction)
    hands_move = seven_zero.moves_hands(options, cards[0], hand)
    dispute = challenge.opened_by(state, seat, cards[0], hand)

    last_due = options.last_call and len(hand) == 1 and not hands_move
    forgot = last_due and not called
    debts = [Debt(seat, LAST_PENALTY, "penalty")] if forgot and not options.catch else []
    pending = state.pending + CARDS_OWED.get(rank, 0) * len(cards)
    if pending and not (dispute or (options.stacking and hand)):
        debts.append(Debt((seat + direction) % seats, pending, "stack"))
        pending, steps = 0, 2

    after = replace(
        state.after_move_of(seat),
        hands=state.with_hand(seat, hand),
        discards=(*state.discards, state.top, *cards[:-1]),
        top=cards[-1],
        color=color,
        turn=(seat + steps * direction) % seats if hand else None,
        direction=direction,
        pending=pending,
        debts=tuple(debts),
        just_played=True,
        dispute=dispute,
        exposed=seat if forgot and options.catch else None,
        round_winner=None if hand else seat,
        history=(*state.history, Note("play", seat, color, len(cards), cards, last_due and called, jumped)),
    )
    return settled(seven_zero.move_hands(after, seat, event) if hands_move else after)


def draw(state: State, event: Event) -> State:
    seat = _in_turn(state, event)
    if state.drawn:
        raise Illegal("You have drawn already. Play that card or keep it.")
    if not may_draw(state, seat):
        raise Illegal("You have a card that fits, so you cannot draw.")
    passed = replace(state.after_move_of(seat), pending=0, turn=state.seat_after(seat))
    if not state.takeable:
        return passed.noting(Note("pass", seat, state.color))
    debt = Debt(seat, state.pending, "stack") if state.pending else Debt(seat, 1, "draw")
    return replace(passed, debts=(debt,))


def keep(state: State, event: Event) -> State:
    seat = _in_turn(state, event)
    if not state.drawn:
        raise Illegal("There is no drawn card to keep.")
    return replace(state.after_move_of(seat), turn=state.seat_after(seat)).noting(
        Note("keep", seat, state.color)
    )


MOVES: dict[str, Callable[[State, Event], State]] = {
    "play": play,
    "draw": draw,
    "keep": keep,
    "challenge": lambda state, event: settled(challenge.judge(state, _in_turn(state, event))),
    "catch": lambda state, event: settled(catch.catch(state, _actor(state, event))),
    "call": lambda state, event: catch.call(state, _actor(state, event)),
}


def _actor(state: State, event: Event) -> int:
    seat = fields.seat_of(event, len(state.hands))
    if state.debts:
        raise Illegal("Cards must be taken before the next move.")
    if state.turn is None:
        raise Illegal("No round is being played.")
    return seat


def _in_turn(state: State, event: Event) -> int:
    if (seat := _actor(state, event)) != state.turn:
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
    if state.pending and not state.options.stacking:
        raise Illegal("Draw Stacking is off, so take the cards or challenge.")
    if not fits(cards[0], state.top, state.color, state.pending):
        if state.pending:
            raise Illegal("That card does not answer the stack.")
        raise Illegal("That card matches neither the colour nor the top card.")
    number_finish.require(state, cards, hand)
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
