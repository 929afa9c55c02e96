import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import friends, lifecycle
from accounts.models import User
from accounts.refusals import Refused
from games.bots.rainbow.entry import RAINBOW, RANKED
from games.kinds.cup import running
from games.kinds.room import starting
from games.lobby import cleanup, door, merging, removals, rooms, seat_claims
from games.lobby.moderation import Ruling
from games.models import Cup, Match, Pulse, Room, SeatClaim
from tests.guests import guest_in, user_of
from tests.site.presses import claim, do, join, people, press
from tests.world import client_of, play_out, player, room_of, started, won_by, words_of

DAY = 86400


@pytest.fixture
def kept(ann, bob):
    room = room_of(ann, bob, admits_guests=True, options={"rounds": 1})
    do(ann, room, "keep-room", name="  Ｔhe <b>Smiths ")
    client_of(bob).get(room.get_absolute_url())
    room.refresh_from_db()
    return room


def page(user, room):
    return (user if isinstance(user, Client) else client_of(user)).get(f"/r/{room.code}/scores/")


def manage(user, room, action, /, **fields):
    return client_of(user).post(f"/r/{room.code}/scores/do/", {"do": action, **fields}, follow=True)


def won_in(room, winner, other):
    match = won_by(winner, other, mode="room")
    Match.objects.filter(pk=match.pk).update(room=room)
    return match


def part(response, name):
    found = re.search(rf'id="{name}".*?</(table|section)>', response.text, re.DOTALL)
    return " ".join(re.sub("<[^>]*>", " ", f"<{found[0]}").split()) if found else ""


def regulars(room):
    return [regular.user for regular in room.regulars.order_by("pk")]


def sleep(clock, seconds):
    clock.skip(seconds)
    Pulse.objects.update(at=timezone.now())
    cleanup.clean_up()


def test_keeping_takes_a_host_with_an_account_and_a_fit_name(ann, bob):
    room = room_of(ann, bob, admits_guests=True)
    assert "Only the host" in words_of(do(bob, room, "keep-room", name="Ours"))
    for name in ("", " ", "x" * 31, "a\u202eb"):
        assert "1 to 30 visible characters" in words_of(do(ann, room, "keep-room", name=name))
    rose = guest_in(room, "Rose")
    rooms.name_host(room, ann, user_of(rose).pk)
    assert "takes an account" in words_of(rose.post(f"/r/{room.code}/do/", {"do": "keep-room"}, follow=True))
    assert not Room.objects.get().kept


def test_it_lasts_with_its_guests_until_a_year_goes_by_unused(ann, kept, clock):
    rose = guest_in(kept, "Rose")
    play_out(starting.start(kept, ann))
    sleep(clock, 300 * DAY)
    assert people(kept) == []
    assert "The &lt;b&gt;Smiths" in rose.get("/").text
    assert "Rose" in part(rose.get(kept.get_absolute_url(), follow=True), "all-time")
    sleep(clock, 300 * DAY)
    assert page(rose, kept).status_code == 200
    sleep(clock, 366 * DAY)
    assert Room.objects.get().closed
    assert not User.objects.filter(nickname="Rose").exists()


def test_only_those_in_the_lobby_are_dealt_in_and_the_keeper_hosts(ann, bob, cat, kept, clock):
    rooms.join(kept, cat)
    sleep(clock, 3600)
    manage(ann, kept, "lock")
    join(bob, kept.code)
    kept.refresh_from_db()
    assert kept.host == bob
    assert "Only the member who keeps" in words_of(do(bob, kept, "kick", user=cat.pk))
    join(ann, kept.code)
    match = starting.start(kept, ann)
    assert {seat.user for seat in match.seats.all()} == {ann, bob, None}
    client_of(bob).post(f"/g/{match.pk}/leave/")
    assert regulars(kept) == [ann, bob, cat]


