from random import Random

import numpy as np
import pytest

from games.bots.multimatch.entry import MULTI_MATCH
from games.bots.multimatch.odds import SIDES, ranking
from games.rules.multimatch.scoring import COMBINATIONS, Box, judge, strength
from games.rules.protocol import Illegal, Stale, Submission, Wait

RULES = MULTI_MATCH.rules


class Table:
    def __init__(self, **options):
        self.state, self.chance = RULES.initial(options, 2), Random(1)

    def apply(self, events):
        for event in events:
            self.state = RULES.evolve(self.state, event)
        return events

    def move(self, kind, seat=0, prompt=None, elapsed=0.0, **more):
        answer = Submission({"type": kind, **more}, self.state.prompt if prompt is None else prompt, elapsed)
        return self.apply(RULES.decide(self.state, seat, answer, self.chance))

    def tick(self, times=1):
        for _ in range(times):
            self.apply(RULES.advance(self.state, self.chance))


def showing(boxes, **options):
    table = Table(**options)
    table.move("start")
    table.tick(boxes - 1)
    return table


def late_bet(saw, now, elapsed, **options):
    table = showing(saw, **options)
    prompt = table.state.prompt
    table.tick(now - saw)
    return table.move("multiply", prompt=prompt, elapsed=elapsed)[0]["factor"]


@pytest.mark.parametrize(("boxes", "factor"), list(enumerate([5, 5, 4, 4, 3, 3, 2, 2], start=1)))
def test_the_server_prices_a_bet_whatever_the_player_asks(boxes, factor):
    assert showing(boxes).move("multiply", factor=5) == [{"type": "multiply", "seat": 0, "factor": factor}]


@pytest.mark.parametrize(("saw", "factor"), [(2, 5), (4, 4), (6, 3)])
def test_a_bet_that_crosses_a_box_keeps_its_factor_for_300_ms(saw, factor):
    assert late_bet(saw, saw + 1, 0.3) == factor
    with pytest.raises(Stale, match=f"Too late for ×{factor}"):
        late_bet(saw, saw + 1, 0.301)


def test_a_late_bet_stands_while_the_price_is_unchanged():
    assert late_bet(3, 4, 0.8) == 4


@pytest.mark.parametrize(("saw", "now"), [(1, 3), (2, 4), (8, 9)])
def test_the_grace_covers_neither_two_boxes_nor_the_settlement(saw, now):
    with pytest.raises(Stale):
        late_bet(saw, now, 0.0)


def test_a_bet_cannot_claim_another_round_or_a_box_to_come():
    table = showing(8)
    earlier = table.state.prompt
    table.tick()
    table.move("start")
    for prompt in (earlier, table.state.prompt + 1):
        with pytest.raises(Stale):
            table.move("multiply", prompt=prompt)


def test_there_is_one_bet_a_round():
    table = showing(1)
    table.move("multiply")
    with pytest.raises(Illegal, match="one bet"):
        table.move("multiply")


def test_skip_shows_the_rest_and_keeps_the_bet():
    table = showing(3)
    table.move("multiply")
    assert [event["type"] for event in table.move("skip")] == ["box"] * 5 + ["settle"]
    assert sum(table.state.scores) == table.state.last_round.verdict.points * 4 > 0


def test_skip_may_cross_boxes_but_not_rounds():
    table = showing(1)
    prompt = table.state.prompt
    table.tick(3)
    table.move("skip", prompt=prompt)
    table.move("start")
    with pytest.raises(Stale):
        table.move("skip", prompt=prompt)


def test_timed_boxes_turn_by_themselves():
    table = showing(1)
    waiting = RULES.waiting(table.state)
    assert (waiting.kind, waiting.seconds) == (Wait.TICK, 0.9)
    with pytest.raises(Illegal, match="by themselves"):
        table.move("reveal")


def test_a_relaxed_round_waits_for_each_reveal():
    table, kinds = showing(1, relaxed=True), []
    while table.state.running:
        assert RULES.waiting(table.state).kind == Wait.TURN
        kinds += [event["type"] for event in table.move("reveal")]
    assert kinds == ["box"] * 7 + ["settle"]


def test_a_relaxed_bet_has_no_grace():
    with pytest.raises(Stale):
        late_bet(2, 3, 0.0, relaxed=True)


@pytest.mark.parametrize(("duel", "bettors"), [(True, [0, 1, 0]), (False, [0, 0, 0])])
def test_only_the_bettor_starts_and_bets_and_only_a_duel_alternates(duel, bettors):
    table = Table(duel=duel)
    for bettor in bettors:
        with pytest.raises(Illegal, match="other side starts"):
            table.move("start", 1 - bettor)
        _, first_box = table.move("start", bettor)
        assert first_box["seat"] == bettor
        with pytest.raises(Illegal, match="other side may multiply"):
            table.move("multiply", 1 - bettor)
        table.tick(8)


def test_a_duel_cannot_skip():
    with pytest.raises(Illegal, match="cannot skip"):
        showing(1, duel=True).move("skip")


def test_no_round_starts_after_the_win():
    table = Table()
    while not table.state.winners:
        table.move("start")
        table.move("skip")
    with pytest.raises(Illegal, match="has ended"):
        table.move("start")


def test_the_count_of_each_combination_over_every_hand():
    assert dict(zip(COMBINATIONS, np.bincount(ranking().level_of_side), strict=True)) == {
        "perfect_round": 6,
        "four_matches": 1_290,
        "strict_straight": 15_510,
        "loose_straight": 72_090,
        "more_matches": 1_590_720,
    }


def test_every_hand_has_its_own_rank():
    assert np.array_equal(np.sort(ranking().rank_of_side), np.arange(1_679_616))


def side_numbered(number):
    return tuple(Box(*divmod(int(number) // 36**place % 36, 6)) for place in (3, 2, 1, 0))


def test_the_table_of_ranks_agrees_with_the_rules():
    table, chance = ranking(), Random(1)
    side_of_rank = np.argsort(table.rank_of_side)
    # The rare combinations are all at the top, where an even sample would miss them.
    ranks = sorted({*chance.sample(range(SIDES), 3000), *range(SIDES - 1400, SIDES)} - {0})
    for rank in ranks:
        side, below = side_numbered(side_of_rank[rank]), side_numbered(side_of_rank[rank - 1])
        verdict = judge((side, below))
        assert (verdict.winner, verdict.points) == (0, table.points_of_rank[rank])
        assert strength(side).combination == table.level_of_side[side_of_rank[rank]]
    strengths = [strength(side_numbered(side_of_rank[rank])) for rank in ranks]
    assert strengths == sorted(strengths)
