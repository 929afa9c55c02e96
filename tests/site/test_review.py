import html
import json
import re
from random import Random

import pytest

from games.bots.rainbow import coach, review
from games.bots.rainbow.chances import chance_after
from games.bots.rainbow.entry import RAINBOW
from games.bots.self_play import play_game
from games.models import Match
from games.present.rainbow import coaching
from games.present.rainbow.coaching import remark_in_words
from games.replay.frames import replay_of
from games.replay.reviews import review_of
from games.rules.record import parse
from tests.records import ALL_ON, position, rainbow_record, state_of
from tests.world import (
    ONE_ROUND,
    PARTIAL,
    act,
    client_of,
    leave,
    play_out,
    player,
    race_of,
    send,
    table_of,
    words_of,
)

pytestmark = pytest.mark.django_db
ONE_OF_TWO = {"type": "play", "seat": 0, "cards": ["r5"]}


def slipped(user, other="hard", **rules):
    """Plays one 5 where both would have gone out, and forgets Last."""
    match = table_of(user, other, hands=["r5 g5", "r1 b2"], options=ONE_ROUND | rules, mode="cpu")
    act(user, match, "play", cards=["r5"])
    return play_out(match)


def tries_in(page):
    found = re.findall(r'<a href="(\?seat=[^"#]*)#verdict"(.*?)</a>', page.text, re.DOTALL)
    return [(html.unescape(address), " ".join(text.rsplit(">", 1)[1].split())) for address, text in found]


def test_a_slip_has_its_reason_and_cost_and_another_move_can_be_tried():
    client, path = client_of(ann := player()), f"/g/{slipped(ann).pk}/review/"
    page = client.get(path)
    said = words_of(page)
    assert "Last was not called here." in said
    assert re.search(r"That goes out, and wins the round\. Cost to the chance of winning: about \d+", said)
    assert "<polyline" in page.text
    assert 'id="verdict"' not in page.text
    both = next(address for address, text in tries_in(page) if text.count("5") == 2)
    said = words_of(client.get(path + both))
    assert re.search(r"Better, by about \d+ percentage points\. .*?This try: .*? 100%", said)
    for address, _ in tries_in(page):
        assert client.get(path + address).text.count('id="verdict"') == 1


@pytest.mark.parametrize("query", ["seat=99", "seat=-1&at=x&move=", "at=1&move=999", "at=999&move=0"])
def test_a_mistyped_address_still_shows_the_review(query):
    match = slipped(ann := player())
    page = client_of(ann).get(f"/g/{match.pk}/review/?{query}")
    assert (page.status_code, 'id="verdict"' in page.text) == (200, False)


def test_it_is_open_to_those_who_may_see_the_replay_and_only_after_the_end():
    ann, outsider = player(), client_of(player())
    running, ended = table_of(ann, "hard", hands=["r1", "b2"]), slipped(ann)
    assert client_of(ann).get(f"/g/{running.pk}/review/").status_code == 404
    assert outsider.get(f"/g/{ended.pk}/review/").status_code == 404
    Match.objects.filter(pk=ended.pk).update(shared=True)
    assert client_of(None).get(f"/g/{ended.pk}/review/").status_code == 200


def test_multi_match_has_none():
    race = race_of(ann := player(), "normal")
    leave(ann, race)
    client = client_of(ann)
    assert [client.get(f"/g/{race.pk}/{page}/").status_code for page in ("replay", "review")] == [200, 404]
    assert 'data-action="review"' not in client.get(f"/g/{race.pk}/").text


def test_a_game_left_before_any_move_has_a_review():
    match = table_of(ann := player(), "hard", hands=["r1 r2", "b2"], mode="cpu")
    leave(ann, match)
    assert "No move by this seat stood out" in words_of(client_of(ann).get(f"/g/{match.pk}/review/"))


def test_the_end_screen_offers_it():
    match = slipped(ann := player())
    assert f'href="/g/{match.pk}/review/"' in client_of(ann).get(f"/g/{match.pk}/").text


def test_where_the_coach_cannot_judge_a_rule_it_says_so_and_gives_no_figures():
    client, match = client_of(ann := player()), slipped(ann, number_finish=True, jump_in=True)
    path = f"/g/{match.pk}/review/"
    tried = client.get(path + tries_in(client.get(path))[0][0])
    for page in (tried, client.get(f"/g/{match.pk}/replay/?coach", headers=PARTIAL)):
        said = words_of(page)
        assert "cannot judge the chance of winning under Number Finish." in said
        assert "does not judge whether to catch or jump in" in said
        assert "That goes out" in said
        assert "percentage point" not in said
        assert "%" not in said


def test_a_hint_shows_its_reason():
    match = table_of(ann := player(), "hard", hands=["r5 g5", "b1 b2"], mode="cpu")
    send(ann, match, do="hint")
    assert "That goes out, and wins the round." in words_of(client_of(ann).get(f"/g/{match.pk}/"))


def test_the_cost_is_the_change_in_chance_and_does_not_depend_on_hidden_cards():
    def remarks(other):
        return list(coach.remarks_on(state_of(rainbow_record(position("r5 g5", other))), ONE_OF_TWO, 0))

    forgot, missed = remarks("b1 b2")
    assert [forgot, missed] == remarks("W4 rD")
    in_all = chance_after(missed.view, missed.better) - chance_after(missed.view, ONE_OF_TWO)
    assert forgot.cost + missed.cost == pytest.approx(in_all)


def test_no_call_is_owed_when_hands_move_and_a_move_made_for_the_player_is_not_theirs():
    record = rainbow_record(position("r7 g5", "b1 b2"), rules=ALL_ON | {"seven_zero": True}) | {"format": 2}
    assert not list(coach.remarks_on(state_of(record), ONE_OF_TWO | {"cards": ["r7"], "target": 1}, 0))
    assert not review.moment(
        state_of(rainbow_record(position("r5 g5", "b1"))), ONE_OF_TWO | {"by": "clock"}, 0
    )


@pytest.mark.parametrize(
    ("seats", "left_out"), [(2, ["teams"]), (4, ["draw_to_match", "number_finish"]), (10, [])]
)
def test_every_moment_can_be_drawn_and_tried_under_the_house_rules(seats, left_out):
    options = {key: key not in left_out for key in RAINBOW.optional_rules} | {"rounds": 1}
    record, _ = play_game(RAINBOW, options, ["normal"] * seats, Random(seats))
    replay, names, drawn = replay_of(parse(json.dumps(record.as_json()))), ["<i>"] * seats, []
    for frame, event in enumerate(record.events):
        if moment := review.moment(replay.state_at(frame), event, event.get("seat", 0)):
            drawn += [coaching.draw_moment(moment, names, "?", tried) for tried in (0, 1)]
    assert drawn
    assert not any("<i>" in each for each in drawn)
    found = review_of(object(), replay, 0)
    assert len(found.moments) <= 3
    assert bool(found.chances) == (seats == 4)


@pytest.mark.parametrize("seed", range(8))
def test_a_cost_is_the_same_figure_wherever_it_is_shown(seed):
    state = state_of(rainbow_record(position("r5 g5 " + " ".join(["y5", "b5"][: seed % 3]), f"r1 b{seed} W")))
    view = RAINBOW.rules.view(state, 0)
    remarks = [remark for remark in coach.remarks_on_move(view, ONE_OF_TWO | {"last": True}) if remark.better]
    gap = round(100 * coach.chance_if_known(view, remarks[0].better)) - round(
        100 * coach.chance_if_known(view, remarks[0].made)
    )
    assert f"about {gap} percentage" in remark_in_words(remarks[0])
