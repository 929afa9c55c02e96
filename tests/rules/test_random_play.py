import json
from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random

import pytest
from msgspec import msgpack

from games.bots.rainbow.entry import RAINBOW
from games.catalog import GAMES
from games.rules.protocol import RuleError, Submission
from games.rules.rainbow.cards import DECK, HAND_SIZE, is_number
from games.rules.record import MAX_EVENTS, Record, RecordSeat, fold, parse
from tests.random_play import PLAYSTYLES, moves_out_of_turn, random_steps, rule_mixes
from tests.records import position, rainbow_record, state_of

TABLES = [
    pytest.param(
        (game, options, seats), id="-".join([slug, str(seats), *(key for key in options if options[key])])
    )
    for slug, game in GAMES.items()
    for seats in game.seat_counts
    for options in PLAYSTYLES[slug].options(seats)
]


class Played:
    def __init__(self, game, options, seats):
        steps = random_steps(game, options, seats, Random(f"{game.slug} {options} {seats}"))
        self.game, self.rules, self.options, self.seats = game, game.rules, options, seats
        self.events, self.states = zip(*islice(steps, MAX_EVENTS), strict=True)

    def sample(self, count):
        """Some of the states, the last among them."""
        return self.states[:: -max(len(self.states) // count, 1)]

    def awaiting_moves(self):
        for state, following in zip(self.states, self.events[1:], strict=False):
            waiting = self.rules.waiting(state)
            if waiting.seat is not None and following["type"] != "take":
                yield state, waiting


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
    for state in played.sample(30):
        restored = msgpack.decode(msgpack.encode(state), type=played.rules.state_type)
        assert restored == state
        assert played.rules.summary(restored) == played.rules.summary(state)


def test_neither_a_view_nor_the_wait_depends_on_what_a_seat_cannot_see(played):
    rules, chance, swap = played.rules, Random(1), PLAYSTYLES[played.game.slug].swap_unseen
    disputes = [state for state in played.states if getattr(state, "dispute", None)]
    for state in (*played.sample(120 // played.seats), *disputes[:4]):
        for seat in (None, *range(played.seats)):
            swapped = swap(state, seat, chance)
            assert rules.view(swapped, seat) == rules.view(state, seat)
            assert rules.waiting(swapped) == rules.waiting(state)


def test_only_the_awaited_seat_may_take_the_turn(played):
    rules, chance, move = played.rules, Random(2), PLAYSTYLES[played.game.slug].move
    for state, waiting in played.awaiting_moves():
        made, other = move(rules.view(state, waiting.seat), chance), (waiting.seat + 1) % played.seats
        if not (played.options.get("jump_in") and made.get("cards") == [state.top]):
            with pytest.raises(RuleError):
                rules.decide(state, other, Submission(made, waiting.prompt_for(other)), chance)


def test_out_of_turn_only_actors_may_act_and_only_as_their_views_offer(played):
    rules, chance = played.rules, Random(3)
    for index, (state, waiting) in enumerate(played.awaiting_moves()):
        if played.game is not RAINBOW or (index % 8 and state.exposed is None):
            continue
        offered = {(seat, move["type"]) for seat, move in moves_out_of_turn(RAINBOW, state)}
        accepted = set()
        for seat in range(played.seats):
            jump = {"type": "play", "cards": [state.top], "target": (seat + 1) % played.seats}
            for move in [{"type": "catch"}, {"type": "call"}] + [jump] * (seat != waiting.seat):
                with suppress(RuleError):
                    rules.decide(state, seat, Submission(move, waiting.prompt_for(seat)), chance)
                    accepted.add((seat, move["type"]))
        assert accepted == offered
        assert waiting.seconds or not accepted


def all_cards(state):
    held = (card for hand in state.hands for card in hand)
    return sorted([*held, *state.pile, *state.discards, *state.buried, state.top])


def test_rainbow_keeps_its_108_cards(played):
    deck = sorted(DECK)
    assert len(deck) == 108
    assert played.game is not RAINBOW or all(all_cards(state) == deck for state in played.states)


def test_random_play_makes_every_kind_of_move():
    steps = random_steps(RAINBOW, rule_mixes(6, 1)[0] | {"rounds": 10}, 6, Random(1))
    notes = {state.history[-1] for _, state in steps}
    assert {note.kind for note in notes} >= {"swap", "pass_on", "catch", "call", "bluff", "no_bluff", "keep"}
    assert any(note.jumped for note in notes)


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


@pytest.mark.parametrize("seats", [2, 3, 4, 10])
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
