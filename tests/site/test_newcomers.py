"""Little children's preset, and the lines that explain a rule when it first comes up."""

import re

import pytest

from games.bots.rainbow.novelties import NOVELTIES
from games.models import Match
from games.present.rainbow.forms import PACES, RainbowCpuForm
from games.rules.multimatch.scoring import COLORS, Box, judge
from scripts.harness.site import ROOT
from tests.site.presses import SETTINGS, do
from tests.world import act, client_of, play_out, race_of, room_of, table_of, won_by, words_of

USUAL = {name: value for name, value in RainbowCpuForm.DEFAULTS.items() if value}
USUAL |= {"chosen": 1, "rules_shown": "stacking multi_play last_call", "preset_shown": "rainbow"}
NO_RULES = {"stacking": False, "multi_play": False, "last_call": False, "rounds": 1}


def explained(user, match):
    page = words_of(client_of(user).get(match.get_absolute_url()))
    return [name for name, novelty in NOVELTIES.items() if novelty.line in page]


def test_little_children_get_one_plain_round_against_slow_and_easy_cpus(client):
    client.post("/play/rainbow/", USUAL | {"preset": "little"})
    match = Match.objects.get()
    assert (match.options, match.pace) == (NO_RULES, PACES["slow"])
    assert set(match.seats.values_list("cpu", flat=True)) == {"", "easy"}
    assert 'name="preset_shown" value="little"' in client.get("/").text


def test_another_preset_brings_the_usual_game_back(client):
    little = {"chosen": 1, "seats": 2, "length": "rounds", "rounds": 1, "level": "easy", "speed": "slow"}
    client.post("/play/rainbow/", little | {"preset_shown": "little", "preset": "rainbow"})
    match = Match.objects.get()
    assert (match.options["rounds"], match.options["stacking"], match.pace) == (3, True, 1)


def test_in_a_room_the_preset_also_stops_the_clock(ann):
    do(ann, room := room_of(ann), "start", **SETTINGS, preset="little")
    match = room.matches.get()
    assert (match.options, match.pace, match.clock) == (NO_RULES, PACES["slow"], 0)


def test_each_rule_is_explained_once_when_it_first_comes_up(ann, bob):
    match = table_of(ann, bob, hands=["r1 r2 g2 b2 y9", "rD r3 r4 r5 r6 b9"], turn=1, pile="y5 y6")
    assert explained(ann, match) == explained(bob, match) == []
    act(bob, match, "play", cards=["rD"])
    assert explained(ann, match) == explained(ann, match) == ["stack"]
    act(ann, match, "draw")
    act(bob, match, "play", cards=["r3"])
    assert explained(ann, match) == ["set"]
    act(ann, match, "play", cards=["r1"])
    act(bob, match, "play", cards=["r4"])
    assert explained(ann, match) == []


@pytest.mark.parametrize(
    ("hand", "lines"), [("r1 g2", ["last"]), ("r1 g1 b2", ["set", "last"]), ("g1 g2", [])]
)
def test_last_is_explained_before_the_play_that_needs_it(ann, hand, lines):
    assert explained(ann, table_of(ann, "easy", hands=[hand, "b1"], mode="cpu")) == lines


def test_nothing_is_explained_after_a_finished_game_or_with_the_rules_off(ann):
    assert not explained(ann, table_of(ann, "easy", hands=["r1 g1", "b1"], options=NO_RULES))
    play_out(race_of(ann, "normal"))
    assert explained(ann, table_of(ann, "easy", hands=["r1 g1", "b1"]))
    won_by(ann, "easy", mode="cpu")
    assert not explained(ann, table_of(ann, "easy", hands=["r1 g1", "b1"]))


def test_the_worked_tiebreaks_come_out_as_the_rules_page_says():
    page = (ROOT / "templates/multi-match/rules.html").read_text().split('"Ties"')[1]
    sides = [
        tuple(Box(*map(COLORS.index, pair.split("/"))) for pair in pairs.split())
        for pairs in re.findall(r'{% boxes "(.*?)"', page)
    ]
    verdicts = [judge(tuple(sides[:2])), judge(tuple(sides[2:]))]
    assert [(v.decided_by, v.winner, v.points) for v in verdicts] == [
        ("tiebreaker", 0, 1),
        ("double_tiebreaker", 0, 1),
    ]


def test_last_is_explained_again_if_the_play_did_not_need_it(ann, bob):
    match = table_of(ann, bob, hands=["r1 g1 r2", "r3 r4 r5"])
    act(ann, match, "play", cards=["r1"])
    act(bob, match, "play", cards=["r3"])
    assert explained(ann, match) == ["last"]


def test_leaving_the_preset_starts_no_clock(ann):
    do(ann, room := room_of(ann), "start", **SETTINGS | {"clock": 0}, preset="classic", preset_shown="little")
    assert room.matches.get().clock == 0
