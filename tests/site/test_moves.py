"""The write path, through the table's form."""

import re

import pytest
from django.test import Client

from accounts.throttle import UNCOUNTED
from games.bots.rainbow import lesson
from games.models import LogEntry, Match
from games.play import timers
from games.store import log
from tests.world import PARTIAL, client_of, now_at, play_out, race_of, send, table_of


@pytest.fixture
def match(ann, bob):
    return table_of(ann, bob, hands=["r5 g5 b5 W b1", "b2 b3 y9"])


def test_a_set_goes_down_lead_first_and_top_last(ann, match):
    send(ann, match, do="play", cards=["b5", "g5", "r5"], lead="r5", top="b5")
    assert log.events_of(Match.objects.get())[-1] == {"type": "play", "seat": 0, "cards": ["r5", "g5", "b5"]}


def test_a_plain_form_needs_no_lead(ann, match):
    send(ann, match, do="play", cards=["g5", "b5", "r5"], top="g5")
    assert now_at(match).state.discards == ("r7", "r5", "b5")


def test_a_colour_button_plays_the_wild(ann, match):
    send(ann, match, color="g", cards="W")
    assert (now_at(match).state.top, now_at(match).state.color) == ("W", "g")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"do": "play", "cards": "r5", "prompt": 0}, "moved on"),
        ({"do": "play", "cards": "b1"}, "matches neither"),
        ({"do": "play", "cards": "y9"}, "not in your hand"),
        ({"do": "play", "cards": "W"}, "name a colour"),
        ({"do": "play", "cards": ["r5", "g5"], "top": "r5"}, "matches neither"),
        ({"do": "play", "cards": "<b>"}, "card codes"),
        ({"do": "play"}, "Choose a card"),
        ({"do": "draw"}, "cannot draw"),
        ({"do": "ready"}, "not over"),
        ({"do": "hint"}, "against CPUs"),
        ({"do": "deal"}, "must be one of"),
        ({"do": "play", "cards": "r5", "prompt": "soon"}, "not a move"),
        ({}, "not a move"),
        ({"do": "play", "cards": "r5", "padding": "x" * 5000}, "too large"),
    ],
)
def test_a_bad_move_gets_a_reason_and_changes_nothing(ann, match, fields, reason):
    before = now_at(match)
    response = send(ann, match, **fields)
    assert response.status_code == 409
    assert reason in response.text
    assert now_at(match) == before


def test_moving_out_of_turn_is_refused(bob, match):
    assert "not your turn" in send(bob, match, do="play", cards="b2").text


def test_a_draw_sent_twice_takes_one_card_and_does_not_keep_it(ann, bob):
    match = table_of(ann, bob, hands=["b1 b2", "b3"], pile="r1 r2")
    assert [send(ann, match, do="draw", prompt=1).status_code for _ in range(2)] == [200, 409]
    state = now_at(match).state
    assert (len(state.hands[0]), state.turn, bool(state.drawn)) == (3, 0, True)


def test_a_post_needs_its_csrf_token(ann, match):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ann)
    assert send(client, match, do="play", cards="r5").status_code == 403


def test_moves_are_rate_limited(ann, match, settings, clock):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"move": "2 per minute"}
    answers = [send(ann, match, do="draw").status_code for _ in range(2 * UNCOUNTED + 3)]
    assert (answers[:2], 429 in answers) == ([409, 409], True)


def test_a_lost_snapshot_is_folded_again_from_the_log(ann, match):
    send(ann, match, do="play", cards="r5")
    before = now_at(match)
    Match.objects.update(snapshot=b"\x00junk")
    assert now_at(match) == before


def test_a_log_row_cannot_be_saved_over(match):
    with pytest.raises(Exception, match=r"(?i)unique"):
        LogEntry.objects.get().save()


def test_what_a_seat_is_sent_does_not_depend_on_cards_it_cannot_see(ann, bob, clock):
    def seen(hidden):
        match = table_of(ann, bob, hands=["r5 g1 g2", hidden])
        pages = [send(ann, match, do="play", cards="r5"), client_of(ann).get(match.get_absolute_url())]
        return [re.sub(r'value="\w{64}"', "", page.text).replace(match.pk, "") for page in pages]

    assert seen("b2 b3 y9") == seen("W4 rD r5")


