"""What reaches a player who is on some other page."""

from playwright.sync_api import expect

from accounts import friends
from scripts.harness.browser import control
from tests.world import player, room_of, table_in, table_of


def test_a_started_game_and_a_friend_request_reach_any_page(visit):
    ann, bob = player(), player()
    room = room_of(ann, bob)
    reader, host = visit(bob, "/history/"), visit(ann, bob)
    control(host, "request-friend").click()
    expect(reader.locator("#request-badge")).to_contain_text("1")
    host.goto(room.get_absolute_url())
    control(host, "start").click()
    control(reader, "take-seat").click()
    reader.wait_for_url(f"**{table_in(room).get_absolute_url()}")
    expect(control(reader, "take-seat")).to_have_count(0)


def test_a_blocked_players_reactions_reach_everyone_but_the_blocker(visit):
    ann, bob, cat = player(), player(), player()
    match = table_of(ann, bob, cat, hands=["r1", "r2", "r3"])
    friends.block(ann, bob)
    blocker, blocked, other = pages = [visit(user, match) for user in (ann, bob, cat)]
    for page in pages:
        page.wait_for_load_state("networkidle")
    for page, words in ((blocked, "Oops!"), (other, "Hello!")):
        page.get_by_label("React", exact=True).click()
        page.get_by_role("button", name=words).click()
        expect(other.locator("#announcer")).to_contain_text(words)
    expect(blocker.locator("#announcer")).to_contain_text("Hello!")
    expect(blocker.locator("#announcer")).not_to_contain_text("Oops!")
