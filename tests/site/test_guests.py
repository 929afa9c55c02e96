"""Joining and hosting with a name alone, and what a guest may not do."""

import json

import pytest
from django.test import Client

from accounts import google
from accounts.models import BarredName, User
from accounts.nicknames import keys
from games.kinds.room import starting
from games.lobby import cleanup, door, host_settings, removals, rooms
from games.models import Match, Member, Plan, Report, Result, Room, Ticket
from tests.guests import PASSWORD, guest_in, knock, user_of
from tests.world import client_of, now_at, play_out, player, room_of, words_of


@pytest.fixture
def room(ann):
    return room_of(ann, admits_guests=True, options={"rounds": 1})


def names_in(room):
    return [member.user.nickname for member in door.members_of(room)]


@pytest.mark.parametrize(
    ("typed", "name"), [(" Grandma  Rose ", "Grandma Rose"), ("さくら\u3000さん", "さくら さん")]
)
def test_one_name_and_one_press_join(room, client, typed, name):
    assert 'name="nickname"' in client.get(room.get_absolute_url()).text
    assert knock(client, room, typed)["Location"] == room.get_absolute_url()
    assert names_in(room) == ["Ann", name]
    assert user_of(client).is_guest
    assert not user_of(client).has_usable_password()


def test_the_first_guest_hosts_an_empty_game_night():
    night = rooms.open_room({}, game_night=True, admits_guests=True)
    first, _second = guest_in(night, "Rose"), guest_in(night, "Sam")
    assert Room.objects.get().host == user_of(first)


def test_an_id_and_a_name_join_together(room, client):
    client.post("/rooms/join/", {"code": f" {room.code.lower()}", "nickname": "Rose"})
    assert names_in(room) == ["Ann", "Rose"]


@pytest.mark.parametrize("name", ["ANN", "R0se", "", "CPU", "a@b.c", "x" * 31, "Rude", "a\0"])
def test_a_refused_name_makes_nobody(room, client, name):
    guest_in(room, "Rose")
    BarredName.objects.create(nickname="rude", **keys("rude"))
    page = knock(client, room, name)
    assert "errorlist" in page.text or "already called" in page.text
    assert User.objects.count() == 2


def test_a_name_reserves_nothing(room, bob, client):
    guest_in(room, "Bob")
    guest_in(room, "Rose")
    guest_in(room_of(bob, admits_guests=True), "Rose")
    assert client.post("/accounts/signup/", {"username": "Rose", "password1": PASSWORD}).status_code == 302
    assert User.objects.filter(nickname="Rose").count() == 3


def test_a_second_press_makes_no_second_guest_but_an_old_form_signs_nobody_in(room, clock):
    first, second, late = Client(), Client(), Client()
    for client in (first, second):
        assert knock(client, room, "Rose", press="abc").status_code == 302
    assert user_of(first) == user_of(second)
    clock.skip(61)
    assert knock(late, room, "Rose", press="abc").status_code == 409


def test_a_second_tabs_form_still_works(room):
    client = Client(enforce_csrf_checks=True)
    token = str(client.get(room.get_absolute_url()).context["csrf_token"])
    assert [knock(client, room, "Rose", csrfmiddlewaretoken=token).status_code for _ in "12"] == [302, 302]


@pytest.mark.parametrize("shut_by", ["site", "host"])
def test_guests_need_both_the_site_and_the_host(room, bob, client, settings, shut_by):
    known = guest_in(room_of(bob, admits_guests=True), "Rose")
    settings.GUESTS = shut_by != "site"
    Room.objects.filter(pk=room.pk).update(admits_guests=shut_by != "host")
    for asker in (client, known):
        answer = asker.post(f"/r/{room.code}/name/", {"nickname": "Rose"}, follow=True)
        assert "/accounts/login/" in answer.redirect_chain[-1][0]
        asker.post("/rooms/join/", {"code": room.code, "nickname": "Rose"})
    assert names_in(room) == ["Ann"]


def test_a_known_guest_whose_name_is_in_use_chooses_another(room, bob):
    guest_in(room, "Rose")
    other = guest_in(room_of(bob, admits_guests=True), "Rose")
    assert "already called Rose" in other.get(room.get_absolute_url(), follow=True).text
    assert "already called Bob" in knock(other, room, "Bob").text
    knock(other, room, "Rosie")
    assert names_in(room) == ["Ann", "Rose", "Rosie"]
    assert "already called Ann" in other.post("/guest/", {"nickname": "ann"}).text


