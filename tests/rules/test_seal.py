import json
from collections import Counter

import pytest

from games.bots.rainbow.entry import RAINBOW
from games.rules.rainbow import sealed
from games.rules.rainbow.cards import DECK, is_number
from games.rules.record import BadRecord, parse
from games.rules.seal import fingerprint_of, new_seal, seal_of
from rainbow_site.cli.replay import replay
from tests.checker import CHECKER, ROOT, run_checker
from tests.records import cases, comparable, position, rainbow_record, state_of

DEALT = cases("sealed")[0].values[0]
SEAL = DEALT["seal"]


def seals(count):
    return (seal_of(f"{number:064x}") for number in range(count))


def strays(seen, pile):
    """Chi-squared, in standard deviations above its mean."""
    shares = {card: copies * seen.total() / len(pile) for card, copies in Counter(pile).items()}
    assert set(seen) == set(shares)
    freedom = len(shares) - 1
    return (sum((seen[card] - due) ** 2 / due for card, due in shares.items()) - freedom) / (
        2 * freedom
    ) ** 0.5


@pytest.mark.parametrize(("record", "expect"), cases("sealed"))
def test_worked_example(record, expect, tmp_path, capsys):
    checked = run_checker(record, tmp_path)
    status = replay([str(tmp_path / "record.json"), "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert status == ("event" in expect)
    assert comparable({key: answer[key] for key in answer if key != "error"}) == comparable(expect)
    assert (checked.returncode == 0) == ("sealed" in expect)
    if expect.get("event") is not None:
        assert f"Event {expect['event']} " in checked.stderr


def test_the_site_offers_the_checker_that_the_docs_print():
    assert (ROOT / "static/check_seal.py").read_text() == CHECKER


@pytest.mark.parametrize(
    "seed", ["", "abc", SEAL["seed"].upper(), SEAL["seed"] + "\n", "\ud800" * 64, 7, [], False]
)
def test_a_malformed_seed_is_refused_even_with_its_own_fingerprint(seed):
    fingerprint = fingerprint_of(seed) if isinstance(seed, str) and seed.isascii() else SEAL["fingerprint"]
    with pytest.raises(BadRecord, match="64 lower-case") as refusal:
        state_of(DEALT | {"seal": {"fingerprint": fingerprint, "seed": seed}})
    assert refusal.value.event is None


def test_a_seed_needs_its_fingerprint():
    with pytest.raises(BadRecord, match="fingerprint") as refusal:
        state_of(DEALT | {"seal": {"seed": SEAL["seed"]}})
    assert refusal.value.event is None


def test_a_position_is_never_what_the_seed_gives():
    with pytest.raises(BadRecord, match="seed") as refusal:
        state_of(rainbow_record(position("r1", "b2")) | {"seal": SEAL})
    assert refusal.value.event == 0


def test_a_dealt_hand_may_be_listed_in_any_order():
    deal = DEALT["events"][0]
    turned = deal | {"hands": [hand[::-1] for hand in deal["hands"]]}
    assert state_of(DEALT | {"events": [turned]}) == state_of(DEALT)


def test_the_seed_is_in_no_repr_but_is_written_back():
    record, fresh = parse(json.dumps(DEALT)), new_seal()
    assert SEAL["seed"] not in f"{record!r} {record} {record.seal}"
    assert record.as_json()["seal"] == SEAL
    assert fresh.holds and fresh != new_seal() and not fresh.closed().seed


def test_each_card_is_equally_likely_in_each_place_of_a_deal():
    deals = [sealed.deal(seal, 1, 2) for seal in seals(3000)]
    for seat in range(2):
        for place in range(7):
            assert strays(Counter(deal["hands"][seat][place] for deal in deals), DECK) < 4
    assert strays(Counter(deal["top"] for deal in deals), [card for card in DECK if is_number(card)]) < 4


def test_each_card_is_equally_likely_in_each_place_of_a_thin_pile():
    pile = ["r0", "g5", "g5", "bS", "W", "W", "W", "W4"]
    orders = []
    for seal in seals(800):
        left = list(pile)
        orders.append([sealed.take_from(left, seal, f"1/0/{number}") for number in range(len(pile))])
    for cards in zip(*orders, strict=True):
        assert strays(Counter(cards), pile) < 4


def test_luck_weighs_each_card_against_the_pile_that_it_came_from():
    start = position("rD r1", "b2 b3", pile=["W", "g1", "g2", "yD"])
    state = state_of(rainbow_record(start, {"type": "play", "seat": 0, "cards": ["rD"]}, rules={}))
    got, expected = Counter(), Counter()
    for luck in RAINBOW.rules.luck_in(state, {"type": "take", "seat": 1, "cards": ["W", "g1"]}):
        assert luck.seat == 1
        got[luck.kind] += luck.got
        expected[luck.kind] += luck.expected
    assert +got == {"Wild": 1}
    assert expected == pytest.approx({"Wild": 1 / 4, "Wild Draw Four": 0, "Draw Two": 1 / 4 + 1 / 3})


def test_the_luck_of_a_deal():
    wilds = [luck for luck in RAINBOW.rules.luck_in(None, DEALT["events"][0]) if luck.kind == "Wild"]
    assert [luck.got for luck in wilds] == [0, 1]
    assert wilds[0].expected == pytest.approx(7 * 4 / 108)


@pytest.mark.parametrize(
    "record", [DEALT | {"events": []}, [], DEALT | {"events": [{}]}, DEALT | {"seal": None}]
)
def test_the_checker_passes_nothing_that_it_has_not_checked(record, tmp_path):
    checked = run_checker(record, tmp_path)
    assert (checked.returncode, checked.stdout, len(checked.stderr.splitlines())) == (1, "", 1)


def test_the_checker_reads_a_seat_written_as_a_fraction(tmp_path):
    record = next(case.values[0] for case in cases("sealed") if case.values[1].get("sealed"))
    events = [
        event | {"seat": float(event["seat"])} if "seat" in event else event for event in record["events"]
    ]
    assert "moves were not checked" in run_checker(record | {"events": events}, tmp_path).stdout
