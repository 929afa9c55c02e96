"""What every CPU knows better than to do under the house rules."""

from games.bots.rainbow.choices import KEEP, Choice, counts_after, goes_out, moves_hands
from games.rules.rainbow.cards import DECK, RANK, SKIP, is_number, without
from games.rules.rainbow.view import View


def sensible(view: View, choices: list[Choice]) -> list[Choice]:
    """Drops the foolish choices, as far as others are left."""
    if must_keep(view):
        return [choice for choice in choices if goes_out(view, choice)] or [KEEP]
    for foolish in (strands, skips_partner):
        choices = [choice for choice in choices if not foolish(view, choice)] or choices
    return choices


def must_keep(view: View) -> bool:
    """With nothing left to take, two Skips could be drawn and played for ever."""
    return view.drawn is not None and sum(view.counts) == len(DECK) - 1


def strands(view: View, choice: Choice) -> bool:
    """Whether it spends the last cards that could go out under Number Finish."""
    if not (view.options.number_finish and choice.cards and is_number(choice.cards[0])):
        return False
    left = without(view.hand, choice.cards)
    return bool(left) and not any(map(is_number, left)) and not moves_hands(view, choice)


def skips_partner(view: View, choice: Choice) -> bool:
    """Partners sit opposite, so only a set of Skips reaches that far."""
    reaches = view.options.teams and len(choice.cards) >= len(view.counts) // 2
    return reaches and RANK[choice.cards[0]] == SKIP and not goes_out(view, choice)


def swap_gain(view: View, choice: Choice) -> int:
    """How many cards nearer to going out the seat's side comes, because hands move."""
    if not moves_hands(view, choice):
        return 0
    assert view.seat is not None
    before, after = list(view.counts), counts_after(view, choice)
    before[view.seat] -= len(choice.cards)
    side = [seat for seat in (view.seat, view.partner) if seat is not None]
    return min(before[seat] for seat in side) - min(after[seat] for seat in side)
