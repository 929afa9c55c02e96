"""The house rules at Rainbow's table, through its form and in its words."""

import re
from random import Random
from typing import get_args

import pytest
from django.utils import translation

from games.catalog import GAMES
from games.present import tables
from games.present.rainbow import narration, seats
from games.present.scene import live_scene
from games.rules.rainbow.options import OPTIONAL_RULES
from games.rules.rainbow.state import Cause, Deed
from games.store.table import Table, TableSeat
from tests.random_play import random_steps
from tests.world import ONE_ROUND, client_of, now_at, play_out, player, send, table_of, words_of

EVERY_RULE = dict.fromkeys(OPTIONAL_RULES, True)


@pytest.fixture
def people(db):
    return [player(name) for name in ("Ann", "Bob", "Cat", "Dan")]


def game(people, *hands, top="r9", turn=0, pile=None, **rules):
    seated = people[: len(hands)]
    return table_of(*seated, hands=hands, top=top, turn=turn, pile=pile, options=ONE_ROUND | rules)


def page(user, match):
    return client_of(user).get(match.get_absolute_url())


def actions(user, match):
    return set(re.findall(r'data-action="([\w-]+)"', page(user, match).text))


def test_only_its_holder_is_offered_a_jump_which_may_call_last(people):
    ann, bob, cat, _ = people
    match = game(people, "r5 g1 g2", "b1 b2", "r5 y2", jump_in=True)
    send(ann, match, do="play", cards="r5")
    assert "Jump in with your red 5!" in words_of(page(cat, match))
    assert 'name="jump"' not in page(ann, match).text + page(bob, match).text
    assert "You jumped in with red 5! Last!" in words_of(send(cat, match, jump="r5", last="on"))


def test_the_slower_of_two_crossing_moves_is_told_who_was_quicker(people):
    ann, bob, cat, _ = people
    match = game(people, "r5 g1 g2", "r1 b2 b3", "r5 y2 y3", jump_in=True)
    send(ann, match, do="play", cards="r5")
    prompt = now_at(match).prompt
    send(cat, match, jump="r5")
    assert send(bob, match, do="play", cards="r1", prompt=prompt).text == "Cat was quicker."


def test_a_seven_offers_every_other_seat_and_swaps_with_the_one_named(people):
    ann, bob, cat, _ = people
    match = game(people, "r7 g1 g2", "b1 b2", "y2", seven_zero=True)
    assert re.findall(r'data-target="(\d)"', page(ann, match).text) == ["1", "2"]
    assert "data-target" not in page(bob, match).text
    for wrong in ("", "0", "3", "Cat"):
        assert send(ann, match, do="play", cards="r7", target=wrong).status_code == 409
    answer = send(ann, match, do="play", cards="r7", target="2")
    assert (now_at(match).state.hands[0], answer.text.count("flight hands")) == (("y2",), 2)
    assert "Ann swapped hands with you." in words_of(page(cat, match))


def test_a_zero_sends_every_hand_across_the_table(people):
    match = game(people, "r0 g1 g2", "b1 b2", "y2", seven_zero=True)
    answer = send(people[0], match, do="play", cards="r0")
    assert answer.text.count("flight hands") == 3
    assert "Every hand moved one seat on." in words_of(answer)


def test_opponents_may_catch_and_the_caught_player_can_still_move(people):
    ann, bob, *_ = people
    match = game(people, "rS r1", "b1 b2", catch=True)
    send(ann, match, do="play", cards="rS")
    assert [actions(user, match) & {"catch", "call"} for user in (ann, bob)] == [{"call"}, {"catch"}]
    assert "You caught Ann forgetting Last! Ann took 2 cards." in words_of_log(send(bob, match, do="catch"))
    prompt = re.search(r'"prompt" value="(\d+)"', page(ann, match).text)[1]
    assert send(ann, match, do="play", cards="r1", prompt=prompt).status_code == 200


def words_of_log(response):
    lines = re.findall(r'<li id="note-.*?</li>', response.text)
    return " ".join(re.sub("<.*?>", "", line) for line in lines)


