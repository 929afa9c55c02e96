"""Choosing the rules, in a room and against CPUs."""

import pytest

from accounts import lifecycle
from games.catalog import MAIN_GAME
from games.kinds.room import starting
from games.lobby import rooms
from games.models import HostSettings, Match, Room
from games.rules.rainbow.options import OPTIONAL_RULES
from tests.site.presses import SETTINGS, do
from tests.world import client_of, play_out, player, room_of, words_of

USUAL = {"stacking", "multi_play", "last_call"}
UNTOUCHED = dict.fromkeys(USUAL, "on") | {"rules_shown": " ".join(USUAL)}
CPU_MATCH = {"chosen": 1, "seats": 2, "level": "hard", "length": "rounds", "rounds": 3, "speed": "normal"}
PRESETS = {
    "rainbow": USUAL,
    "classic": {"last_call", "catch", "challenge", "free_draw"},
    "party": USUAL | {"jump_in", "seven_zero", "catch"},
}


def rules_of(match_or_plan):
    return {key for key, value in match_or_plan.options.items() if value is True}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("switches", [{}, UNTOUCHED], ids=["alone", "with no script to move the switches"])
def test_a_preset_sets_every_rule(ann, client, preset, switches):
    do(ann, room_of(ann), "start", **SETTINGS, **switches, preset=preset)
    client.post("/play/rainbow/", CPU_MATCH | switches | {"preset": preset})
    assert [rules_of(match) for match in Match.objects.all()] == [PRESETS[preset]] * 2


def test_a_switch_that_was_moved_wins_over_the_preset(ann):
    moved = UNTOUCHED | {"stacking": "", "free_draw": "on"}
    do(ann, room_of(ann), "configure", **SETTINGS, **moved, preset="party")
    assert rules_of(Room.objects.get().plan) == PRESETS["party"] - {"stacking"} | {"free_draw"}


@pytest.mark.parametrize("key", [key for key in OPTIONAL_RULES if key not in USUAL])
def test_a_house_rule_is_stored_only_when_on_and_counts_for_no_board(client, key):
    client.post("/play/rainbow/", CPU_MATCH | UNTOUCHED | {"seats": 4, key: "on"})
    options = Match.objects.get().options
    assert options == dict.fromkeys([*USUAL, key], True) | {"rounds": 3}
    assert not MAIN_GAME.board(options, ["hard"])
    assert MAIN_GAME.board(options | {key: False}, ["hard"])


def test_teams_need_a_legal_number_of_seats(ann, client):
    refused = client.post("/play/rainbow/", CPU_MATCH | {"seats": 3, "teams": "on"})
    assert (refused.status_code, "Teams need four players" in refused.text) == (400, True)
    odd = do(ann, room_of(ann), "start", **SETTINGS | {"seats": 5}, teams="on")
    assert "four, six, eight or ten" in odd.text
    assert not Match.objects.exists()


def test_ten_seats_are_for_rooms(ann, client):
    assert client.post("/play/rainbow/", CPU_MATCH | {"seats": 5}).status_code == 400
    room = room_of(ann)
    assert "valid choice" in do(ann, room, "start", **SETTINGS | {"seats": 11}).text
    do(ann, room, "start", **SETTINGS | {"seats": 10})
    assert Match.objects.get().seats.count() == 10


def test_a_hosts_last_choice_is_kept_for_their_next_room(ann, bob):
    do(ann, room_of(ann), "configure", **SETTINGS, preset="classic")
    Room.objects.all().delete()
    room = rooms.create(ann)
    assert (rules_of(room.plan), room.plan.seats, room.plan.clock) == (PRESETS["classic"], 3, 15)
    assert client_of(ann).get(room.get_absolute_url()).context["form"].shown_preset() == "classic"
    assert rules_of(rooms.create(bob).plan) == USUAL
    lifecycle.delete_account(ann)
    assert not HostSettings.objects.exists()


def test_everyone_sees_the_rules_in_force(ann, bob):
    do(ann, room := room_of(ann, bob), "configure", **SETTINGS, jump_in="on", catch="on")
    words = words_of(client_of(bob).get(room.get_absolute_url()))
    assert f"Jump-In {OPTIONAL_RULES['jump_in'].summary} Catch It does nothing without Last Call." in words
    assert "Seven-Zero" not in words


def test_the_rules_page_draws_an_example_of_each_rule(client):
    sections = client.get("/rules/rainbow/").text.split("<h3")
    for rule in OPTIONAL_RULES.values():
        (section,) = (section for section in sections if f">{rule.name}</h3>" in section)
        assert 'class="card ' in section.partition("<h2")[0]


def test_partners_share_a_win_in_a_tally_of_ten(ann):
    room = room_of(ann, *(player() for _ in range(9)), seats=10, options={"teams": True, "rounds": 1})
    play_out(starting.start(room, ann))
    tally = client_of(ann).get(room.get_absolute_url()).context["tally"]
    assert [row.wins for row in tally] == [1, 1] + [0] * 8
    assert tally[0].total == tally[1].total > 0


def test_a_room_keeps_its_settings_across_a_duel(ann):
    room = room_of(ann)
    chosen = SETTINGS | {"clock": 0, "rounds": 7, "multi_play": "on", "fields_of": "rainbow"}
    do(ann, room, "configure", **chosen)
    do(ann, room, "configure", **chosen | {"game": "multi-match"})
    do(ann, room, "configure", game="multi-match", fields_of="multi-match", clock=60)
    assert Room.objects.get().plan.clock == 60
    form = do(ann, room, "configure", game="rainbow", fields_of="multi-match", clock=60).context["form"]
    kept = {name: form[name].value() for name in ("seats", "clock", "rounds", "multi_play", "stacking")}
    assert kept == {"seats": 3, "clock": 0, "rounds": 7, "multi_play": True, "stacking": False}