def test_a_lock_and_a_removal_hold(room, ann, client):
    rose = guest_in(room, "Rose")
    removals.kick(room, ann, user_of(rose).pk)
    assert "removed you" in knock(rose, room, "Other").text
    rooms.set_door(room, ann, locked=True)
    assert "is locked" in knock(client, room, "Sam").text
    assert names_in(room) == ["Ann"]


def test_a_guest_hosts_an_ordinary_room(client):
    asked = client.post("/rooms/new/", follow=True).text
    assert "<h1>Create a room</h1>" in asked and 'name="nickname"' in asked
    client.post("/rooms/new/", {"nickname": "Rose", "admits_guests": "on"})
    client.get("/rooms/new/")
    room = Room.objects.get()
    guest_in(room, "Sam")
    client.post(f"/r/{room.code}/do/", {"do": "start"})
    assert (room.host, room.matches.count()) == (user_of(client), 1)


def test_nobody_hosts_as_a_guest_when_the_site_has_none(client, settings):
    settings.GUESTS = False
    assert "host-as-guest" not in client.post("/rooms/new/", {"nickname": "Rose"}, follow=True).text
    assert "/login/" in client.get("/rooms/join/")["Location"]
    assert not User.objects.exists()


def test_a_guests_seats_are_marked_and_nothing_is_at_stake(room, ann):
    rose = guest_in(room, "Rose")
    starting.start(room, ann)
    for _ in "12":
        rose.post("/play/rainbow/")
    assert list(user_of(rose).seats.values_list("as_guest", flat=True)) == [True] * 3
    assert not Match.objects.ended().exists()


@pytest.mark.parametrize(
    "route",
    ["GET /friends/", "POST /friends/do/", "POST /queue/", "GET /accounts/password/set/", "GET /admin/"],
)
def test_what_needs_an_account_leads_to_signing_in(room, route):
    assert "/login/" in guest_in(room, "Rose").generic(*route.split())["Location"]
    assert not Ticket.objects.exists()


def test_a_guest_has_no_profile_friends_or_ranking(room, ann):
    rose = guest_in(room, "Rose")
    guest, host = user_of(rose), client_of(ann)
    assert "This is a guest" in host.get(guest.get_absolute_url()).text
    assert "Win rate" not in rose.get(ann.get_absolute_url()).text
    assert "Nobody has that" in host.post("/friends/", {"nickname": "Rose"}).text
    assert (
        "no friends list" in host.post("/friends/do/", {"do": "request", "user": guest.pk}, follow=True).text
    )
    assert rose.get("/leaderboard/").context["rows"] == []
    assert list(google.unconnected()) == [ann]
    assert json.loads(rose.get("/export/").getvalue())["account"]["is_guest"]
    assert "Forget me" in rose.get("/accounts/settings/", follow=True).text
    rose.post("/accounts/delete/", {"nickname": "rose"})
    assert names_in(room) == ["Ann"]


def test_a_class_of_forty_gets_in_from_one_address_with_typos(room, clock):
    for number in range(40):
        client = Client()
        client.get("/r/AAAAAA/")
        knock(client, room, f"Pupil {number}")
    assert len(names_in(room)) == 41


def test_more_guests_bring_no_more_allowance(room, ann, client, settings, clock):
    limits = ("new guest by address", "room guess by address", "report by address")
    settings.RATE_LIMITS = settings.RATE_LIMITS | dict.fromkeys(limits, "3 per hour")
    known = [guest_in(room, name) for name in ("Rose", "Sam", "Tom")]
    assert knock(client, room, "Uma").status_code == 429
    assert [guest.get("/r/AAAAAA/").status_code for guest in known * 2] == [404] * 3 + [429] * 3
    assert known[0].get(room.get_absolute_url()).status_code == 200
    for kind in ("nickname", "conduct"):
        for guest in known:
            guest.post(f"/players/{ann.pk}/report/", {"kind": kind})
    assert Report.objects.count() == 3