def test_a_guest_starts_with_one_press_and_choices_are_remembered(client):
    chosen = {
        "chosen": 1,
        "seats": 3,
        "level": "hard",
        "length": "target",
        "target": " ２００ ",
        "speed": "fast",
    }
    client.post("/play/rainbow/", chosen | {"rounds": "", "stacking": "on"})
    client.post("/play/rainbow/")
    for match in Match.objects.all():
        assert match.options == {"stacking": True, "multi_play": False, "last_call": False, "target": 200}
        assert sorted(match.seats.values_list("cpu", flat=True)) == ["", "hard", "hard"]
        assert match.get_absolute_url() in client.get("/").text
    assert Match.objects.count() == 2


def test_a_bad_option_is_named_and_the_rest_are_kept(client):
    chosen = {"chosen": 1, "seats": 2, "level": "hard", "length": "rounds", "rounds": 11, "speed": "fast"}
    response = client.post("/play/rainbow/", chosen)
    assert (response.status_code, Match.objects.count()) == (400, 0)
    assert "less than or equal to 10" in response.text
    assert re.search(r'value="hard"[^>]*checked', response.text)


def test_a_rematch_keeps_the_settings(ann):
    match = play_out(table_of(ann, "easy", "easy", hands=["r1", "b1", "g1"], mode="cpu", pace=0.4))
    client_of(ann).post(f"/g/{match.pk}/rematch/")
    again = Match.objects.unfinished().get()
    assert (again.options, again.pace, again.seats.filter(cpu="easy").count()) == (match.options, 0.4, 2)


def test_a_hint_shows_hards_move(ann):
    match = table_of(ann, "easy", hands=["r5 g5", "b1 b2"], mode="cpu")
    assert "Hard CPU would play red 5, green 5" in send(ann, match, do="hint").text


def test_the_guide_can_be_followed_to_a_win_and_refuses_other_moves(client):
    client.post("/learn/")
    match = Match.objects.get()
    assert "guide needs" in send(client, match, do="play", cards="r6").text
    for prompt, step in enumerate(lesson.STEPS, 1):
        if prompt % 2:
            move = {"do": "play"} | step.move
            if "last" in move:
                assert send(client, match, do="play", cards=move["cards"]).text == "Press Last first."
            assert send(client, match, **move).status_code == 200
        else:
            Match.objects.update(due_at="2000-01-01T00:00Z")
            timers.wake(match.pk, prompt)
    assert now_at(match).state.winners == (0,)


def test_a_reload_never_rerolls_a_box(ann):
    match = race_of(ann, "normal")
    shown = send(ann, match, do="start").text
    assert client_of(ann).get(match.get_absolute_url(), headers=PARTIAL).text == shown
    assert shown.count('role="img"') == 1


@pytest.mark.parametrize(("late", "answer"), [(0.2, "multiplied by 5"), (0.4, "Too late for ×5")])
def test_a_bet_that_crosses_a_box_keeps_its_price_for_300_ms(ann, clock, late, answer):
    match = race_of(ann, "normal")
    send(ann, match, do="start")
    clock.run(1.3)
    seen = now_at(match).prompt
    clock.run(1.3)
    clock.skip(late)
    assert answer in send(ann, match, do="multiply", prompt=seen, factor=9).text


def test_a_bet_does_not_move_the_next_box(ann, clock):
    match = race_of(ann, "normal")
    send(ann, match, do="start")
    due = now_at(match).due_at
    clock.skip(0.5)
    send(ann, match, do="multiply")
    assert now_at(match).due_at == due


def test_odds_show_only_once_the_round_is_settled(ann):
    match = race_of(ann, "normal", relaxed=True)
    running = [send(ann, match, do=move).text for move in ["start", "multiply"] + ["reveal"] * 7]
    assert now_at(match).due_at is None
    assert not any("chances" in page or "worth" in page for page in running)
    assert "The ×5 bet was worth" in send(ann, match, do="reveal").text
