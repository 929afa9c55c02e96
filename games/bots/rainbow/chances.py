"""A seat's chance of winning the game, from its view alone. It takes all the players to be about as good."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from games.bots.rainbow.choices import WAIT, Choice, as_choice, candidates, goes_out, owes_last
from games.bots.rainbow.features import describe
from games.bots.rainbow.network import shipped
from games.bots.rainbow.stakes import CARD
from games.bots.rainbow.standings import RULES, STANDING, describe_standings
from games.rules.protocol import Event
from games.rules.rainbow import MOST_SEATS
from games.rules.rainbow.cards import CARDS_OWED, DECK, RANK, in_order, points, without
from games.rules.rainbow.house import teams
from games.rules.rainbow.options import OPTIONAL_RULES, Options
from games.rules.rainbow.state import LAST_PENALTY
from games.rules.rainbow.view import View

PENALTIES_TRIED = 12
CAUGHT = 0.75  # of forgotten calls, under Catch


def can_judge(options: Options, seats: int) -> bool:
    """The tables that scripts/measure/calibration.py checks. Training saw too little of the others."""
    unmeasured = options.draw_to_match or options.number_finish
    untrained = any(getattr(options, key) for key in OPTIONAL_RULES.keys() - RULES)
    return seats <= 6 and not (unmeasured or untrained)


def chance(view: View) -> float:
    """At any point of a game. Partners have one chance between them, and a shared win counts in part."""
    if view.turn is not None:
        return chances_after(view, [WAIT])[0]
    if view.round and view.round_winner is None:
        return _between_rounds(view, _scores_once_taken(view))
    return _between_rounds(view, view.scores)


def chances_of_choices(view: View) -> dict[Choice, float]:
    """After each move worth weighing in the seat's own turn, with Last called where it is due."""
    choices = candidates(view)
    return dict(zip(choices, chances_after(view, choices), strict=True))


def chance_after(view: View, move: Event) -> float:
    """After any legal move of the seat's, in turn or out of it, and before it sees any card that it takes."""
    choice = as_choice(move)
    if choice.kind == "call":
        return chance(view)
    if choice.kind == "catch":
        counts = [count + LAST_PENALTY * (seat == view.exposed) for seat, count in enumerate(view.counts)]
        return chance(replace(view, counts=tuple(counts)))
    (called,) = chances_after(view, [choice])
    if move.get("last") or not owes_last(view, choice):
        return called
    return called + (CAUGHT if view.options.catch else 1) * (_after_penalty(view, choice) - called)


def chances_after(view: View, choices: list[Choice]) -> list[float]:
    """With Last called where it is due."""
    assert view.seat is not None, "a spectator has no chance of winning"
    rows = np.array(describe(view, choices), dtype=np.float32)
    judged = shipped(len(view.counts), "chances").chances(rows).tolist()
    rivals = [score for seat, score in enumerate(view.scores) if seat not in (view.seat, view.partner)]
    decisive = view.round == view.options.rounds and view.scores[view.seat] >= max(rivals)
    return [
        1.0 if decisive and goes_out(view, choice) else each
        for choice, each in zip(choices, judged, strict=True)
    ]


def _after_penalty(view: View, choice: Choice) -> float:
    assert view.seat is not None
    unseen, dice = without(DECK, (*view.hand, *view.discards, view.top)), Random(0)
    # Hard's features need one card to stay unseen.
    taken = min(LAST_PENALTY, len(unseen) - 1)
    counts = tuple([count + taken * (seat == view.seat) for seat, count in enumerate(view.counts)])
    hands = [in_order([*view.hand, *dice.sample(unseen, taken)]) for _ in range(PENALTIES_TRIED)]
    return fmean(chances_after(replace(view, hand=hand, counts=counts), [choice])[0] for hand in hands)


def _scores_once_taken(view: View) -> list[int]:
    """A guess, for the moment between a draw card going out and its cards being taken."""
    side = teams.side_of(view.options, len(view.counts), view.counts.index(0))
    held = [
        points(view.hand) if seat == view.seat else CARD * count for seat, count in enumerate(view.counts)
    ]
    owed = CARDS_OWED[RANK[view.top]] * view.history[-1].count
    won = CARD * owed + sum(each for seat, each in enumerate(held) if seat not in side)
    return [score + won * (seat in side) for seat, score in enumerate(view.scores)]


def _between_rounds(view: View, scores: Sequence[int]) -> float:
    assert view.seat is not None, "a spectator has no chance of winning"
    options, seats = view.options, len(scores)
    if max(scores) >= options.target if options.target else view.round == options.rounds:
        odds = np.array(scores) == max(scores)
    else:
        rules, padded = [getattr(options, key) for key in RULES], [*scores, *[0] * (MOST_SEATS - seats)]
        game = (seats, rules, options.rounds or 0, options.target or 0, view.round, padded)
        rows = describe_standings(np.array([game] * seats, STANDING), np.arange(seats))
        odds = shipped(seats, "standings").chances(rows)
    return float(odds[list(teams.side_of(options, seats, view.seat))].sum() / odds.sum())
