"""Plain reasons for a move. Each is a fact that the seat can see, and not a claim about why Hard chose it."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from games.bots.rainbow.choices import Choice, candidates, counts_after, goes_out, moves_hands
from games.rules.rainbow.cards import (
    CARDS_OWED,
    COLOR,
    RANK,
    WILDS,
    Card,
    Cards,
    fits,
    is_number,
    points,
    without,
)
from games.rules.rainbow.turns import direction_and_steps
from games.rules.rainbow.view import View

FEW_CARDS = 2
MANY_POINTS = 20

Kind = Literal[
    "goes_out",
    "forced",
    "passes_stack",
    "smaller_hand",
    "attacks",
    "skips",
    "moves_again",
    "drew_on",
    "sheds_points",
    "keeps_wild",
    "keeps_shield",
    "sheds_cards",
    "keeps_set",
    "best_color",
]


class Reason(NamedTuple):
    kind: Kind
    number: int = 0
    card: Card = ""
    color: str = ""


def reason_for(view: View, choice: Choice, instead_of: Choice | None = None) -> Reason | None:
    """The weightiest fact that sets the choice apart: from one other choice, or from some other."""
    others = [instead_of] if instead_of else [other for other in candidates(view) if other != choice]
    may_speak = view.may_challenge or view.may_catch or view.may_call
    if not (others or may_speak or goes_out(view, choice) or moves_hands(view, choice)):
        return Reason("forced")
    theirs = [list(facts_of(view, other)) for other in others] or [[]]
    kept_anyway = without(view.hand, instead_of.cards) if instead_of and instead_of.cards else ()
    for fact in facts_of(view, choice):
        if fact.kind in ("keeps_shield", "keeps_wild") and fact.card in kept_anyway:
            continue
        if fact.kind == "goes_out" or any(not _matched(fact, facts) for facts in theirs):
            return fact
    return None


def facts_of(view: View, choice: Choice) -> Iterator[Reason]:
    """The weightiest first."""
    assert view.seat is not None
    if choice.kind == "challenge":
        return
    if choice.cards and goes_out(view, choice):
        yield Reason("goes_out")
    elif moves_hands(view, choice):
        if (count := counts_after(view, choice)[view.seat]) < len(view.hand) - len(choice.cards):
            yield Reason("smaller_hand", count)
    else:
        left = without(view.hand, choice.cards)
        if choice.cards:
            yield from _on_the_table(view, choice, left)
        yield from _in_the_hand(view, choice, left)


def _matched(fact: Reason, others: list[Reason]) -> bool:
    """Shedding two cards is no reason against a move that sheds three."""
    alike = [other.number for other in others if (other.kind, other.card) == (fact.kind, fact.card)]
    return any(
        count <= fact.number if fact.kind == "smaller_hand" else count >= fact.number for count in alike
    )


def _on_the_table(view: View, choice: Choice, left: Cards) -> Iterator[Reason]:
    assert view.seat is not None
    seats, top = len(view.counts), choice.cards[-1]
    rivals = [seat for seat in range(seats) if seat not in (view.seat, view.partner)]
    direction, steps = direction_and_steps(RANK[top], len(choice.cards), seats, view.direction)
    neighbour, mover = (view.seat + direction) % seats, (view.seat + steps * direction) % seats
    attacks = RANK[top] in CARDS_OWED
    if view.pending:
        yield Reason("passes_stack")
    if view.counts[neighbour] <= FEW_CARDS and (attacks or steps > 1):
        yield Reason("attacks" if attacks else "skips", view.counts[neighbour])
    stranded = view.options.number_finish and len(left) == 1 and not is_number(left[0])
    if mover == view.seat and not stranded and any(fits(card, top, choice.color, 0) for card in left):
        yield Reason("moves_again")
    is_next = mover == (view.seat + view.direction) % seats
    if is_next and not attacks and (times := _times_drawn_on(view, mover, choice.color)):
        yield Reason("drew_on", times, color=choice.color)
    if min(view.counts[seat] for seat in rivals) <= FEW_CARDS and points(choice.cards) >= MANY_POINTS:
        yield Reason("sheds_points", points(choice.cards))


def _in_the_hand(view: View, choice: Choice, left: Cards) -> Iterator[Reason]:
    spent = {RANK[card] for card in choice.cards}
    stranded = view.options.number_finish and not any(map(is_number, left))
    spared = [card for card in view.leads if RANK[card] not in spent and not stranded]
    for card in spared:
        if view.options.stacking and RANK[card] in CARDS_OWED:
            yield Reason("keeps_shield", card=card)
        elif card in WILDS:
            yield Reason("keeps_wild", card=card)
    if len(choice.cards) > 1:
        yield Reason("sheds_cards", len(choice.cards))
    ranks = Counter(RANK[card] for card in left)
    for card in spared:
        if view.options.multi_play and card not in WILDS and ranks[RANK[card]] > 1:
            yield Reason("keeps_set", ranks[RANK[card]], card)
    held = Counter(COLOR[card] for card in left if card not in WILDS)
    if choice.cards and (most := held.pop(choice.color, 0)) > max(held.values(), default=0):
        yield Reason("best_color", most, color=choice.color)


def _times_drawn_on(view: View, seat: int, color: str) -> int:
    """Only since the seat last played that colour, took a pile of cards or changed hands."""
    times = 0
    for note in reversed(view.history):
        if note.kind == "pass_on" or (note.kind == "swap" and seat in (note.seat, note.target)):
            break
        if note.seat == seat and note.kind == "draw":
            times += note.color == color
        elif note.seat == seat and note.count and (not note.cards or color in map(COLOR.get, note.cards)):
            break
    return times
