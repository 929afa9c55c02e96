"""Builders for game records, and the worked examples of the rules."""

import json
from pathlib import Path

import pytest

from games.catalog import game_of
from games.rules.record import fold, parse

CASES = Path(__file__).parent / "cases"
ALL_ON = {"stacking": True, "multi_play": True, "last_call": True}


def cases(*names):
    lines = [line for name in names for line in (CASES / f"{name}.jsonl").read_text().splitlines()]
    return [pytest.param(case["record"], case["expect"], id=case["name"]) for case in map(json.loads, lines)]


def position(*hands, top="r7", **more):
    return {"type": "position", "hands": [hand.split() for hand in hands], "top": top, **more}


def rainbow_record(start, *events, rules=ALL_ON):
    players = [{"name": f"P{seat}"} for seat in range(len(start["hands"]))]
    return {"format": 1, "game": "rainbow", "players": players, "rules": rules, "events": [start, *events]}


def state_of(data):
    record = parse(json.dumps(data))
    return fold(game_of(record).rules, record)


def comparable(answer):
    return {
        key: [sorted(hand) for hand in value] if key == "hands" else value for key, value in answer.items()
    }
