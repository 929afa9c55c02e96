"""What a player, a spectator, an outsider and a signed-out visitor get from each route."""

import pytest
from django.urls import get_resolver

from games.kinds.room import starting
from games.lobby import removals
from games.models import Match
from games.web import urls
from tests.world import client_of, play_out, player, room_of

SIGN_IN = "sign in"

# The outsider is signed in, but has been removed from the room.
ROUTES = {
    "GET /": (200, 200, 200, 200),
    "GET /rules/rainbow/": (200, 200, 200, 200),
    "GET /rules/multi-match/": (200, 200, 200, 200),
    "GET /manifest.webmanifest": (200, 200, 200, 200),
    "GET /history/": (200, 200, 200, 200),
    "GET /leaderboard/": (200, 200, 200, 200),
    "GET /face/": (200, 200, 200, SIGN_IN),
    "GET /highlights/{ended}/": (404, 404, 404, 404),
    "GET /replays/upload/": (200, 200, 200, 200),
    "GET /replays/unknown/": (404, 404, 404, 404),
    "POST /play/rainbow/": (302, 302, 302, 302),
    "POST /no-socket/": (204, 204, 204, 204),
    "POST /learn/": (302, 302, 302, 302),
    "GET /g/{live}/": (200, 200, 404, SIGN_IN),
    "POST /g/{live}/move/": (302, 302, 404, 404),
    "GET /g/{live}/players/": (200, 200, 404, 404),
    "POST /g/{live}/leave/": (302, 404, 404, 404),
    "POST /g/{live}/dismiss/": (302, 404, 404, 404),
    "POST /g/{live}/rematch/": (409, 404, 404, 404),
    "GET /g/{live}/room/": (302, 302, 404, 404),
    "GET /g/{live}/replay/": (404, 404, 404, 404),
    "GET /g/{live}/record/": (404, 404, 404, 404),
    "POST /g/{live}/share/": (404, 404, 404, 404),
    "GET /g/{ended}/replay/": (200, 404, 404, 404),
    "GET /g/{ended}/record/": (200, 404, 404, 404),
    "POST /g/{ended}/share/": (302, 404, 404, 404),
    "GET /g/{live}/review/": (404, 404, 404, 404),
    "GET /g/{ended}/review/": (200, 404, 404, 404),
    "GET /g/{live}/seal/": (200, 200, 404, 404),
    "GET /g/{ended}/daily/": (404, 404, 404, 404),
    "GET /g/{live}/grade/": (404, 404, 404, 404),
    "GET /g/{ended}/grade/": (200, 404, 404, 404),
    "GET /practice/?n=6": (200, 200, 200, 200),
    "GET /practice/0/": (404, 404, 404, 404),
    "POST /g/{ended}/beat/": (409, 404, 404, 404),
    "GET /g/{ended}/beat/result/": (404, 404, 404, 404),
    "GET /beat/{token}/": (404, 404, 404, 404),
    "POST /beat/{token}/play/": (404, 404, 404, 404),
    "POST /beat/{token}/show/": (404, 404, 404, 404),
    "POST /beat/{token}/do/": (404, 404, 404, 404),
    "GET /r/{code}/scores/": (302, 302, 302, 302),
    "POST /r/{code}/scores/do/": (302, 302, 302, 302),
    "GET /privacy/": (200, 200, 200, 200),
    "GET /screen/{code}/run/": (404, 404, 404, 404),
    "GET /r/{code}/cup/": (302, 302, 302, SIGN_IN),
    "POST /r/{code}/cup/cheer/": (404, 404, 404, SIGN_IN),
    "GET /g/{ended}/cup/": (404, 404, 404, 404),
    "GET /g/{ended}/cup/points/": (200, 200, 200, 200),
    "GET /cup/{token}/": (404, 404, 404, 404),
    "GET /cup/{token}/results.csv": (404, 404, 404, 404),
    "GET /cup/{token}/{ended}/": (404, 404, 404, 404),
    "GET /seal/": (200, 200, 200, 200),
    "GET /daily/": (200, 200, 200, 200),
    "POST /daily/2999-01-01/play/": (409, 409, 409, 409),
    "GET /daily/2999-01-01/par/": (409, 409, 409, 409),
    "POST /rooms/game-night/": (302, 302, 302, 302),
    "GET /screen/{code}/": (404, 404, 404, 404),
    "GET /r/{code}/name/": (302, 302, 302, 302),
    "POST /r/{code}/give-back/": (302, 302, 302, SIGN_IN),
    "GET /guest/": (302, 302, 302, SIGN_IN),
    "GET /r/{code}/": (302, 200, 409, SIGN_IN),
    "POST /r/{code}/do/": (302, 302, 302, SIGN_IN),
    "GET /r/{code}/controls/": (200, 200, 200, SIGN_IN),
    "POST /rooms/new/": (302, 302, 302, 302),
    "POST /one-device/forget/": (302, 302, 302, 302),
    "GET /one-device/": (200, 200, 200, 200),
    "GET /rooms/join/": (200, 200, 200, 200),
    "GET /invites/": (200, 200, 200, SIGN_IN),
    "POST /invites/1/decline/": (302, 302, 302, SIGN_IN),
    "GET /queue/": (200, 200, 200, SIGN_IN),
    "POST /queue/cancel/": (302, 302, 302, SIGN_IN),
    "GET /friends/": (200, 200, 200, SIGN_IN),
    "POST /friends/do/": (404, 404, 404, SIGN_IN),
    "GET /f/{token}/": (302, 302, 302, SIGN_IN),
    "GET /players/{user}/": (200, 200, 200, SIGN_IN),
    "GET /players/{user}/report/": (409, 200, 200, SIGN_IN),
    "GET /export/": (200, 200, 200, SIGN_IN),
    "GET /accounts/settings/": (200, 200, 200, SIGN_IN),
    "GET /accounts/delete/": (200, 200, 200, SIGN_IN),
    "GET /admin/": (SIGN_IN, SIGN_IN, SIGN_IN, SIGN_IN),
    "GET /metrics": (404, 404, 404, 404),
}
PLACEHOLDERS = dict.fromkeys(("live", "ended", "code", "token", "user"), "1")


