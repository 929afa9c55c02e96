import json
import tracemalloc
from contextlib import suppress
from itertools import islice
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.bots.rainbow.entry import RAINBOW
from games.catalog import game_of
from games.rules.record import MAX_BYTES, MAX_DEPTH, MAX_EVENTS, BadRecord, fold, parse
from tests.random_play import random_steps
from tests.records import cases, position, rainbow_record, state_of

START = position("r5 g5 W", "b1 b2")
PLAY = {"type": "play", "seat": 0, "cards": ["r5", "g5"], "last": True}
STOP = {"type": "stop", "reason": "abandoned"}
GOOD = rainbow_record(START, PLAY) | {"players": [{"name": "Zoë 🌈"}, {"name": "CPU", "cpu": "hard"}]}
TEXT = json.dumps(GOOD, ensure_ascii=False)


def opened(data):
    record = parse(data)
    return record, fold(game_of(record).rules, record)


def refusal(data):
    with pytest.raises(BadRecord) as caught:
        opened(data if isinstance(data, bytes) else json.dumps(data).encode())
    return caught.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["plain", "bom"])
@pytest.mark.parametrize(("indent", "newline"), [(None, "\n"), (2, "\r\n"), ("\t", "\n")])
def test_a_record_opens_the_same_however_it_was_saved(encoding, mark, indent, newline):
    text = mark + json.dumps(GOOD, indent=indent, ensure_ascii=False) + "\n"
    record, state = opened(text.replace("\n", newline).encode(encoding))
    assert record.as_json() == GOOD
    assert state.hands[0] == ("W",)


def test_whole_numbers_may_be_written_with_a_point():
    record, _ = opened(json.dumps(rainbow_record(START, PLAY | {"seat": 0.0}) | {"format": 1.0}).encode())
    assert type(record.events[1]["seat"]) is int


def test_unknown_keys_and_nulls_are_ignored():
    noisy = rainbow_record(START | {"pile": None, "at": 1.5}, PLAY | {"color": None, "timer": {"s": [1]}})
    assert state_of(noisy | {"site": "x"}) == state_of(GOOD)


def test_a_lone_surrogate_in_a_name_can_be_printed():
    record = parse(json.dumps(GOOD | {"players": [{"name": "A\ud800"}, {"name": "B"}]}))
    assert record.players[0].name.encode() == b"A?"


def test_size_limit():
    largest = TEXT.encode().ljust(MAX_BYTES)
    opened(largest)
    assert "larger than 4 MB" in str(refusal(largest + b" "))


def test_nesting_limit():
    def nested(depth):
        return f'{{"x": {"[" * (depth - 1)}{"]" * (depth - 1)}, {TEXT[1:]}'.encode()

    opened(nested(MAX_DEPTH))
    for depth in (MAX_DEPTH + 1, 200_000):
        assert "more than 32 levels" in str(refusal(nested(depth)))


def test_brackets_in_text_are_not_nesting():
    assert state_of(GOOD | {"note": '\\"[{' * 100}) == state_of(GOOD)


def test_event_limit():
    filler = [{"type": "seat", "seat": 0}] * (MAX_EVENTS - 1)
    state_of(rainbow_record(START, *filler))
    assert "more than 20000 events" in str(refusal(rainbow_record(START, *filler, PLAY)))


