"""Describes the position that each candidate move would leave, as numbers for Hard's network.

Colours are listed with the one in force first and the rest by how many are held, so the network learns
one strategy rather than one for each colour. A change here needs new weights: see scripts/train.
"""

from collections import Counter

from games.bots.rainbow.choices import Choice
from games.bots.rainbow.tells import read_tells
from games.rules.rainbow.cards import (
    CARDS_OWED,
    COLOR,
    COLORS,
    DECK,
    DRAW_TWO,
    RANK,
    REVERSE,
    SKIP,
    WILD,
    WILD_FOUR,
    WILDS,
    Cards,
    without,
)
from games.rules.rainbow.turns import direction_and_steps
from games.rules.rainbow.view import View

Row = list[float]

_SPECIALS = (SKIP, REVERSE, DRAW_TWO, WILD, WILD_FOUR)
_DECK_COLORS = Counter(COLOR[card] for card in DECK)
_DECK_RANKS = Counter(RANK[card] for card in DECK)
_RANK_KIND = {rank: [float(rank == special) for special in _SPECIALS] for rank in _DECK_RANKS}
# Small counts matter one by one, and large ones only roughly.
_SIZE = [[n == 0, n == 1, n == 2, n == 3, n == 4, min(n, 20) / 10, 2 / (n + 1)] for n in range(len(DECK) + 1)]
_FEW = [[n >= 1, n >= 2, min(n, 6) / 4] for n in range(len(DECK) + 1)]


def describe(view: View, choices: list[Choice]) -> list[Row]:
    position = _Position(view)
    return [position.after(choice) for choice in choices]


class _Position:
    """Holds what all the candidates of one decision share."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.me, self.seats = view, view.seat, len(view.counts)
        self.tells = read_tells(view)
        self.unseen_colors, self.unseen_ranks = dict(_DECK_COLORS), dict(_DECK_RANKS)
        seen = (*view.hand, *view.discards, view.top)
        for card in seen:
            self.unseen_colors[COLOR[card]] -= 1
            self.unseen_ranks[RANK[card]] -= 1
        self.unseen = len(DECK) - len(seen)
        options = view.options
        self.shared: Row = [
            options.stacking,
            options.multi_play,
            self.seats == 3,
            view.drawn is not None,
            min(view.pending, 12) / 6,
            *(self.unseen_ranks[rank] / self.unseen * 10 for rank in (DRAW_TWO, WILD, WILD_FOUR)),
            *_SIZE[min(count for seat, count in enumerate(view.counts) if seat != self.me)],
        ]
        self.hands: dict[Cards, tuple[Row, dict[str, Row], dict[str, int]]] = {}
        self.opponents: dict[tuple[int, str], Row] = {}
        following = (self.me + view.direction) % self.seats
        self.outlook = {color: self._color_outlook(following, color) for color in COLORS}

    def after(self, choice: Choice) -> Row:
        view, cards = self.view, choice.cards
        color, rank = choice.color or view.color, RANK[cards[-1] if cards else view.top]
        direction, steps, stack = view.direction, 1, 0
        if cards:
            direction, steps = direction_and_steps(rank, len(cards), self.seats, direction)
            stack = view.pending + CARDS_OWED.get(rank, 0) * len(cards)
        steps += stack > 0
        hand, by_color, ranks = self._hand_without(cards)
        others = sorted((by_color[c] + self.outlook[c] for c in COLORS if c != color), reverse=True)
        neighbour, mover = (self.me + direction) % self.seats, (self.me + steps * direction) % self.seats
        answers = self.unseen_ranks[WILD_FOUR] + (rank == DRAW_TWO) * self.unseen_ranks[DRAW_TWO]
        answered = 1 - (1 - answers / self.unseen) ** view.counts[neighbour]
        row = [
            *self.shared,
            choice.kind == "keep",
            choice.kind == "draw",
            len(cards) / 2,
            *(_RANK_KIND[rank] if cards else _RANK_KIND["0"]),
            color != view.color,
            min(stack, 12) / 6,
            answered if stack and view.options.stacking else 0.0,
            mover == self.me,
            steps / 2,
            direction != view.direction,
            rank in ranks and rank not in WILDS,
            self.unseen_ranks[rank] / self.unseen * 10,
            *hand,
            *by_color[color],
            *self.outlook[color],
            *others[0],
            *others[1],
            *others[2],
            *self._opponent(neighbour, color),
        ]
        if self.seats > 2:
            row += self._opponent(mover, color)
            row += self._opponent((self.me + 2 * direction) % self.seats, color)
            row += self._opponent((self.me - direction) % self.seats, color)
        return row

    def _hand_without(self, cards: Cards) -> tuple[Row, dict[str, Row], dict[str, int]]:
        key = tuple(sorted(cards))
        if key not in self.hands:
            self.hands[key] = _describe_hand(without(self.view.hand, cards), self.view.options.multi_play)
        return self.hands[key]

    def _color_outlook(self, seat: int, color: str) -> Row:
        tells = self.tells[seat]
        return [
            self.unseen_colors[color] / self.unseen * 4 - 1,
            min(tells.at_most[color] / self.view.counts[seat], 1),
            tells.chose == color,
        ]

    def _opponent(self, seat: int, color: str) -> Row:
        if (seat, color) not in self.opponents:
            tells, count = self.tells[seat], self.view.counts[seat]
            of_color, wilds = min(tells.at_most[color], count), min(tells.at_most[""], count)
            no_color = (1 - self.unseen_colors[color] / self.unseen) ** of_color
            no_wild = (1 - self.unseen_colors[""] / self.unseen) ** wilds
            chose = tells.chose == color
            self.opponents[seat, color] = [
                *_SIZE[count],
                no_color,
                no_wild,
                no_color * no_wild,
                of_color == 0,
                chose,
                chose and tells.named,
                tells.named and not chose,
                tells.kept,
            ]
        return self.opponents[seat, color]


def _describe_hand(hand: Cards, multi_play: bool) -> tuple[Row, dict[str, Row], dict[str, int]]:
    """The hand as a whole, each of its colours, and its count of each rank."""
    ranks: dict[str, int] = {}
    for card in hand:
        ranks[RANK[card]] = ranks.get(RANK[card], 0) + 1
    # For each colour: cards, number cards, Skips and Reverses, Draw Twos, cards that share their rank.
    tallies = {color: [0, 0, 0, 0, 0] for color in COLORS}
    for card in hand:
        if card not in WILDS:
            tally, rank = tallies[card[0]], card[1]
            tally[0] += 1
            tally[3 if rank == DRAW_TWO else 2 if rank in (SKIP, REVERSE) else 1] += 1
            tally[4] += ranks[rank] > 1
    by_color: dict[str, Row] = {
        color: [held / 4, held > 0, numbers > 0, min(stops, 3) / 2, min(draws, 2), min(paired, 4) / 2]
        for color, (held, numbers, stops, draws, paired) in tallies.items()
    }
    number_sets = sum(rank not in _SPECIALS for rank in ranks)
    numbers = sum(tally[1] for tally in tallies.values())
    colors = sum(tally[0] > 0 for tally in tallies.values())
    row: Row = [
        *_SIZE[len(hand)],
        *_SIZE[len(ranks) if multi_play else len(hand)],
        *_SIZE[number_sets if multi_play else numbers],
        colors / 4,
        colors <= 1,
        (numbers - number_sets) / 3,
    ]
    for rank in _SPECIALS:
        row += _FEW[ranks.get(rank, 0)]
    return row, by_color, ranks
