import json
import re
from contextlib import ExitStack

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.kinds.room import starting
from games.lobby import removals
from games.models import Match, StopReason
from games.play import ending
from games.present.words import REACTIONS
from games.sockets import limits
from scripts.harness.player import Frame
from scripts.harness.seating import session_of
from tests.live.pages import next_frame
from tests.world import ONE_ROUND, now_at, player, room_of, table_of


@pytest.fixture
def dial(site):
    def open_socket(user, path, origin=site.url):
        cookie = {"Cookie": f"rainbow_session={session_of(user)}"} if user else {}
        return connect(
            site.url.replace("http", "ws") + path, origin=origin, additional_headers=cookie, proxy=None
        )

    return open_socket


def admitted(dial, *args, **kwargs):
    try:
        with dial(*args, **kwargs):
            return True
    except InvalidStatus:
        return False


def test_who_may_open_each_socket(dial):
    ann, spectator, outsider = player(), player(), player()
    room = room_of(ann, outsider, watchable=True)
    removals.kick(room, ann, outsider.pk)
    public, private = starting.start(room, ann), table_of(ann, "easy", hands=["r1", "b1"])
    expected = {
        f"/ws/g/{public.pk}/": [True, True, False, False],
        f"/ws/g/{private.pk}/": [True, False, False, False],
        f"/ws/r/{room.code}/": [True, True, False, False],
        "/ws/queue/": [True, True, True, False],
        "/ws/me/": [True, True, True, False],
        "/ws/nothing/": [False] * 4,
    }
    visitors = (ann, spectator, outsider, None)
    assert {path: [admitted(dial, user, path) for user in visitors] for path in expected} == expected


