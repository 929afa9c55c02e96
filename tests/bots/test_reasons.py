"""Each reason is checked against what the rules then do, in set positions and over whole games."""

from collections import Counter
from random import Random
from typing import get_args

import pytest

from games.bots.rainbow.choices import as_choice, as_move
from games.bots.rainbow.question import every_choice
from games.bots.rainbow.reasons import Kind, Reason, facts_of, reason_for
from games.bots.self_play import play_game
from games.catalog import MAIN_GAME
from games.rules.rainbow.cards import COLOR, RANK, points
from games.rules.record import states
from tests.records import ALL_ON, position, rainbow_record, state_of

RULES = MAIN_GAME.rules


def is_true(reason, before, choice):
    seat, (kind, count, card, color) = before.turn, reason
    view = RULES.view(before, seat)
    after = RULES.evolve(before, as_move(view, choice))
    hand, following = after.hands[seat], after.seat_after(seat)
    rivals = [len(held) for other, held in enumerate(after.hands) if other not in (seat, view.partner)]
    nearly_out = following != view.partner and len(after.hands[following]) == count <= 2
    owed = after.pending + sum(debt.count for debt in after.debts if debt.seat == following)
    spared = card in hand and card in view.leads
    colors = Counter(COLOR[held] for held in hand)
    return {
        "goes_out": lambda: after.round_winner == seat,
        "forced": lambda: len(every_choice(view)) == 1 and not (view.may_catch or view.may_call),
        "passes_stack": lambda: 0 < before.pending < owed,
        "smaller_hand": lambda: len(hand) == count < len(view.hand) - len(choice.cards),
        "attacks": lambda: nearly_out and owed > 0,
        "skips": lambda: nearly_out and after.turn != following,
        "moves_again": lambda: after.turn == seat and RULES.view(after, seat).leads,
        "drew_on": lambda: (
            after.color == color
            and after.turn == before.seat_after(seat)
            and 0
            < count
            <= [note[:3] for note in map(told, before.history)].count(("draw", after.turn, color))
        ),
        "sheds_points": lambda: points(view.hand) - points(hand) == count and min(rivals) <= 2,
        "keeps_wild": lambda: spared and card in ("W", "W4"),
        "keeps_shield": lambda: spared and before.options.stacking and RANK[card] in ("D", "W4"),
        "sheds_cards": lambda: len(view.hand) - len(hand) == count > 1,
        "keeps_set": lambda: (
            spared
            and before.options.multi_play
            and [RANK[held] for held in hand].count(RANK[card]) == count > 1
        ),
        "best_color": lambda: (
            after.color == color and all(colors[color] > colors[other] for other in "rygb" if other != color)
        ),
    }[kind]()


def told(note):
    return note.kind, note.seat, note.color


def test_every_reason_is_true_of_every_move_that_gets_it():
    seen = set()
    tables = [
        (2, ALL_ON),
        (2, {"number_finish": True, "free_draw": True, "challenge": True}),
        (3, ALL_ON | {"seven_zero": True, "challenge": True}),
        (4, ALL_ON | {"teams": True, "jump_in": True, "catch": True}),
    ]
    for seed, (seats, options) in enumerate(tables):
        record, _ = play_game(MAIN_GAME, options | {"rounds": 6}, ["normal"] * seats, Random(seed))
        for state in states(RULES, record):
            view = RULES.view(state, state.turn)
            for choice in every_choice(view) if state.accepts_moves else ():
                for reason in filter(None, [*facts_of(view, choice), reason_for(view, choice)]):
                    assert is_true(reason, state, choice), (reason, choice, view)
                    seen.add(reason.kind)
    assert seen == set(get_args(Kind))


def reason(start, cards, *events, color=None, instead_of=None):
    state = state_of(rainbow_record(start, *events))
    made, other = (
        each and as_choice({"type": "play", "cards": each.split(), "color": color})
        for each in (cards, instead_of)
    )
    return reason_for(RULES.view(state, state.turn), made, other)


@pytest.mark.parametrize(
    ("hands", "cards", "expected"),
    [
        (["r1 rD g2 b3", "b1 b2 b4"], "r1", Reason("keeps_shield", card="rD")),
        (["r1 rD g2 b3", "b1"], "rD", Reason("attacks", 1)),
        (["r1 g2", "b1"], "r1", Reason("forced")),
        (["r1 r2 g3 b4", "b1 b2 b5"], "r1", None),
    ],
)
def test_a_reason_sets_the_move_apart_or_is_not_given(hands, cards, expected):
    assert reason(position(*hands), cards) == expected


def test_what_both_moves_do_is_no_reason_to_prefer_one():
    start = position("r1 r2 W g3 b4", "b1 b2 b5")
    assert reason(start, "r1").kind == "keeps_wild"
    assert reason(start, "r1", instead_of="r2") is None


def test_a_shield_that_both_moves_keep_is_no_reason():
    start = position("r1 g2 b3 W4 W4", "b1 b2 b5")
    assert reason(start, "r1").kind == "keeps_shield"
    assert reason(start, "r1", color="r", instead_of="W4") is None


def test_a_last_card_that_cannot_be_played_is_no_shield():
    start = position("r1 rD", "b1 b2 b5")
    state = state_of(rainbow_record(start, rules=ALL_ON | {"number_finish": True}) | {"format": 2})
    facts = facts_of(RULES.view(state, 0), as_choice({"type": "play", "cards": ["r1"]}))
    assert reason(start, "r1").kind == "keeps_shield"
    assert "keeps_shield" not in [fact.kind for fact in facts]


def test_draws_on_a_colour_are_counted():
    def turn(card, taken):
        return [
            {"type": "play", "seat": 0, "cards": [card]},
            {"type": "draw", "seat": 1},
            {"type": "take", "seat": 1, "cards": [taken]},
        ]

    start = position("g1 g2 g3 y2 b8 b9", "b5 b6", top="g7")
    assert reason(start, "g3", *turn("g1", "r8"), *turn("g2", "r9")) == Reason("drew_on", 2, color="g")
