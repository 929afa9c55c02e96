from django.conf import settings
from playwright.sync_api import expect

from games.kinds.room import starting
from games.play import push
from scripts.harness.browser import control
from tests.guests import PASSWORD
from tests.live.pages import faults
from tests.world import now_at, player, room_of


def give_name(page, name):
    page.fill("[name=nickname]", name)
    with page.expect_navigation():
        control(page, "join-room").click()


def hand(page):
    expect(page.locator("[data-card]").first).to_be_visible()
    return page.locator("[data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")


def test_a_guest_loses_a_seat_gets_it_back_and_signs_up_in_mid_game(visit):
    ann = player()
    room = room_of(ann, admits_guests=True, seats=2, clock=0)
    old = visit(path=room)
    assert faults(old) == []
    give_name(old, "Grandma Rose")
    match = starting.start(room, ann)
    cards, host = hand(old), visit(ann, match)

    new = visit(path=match)
    control(new, "find-seat").click()
    give_name(new, "Grandma Rose")
    assert faults(new) == []
    control(new, "claim-seat").click()
    number = new.locator("[data-claim-number]").inner_text()
    expect(old.locator("#invites")).to_contain_text(number)
    expect(host.locator("#invites")).to_contain_text("only they can agree")
    old.goto("about:blank")
    expect(host.locator("#invites")).to_contain_text(number)
    control(host, "give-seat-back").click()
    assert hand(new) == cards
    old.go_back()
    expect(old.locator("#invites")).to_contain_text("moved your seat")
    expect(old.locator("[data-card]")).to_have_count(0)

    tab = new.context.new_page()
    tab.goto("/accounts/signup/")
    tab.fill("[name=username]", "Rose Senior")
    tab.fill("[name=password1]", PASSWORD)
    with new.expect_navigation():
        tab.keyboard.press("Enter")
    assert hand(new) == cards
    if not settings.EMBEDDED:  # where the tests turn off the catch-up, which is what tells the others
        push.table_changed(now_at(match))
    expect(host.locator("#table")).to_contain_text("Rose Senior")
