"""A Party and a cup, with a shared screen and phones."""

import re

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games.kinds.cup import running
from games.lobby import rooms
from games.models import Cup, Match
from games.models.lobby import new_code
from games.play import ending
from games.play.change import locked_change
from scripts.harness.browser import control
from tests.live.pages import faults
from tests.world import now_at, player, room_of

TV = {"width": 1920, "height": 1080}


def gathering(visit, count):
    people = [player() for _ in range(count)]
    room = room_of(*people, screen_token=new_code(14))
    User.objects.filter(pk__in=[person.pk for person in people]).update(seen_at=timezone.now())
    return room, people, visit(None, f"/screen/{room.screen_token}/", viewport=TV)


def test_a_bet_lands_on_the_screen_and_the_buttons_never_move(visit):
    room, (ann, bob, _), tv = gathering(visit, 3)
    host, phone = visit(ann, room), visit(bob, room)
    control(host, "party").click()
    expect(phone.locator("#opening")).to_be_visible()
    match, button = Match.objects.get(room=room), phone.locator('[data-action=bet][data-side="1"]')
    place = button.bounding_box()
    with locked_change(match.pk) as change:
        if not change.table.state.round:
            change.advance()
    # A loaded machine may press just as the price drops, and a player would then press again.
    while not phone.locator(".placed").count():
        phone.keyboard.press("ArrowRight")
        phone.wait_for_timeout(100)
    ending.hold(match.pk, True)
    expect(tv.locator("#held")).to_be_visible()
    bet = match.log.filter(event__type="bet").first().event
    assert (bet["seat"], bet["side"]) == (now_at(match).seat_of(bob.pk).number, 1)
    assert button.bounding_box() == place
    assert faults(phone) == faults(tv) == []
    assert tv.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"
    ending.hold(match.pk, False)
    while not tv.locator("#side-B .backers .face").count():
        phone.keyboard.press("b")
        tv.wait_for_timeout(100)
    rooms.close(room)


def test_phones_and_the_screen_follow_a_cup_by_themselves(visit):
    room, (ann, bob, *_), tv = gathering(visit, 6)
    host, phone = visit(ann, room), visit(bob, room)
    control(host, "cup").click()
    expect(phone.locator("[data-card]").first).to_be_visible()
    expect(tv.locator(".small-tables > li")).to_have_count(2)
    assert faults(tv) == []
    running.pause(room, ann, True)
    host.get_by_label("Menu").click()
    expect(control(host, "resume-cup")).to_be_visible()
    control(host, "bell").click()
    control(host, "confirm-bell").click()
    expect(phone.locator("#own-place")).to_contain_text("of 6")
    expect(tv.locator(".ranks li")).to_have_count(6)
    assert faults(phone) == faults(host) == []

    Cup.objects.filter(room=room).update(paused=False, stage_at=timezone.now() - running.REST * 100)
    expect(phone).to_have_url(re.compile("/g/"))

    expect(tv.locator("h1")).to_have_text("Heat 2 of 5")
    running.stop(room, ann)
    expect(phone.get_by_text("ended early")).to_be_visible()
    control(phone, "cup-results").click()
    expect(control(phone, "replay")).to_have_count(4)
    assert faults(phone) == []