@pytest.fixture
def scene(ann, bob, cat):
    room = room_of(ann, player(), cat, watchable=True, options={"rounds": 1})
    removals.kick(room, ann, cat.pk)
    ended = play_out(starting.start(room, ann))
    live = starting.start(room, ann)
    return {"live": live.pk, "ended": ended.pk, "code": room.code, "user": ann.pk, "token": ann.friend_token}


@pytest.mark.parametrize("route", ROUTES)
def test_each_visitor_gets_what_is_theirs(ann, bob, cat, scene, route):
    method, path = route.format(**scene).split()
    answers = [client_of(user).generic(method, path) for user in (ann, bob, cat, None)]
    assert (
        tuple(SIGN_IN if "/login/" in a.get("Location", "") else a.status_code for a in answers)
        == ROUTES[route]
    )


def test_the_table_above_covers_every_named_route():
    covered = {
        get_resolver().resolve(route.format(**PLACEHOLDERS).split()[1].partition("?")[0]).url_name
        for route in ROUTES
    }
    assert {name for name in get_resolver(urls.__name__).reverse_dict if isinstance(name, str)} <= covered


def test_a_spectator_sees_no_hand_and_cannot_move(bob, scene):
    client = client_of(bob)
    assert "data-card" not in client.get(f"/g/{scene['live']}/").text
    assert (
        "no seat" in client.post(f"/g/{scene['live']}/move/", {"do": "draw", "prompt": 1}, follow=True).text
    )
    assert client.get(f"/g/{scene['ended']}/").text.count('class="card ') <= 8, "only the cards that went out"


def test_nobody_watches_unless_the_host_allows_it(ann, bob):
    assert client_of(bob).get(starting.start(room_of(ann), ann).get_absolute_url()).status_code == 404


def test_a_guests_game_is_theirs_alone(client, ann):
    path = client.post("/play/rainbow/")["Location"]
    other_guest = client_of(None)
    other_guest.post("/play/rainbow/")
    for stranger in (other_guest, client_of(None), client_of(ann)):
        assert (stranger.get(path).status_code, stranger.post(f"{path}move/").status_code) == (404, 404)
    assert client.get(path).status_code == 200
    assert Match.objects.count() == 2


def test_pages_carry_a_strict_csp(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_metrics_need_the_token(client, settings):
    settings.METRICS_TOKEN = "sesame"
    assert client.get("/metrics", headers={"Authorization": "Bearer no"}).status_code == 404
    text = client.get("/metrics", headers={"Authorization": "Bearer sesame"}).text
    assert all(
        f"rainbow_{name}" in text for name in ("move_seconds", "timer_lateness", "sockets", "live_games")
    )


@pytest.mark.django_db(transaction=True)  # it looks from other threads
def test_healthz_follows_the_workers_pulse(client, clock):
    clock.run(0)
    assert client.get("/healthz").status_code == 200
    clock.skip(11)
    down = client.get("/healthz")
    assert (down.status_code, down.json()) == (503, {"database": "ok", "broker": "ok", "worker": "down"})


@pytest.mark.parametrize(("path", "page"), [("/play/rainbow/", "/"), ("/g/abc/move/", "/g/abc/")])
def test_a_forms_address_leads_to_its_page(client, path, page):
    assert client.get(path)["Location"] == page