@pytest.mark.parametrize("origin", [None, "http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_another_origin_is_refused(dial, origin):
    assert not admitted(dial, player(), "/ws/me/", origin=origin)


def test_a_bad_frame_gets_a_reason_and_the_socket_goes_on(dial):
    ann = player()
    match = table_of(ann, player(), hands=["r1 r2 r3", "b1"])
    move = {"do": "play", "cards": "r1", "prompt": "1"}
    bad = [
        "",
        "{",
        "[]",
        b"\xff",
        "[" * 4000,
        "x" * 5000,
        *map(json.dumps, [move | {"cards": [[]]}, {"react": "<b>"}]),
    ]
    with dial(ann, f"/ws/g/{match.pk}/") as socket:
        next_frame(socket)
        for frame in bad:
            socket.send(frame)
            assert json.loads(next_frame(socket))["event"] == "refused"
        for _ in range(2):
            socket.send(json.dumps(move))
        assert Frame.read(next_frame(socket)).version == 2
        assert "moved on" in next_frame(socket)
    assert now_at(match).version == 2


def test_frames_do_not_depend_on_cards_that_their_reader_cannot_see(dial):
    ann, bob, spectator = player(), player(), player()

    def frames(hidden, pile):
        room = room_of(ann, watchable=True)
        match = table_of(bob, ann, hands=[hidden, "r4 r5"], pile=pile, room=room)
        path = f"/ws/g/{match.pk}/"
        with dial(bob, path) as mover, dial(ann, path) as opponent, dial(spectator, path) as watcher:
            seen = [next_frame(opponent), next_frame(watcher)]
            mover.send(json.dumps({"do": "draw", "prompt": 1}))
            return [
                re.sub(r'data-idle-in="[\d.]+"', "", text)
                for text in (*seen, next_frame(opponent), next_frame(watcher))
            ]

    assert frames("b1 b2 g3", "y1 y2") == frames("yS gD b0", "g8 g9")


def test_a_spectators_socket_closes_when_watching_is_forbidden(site, dial, visit):
    ann = player()
    room = room_of(ann, watchable=True)
    match = table_of(ann, "easy", hands=["r1", "b1"], room=room)
    host = visit(ann)
    token = host.locator("[name=csrfmiddlewaretoken]").first.input_value()
    with dial(player(), f"/ws/g/{match.pk}/") as socket:
        next_frame(socket)
        host.request.post(f"/r/{room.code}/do/", form={"do": "forbid-watching", "csrfmiddlewaretoken": token})
        with pytest.raises(ConnectionClosed, match="4403"):
            next_frame(socket)


def test_no_frame_holds_the_seed(dial):
    ann, frames = player(), []
    match = starting.start(room_of(ann, watchable=True, seats=2, clock=0, options=ONE_ROUND), ann)
    with dial(ann, f"/ws/g/{match.pk}/") as socket, dial(player(), f"/ws/g/{match.pk}/") as watcher:
        while "game-over" not in (text := next_frame(socket)):
            frames.append(text)
            if 'data-state="your-turn"' in text:
                socket.send(json.dumps(Frame.read(text).move()))
        while "game-over" not in (watched := next_frame(watcher)):
            frames.append(watched)
    assert len(frames) > 4
    assert not any(match.seed in frame for frame in (*frames, text, watched))


def test_watchers_keep_their_languages_and_outlast_the_first_of_them(dial):
    ann, bob = player(), player()
    match = table_of(ann, bob, hands=["r1 r2 r3", "b1"], room=room_of(ann, bob, watchable=True))
    path = f"/ws/g/{match.pk}/"
    with dial(ann, path) as mover, dial(player(), path) as first:
        next_frame(first)
        with dial(player(), path) as english, dial(player(), f"{path}?lang=ja") as japanese:
            for socket in (mover, english, japanese):
                next_frame(socket)
            first.close()
            mover.send(json.dumps({"do": "play", "cards": "r1", "prompt": "1"}))
            assert "played red 1" in next_frame(english)
            assert "赤" in next_frame(japanese)
            mover.send(json.dumps({"react": next(iter(REACTIONS))}))
            assert {json.loads(next_frame(socket))["event"] for socket in (english, japanese)} == {"reaction"}
    with dial(player(), path) as latecomer, dial(bob, path) as mover:
        next_frame(latecomer)
        mover.send(json.dumps(Frame.read(next_frame(mover)).move()))
        assert "played blue 1" in next_frame(latecomer)


def test_a_page_is_told_to_reload_when_its_damaged_game_is_stopped(dial):
    ann = player()
    match = table_of(ann, player(), hands=["r1", "b1"])
    with dial(ann, f"/ws/g/{match.pk}/") as socket:
        next_frame(socket)
        Match.objects.filter(pk=match.pk).update(snapshot=b"", version=9)
        ending.stop(match.pk, StopReason.MODERATOR)
        with pytest.raises(ConnectionClosed, match="4403"):
            next_frame(socket)


def test_a_password_change_closes_other_sessions_tables_and_not_its_own(dial, visit):
    ann = player(password="plum-kettle-41")
    match = table_of(ann, player(), hands=["r1 r2 r3", "b1"])
    table = visit(ann, match)
    form = table.context.new_page()
    form.goto("/accounts/password/change/")
    form.fill("[name=oldpassword]", "plum-kettle-41")
    for field in ("password1", "password2"):
        form.fill(f"[name={field}]", "pear-saucer-52")
    with dial(ann, f"/ws/g/{match.pk}/") as old, table.expect_websocket():
        next_frame(old)
        with table.expect_navigation():
            form.get_by_role("button", name="Save").click()
        with pytest.raises(ConnectionClosed, match="4403"):
            next_frame(old)
    expect(table.locator("[data-card]")).to_have_count(3)


@pytest.mark.parametrize("cause", ["password", "expiry", "deletion"])
def test_a_session_that_ends_with_no_push_loses_its_table(dial, cause):
    ann, bob = player(), player()
    match = table_of(ann, bob, hands=["r1 r2 r3", "b1"])
    with dial(ann, f"/ws/g/{match.pk}/") as socket, dial(bob, f"/ws/g/{match.pk}/") as other:
        next_frame(socket)
        next_frame(other)
        own = [s.pk for s in Session.objects.all() if s.get_decoded().get("_auth_user_id") == str(ann.pk)]
        if cause == "password":
            ann.set_password("pear-saucer-52")
            type(ann).objects.filter(pk=ann.pk).update(password=ann.password)
        elif cause == "expiry":
            Session.objects.filter(pk__in=own).update(expire_date=timezone.now())
        else:
            Session.objects.filter(pk__in=own).delete()
        with pytest.raises(ConnectionClosed, match="4403"):
            next_frame(socket)
        other.send("ping")
        assert "pulse" in other.recv(10)


def test_one_browser_has_only_so_many_sockets_and_messages(site):
    address, cookie = (
        site.url.replace("http", "ws") + "/ws/me/",
        {"Cookie": f"rainbow_session={session_of(player())}"},
    )

    def dial():
        return connect(address, origin=site.url, additional_headers=cookie, proxy=None, max_queue=None)

    with ExitStack() as sockets:
        first, *_ = (sockets.enter_context(dial()) for _ in range(limits.MOST["browser"]))
        assert not admitted(dial)
        with pytest.raises(ConnectionClosed):
            for _ in range(2 * limits.MESSAGES + 1):
                first.send("ping")
            while True:
                first.recv(20)


def test_a_removed_player_is_sent_no_later_table(dial):
    ann, bob = player(), player()
    match = starting.start(room := room_of(ann, bob, seats=2), ann)
    with dial(bob, f"/ws/g/{match.pk}/") as socket:
        next_frame(socket)
        removals.kick(room, ann, bob.pk)
        with pytest.raises(ConnectionClosed):
            while True:
                assert 'id="table"' not in next_frame(socket)
