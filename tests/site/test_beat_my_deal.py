import json
import re
from random import Random

import pytest

from accounts import friends, lifecycle
from games.bots.rainbow.entry import RAINBOW, RANKED
from games.lobby import merging
from games.lobby.moderation import Ruling
from games.models import Grade, Match, Result, Standing
from games.play.change import locked_change
from tests.guests import user_of
from tests.site.presses import events, press
from tests.world import PARTIAL, client_of, leave, play_out, player, race_of, started, words_of


def play_alike(match):
    """The person always plays as `careful` does, and the CPUs throw their own dice."""
    with locked_change(match.pk) as change:
        table = change.table
        while waiting := table.waiting:
            if waiting.seat is None:
                change.advance()
            else:
                level, view = table.seats[waiting.seat].cpu, table.game.rules.view(table.state, waiting.seat)
                dice = table.kind.dice(table) if level else Random(0)
                change.move(waiting.seat, table.game.bots[level or "careful"](view, dice), table.prompt)
    return match


def link_to(user, match):
    return client_of(user).post(f"/g/{match.pk}/beat/")["Location"]


@pytest.fixture
def source(ann):
    return play_alike(started(RAINBOW, "cpu", RANKED, ["easy", ann, "easy"]))


def rows_on(page):
    return re.findall(r'<bdi class="name"[^>]*>\s*(\w+)', page.text)


def test_the_same_moves_give_the_same_game_and_then_both_results(ann, source, client):
    link = link_to(ann, source)
    assert link == link_to(ann, source)
    before = client.get(link)
    assert "Ann" in before.text
    assert not any(secret in before.text for secret in (source.seed, source.pk, "deal-results", "data-grade"))
    attempt = press(client, f"{link}play/")
    assert attempt == press(client, f"{link}play/")
    assert source.seed not in client.get(attempt.get_absolute_url()).text
    assert "deal-results" not in client.get(link).text
    assert events(play_alike(attempt)) == events(source)
    for page in (client.get(link), client.get(f"/g/{attempt.pk}/beat/result/", headers=PARTIAL)):
        assert sorted(rows_on(page)) == ["Ann", "You"]
        assert page.text.count(f"<td>{Grade.objects.get(seat__user=ann).figure:.0f}</td>") == 2
    assert client.post(f"{link}play/")["Location"] == link
    assert rows_on(client_of(ann).get(link)) == ["You"], "the sharer sees no result that was not shared"
    client.post(f"{link}show/")
    assert sorted(rows_on(client_of(ann).get(link))) == ["Guest", "You"]
    assert client.get(f"/g/{source.pk}/replay/").status_code == 404


def test_an_attempt_that_is_shared_onward_keeps_the_dice_and_gives_nobody_a_second_go(ann, bob, cat, source):
    second = play_alike(press(client_of(bob), f"{link_to(ann, source)}play/"))
    onward = link_to(bob, second)
    assert events(play_alike(press(client_of(cat), f"{onward}play/"))) == events(source)
    assert client_of(ann).post(f"{onward}play/")["Location"] == onward
    assert Match.objects.count() == 3


def test_it_counts_for_no_board_and_gives_no_hints(ann, bob):
    link = link_to(ann, play_out(started(RAINBOW, "cpu", RANKED, [ann, "hard"])))
    attempt = press(client := client_of(bob), f"{link}play/")
    assert 'data-action="hint"' not in client.get(attempt.get_absolute_url()).text
    play_out(attempt)
    assert Result.objects.get(user=bob).board == ""
    assert not Standing.objects.filter(user=bob).exists()


def test_a_daily_deal_is_shared_only_once_its_seed_is_public(ann, clock):
    match = play_out(press(client := client_of(ann)))
    assert "beat-my-deal" not in client.get(match.get_absolute_url()).text
    assert client.post(f"/g/{match.pk}/beat/").status_code == 409
    clock.skip(2 * 86400)
    assert "beat-my-deal" in client.get(f"/g/{match.pk}/replay/").text
    assert client.post(f"/g/{match.pk}/beat/").status_code == 302


def test_only_a_finished_game_against_cpus_is_shared(ann, bob):
    given_up = started(RAINBOW, "cpu", RANKED, [ann, "easy"])
    leave(ann, given_up)
    live, online = (
        started(RAINBOW, "cpu", RANKED, [ann, "easy"]),
        play_out(started(RAINBOW, "room", RANKED, [ann, bob])),
    )
    assert [client_of(ann).post(f"/g/{m.pk}/beat/").status_code for m in (given_up, live, online)] == [
        409
    ] * 3


def test_a_race_can_be_beaten_too(ann, client):
    link = link_to(ann, play_out(race_of(ann, "normal", duel=False)))
    play_out(press(client, f"{link}play/"))
    assert sorted(rows_on(page := client.get(link))) == ["Ann", "You"]
    assert "Grade" not in words_of(page)


def test_giving_up_shows_the_other_result_and_an_attempt_follows_a_guest(ann, bob, source, client):
    link = link_to(ann, source)
    attempt = press(client, f"{link}play/")
    leave(user_of(client), attempt)
    merging.into_account(user_of(client), bob)
    assert rows_on(client_of(bob).get(link)) == ["Ann", "You"]


@pytest.mark.parametrize("how", ["withdrawn", "blocked", "void", "deleted"])
def test_a_link_ends_and_an_attempt_goes_on(ann, bob, source, how):
    link = link_to(ann, source)
    attempt = press(client := client_of(bob), f"{link}play/")
    assert client.post(f"{link}do/").status_code == 404
    {
        "withdrawn": lambda: client_of(ann).post(f"{link}do/"),
        "blocked": lambda: friends.block(ann, bob),
        "void": lambda: Ruling(player(is_superuser=True), "why").void_game(source),
        "deleted": lambda: lifecycle.delete_account(ann),
    }[how]()
    assert client.get(link).status_code == 404
    assert events(play_alike(attempt)) == events(source)
    part = client.get(f"/g/{attempt.pk}/beat/result/", headers=PARTIAL)
    assert "data-grade" in part.text
    assert not rows_on(part)


def test_the_export_lists_the_links(ann, source):
    link = link_to(ann, source)
    held = json.loads(b"".join(client_of(ann).get("/export/").streaming_content))
    assert held["shared_deals"] == [{"game": source.pk, "link": link, "posted_in": []}]
