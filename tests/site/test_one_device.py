"""Several people, one page."""

import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F

from accounts import lifecycle
from games.bots.rainbow.entry import RAINBOW
from games.kinds.device.passing import LIFTED_SECONDS
from games.lobby import merging
from games.lobby.moderation import Ruling
from games.models import Grade, Match, Result, Standing
from games.play import creation, timers
from games.play.creation import Alias
from games.present.rainbow.forms import RainbowSharedForm
from tests.guests import user_of
from tests.records import position
from tests.world import ONE_ROUND, client_of, now_at, play_out, player, send, words_of

USUAL = {"people": 2, "cpus": 0, "press": "a"} | {
    name: value for name, value in RainbowSharedForm.DEFAULTS.items() if value
}


def start(client, query="", **fields):
    answer = client.post(f"/one-device/{query}", USUAL | fields)
    return Match.objects.get(pk=answer["Location"].split("/")[2])


def passed_round(owner, *cpus, hands, options=ONE_ROUND):
    people = [Alias("Bea", "fox-teal", owner.pk), Alias("Sam", "panda-pink")]
    return creation.create(RAINBOW, "device", options, [*people, *cpus], position(*hands, top="r7", turn=0))


def cards_on(response):
    return re.findall(r'data-card="(\w+)"', response.text)


def test_it_needs_no_account_and_no_names_and_two_presses_make_one_game(client):
    match = start(client)
    assert start(client) == match
    assert sorted(seat.nickname for seat in now_at(match).seats) == ["Fox", "Panda"]
    assert user_of(client).is_guest


def test_names_are_tidied_kept_as_text_and_remembered(client):
    match = start(client, people=3, cpus=1, name0=" Ｂｅａ ", name1="<i>Bea", name2="bea", name3="\u200b")
    page = client.get(match.get_absolute_url())
    assert {seat.nickname for seat in now_at(match).seats} == {"Bea", "<i>Bea", "bea", ""}
    assert "<i>" not in page.text + client.get("/").text
    assert "(2)" in words_of(client.get("/"))
    assert 'value="Bea"' in client.get("/one-device/").text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [({"name0": "x" * 31}, "1 to 30"), ({"people": 5}, "valid choice"), ({"teams": "on"}, "Teams need")],
)
def test_a_bad_set_up_says_why_and_keeps_what_was_typed(client, fields, reason):
    answer = client.post("/one-device/", USUAL | {"name1": "Sam"} | fields)
    assert answer.status_code == 400 and reason in words_of(answer) and 'value="Sam"' in answer.text
    assert not Match.objects.exists()


def test_no_rule_acts_out_of_turn_and_no_clock_runs(client):
    table = now_at(start(client, jump_in="on", catch="on", seven_zero="on", preset="party", clock=15))
    assert table.options["seven_zero"] and not {"jump_in", "catch"} & set(table.options)
    assert (table.clock, table.due_at) == (0, None)


def test_a_hand_is_in_no_page_until_its_player_lifts_the_curtain(ann):
    match, client = passed_round(ann, hands=["r1 r2 g5", "b3 b4 W4"]), client_of(ann)
    assert "Pass to Bea" in words_of(page := client.get(match.get_absolute_url())) and not cards_on(page)
    assert cards_on(send(client, match, do="show-hand")) == ["r1", "r2", "g5"]
    assert cards_on(client.get(match.get_absolute_url())) == ["r1", "r2", "g5"]
    old_prompt = now_at(match).prompt

    answer = send(client, match, do="play", cards=["r1"], move_id="m1")
    assert 'data-last-move="m1"' in answer.text, "the page must learn that its move was saved"
    assert "Pass to Sam" in words_of(answer) and "Bea played red 1." in words_of(answer)
    send(client, match, do="show-hand", prompt=old_prompt)  # from a page that Back brought up
    for page in (answer, client.get(match.get_absolute_url())):
        assert not re.search(
            "data-card|Wild|blue 3|green 5", page.text.split('id="table"')[1].split("</form>")[0]
        )
    assert cards_on(send(client, match, do="show-hand")) == ["b3", "b4", "W4"]