def test_a_guest_is_reported_and_moderated(room, ann):
    rose = guest_in(room, "Rose")
    client_of(ann).post(f"/players/{user_of(rose).pk}/report/", {"kind": "nickname"})
    admin = client_of(player(is_staff=True, is_superuser=True))
    assert "Rose (guest)" in admin.get("/admin/games/report/").text
    assert admin.post(f"/admin/accounts/user/{user_of(rose).pk}/change/", {"is_staff": 1}).status_code == 403
    ruling = {"_selected_action": Report.objects.get().pk, "confirmed": 1, "reason": "Rude", "hours": 1}
    admin.post("/admin/games/report/", ruling | {"action": "reset_nickname"})
    assert "took that name away" in rose.post("/guest/", {"nickname": "Rose"}).text
    admin.post("/admin/games/report/", ruling | {"action": "suspend"})
    assert "You are suspended" in rose.get("/accounts/signup/").text
    assert names_in(room) == ["Ann"]


def test_the_admin_shows_ten_seats_and_their_teams(room, ann):
    guest_in(room, "Rose")
    Plan.objects.update(seats=10, options={"rounds": 1, "teams": True})
    match, admin = starting.start(room, ann), client_of(player(is_staff=True, is_superuser=True))
    page = words_of(admin.get(f"/admin/games/match/{match.pk}/change/"))
    assert [page.count(f"team {number}") for number in range(1, 6)] == [2] * 5
    assert "Rose (guest)" in page
    assert admin.get(match.get_absolute_url()).status_code == 200
    found = admin.get("/admin/games/match/", {"q": f"player {User.objects.get(is_guest=True).pk}"})
    assert list(found.context["cl"].result_list) == [match]


def test_absent_guests_are_forgotten(room, ann, bob, clock):
    rose, elsewhere = guest_in(room, "Rose"), room_of(bob, admits_guests=True)
    match = play_out(starting.start(room, ann))
    rose.post("/play/rainbow/")
    guest_in(elsewhere, "Sam")

    def guests_after(days):
        clock.skip(days * 24 * 3600)
        cleanup.clean_up()
        return list(User.objects.filter(nickname__in=["Rose", "Sam"]).values_list("nickname", flat=True))

    assert sorted(guests_after(0.9)) == ["Rose", "Sam"]
    assert guests_after(0.2) == ["Rose"]
    assert guests_after(29) == []
    assert (list(Match.objects.all()), Result.objects.count(), Member.objects.count()) == ([match], 2, 0)
    assert "Anonymous" in client_of(ann).get(f"/g/{match.pk}/replay/").text


def test_a_guests_games_survive_signing_up_and_can_be_dismissed_freely(client):
    for _ in range(3):
        client.post("/play/rainbow/")
    client.post("/learn/")
    client.post("/accounts/signup/", {"username": "Ann", "password1": "plum-kettle-41"})
    home = client.get("/").text
    assert ("as lost" in home, "Continue the guide" in home, home.count("0 pts")) == (False, True, 3)
    as_guest = list(Match.objects.all())
    client.post("/play/rainbow/")
    for match in as_guest:
        assert not now_at(match).ended
        client.post(f"/g/{match.pk}/dismiss/")
    assert (Match.objects.unfinished().count(), Result.objects.count()) == (1, 0)
    assert "Giving up counts as a loss" in client.get("/").text
    client.post(f"/g/{Match.objects.unfinished().get().pk}/dismiss/")
    assert not Result.objects.get().won


def test_once_guests_are_off_they_are_dealt_into_no_new_game(room, ann, settings):
    rose = user_of(guest_in(room, "Rose"))
    match = starting.start(room, ann)
    settings.GUESTS = False
    assert starting.start(room, ann) == match and rose in door.people_in(room)
    play_out(match)
    assert not starting.start(room, ann).seats.filter(user=rose).exists()


def test_the_export_holds_what_guests_hosts_and_daily_deals_add(room):
    rose = guest_in(room, "Rose")
    guest = user_of(rose)
    host_settings.remember(guest.pk, chosen := {"game": "rainbow", "clock": 15})
    rose.post("/daily/play/")
    match = play_out(guest.seats.get().match)
    data = json.loads(rose.get("/export/").getvalue())
    assert (data["account"]["address_key"], data["room_settings"]) == (guest.address_key, chosen)
    assert data["games"][0]["daily_deal"] == {"day": str(match.day), "score": match.margin}


def test_a_nameless_guest_shows_nowhere_and_a_refused_game_makes_none(client, ann):
    assert client.post("/daily/2099-01-01/play/").status_code == 409
    assert not User.objects.filter(is_guest=True).exists()
    client.post("/play/rainbow/")
    assert "guest-" not in client.get("/admin/", follow=True).text
    assert client_of(ann).get(f"/players/{user_of(client).pk}/report/").status_code == 404
