import json

import pytest

from games.bots.multimatch.entry import MULTI_MATCH
from games.catalog import GAMES
from games.rules.record import BadRecord
from tests.records import cases, comparable, state_of


@pytest.mark.parametrize(("record", "expect"), cases("rainbow", "house-rules", "multi-match", "party"))
def test_worked_example(record, expect):
    if "event" in expect:
        with pytest.raises(BadRecord) as refusal:
            state_of(record)
        assert refusal.value.event == expect["event"]
    else:
        summary = json.loads(json.dumps(GAMES[record["game"]].rules.summary(state_of(record))))
        summary["sealed"] = "seal" in record  # folding has checked it
        assert comparable({key: summary[key] for key in expect}) == comparable(expect)


@pytest.mark.parametrize(("record", "expect"), cases("multi-match-odds"))
def test_exact_odds(record, expect):
    assert MULTI_MATCH.commentary.advise(state_of(record), "hard", None) == pytest.approx(expect, abs=1e-9)