def test_cards_stay_in_view_for_a_second_move_but_not_overnight(ann):
    match, client = passed_round(ann, hands=["rS r2 g5", "b3 b4"]), client_of(ann)
    send(client, match, do="show-hand")
    assert cards_on(send(client, match, do="play", cards=["rS"])) == ["r2", "g5"]
    Match.objects.update(prompt_at=F("prompt_at") - timedelta(seconds=LIFTED_SECONDS))
    assert not cards_on(client.get(match.get_absolute_url()))
    assert cards_on(send(client, match, do="show-hand")) == ["r2", "g5"]


def test_no_hand_shows_while_a_cpu_moves_and_the_curtain_tells_what_it_did(ann):
    match, client = passed_round(ann, "easy", hands=["r1 g5 g6", "r3 b4 b5", "r9 y1 y2"]), client_of(ann)
    send(client, match, do="play", cards=["r1"])
    assert not cards_on(answer := send(client, match, do="play", cards=["r3"]))
    assert "show-hand" not in answer.text
    assert "not your turn" in send(client, match, do="show-hand").text
    Match.objects.update(due_at=F("prompt_at"))
    timers.wake(match.pk, now_at(match).prompt)
    told = words_of(client.get(match.get_absolute_url()))
    assert "Sam played red 3." in told and "Pip (CPU) played red 9." in told and "Bea played" not in told


def test_a_round_waits_for_one_press_and_nobody_is_you(ann):
    match, client = passed_round(ann, hands=["r1", "b3"], options={"rounds": 2}), client_of(ann)
    assert "Bea won round 1" in words_of(send(client, match, do="play", cards=["r1"]))
    assert now_at(match).due_at is None
    assert "show-hand" in send(client, match, do="ready").text


def test_it_can_be_resumed_replayed_and_played_again_and_counts_for_nothing(ann, bob):
    client = client_of(ann)
    match = start(client, name0="Bea", cpus=1, rounds=1)
    assert match.get_absolute_url() in client.get("/").text
    assert client_of(bob).get(match.get_absolute_url()).status_code == 404
    play_out(match)
    assert "You win" not in words_of(client.get(match.get_absolute_url()))
    assert all(word in words_of(client.get("/history/")) for word in ("Finished", "Bea", "Panda"))
    assert "Panda" in words_of(client.get(f"/g/{match.pk}/replay/"))
    assert client.get(f"/g/{match.pk}/review/").status_code == 200
    record = json.loads(client.get(f"/g/{match.pk}/record/").content)
    assert {player["name"] for player in record["players"]} == {"Bea", "Panda", "CPU"}
    assert not (Result.objects.exists() or Standing.objects.exists() or Grade.objects.exists())
    call_command("verify")
    assert len({client.post(f"/g/{match.pk}/rematch/")["Location"] for _ in range(2)}) == 1
    again = Match.objects.unfinished().get()
    assert sorted(again.seats.values_list("alias", flat=True)) == ["", "Bea", "Panda"]


def test_the_game_follows_a_guest_into_an_account_and_goes_with_it(client, ann):
    match = start(client, name0="Bea")
    merging.into_account(user_of(client), ann)
    assert cards_on(send(ann, match, do="show-hand"))
    assert "Bea" in [seat.nickname for seat in now_at(match).seats]
    lifecycle.delete_account(ann)
    assert not Match.objects.exists()


def test_two_people_duel_and_keep_to_their_sides(client):
    match = start(client, "?game=multi-match", relaxed="on")
    orders = set()
    for _ in range(2):
        for move in ("start", "multiply", *["reveal"] * 8):
            answer = send(client, match, do=move)
            assert answer.status_code == 200
            orders.add(tuple(re.findall(r'id="seat-(\d)"', answer.text)))
        if now_at(match).ended:
            return
    bets = [entry.event["seat"] for entry in match.log.order_by("seq") if entry.event["type"] == "multiply"]
    assert bets == [0, 1] and orders == {("1", "0")}


def test_names_are_kept_only_with_their_games_which_a_guest_can_delete(client, ann):
    start(client, name0="Beatrix")
    others = passed_round(ann, hands=["r1", "b1"])
    assert "Beatrix" not in str(dict(client.session))
    client.post("/one-device/forget/")
    assert "Beatrix" not in client.get("/one-device/").text
    assert Match.objects.get() == others


def test_a_moderator_who_removes_the_devices_player_stops_the_game(ann):
    send(ann, match := passed_round(ann, hands=["r1 r2", "b1"]), do="play", cards=["r1"])
    Ruling(player(is_superuser=True), "why").remove_from_game(match, ann)
    assert now_at(match).stop_reason == "moderator"