def test_a_game_or_cup_that_is_left_overnight_does_not_hold_the_lobby(ann, kept, clock):
    for _ in range(4):
        rooms.join(kept, player())
    User.objects.update(seen_at=timezone.now())
    running.start(kept, ann, running.USUAL_LENGTH)
    sleep(clock, 3600)
    assert len(people(kept)) == 6
    sleep(clock, DAY)
    sleep(clock, 3600)
    running.carry_on()
    assert (people(kept), rooms.tables(kept), Cup.objects.get().stopped) == ([], [], True)


def test_joining_says_what_is_shared_and_outsiders_see_nothing(ann, cat, kept, client):
    match = play_out(starting.start(kept, ann))
    assert "data-shared" in client.get(kept.get_absolute_url()).text
    door_page = join(cat, kept.code)
    assert "data-shared" in door_page.text
    assert 'id="tally"' not in door_page.text
    assert cat not in regulars(kept)
    assert page(cat, kept).status_code == page(client, kept).status_code == 302
    assert client_of(cat).get(f"/g/{match.pk}/replay/").status_code == 404
    client_of(cat).post("/rooms/join/", {"code": kept.code, "told": "on"})
    assert f"/g/{match.pk}/replay/" in page(cat, kept).text
    assert client_of(cat).get(f"/g/{match.pk}/replay/").status_code == 200


def test_months_turn_in_the_keepers_zone_and_a_champion_who_leaves_keeps_the_title(ann, bob, kept, clock):
    Room.objects.update(zone="Asia/Tokyo")
    clock.skip(datetime(timezone.now().year + 1, 3, 31, 14, tzinfo=UTC) - timezone.now())
    won_in(kept, bob, ann)
    clock.skip(7200)
    void, _counted = (won_in(kept, ann, bob) for _ in range(2))
    Ruling(player(is_superuser=True), "why").void_game(void)
    seen = page(ann, kept)
    assert part(seen, "this-month").endswith("Ann 1 1 2 Bob 0 1 0")
    assert part(seen, "all-time").endswith("Ann 1 2 2 Bob 1 2 2")
    assert re.search(r"Past champions Bob ?March", words_of(seen))
    manage(bob, kept, "quit")
    assert re.search(r"Past champions Someone else ?March", words_of(seen := page(ann, kept)))
    assert "Bob" not in seen.text


def test_todays_results_show_once_one_has_played(ann, bob, kept):
    theirs = play_out(press(client_of(bob)))
    mine = press(client_of(ann))
    before = page(ann, kept)
    assert part(before, "todays-deal").endswith("Bob ? ?")
    assert not part(before, "daily-month")
    play_out(mine, seed=1, level="random")
    after = page(ann, kept)
    assert str(abs(theirs.margin)) in part(after, "todays-deal").partition("Bob")[2]
    assert f"Bob {int(theirs.margin >= mine.margin)} 1" in part(after, "daily-month")


def test_a_deal_from_further_east_stays_hidden_and_nothing_is_shared_before_being_told(
    ann, bob, cat, kept, clock
):
    clock.skip(timezone.now().replace(hour=20) + timedelta(days=1) - timezone.now())
    (east := client_of(bob)).cookies["zone"] = "Asia/Tokyo"
    rooms.join(kept, cat)
    for client in (east, client_of(ann), client_of(cat)):
        play_out(press(client))
    seen = page(ann, kept)
    assert not {"Bob", "Cat"} & set((part(seen, "todays-deal") + " " + part(seen, "daily-month")).split())
    page(cat, kept)
    assert "Cat" in part(page(ann, kept), "todays-deal")
    assert "Cat" in part(page(east, kept), "daily-yesterday")


def test_a_posted_deal_shows_members_results_to_each_other(ann, bob, cat, kept):
    source = play_out(started(RAINBOW, "cpu", RANKED, [ann, "easy"]))
    link = client_of(ann).post(f"/g/{source.pk}/beat/")["Location"]
    for _ in range(2):
        client_of(ann).post(f"{link}do/", {"room": kept.code})
    assert page(bob, kept).text.count(link) == 1
    for user in (bob, cat):
        play_out(press(client_of(user), f"{link}play/"))
    assert ("Bob" in (text := client_of(ann).get(link).text), "Cat" in text) == (True, False)
    assert "Bob" not in client_of(cat).get(link).text
    manage(ann, kept, "quit")
    assert link not in page(bob, kept).text
    assert client_of(ann).post(f"{link}do/", {"room": kept.code}).status_code == 409


