"""Guests, where they meet the rest of the site."""

import json

import pytest
from django.test import Client

from accounts.models import Block, User
from accounts.visitors import Visitor
from games.lobby import door, hand_over, host_settings, rooms, screens
from games.models import SeatClaim
from tests.guests import guest_in, knock, user_of
from tests.site.test_guest_hand_over import claim
from tests.world import client_of, play_out, player, room_of, won_by


@pytest.fixture
def room(ann):
    return room_of(ann, admits_guests=True, options={"rounds": 1})


def grant(host, room, claim_id):
    client_of(host).post(f"/r/{room.code}/give-back/", {"claim": claim_id, "do": "grant"})


@pytest.mark.parametrize("erased", ["holder", "claimant"])
def test_a_claim_goes_with_an_erased_guest(room, ann, erased):
    guests = {"holder": guest_in(room, "Rose"), "claimant": claim(room, "Rose")}
    asked = SeatClaim.objects.get()
    guests[erased].post("/accounts/delete/", {"nickname": "Rose"})
    assert "give-seat-back" not in client_of(ann).get("/").text
    grant(ann, room, asked.pk)
    assert set(door.people_in(room)) == ({ann} if erased == "holder" else {ann, asked.holder})


def test_no_seat_goes_to_a_guest_who_has_since_become_someone_else(room, ann, bob):
    other = room_of(bob, admits_guests=True)
    rose, old = user_of(guest_in(room, "Rose")), guest_in(other, "Rose")
    knock(old, room, "Rose", do="claim")
    claim(other, "Rose")
    first, second = SeatClaim.objects.order_by("pk")
    grant(bob, other, second.pk)
    grant(ann, room, first.pk)
    assert set(door.people_in(room)) == {ann, rose}


def test_a_page_that_still_names_the_guest_blocks_the_account(room, ann, bob):
    rose, host = user_of(guest_in(room, "Rose")), client_of(ann)
    hand_over.on_signing_in(bob, "", rose)
    assert "Bob" in host.get(rose.get_absolute_url()).text
    host.post("/friends/do/", {"do": "block", "user": rose.pk})
    assert Block.objects.get().blocked == bob


def test_a_replay_marks_a_guest_until_they_have_an_account(room, ann, bob):
    rose = user_of(guest_in(room, "Bob"))
    replay = f"/g/{play_out(rooms.start(room, ann)).pk}/replay/"
    assert ">Guest<" in client_of(ann).get(replay).text
    hand_over.on_signing_in(bob, "", rose)
    assert ">Guest<" not in client_of(ann).get(replay).text


def test_an_accounts_games_in_the_admin_are_not_a_namesakes(ann, bob):
    own = won_by(ann, bob)
    won_by(User.objects.create(username="guest-1", nickname="Ann", is_guest=True), bob)
    admin = client_of(player(is_staff=True, is_superuser=True))
    link = admin.get(f"/admin/accounts/user/{ann.pk}/change/").text.partition('">Games</a></div>')[0]
    assert list(admin.get(link.rpartition('"')[2]).context["cl"].result_list) == [own]


def test_once_guests_are_off_they_are_dealt_into_no_new_game(room, ann, settings):
    rose = user_of(guest_in(room, "Rose"))
    match = rooms.start(room, ann)
    settings.GUESTS = False
    assert rooms.start(room, ann) == match and rose in door.people_in(room)
    play_out(match)
    assert not rooms.start(room, ann).seats.filter(user=rose).exists()


def test_an_emptied_game_night_admits_guests_again(ann):
    room = screens.open_game_night(Visitor(guest="tv"))
    rooms.join(room, ann)
    rooms.set_door(room, ann, admits_guests=False)
    rooms.leave(room, ann)
    knock(Client(), room, "Rose")
    assert [str(person) for person in door.people_in(room)] == ["Rose"]


def test_the_export_holds_what_guests_hosts_and_daily_deals_add(room):
    rose = guest_in(room, "Rose")
    guest = user_of(rose)
    host_settings.remember(guest.pk, chosen := {"game": "rainbow", "clock": 15})
    rose.post("/daily/play/")
    match = play_out(guest.seats.get().match)
    data = json.loads(rose.get("/export/").getvalue())
    assert (data["account"]["address_key"], data["room_settings"]) == (guest.address_key, chosen)
    assert data["games"][0]["daily_deal"] == {"day": str(match.day), "score": match.margin}