def test_a_partner_is_marked_and_cannot_catch_and_a_late_call_is_safe(people):
    ann, _, cat, dan = people
    match = game(people, "r1 r2", "b1 b2", "g1 g2", "y1 y2", catch=True, teams=True)
    send(ann, match, do="play", cards="r1")
    assert ("catch" in actions(cat, match), "catch" in actions(dan, match)) == (False, True)
    assert re.findall(r'id="seat-(\d)" class="[^"]*partner', page(cat, match).text) == ["0"]
    assert "You called Last just in time." in words_of(send(ann, match, do="call"))
    assert "catch" not in actions(dan, match)


@pytest.mark.parametrize(
    ("kept", "verdict"),
    [
        ("r1", "A bluff! You challenged Ann and won. Ann took 4 cards."),
        ("g1", "No bluff! You challenged Ann and lost. You took 6 cards."),
    ],
)
def test_a_challenge_gives_its_stakes_and_then_its_verdict(people, kept, verdict):
    ann, bob, *_ = people
    match = game(people, f"W4 {kept} g2", "b1 b2", challenge=True)
    send(ann, match, cards="W4", color="b")
    assert "If Ann still held red, they take 4. If not, you take 6." in words_of(page(bob, match))
    assert "challenge" not in actions(ann, match)
    assert verdict in words_of_log(send(bob, match, do="challenge"))


@pytest.mark.parametrize(
    ("hand", "rule", "status"),
    [
        ("r1 g1", "free_draw", "Play, or draw anyway."),
        ("g1 g2", "draw_to_match", "Draw until a card does."),
        ("rS", "number_finish", "Only a number card may go out, so draw."),
        ("rS r1", "number_finish", "Your turn. Only a number card may go out."),
    ],
)
def test_a_rule_is_explained_where_it_bites(people, hand, rule, status):
    assert status in words_of(page(people[0], game(people, hand, "b1", **{rule: True})))
    assert status not in words_of(page(people[0], game(people, hand, "b1")))


def test_partners_each_score_the_opponents_cards_alone(people):
    match = game(people, "r1", "b2", "W", "y3", teams=True, rounds=2)
    send(people[0], match, do="play", cards="r1")
    shown = page(people[2], match)
    assert "You and Ann won round 1" in words_of(shown)
    assert (shown.text.count("<td>+5</td>"), re.findall(r'data-points="(\d+)"', shown.text)) == (
        2,
        ["2", "3"],
    )


@pytest.mark.parametrize("count", range(2, 11))
def test_everyone_sits_in_playing_order_with_a_partner_opposite(count):
    ring = seats.ring_of(count, 1)
    assert (ring.own, *ring.left, *ring.top, *ring.right) == (*range(1, count), 0)
    assert len(set(ring.spots)) == count
    assert count % 2 or ring.spots[(1 + count // 2) % count] == "x2 y0"


def test_every_kind_of_note_has_words():
    assert {*narration._WORDINGS, "play", "stack", "caught", "challenge"} == {
        *get_args(Deed),
        *get_args(Cause),
    }


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_random_game_of_ten_with_every_rule_is_drawn_with_one_seat_marked_next(language):
    rainbow, options = GAMES["rainbow"], EVERY_RULE | {"rounds": 1}
    sitting = [
        TableSeat(number, user_id=number + 1, nickname=f"{{target}}%s{number}") for number in range(10)
    ]
    for _, state in list(random_steps(rainbow, options, 10, Random(2)))[:300]:
        if state.turn is not None:
            table = Table("id", "rainbow", "room", sitting, state, options)
            with translation.override(language):
                drawn = tables.draw(live_scene(table, sitting[state.prompt % 10]))
            assert re.findall(r'id="seat-(\d)" class="seat next', drawn) == [
                str(state.seat_after(state.turn))
            ]
            ids = re.findall(r' id="([^"]+)"', drawn)
            assert len(ids) == len(set(ids))


def test_a_replay_shows_a_swap_and_a_catch_and_offers_no_move(people):
    ann, bob, *_ = people
    match = game(people, "r7 g1 g2", "r1 r2", "y2 y3", seven_zero=True, catch=True)
    send(ann, match, do="play", cards="r7", target="2")
    send(bob, match, do="play", cards="r1")
    send(ann, match, do="catch")
    play_out(match)
    frames = [client_of(ann).get(f"/g/{match.pk}/replay/?step={step}").text for step in range(5)]
    seen = "".join(frames)
    assert all(part in seen for part in ("flight hands", "No Last!", "Caught!"))
    assert not re.search(r'data-target|data-action="catch"', seen)