@pytest.mark.parametrize(
    "how", ["quit", "removed", "moderator", "suspended", "deleted", "blocked", "blocking"]
)
def test_whoever_goes_is_off_the_page(ann, bob, cat, kept, clock, how):
    match = won_in(kept, bob, ann)
    play_out(press(client_of(bob)))
    rooms.join(kept, cat)
    sleep(clock, 1900)
    ruling = Ruling(player(is_superuser=True), "why")
    assert "Bob" in page(cat, kept).text
    {
        "quit": lambda: manage(bob, kept, "quit"),
        "removed": lambda: manage(ann, kept, "kick", user=bob.pk),
        "moderator": lambda: ruling.remove_from_room(kept, bob),
        "suspended": lambda: ruling.suspend(bob, timezone.now() + timedelta(days=1)),
        "deleted": lambda: lifecycle.delete_account(bob),
        "blocked": lambda: friends.block(cat, bob),
        "blocking": lambda: friends.block(bob, cat),
    }[how]()
    assert "Bob" not in page(cat, kept).text
    assert client_of(cat).get(f"/g/{match.pk}/replay/").status_code == (200 if how == "deleted" else 404)
    assert (page(bob, kept).status_code == 200) == how.startswith("block")


def test_a_block_keeps_a_newcomer_out_while_the_blocker_is_away(ann, cat, kept, clock):
    sleep(clock, 3600)
    friends.block(ann, cat)
    assert "cannot join" in words_of(join(cat, kept.code))


def test_keeping_passes_on_and_ends(ann, bob, kept):
    for action in ("rename", "stop-keeping", "lock", "kick"):
        assert "Only the member who keeps" in words_of(manage(bob, kept, action, name="Mine", user=ann.pk))
    manage(ann, kept, "quit")
    assert "Ours" in manage(bob, kept, "rename", name="Ours").text
    manage(bob, kept, "stop-keeping")
    kept.refresh_from_db()
    assert (kept.kept, kept.name, regulars(kept), people(kept)) == (False, "", [], [bob])


def test_a_guest_keeps_their_place_through_a_new_browser_and_an_account(ann, cat, kept, clock):
    won_in(kept, user_of(rose := guest_in(kept, "Rose")), ann)
    page(rose, kept)
    play_out(press(rose))
    sleep(clock, 3600)
    join(ann, kept.code)
    again = claim(kept, "rose")
    client_of(ann).post(f"/r/{kept.code}/give-back/", {"do": "grant", "claim": SeatClaim.objects.get().pk})
    assert "ose 1 1" in part(page(again, kept), "all-time")
    assert "ose" in part(page(again, kept), "daily-today")
    merging.into_account(user_of(again), cat)
    assert "Cat 1 1" in part(page(cat, kept), "all-time")


def test_a_moderator_resets_the_name_and_the_export_lists_the_room(ann, kept):
    held = json.loads(b"".join(client_of(ann).get("/export/").streaming_content))
    assert held["kept_rooms"][0]["room__name"] == "The <b>Smiths"
    moderator = client_of(player(is_superuser=True, is_staff=True))
    assert "The &lt;b&gt;Smiths" in moderator.get("/admin/games/room/?q=smiths").text
    assert "Reset the name" in moderator.get(f"/admin/games/room/{kept.pk}/change/").text
    Ruling(player(is_superuser=True), "why").reset_room_name(kept)
    assert "Smiths" not in page(ann, kept).text


