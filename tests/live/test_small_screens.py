"""A phone with its browser's bars showing: every control is in view, and nothing lies over another."""

import pytest
from playwright.sync_api import expect

from games.kinds.room import starting
from games.lobby import rooms
from games.models import Invite
from scripts.harness.browser import control
from tests.live.pages import card
from tests.world import ONE_ROUND, act, leave, play_out, player, race_of, room_of, table_of, won_by

HANDS = ["r1 r2 g3 y4 b5 W W4", "b1 b2 b3", "g1 g2 W", "y1 y2 y3 y5 y6 y7 y8"]
OUT_OF_REACH = """() => [...document.querySelectorAll(
  ".game-header > .button, .dropdown > summary, .invite:first-child .button, #table .button, .held, .box[id]"
)].filter(part => {
  const { x, y, width, height } = part.getBoundingClientRect();
  if (!width || part.closest(".panel .sides")) return false;
  return [y + 4, y + height - 4].some(y => !part.contains(document.elementFromPoint(x + width / 2, y)));
}).map(part => part.id || part.textContent)"""


def games_of(ann):
    others = [player(), player(), "hard"]
    yield "turn", table_of(ann, *others, hands=HANDS, clock=60)
    leave(ann, away := table_of(ann, *others, hands=HANDS, turn=1))
    yield "away", away
    scored = table_of(ann, *others, hands=["r1", *HANDS[1:]], options=ONE_ROUND | {"rounds": 2})
    act(ann, scored, "play", cards=["r1"])
    yield "round", scored
    yield "end", won_by(ann, player(), player(), player())
    race = race_of(ann, "normal", relaxed=True)
    for move in ("start", "multiply", "skip"):
        act(ann, race, move)
    yield "race", race
    yield "race-end", play_out(race_of(ann, "normal"))


@pytest.mark.parametrize("locale", ["en-GB", "es-MX", "ja-JP"])
def test_everything_is_in_reach_under_two_invites(visit, locale):
    ann = player()
    for host in (player(), player()):
        Invite.objects.create(room=room_of(host), sender=host, recipient=ann)
    page = visit(ann, locale=locale)
    found = {}
    for name, match in games_of(ann):
        page.goto(match.get_absolute_url())
        expect(page.locator(".invite")).to_have_count(2)
        page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
        for width, height in ((320, 454), (568, 260)):
            page.set_viewport_size({"width": width, "height": height})
            found[name, width] = page.evaluate(OUT_OF_REACH)
    assert not {where: parts for where, parts in found.items() if parts}


def test_a_ticked_last_stays_on_one_line(visit):
    ann = player()
    match = table_of(ann, "easy", hands=["r1 r2", "b1"], mode="cpu")
    page = visit(ann, match, locale="ja-JP", viewport={"width": 320, "height": 454})
    control(page, "last").click()
    card(page, "r1").click()
    lines = """last => {
      const word = new Range();
      word.selectNode(last.lastChild);
      return word.getClientRects().length;
    }"""
    assert control(page, "last").evaluate(lines) == 1


def test_the_menu_shows_the_hosts_controls_to_whoever_hosts_now(visit):
    ann, bob = player(), player()
    room = room_of(ann, bob, player())
    starting.start(room, ann)
    page = visit(bob, room.matches.get(), viewport={"width": 568, "height": 260})
    expect(control(page, "lock")).to_have_count(0)
    rooms.leave(room, ann)
    page.get_by_label("Menu").click()
    control(page, "people").click()
    control(page, "kick").last.click(trial=True)
    control(page, "room-controls").click()
    control(page, "lock").click(trial=True)
    control(page, "leave").click()
    expect(control(page, "confirm-leave")).to_be_in_viewport(ratio=1)
    expect(control(page, "lock")).to_be_hidden()
