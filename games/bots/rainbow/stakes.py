"""What the round in play means for the whole game, as numbers for the networks."""

from math import sqrt, tanh

from games.rules.rainbow.view import View

# Rough points: of a card that has not been seen, and of a hand at the end of a round.
CARD, HAND = 11, 40


class Stakes:
    def __init__(self, view: View, opponents: list[int]) -> None:
        assert view.seat is not None
        self.scores, self.opponents, self.me = view.scores, opponents, view.seat
        self.scale = scale = HAND * len(opponents)
        mine, target = view.scores[view.seat], view.options.target
        rivals = sorted((view.scores[seat] for seat in opponents), reverse=True)
        second = rivals[min(1 + view.options.teams, len(rivals) - 1)]
        self.lead = mine - rivals[0]
        if target:
            self.rounds_left = min(1.5 * max(target - max(view.scores) - scale, 0) / scale, 9)
        else:
            self.rounds_left = (view.options.rounds or 0) - view.round
        self.spread = scale * (0.3 + sqrt(self.rounds_left))
        self.standing = [
            tanh(self.lead / scale),
            tanh(self.lead / scale / 3),
            tanh((mine - second) / scale),
            self.lead > 0,
            self.rounds_left == 0,
            1 / (1 + self.rounds_left),
            bool(target),
            *(scale / (scale + target - score) if target else 0 for score in (mine, rivals[0])),
        ]

    def holding(self, held: int, counts: list[int], stack: int) -> list[float]:
        """How the game would stand if the round were won, or lost, with `held` points in hand."""
        theirs = [counts[seat] for seat in self.opponents]
        gain = CARD * (sum(theirs) + stack)
        loss = held + CARD * (sum(counts) - counts[self.me] - min(theirs))
        won, lost = tanh((self.lead + gain) / self.spread), tanh((self.lead - loss) / self.spread)
        return [
            min(held, 300) / 100,
            sqrt(held) / 10,
            min(gain / self.scale, 4) / 2,
            won,
            lost,
            won - lost,
            self.rounds_left == 0 and loss < self.lead,
        ]

    def if_out(self, seat: int, held: int, counts: list[int]) -> float:
        """How the game would stand if that seat went out. A leader may be glad to let a straggler."""
        theirs = self.scores[seat] + held + CARD * (sum(counts) - counts[self.me] - counts[seat])
        return tanh(min(self.lead, self.scores[self.me] - theirs) / self.spread)

    def threat_of(self, seat: int) -> float:
        return tanh((self.scores[seat] - self.scores[self.me]) / self.scale)
