"""Describes the position that each candidate move would leave, as numbers for the networks.

Colours are listed with the one in force first and the rest by how many are held, so the network learns
one strategy rather than one for each colour. A change here needs the same change in
scripts/training/simulator/features.c, and new weights. New inputs go at the end of the row.
"""

from collections import Counter

from games.bots.rainbow.choices import WAIT, Choice, counts_after, hands_from
from games.bots.rainbow.stakes import CARD, Stakes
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
    points,
    without,
)
from games.rules.rainbow.house import seven_zero
from games.rules.rainbow.turns import direction_and_steps
from games.rules.rainbow.view import View

Row = list[float]
Hand = tuple[Row, dict[str, Row], dict[str, int]]  # as a whole, each of its colours, its count of each rank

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
        self.rivals = [seat for seat in range(self.seats) if seat not in (self.me, view.partner)]
        self.stakes = Stakes(view, self.rivals)
        self.shared: Row = [
            options.stacking,
            options.multi_play,
            self.seats == 3,
            view.drawn is not None,
            min(view.pending, 12) / 6,
            *(self.unseen_ranks[rank] / self.unseen * 10 for rank in (DRAW_TWO, WILD, WILD_FOUR)),
            *_SIZE[min(view.counts[seat] for seat in self.rivals)],
        ]
        self.setting: Row = [
            options.jump_in,
            options.seven_zero,
            options.draw_to_match,
            options.free_draw,
            options.challenge,
            options.number_finish,
            options.teams,
            options.last_call,
            max(self.seats - 4, 0) / 4,
            *self.stakes.standing,
        ]
        self.hands: dict[Cards, Hand] = {}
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
        if choice == WAIT:
            assert view.turn is not None
            steps, stack = (view.turn - self.me) * direction % self.seats, view.pending
        left, sources, counts = (
            without(view.hand, cards),
            hands_from(view, choice),
            counts_after(view, choice),
        )
        swapped = sources[self.me] != self.me
        hand, by_color, ranks = _unseen_hand(counts[self.me]) if swapped else self._hand(left)
        others = sorted((by_color[c] + self.outlook[c] for c in COLORS if c != color), reverse=True)
        neighbour, mover = (self.me + direction) % self.seats, (self.me + steps * direction) % self.seats
        answers = self.unseen_ranks[WILD_FOUR] + (rank == DRAW_TWO) * self.unseen_ranks[DRAW_TWO]
        answered = 1 - self._none_among(answers, counts[neighbour])
        near = [neighbour]
        if self.seats > 2:
            near += [mover, (self.me + 2 * direction) % self.seats, (self.me - direction) % self.seats]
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
        ]
        for seat in near:
            row += self._color_tells(sources[seat], counts[seat], color)
        row += self.setting
        held = CARD * counts[self.me] if swapped else points(left)
        row += self.stakes.holding(held, counts, stack)
        row += self._house_rules(choice, left, counts, swapped)
        for seat in near:
            row += self._rank_tells(sources[seat], counts[seat], rank)
            row += [self.stakes.threat_of(seat), seat == view.partner]
        row += self._reach(() if swapped else left, ranks)
        for seat in near:
            row += self._habits(sources[seat], color, by_color)
            row.append(self.stakes.if_out(seat, held, counts))
        return row

    def _none_among(self, wanted: int, cards: int) -> float:
        """The chance that so many unseen cards include none of the `wanted` ones."""
        return (1 - wanted / self.unseen) ** cards

    def _reach(self, left: Cards, ranks: dict[str, int]) -> Row:
        """How readily the hand will find a card to follow."""
        suited = Counter([RANK[card] for card in set(left) if card not in WILDS])
        return [
            sum([self.unseen_ranks[rank] for rank in suited]) / self.unseen * 2,
            max(suited.values(), default=0) / 2,
            max(ranks.values(), default=0) / 2,
        ]

    def _habits(self, seat: int, color: str, by_color: dict[str, Row]) -> Row:
        """What a hand is likely to have saved up or run out of, and whether we can follow its colour."""
        tells = self.tells[seat]
        return [
            self._none_among(self.unseen_colors[""], tells.might_be_wild),
            self._none_among(self.unseen_ranks[DRAW_TWO], tells.might_be(DRAW_TWO)),
            min(tells.shed[""], 2),
            min(tells.shed[color], 4) / 2,
            tells.fled == color,
            min(tells.last_points, 20) / 10,
            by_color[tells.chose][1] if tells.chose else 0.5,
        ]

    def _house_rules(self, choice: Choice, left: Cards, counts: list[int], swapped: bool) -> Row:
        view, options, played = self.view, self.view.options, choice.cards[-1] if choice.cards else ""
        kept, given = ((), left) if swapped else (left, ())
        disputable = options.challenge and played == WILD_FOUR and not view.pending
        return [
            choice == WAIT,
            choice.kind == "challenge",
            disputable and any(COLOR[card] == view.color for card in left),
            options.jump_in and played not in WILDS and played in kept,
            options.seven_zero and any(RANK[card] == seven_zero.SWAP for card in kept),
            options.seven_zero and any(RANK[card] == seven_zero.PASS_ON for card in kept),
            swapped,
            min(len(given), 20) / 10,
            min(points(given), 300) / 100,
            2 / (min(counts[seat] for seat in self.rivals) + 1),
            0 if view.partner is None else 2 / (counts[view.partner] + 1),
        ]

    def _hand(self, cards: Cards) -> Hand:
        if cards not in self.hands:
            self.hands[cards] = _describe_hand(cards, self.view.options.multi_play)
        return self.hands[cards]

    def _color_outlook(self, seat: int, color: str) -> Row:
        tells = self.tells[seat]
        return [
            self.unseen_colors[color] / self.unseen * 4 - 1,
            min(tells.at_most[color] / self.view.counts[seat], 1),
            tells.chose == color,
        ]

    def _color_tells(self, seat: int, count: int, color: str) -> Row:
        tells = self.tells[seat]
        of_color, wilds = min(tells.at_most[color], count), min(tells.at_most[""], count)
        no_color = self._none_among(self.unseen_colors[color], of_color)
        no_wild = self._none_among(self.unseen_colors[""], wilds)
        chose = tells.chose == color
        return [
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

    def _rank_tells(self, seat: int, count: int, top_rank: str) -> Row:
        """The chances that the hand has none of the top card's rank, no Draw Two, and no Wild Draw Four."""
        at_most = self.tells[seat].at_most_of_rank
        return [
            self._none_among(self.unseen_ranks[rank], min(at_most(rank), count))
            for rank in (top_rank, DRAW_TWO, WILD_FOUR)
        ]


def _unseen_hand(count: int) -> Hand:
    """One that a 7 or a 0 brings, of which only the size is known."""
    row: Row = [*_SIZE[count] * 3, min(count, 4) / 4, count <= 1, 0, *_FEW[0] * len(_SPECIALS)]
    some = 1 - 0.75**count
    return row, {color: [count / 16, some, some, 0, 0, 0] for color in COLORS}, {}


def _describe_hand(hand: Cards, multi_play: bool) -> Hand:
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
