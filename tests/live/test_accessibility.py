"""Every page and table state, in both themes: axe is clean, 320 px fits, and targets are 44 px."""

import gzip
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import friends
from accounts.models import new_token
from games.lobby import invites
from games.models import StopReason
from games.play import ending
from tests.live.pages import NARROW, card, faults
from tests.records import ALL_ON
from tests.world import act, befriend, leave, play_out, player, race_of, room_of, table_of, won_by


def faults_of(page, *paths):
    found = []
    for path in paths:
        page.goto(path if isinstance(path, str) else path.get_absolute_url())
        found += faults(page)
    return found


@pytest.mark.parametrize("locale", ["en", "es", "ja"])
def test_pages_for_guests(visit, locale):
    page = visit(viewport=NARROW, locale=locale)
    page.locator("summary").first.click()
    paths = [
        "/rules/rainbow/",
        "/rules/multi-match/",
        "/history/",
        "/leaderboard/?scope=friends",
        "/replays/upload/",
    ]
    assert faults(page) + faults_of(page, *paths, "/accounts/login/", "/accounts/signup/", "/nothing/") == []


def test_pages_for_players(visit):
    ann, bob, cat = player("W" * 30), player(), player()
    befriend(ann, bob)
    friends.request(cat, ann)
    won_by(ann, bob, room=(room := room_of(ann, cat)))
    page = visit(ann, viewport=NARROW)
    paths = [
        room,
        room_of(bob, ann),
        room_of(cat),
        ann,
        bob,
        "/r/NONE/",
        "/rooms/join/",
        "/queue/",
        "/friends/",
    ]
    paths += [
        "/history/",
        "/leaderboard/",
        "/face/",
        f"/players/{bob.pk}/report/",
        "/accounts/settings/",
        "/accounts/delete/",
    ]
    invites.send(room_of(bob), bob, ann)
    barred = player(suspended_until=timezone.now() + timedelta(days=1), suspension_reason="Spam")
    assert faults_of(page, *paths) + faults(visit(barred, viewport=NARROW)) == []


@pytest.mark.parametrize(
    "options", [{"viewport": NARROW}, {"viewport": {"width": 640, "height": 360}, "locale": "ja"}]
)
def test_table_states(visit, options):
    ann, bob = player(), player("さくら" * 8 + new_token()[:6])
    turn = table_of(ann, bob, "hard", "hard", hands=["r1 y2 g3 b4 rS W", "b1", "b2 b3", "g1 g2"], clock=60)
    stack = table_of(ann, bob, hands=["rD r1 r2", "b1 b2"])
    act(ann, stack, "play", cards=["rD"])
    between = table_of(ann, bob, hands=["r1", "b1 W4 yR"], options=ALL_ON)
    act(ann, between, "play", cards=["r1"])
    away, stopped = (table_of(bob, ann, hands=["r1", "b1"]) for _ in range(2))
    leave(ann, away)
    ending.stop(stopped.pk, StopReason.MODERATOR, "Spam")
    running, settled = (race_of(ann, "normal", relaxed=True) for _ in range(2))
    for match, moves in ((running, ["reveal"] * 7), (settled, ["multiply", "skip"])):
        for move in ["start", *moves]:
            act(ann, match, move)
    won, raced = won_by(ann, bob, "normal"), play_out(race_of(ann, bob, mode="room", duel=True))

    page = visit(ann, turn, **options)
    card(page, "W").click()
    found = faults(page)
    page.keyboard.press("?")
    found += faults(page)
    replays = [f"/g/{won.pk}/replay/?hands=all", f"/g/{raced.pk}/replay/?at=5"]
    assert (
        found + faults_of(page, between, stack, away, stopped, won, running, settled, raced, *replays) == []
    )


def test_ten_seats_and_teams_at_the_end(visit):
    ann = player("M" * 30)
    hands = [f"{color}{rank}" for color in "rb" for rank in range(1, 6)]
    ten, teams = (
        play_out(table_of(ann, *["easy"] * 9, hands=hands, options=ALL_ON | {"rounds": 2, "teams": teams}))
        for teams in (False, True)
    )
    page = visit(ann, viewport=NARROW)
    assert faults_of(page, ten, teams, f"/g/{ten.pk}/replay/?at=99999", "/history/") == []


def test_a_game_page_is_light_and_fetches_nothing_from_elsewhere(site, visit):
    ann = player()
    page, fetched = visit(ann, "/healthz"), {}
    page.on("response", lambda response: fetched.setdefault(response.url, response))
    for path in ("/", table_of(ann, "easy", hands=["r1", "b1"]).get_absolute_url()):
        page.goto(path, wait_until="networkidle")
    assert all(url.startswith(site.url) for url in fetched)
    sizes = {url: len(gzip.compress(page.request.get(url).body())) for url in fetched}
    assert sum(size for url, size in sizes.items() if url.endswith(".js")) <= 28_000
    assert sum(sizes.values()) <= 150_000