def test_a_stand_in_host_has_no_say_over_who_belongs(ann, bob, kept, clock):
    guest_in(kept, "Rose")
    manage(ann, kept, "lock")
    sleep(clock, 3600)
    lobby = join(bob, kept.code)
    assert 'data-action="lock"' not in lobby.text
    assert "Only the member who keeps" in words_of(do(bob, kept, "unlock"))
    claim(kept, "Rose")
    sleep(clock, 1200)
    assert [bool(seat_claims.to_be_judged_by(user)) for user in (ann, bob)] == [True, False]
    with pytest.raises(Refused):
        removals.kick(kept, None, ann.pk)


def test_the_keeper_takes_hosting_back_from_a_member_or_a_screen(ann, bob, kept):
    for give_away in (lambda: rooms.name_host(kept, None, bob.pk), lambda: rooms.run_from_screen(kept)):
        give_away()
        client_of(ann).get(kept.get_absolute_url())
        assert Room.objects.get().host == ann


def test_a_removed_duplicate_that_signs_in_does_not_remove_its_account(ann, kept, clock):
    twin = user_of(guest_in(kept, "Annie"))
    manage(ann, kept, "kick", user=twin.pk)
    sleep(clock, 3600)
    merging.into_account(twin, ann)
    assert door.keeper_of(kept) == ann
    assert page(ann, kept).status_code == 200


def test_a_removal_is_undone_from_the_page_and_an_old_rematch_button_joins_nobody(ann, bob, kept):
    match = play_out(starting.start(kept, ann))
    manage(ann, kept, "kick", user=bob.pk)
    manage(ann, kept, "let-back", user=bob.pk)
    assert (regulars(kept), people(kept)) == ([ann, bob], [ann])
    manage(bob, kept, "quit")
    assert "data-shared" in client_of(bob).post(f"/g/{match.pk}/rematch/", follow=True).text
    assert regulars(kept) == [ann]


def test_someone_who_has_gone_is_not_dealt_in_game_after_game(ann, kept, clock):
    clock.skip(1900)
    play_out(starting.start(kept, ann))
    User.objects.filter(pk=ann.pk).update(seen_at=timezone.now())
    cleanup.clean_up()
    assert people(kept) == [ann]


def test_games_alone_with_cpus_are_in_no_table(ann, kept):
    won_in(kept, ann, "easy")
    assert not part(page(ann, kept), "all-time")


def test_a_member_is_back_when_a_suspension_ends(ann, kept, clock):
    Ruling(player(is_superuser=True), "why").suspend(ann, timezone.now() + timedelta(hours=1))
    sleep(clock, 7200)
    assert door.keeper_of(kept) == ann


def test_once_it_is_not_kept_a_visitor_sees_none_of_its_year(ann, bob, cat, kept, clock):
    won_in(kept, bob, ann)
    sleep(clock, DAY)
    join(ann, kept.code)
    manage(ann, kept, "stop-keeping")
    assert "Bob" not in client_of(cat).get(kept.get_absolute_url()).text


def test_a_posted_daily_deal_shows_nothing_from_before_joining(ann, cat, kept, clock):
    own, _theirs = (play_out(press(client_of(user))) for user in (ann, cat))
    sleep(clock, 5 * DAY)
    rooms.join(kept, cat)
    page(cat, kept)
    link = client_of(ann).post(f"/g/{own.pk}/beat/")["Location"]
    client_of(ann).post(f"{link}do/", {"room": kept.code})
    assert "Cat" not in client_of(ann).get(link).text


def test_fifty_belong_at_most_and_the_page_asks_no_more_for_them(ann, bob, kept, clock):
    def queries():
        client = client_of(ann)
        page(client, kept)
        with CaptureQueriesContext(connection) as made:
            page(client, kept)
        return len(made)

    won_in(kept, ann, bob)
    few = queries()
    for _ in range(48):
        rooms.join(kept, other := player())
        won_in(kept, other, bob)
    assert queries() <= few
    sleep(clock, 3600)
    assert "full" in words_of(join(player(), kept.code))
    join(bob, kept.code)
    assert people(kept) == [bob]
