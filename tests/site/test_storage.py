"""Snapshots, and the one table of optional rules."""

import re
from pathlib import Path

from msgspec import Struct, defstruct

from games.bots.rainbow.entry import RAINBOW, RANKED
from games.models import Match
from games.stats import audit, repair
from games.store import snapshots
from tests.world import now_at, table_of


def test_a_new_defaulted_field_changes_the_shape_at_any_depth():
    def shape(*inner_fields):
        return snapshots._shape(
            defstruct("State", [("inner", defstruct("Inner", inner_fields, bases=(Struct,)))])
        )

    assert shape(("a", int)) == shape(("a", int)) != shape(("a", int), ("b", int, 0))


def test_a_snapshot_of_another_shape_is_not_believed_and_is_no_fault(ann, bob):
    match, other = table_of(ann, bob, hands=["r1", "b1"]), table_of(ann, bob, hands=["r2", "b2"])
    decodable = Match.objects.get(pk=other.pk).snapshot
    Match.objects.filter(pk=match.pk).update(snapshot=decodable, snapshot_shape=0)
    assert (now_at(match).state.hands[0], audit.verify()[1]) == (("r1",), [])
    repair.rebuild()
    assert set(Match.objects.values_list("snapshot_shape", flat=True)) == {snapshots.shape_of("rainbow")}


def test_what_is_ranked_does_not_depend_on_rules_that_are_off():
    assert RAINBOW.board(RANKED | {"a_later_rule": False}, ["hard"]) == "streak"
    for key in RAINBOW.optional_rules:
        assert RAINBOW.board(RANKED | {key: not RANKED.get(key)}, ["hard"]) == ""


def test_every_optional_rule_is_on_the_form_and_in_the_docs(client):
    home, docs = client.get("/").text, (Path(__file__).parents[2] / "docs/records.md").read_text()
    for key, rule in RAINBOW.optional_rules.items():
        assert re.search(f'name="{key}"', home)
        assert f"| `{key}` | {rule.name} | {rule.summary} |" in docs