def test_folding_a_very_long_round_keeps_one_state_at_a_time():
    def never_calls_last(view, chance):
        return RAINBOW.bots["random"](view, chance) | {"last": False}

    rules = {"last_call": True}
    steps = random_steps(RAINBOW, rules, 2, Random(1), never_calls_last)
    record = parse(json.dumps(rainbow_record(*(event for event, _ in islice(steps, 2000)), rules=rules)))
    tracemalloc.start()
    try:
        fold(RAINBOW.rules, record)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3_000_000


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b'{"name": "Zo\xeb"}', "not UTF-8"),
        (b'{\n "format": oops}', "line 2, column 12"),
        (b'{"format": ' + b"9" * 5000 + b"}", "too long"),
        ([GOOD], "JSON object"),
        (GOOD | {"format": 3}, "“format”"),
        (GOOD | {"format": True}, "“format”"),
        (GOOD | {"game": "chess"}, "rainbow, multi-match"),
        (GOOD | {"players": ["Ann", "Bob"]}, "“players”"),
        (GOOD | {"players": [{"name": "Ann"}, {}]}, "needs a “name”"),
        (GOOD | {"players": [{"name": "Ann"}]}, "two to four"),
        (GOOD | {"rules": []}, "“rules”"),
        (GOOD | {"rules": {"stacking": "yes"}}, "“stacking”"),
        (GOOD | {"rules": {"rounds": 11}}, "from 1 to 10"),
        (GOOD | {"rules": {"rounds": 3, "target": 200}}, "not both"),
        (GOOD | {"events": None}, "“events”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_names_the_cause(data, cause):
    bad = refusal(data)
    assert cause in str(bad)
    assert bad.event is None


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        (["play"], "JSON object"),
        ([{}], "“type”"),
        ([{"type": ["play"]}], "“type”"),
        ([PLAY | {"seat": False}], "“seat”"),
        ([PLAY | {"seat": 0.5}], "“seat”"),
        ([PLAY | {"seat": float("inf")}], "“seat”"),
        ([PLAY | {"seat": 1}], "not your turn"),
        ([PLAY | {"cards": ["r10"]}], "card codes"),
        ([PLAY | {"cards": ["r9"]}], "not in your hand"),
        ([PLAY, {"type": "draw", "seat": 1}, {"type": "take", "seat": 1, "cards": ["y1", "y2"]}], "1, not 2"),
        ([{"type": "seat", "seat": 2}], "“seat”"),
        ([{"type": "stop"}], "“reason”"),
        ([STOP, {"type": "seat", "seat": 0}], "has ended"),
    ],
)
def test_a_broken_event_is_named_with_its_cause(events, cause):
    bad = refusal(rainbow_record(START, *events))
    assert cause in str(bad)
    assert bad.event == len(events)


SEEDS = [json.dumps(case.values[0]) for case in cases("rainbow", "multi-match")]
SEEDS = [seed for seed in SEEDS if len(seed) < 3000]
WORDS = "type seat cards color last hands top turn direction pile factor reason rounds target duel play draw"
WORDS += " keep take deal position start box multiply settle stop r g r5 gS bR yD W W4 red multi-match"
words = st.sampled_from(WORDS.split())
values = st.recursive(
    words
    | st.integers(-2, 6)
    | st.none()
    | st.booleans()
    | st.floats()
    | st.integers()
    | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=4,
)
places = st.integers(0, 10_000)
fuzz = settings(
    derandomize=True, database=None, deadline=None, max_examples=250, suppress_health_check=list(HealthCheck)
)


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def open_or_refuse(data):
    with suppress(BadRecord):
        record, state = opened(data)
        rules = game_of(record).rules
        json.dumps([rules.summary(state), record.stopped])
        for seat in (None, *range(len(record.players))):
            rules.view(state, seat)


@fuzz
@given(
    st.sampled_from(SEEDS),
    st.lists(
        st.tuples(st.sampled_from(["set", "drop", "add"]), places, words, values), min_size=1, max_size=2
    ),
)
def test_fuzzed_values_raise_only_bad_record(seed, edits):
    data = json.loads(seed)
    for edit, place, word, value in edits:
        found = list(slots(data))
        node, key = found[-1 - place % len(found)]
        if edit == "drop":
            del node[key]
        elif edit == "set":
            node[key] = json.loads(json.dumps(value))
        elif isinstance(node, dict):
            node[word] = json.loads(json.dumps(value))
        else:
            node.insert(key, node[key])
    open_or_refuse(json.dumps(data).encode())


@fuzz
@given(st.sampled_from(SEEDS), st.sampled_from(["utf-8", "utf-16"]), places, places, st.binary(max_size=6))
def test_fuzzed_bytes_raise_only_bad_record(seed, encoding, place, cut, junk):
    data = seed.encode(encoding)
    place %= len(data)
    open_or_refuse(data[:place] + junk + data[place + cut % 8 :])
    open_or_refuse(data[:place])
    open_or_refuse(junk)
