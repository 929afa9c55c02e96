import json
from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec import msgpack

from games.bots.rainbow.entry import RAINBOW
from games.catalog import GAMES
from games.rules.protocol import RuleError, Submission
from games.rules.rainbow.cards import DECK, HAND_SIZE, is_number
from games.rules.record import MAX_EVENTS, Record, RecordSeat, fold, parse
from tests.random_play import PLAYSTYLES, RULE_SETS, random_steps
from tests.records import position, rainbow_record, state_of

TABLES = [
    pytest.param(
        (game, options, seats), id="-".join([slug, str(seats), *(key for key in options if options[key])])
    )
    for slug, game in GAMES.items()
    for options in PLAYSTYLES[slug].options
    for seats in game.seat_counts
]


class Played:
    def __init__(self, game, options, seats):
        steps = random_steps(game, options, seats, Random(f"{game.slug} {options} {seats}"))
        self.game, self.rules, self.options, self.seats = game, game.rules, options, seats
        self.events, self.states = zip(*islice(steps, MAX_EVENTS), strict=True)


@pytest.fixture(scope="module", params=TABLES)
def played(request):
    return Played(*request.param)


def test_the_game_ends_with_the_highest_total_winning(played):
    last = played.states[-1]
    score = played.rules.score(last)
    assert played.rules.waiting(last) is None
    assert score.winners == tuple(s for s, total in enumerate(score.totals) if total == max(score.totals))
    assert not any(played.rules.score(state).winners for state in played.states[:-1])


def test_an_ended_game_takes_no_more_events(played):
    rules, last = played.rules, played.states[-1]
    for event in played.events:
        with pytest.raises(RuleError):
            rules.evolve(last, event)


def test_the_log_folds_to_the_live_state(played):
    record = Record(played.game.slug, (RecordSeat("P"),) * played.seats, played.options, list(played.events))
    assert fold(played.rules, parse(json.dumps(record.as_json()))) == played.states[-1]


def test_state_survives_a_snapshot(played):
    for state in played.states[::-3]:
        restored = msgpack.decode(msgpack.encode(state), type=played.rules.state_type)
        assert restored == state
        assert played.rules.summary(restored) == played.rules.summary(state)


def test_a_view_ignores_what_its_seat_cannot_see(played):
    chance, swap = Random(1), PLAYSTYLES[played.game.slug].swap_unseen
    for state in played.states[::3]:
        for seat in (None, *range(played.seats)):
            assert played.rules.view(swap(state, seat, chance), seat) == played.rules.view(state, seat)


def test_only_the_awaited_seat_may_move(played):
    rules, chance, move = played.rules, Random(2), PLAYSTYLES[played.game.slug].move
    for state, following in zip(played.states, played.events[1:], strict=False):
        waiting = rules.waiting(state)
        if waiting.seat is not None and following["type"] != "take":
            answer = Submission(move(rules.view(state, waiting.seat), chance), waiting.prompt)
            with pytest.raises(RuleError):
                rules.decide(state, (waiting.seat + 1) % played.seats, answer, chance)


def all_cards(state):
    held = (card for hand in state.hands for card in hand)
    return sorted([*held, *state.pile, *state.discards, *state.buried, state.top])


@pytest.mark.parametrize("seats", RAINBOW.seat_counts)
@pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: "-".join(filter(rules.get, rules)) or "plain")
def test_rainbow_keeps_its_108_cards(rules, seats):
    deck = sorted(DECK)
    assert len(deck) == 108
    for _, state in random_steps(RAINBOW, rules | {"rounds": 5}, seats, Random(seats)):
        assert all_cards(state) == deck


def test_swapping_moves_hidden_cards_and_a_face_up_view_notices():
    state = state_of(rainbow_record(position("r5 g5", "b1 b2 b3")))
    swapped = PLAYSTYLES["rainbow"].swap_unseen(state, 0, Random(1))
    assert all_cards(swapped) == all_cards(state)
    assert RAINBOW.rules.view(swapped, 0, face_up=True) != RAINBOW.rules.view(state, 0, face_up=True)


def assert_even(drawn, bag):
    """Pearson's test at about one in a million, by the Wilson-Hilferty approximation."""
    counts, copies = Counter(drawn), Counter(bag)
    assert counts.keys() == copies.keys()
    expected = {item: len(drawn) * number / len(bag) for item, number in copies.items()}
    chi_squared = sum((counts[item] - mean) ** 2 / mean for item, mean in expected.items())
    freedom = len(copies) - 1
    assert chi_squared < freedom * (1 - 2 / (9 * freedom) + 4.75 * (2 / (9 * freedom)) ** 0.5) ** 3


@pytest.mark.parametrize("seats", RAINBOW.seat_counts)
def test_each_card_is_equally_likely_in_each_place_of_a_deal(seats):
    state, chance = RAINBOW.rules.initial({}, seats), Random(seats)
    deals = [RAINBOW.rules.advance(state, chance)[0] for _ in range(4000)]
    for seat in range(seats):
        for place in range(HAND_SIZE):
            assert_even([deal["hands"][seat][place] for deal in deals], DECK)
    assert_even([deal["top"] for deal in deals], list(filter(is_number, DECK)))


def test_each_card_of_the_pile_is_equally_likely_to_be_drawn():
    state, chance = state_of(rainbow_record(position("b1 b2", "g1 g2"))), Random(1)
    draw = Submission({"type": "draw"}, state.prompt)
    assert_even(
        [RAINBOW.rules.decide(state, 0, draw, chance)[1]["cards"][0] for _ in range(3000)], state.pile
    )
