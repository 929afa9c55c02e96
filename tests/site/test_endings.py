import re
from unittest import mock

import pytest

from games.models import StopReason
from games.play import ending
from games.present import highlights, tables
from games.present.awards import Award, Feats, share_out
from games.present.drawing import ending_context
from games.present.registry import PRESENTERS
from games.present.scene import live_scene
from games.replay.records import record_of
from games.rules import record as records
from tests.records import ALL_ON
from tests.world import (
    ONE_ROUND,
    act,
    client_of,
    leave,
    now_at,
    play_out,
    player,
    race_of,
    table_of,
    won_by,
    words_of,
)

TEN_HANDS = ["r1", "r2", "r3", "r4", "r5", "b1", "b2", "b3", "b4", "b5"]


def podium_of(match, seat=0):
    table = now_at(match)
    context = ending_context(live_scene(table, table.seats[seat]))
    steps, others = (
        [[place.seat.number for place in side] for side in context[part]] for part in ("podium", "others")
    )
    return steps, others, re.sub("<.*?>", "", context["headline"])


def page_of(user, match):
    return words_of(client_of(user).get(match.get_absolute_url()))


def feats_of(match):
    record = record_of(match, [""] * match.seats.count())
    states = records.states(now_at(match).game.rules, record)
    return +PRESENTERS[match.game].feats(states), record.events


def test_partners_share_a_step_and_a_line_of_the_chart(ann, bob):
    match = table_of(ann, "easy", bob, "easy", hands=TEN_HANDS[:4], options=ONE_ROUND | {"teams": True})
    act(ann, match, "play", cards=["r1"])
    assert podium_of(match) == ([[0, 2], [1, 3]], [], f"You and {bob} win!")
    assert client_of(ann).get(f"/g/{match.pk}/replay/").context["chart"].count("<li>") == 2


def test_nine_who_tie_all_stand_beside_the_podium(ann):
    match = table_of(ann, *["easy"] * 9, hands=TEN_HANDS)
    act(ann, match, "play", cards=["r1"])
    assert podium_of(match) == ([[0]], [[seat] for seat in range(1, 10)], "You win!")
    chart = client_of(ann).get(f"/g/{match.pk}/replay/").context["chart"]
    assert len(set(re.findall(r'<polyline class="(\w+)', chart))) == 10


def test_a_stopped_game_has_no_podium_and_no_awards(ann, bob):
    match = table_of(ann, bob, hands=["r1", "b2"])
    ending.stop(match.pk, StopReason.MODERATOR, "Spam")
    assert podium_of(match)[0] == []
    assert "highlights" not in client_of(ann).get(match.get_absolute_url()).text


def test_rainbows_awards_say_what_happened(ann, bob):
    match = table_of(ann, bob, hands=["rD gD bD r1 r2", "y1 y2 y3 y4 y5 y6"])
    act(ann, match, "play", cards=["rD", "gD", "bD"])
    act(bob, match, "draw")
    ending.stop(match.pk, StopReason.MODERATOR, "")
    match.refresh_from_db()
    assert feats_of(match)[0] == {
        ("set", 0): 3,
        ("attack", 0): 3,
        ("hand", 0): 5,
        ("stack", 1): 6,
        ("hand", 1): 12,
    }


def test_rainbows_feats_agree_with_the_log_over_several_rounds(ann, bob):
    match = play_out(table_of(ann, bob, "easy", hands=["r1 W", "b2 W4", "g3 g4"], options=ALL_ON))
    feats, events = feats_of(match)
    for seat, best in enumerate(now_at(match).state.best_rounds):
        plays = [event["cards"] for event in events if event["type"] == "play" and event["seat"] == seat]
        assert feats["wild", seat] == sum(card.startswith("W") for cards in plays for card in cards)
        assert feats["set", seat] == max(map(len, plays))
        assert feats["round", seat] == best


def test_multi_matchs_feats_agree_with_the_game(ann, bob):
    match = play_out(race_of(ann, bob, mode="room", duel=True))
    feats, state = feats_of(match)[0], now_at(match).state
    for seat in (0, 1):
        assert max(feats["bet", seat], feats["round", seat]) == state.best_rounds[seat]
        assert seat in state.winners or not feats["comeback", seat]
    assert feats["run", state.winners[0]] >= 1


def test_awards_go_to_the_best_and_are_spread():
    awards = {kind: Award(kind, "%(count)s", least=2) for kind in "abcd"}
    feats = Feats({("a", 0): 5, ("a", 1): 4, ("b", 0): 9, ("c", 0): 3, ("c", 1): 3, ("d", 2): 1})
    given = [(g.award.title, g.seat, g.deed) for g in share_out(awards, feats, [0, 1, 2], [], most=4)]
    assert given == [("a", 0, "5"), ("c", 1, "3"), ("b", 0, "9")]
    assert [g.seat for g in share_out(awards, feats, [0, 1, 2], cpus=[0], most=2)] == [1, 0]


def test_nobody_is_praised_for_what_a_cpu_did_in_their_seat(ann, bob):
    match = table_of(ann, bob, hands=["r1", "b9"])
    leave(ann, match)
    assert "Jackpot" not in page_of(bob, play_out(match))


def test_a_pushed_ending_reads_no_log_and_its_awards_are_worked_out_once(ann, bob, django_assert_num_queries):
    match = won_by(ann, bob, mode="room")
    table = now_at(match)
    with django_assert_num_queries(0):
        pushed = tables.draw(live_scene(table, None))
    address = re.search(r'hx-get="(/highlights/[^"]+)"', pushed)[1]
    with mock.patch.object(highlights, "record_of", wraps=record_of) as read:
        told = f"Jackpot {ann} Won 2 points in one round"
        assert words_of(client_of(None).get(address)) == told
        assert told in page_of(bob, match)
    assert read.call_count == 1
    assert client_of(ann).get(address.replace(match.pk, won_by(ann, player()).pk)).status_code == 404


@pytest.mark.parametrize("seat", [None, 0])
def test_a_running_game_hands_out_no_ticket(ann, bob, seat):
    table = now_at(table_of(ann, bob, hands=["r1", "b2"]))
    assert "highlights" not in tables.draw(live_scene(table, None if seat is None else table.seats[seat]))
