"""A person is present on the site, not on one page; and blocks and invites mean what they say."""

from urllib.parse import unquote

import pytest

from accounts import friends
from games.kinds.room import starting
from games.lobby import invites, rooms
from games.models import Invite, Match, Result, Room
from tests.site.presses import SETTINGS, do, join, people
from tests.world import PARTIAL, befriend, client_of, now_at, play_out, player, room_of, send, words_of

SIGN_UP = {"username": "Newcomer", "password1": "plum-kettle-41"}


def sign_up_at(client, response):
    return client.post(response["Location"].replace("login", "signup"), SIGN_UP, follow=True)


def test_a_member_on_another_page_is_told_of_the_game_until_they_open_it(ann, bob):
    match, client = starting.start(room_of(ann, bob), ann), client_of(bob)
    assert all("game has started" in client.get(path).text for path in ("/friends/", "/invites/"))
    assert "game has started" not in client.get(match.get_absolute_url()).text
    assert "game has started" not in client.get("/friends/").text


def test_someone_who_never_arrived_gets_no_result(ann, bob, clock):
    do(ann, room_of(ann, bob, seats=2), "start", **SETTINGS | {"seats": 2})
    match = Match.objects.get()
    while not now_at(match).ended:
        clock.run(16)
        send(ann, match, do="back")
        match.seats.update(waited=0)
    assert list(Result.objects.values_list("user", flat=True)) == [ann.pk]


def test_a_host_on_another_page_keeps_the_room(ann, bob, clock):
    room = room_of(ann, bob)
    clock.skip(130)
    client_of(ann).get("/friends/")
    client_of(bob).get(room.get_absolute_url())
    assert Room.objects.get().host == ann


def test_the_host_runs_the_room_from_the_table(ann, bob):
    room = room_of(ann, bob)
    path = starting.start(room, ann).get_absolute_url()
    for page in (path, f"{path}players/"):
        seen = words_of(client_of(bob).get(page))
        assert "Ann Report" in seen and "Remove" not in seen
        assert "Bob Report Remove" in words_of(client_of(ann).get(page))
    assert all(words in words_of(client_of(ann).get(path)) for words in ("Lock", "Allow watching"))
    back = client_of(ann).post(f"/r/{room.code}/do/", {"do": "kick", "user": bob.pk}, follow=True)
    assert (back.redirect_chain[-1][0], people(room)) == (path, [ann])


def test_a_members_rematch_is_put_to_the_host_wherever_they_are(ann, bob):
    room = room_of(ann, bob)
    client_of(bob).post(f"/g/{play_out(starting.start(room, ann)).pk}/rematch/")
    assert "Bob wants a rematch" in words_of(client_of(ann).get("/history/"))
    assert "wants a rematch" in client_of(bob).get(room.get_absolute_url()).text
    do(ann, room, "put-off-rematch")
    assert "wants a rematch" not in client_of(ann).get("/history/").text


def test_a_block_keeps_a_player_out_of_any_room_that_the_blocker_is_in(ann, bob, cat):
    room = room_of(ann, bob, watchable=True)
    match = starting.start(room, ann)
    friends.block(bob, cat)
    assert "cannot join" in join(cat, room.code).text
    assert client_of(cat).get(match.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("invited_first", [False, True])
def test_no_invite_gets_past_a_block_or_says_whose_it_is(ann, bob, cat, invited_first):
    room = room_of(ann, bob)
    befriend(ann, cat)
    if invited_first:
        do(ann, room, "invite", user=cat.pk)
    friends.block(bob, cat)
    refusal = do(ann, room, "invite", user=cat.pk).context["messages"]
    assert [str(message) for message in refusal] == ["Cat cannot be invited to this room just now."]
    assert "invites you" not in client_of(cat).get("/").text
    assert "cannot join" in join(cat, room.code).text


def test_a_blocker_is_told_who_is_in_the_room_in_the_lobby_and_at_the_table(ann, bob, cat):
    room = room_of(ann, bob, cat)
    friends.block(bob, cat)
    assert "whom you blocked" not in client_of(cat).get(room.get_absolute_url()).text
    for path, told in (("/history/", True), (room.get_absolute_url(), True), ("/history/", False)):
        assert ("Cat, whom you blocked" in words_of(client_of(bob).get(path))) == told
    table = starting.start(room, ann).get_absolute_url()
    assert ["whom you blocked" in client_of(user).get(table).text for user in (bob, cat)] == [True, False]


def test_a_members_invite_neither_opens_a_locked_room_nor_replaces_the_hosts(ann, bob, cat):
    room = room_of(ann, bob)
    for member in (ann, bob):
        befriend(member, cat)
    do(bob, room, "invite", user=cat.pk)
    do(ann, room, "lock")
    assert not invites.open_to(cat)
    assert "only the host can invite" in do(bob, room, "invite", user=cat.pk).text
    for member, action in ((ann, "unlock"), (ann, "invite"), (bob, "invite"), (ann, "lock")):
        do(member, room, action, user=cat.pk)
    assert Invite.objects.get().sender == ann
    join(cat, room.code)
    assert cat in people(room)


def test_signing_up_from_a_link_goes_straight_into_the_room(ann, client):
    room = room_of(ann)
    sign_up_at(client, client.get(room.get_absolute_url()))
    assert list(map(str, people(room))) == ["Ann", "Newcomer"]


def test_a_link_alone_neither_joins_nor_creates(ann, bob):
    room = room_of(ann)
    for path in (room.get_absolute_url(), "/rooms/new/"):
        client_of(bob).get(path)
    assert (people(room), Room.objects.count()) == ([ann], 1)


@pytest.mark.parametrize(("path", "words"), [("/rooms/new/", "Room ID"), ("/queue/", "Looking for a player")])
def test_a_press_before_signing_up_need_not_be_repeated(client, path, words):
    page = client.post(path, follow=True).text
    assert f"?next={path}" in unquote(page)
    assert words in client.post(f"/accounts/signup/?next={path}", SIGN_UP, follow=True).text


@pytest.mark.parametrize(("facts", "words"), [({}, "is full"), ({"locked": True}, "is locked")])
def test_a_shut_door_says_so_before_sign_up(ann, bob, client, monkeypatch, facts, words):
    monkeypatch.setattr("games.lobby.door.MAX_MEMBERS", 1)
    path = room_of(ann, **facts).get_absolute_url()
    for page in (client.get(path).text, client_of(bob).get(path).text):
        assert (words in page, "Bring people in" in page) == (True, False)


def test_a_stranger_cannot_guess_ids_without_limit(ann, client, settings, clock):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"room guess by address": "2 per minute"}
    codes = ["AAAAAA", "CCCCCC", room_of(ann).code]
    assert [client.get(f"/r/{code}/").status_code for code in codes] == [404, 404, 429]


@pytest.mark.parametrize("others", [0, 1])
def test_the_page_that_pressed_leave_is_sent_home_too(ann, others):
    room = room_of(ann, *[player() for _ in range(others)])
    do(ann, room, "leave")
    assert client_of(ann).get(f"{room.get_absolute_url()}?role=host", headers=PARTIAL)["HX-Redirect"] == "/"


def test_the_warning_stays_when_a_blocked_player_leaves_and_takes_their_seat_back(ann, bob):
    match = starting.start(room := room_of(ann, bob), ann)
    friends.block(ann, bob)
    rooms.leave(room, bob)
    send(bob, match, do="back")
    assert "Bob, whom you blocked" in words_of(client_of(ann).get(match.get_absolute_url()))
