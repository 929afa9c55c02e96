import pytest
from django.utils import timezone

from accounts import friends
from games.kinds.room import starting
from games.lobby import cleanup, door, invites, removals, rooms
from games.models import Match, Room, Ticket
from games.play import push
from games.play.change import locked_change
from tests.guests import guest_in, user_of
from tests.site.presses import SETTINGS, do, join, people
from tests.world import (
    PARTIAL,
    befriend,
    client_of,
    now_at,
    play_out,
    player,
    room_of,
    send,
    table_in,
    table_of,
    words_of,
)


@pytest.mark.parametrize(
    "typed",
    [
        "acf346",
        " ACF 346 ",
        "acf-346",
        "ＡＣＦ－３４６",
        "ACFー346",
        "Room ID ACF346",
        "https://x.org/r/ACF346/?from=chat",
    ],
)
def test_an_id_works_as_people_type_it(ann, bob, typed):
    room = room_of(ann, code="ACF346")
    join(bob, typed)
    assert people(room) == [ann, bob]


def test_each_closed_door_says_why(ann, bob, cat):
    assert "No room has that ID" in join(cat, "nope").text
    crowd = [player() for _ in range(door.MAX_MEMBERS - 1)]
    assert "This room is full" in join(cat, room_of(bob, *crowd).code).text
    assert "is locked" in join(cat, room_of(ann, locked=True).code).text
    assert "has finished" in join(cat, room_of(ann, closed=True).code).text
    friends.block(ann, cat)
    assert "cannot join" in join(cat, room_of(ann).code).text
    assert not Room.objects.filter(members__user=cat).exists()


def test_guessing_ids_is_limited_even_for_a_right_guess(ann, bob, clock):
    room = room_of(ann)
    assert {join(bob, f"x{number}").status_code for number in range(20)} == {404}
    assert join(bob, room.code).status_code == 429


def test_the_host_sets_up_the_game_and_cpus_fill_it(ann, bob):
    room = room_of(ann, bob)
    do(ann, room, "start", **SETTINGS, multi_play="on")
    match = Match.objects.get()
    assert match.options == {"stacking": False, "multi_play": True, "last_call": False, "rounds": 1}
    assert (match.clock, sorted(match.seats.values_list("cpu", flat=True))) == (15, ["", "", "hard"])


def test_a_duel_has_two_seats_and_always_a_clock(ann, bob):
    do(ann, room_of(ann, bob), "start", **SETTINGS | {"game": "multi-match", "clock": 0})
    match = Match.objects.get()
    assert (match.options, match.clock, match.seats.count()) == ({"duel": True}, 30, 2)


@pytest.mark.parametrize("action", ["start", "configure", "lock", "kick", "allow-watching"])
def test_only_the_host_runs_the_room(ann, bob, action):
    assert "Only the host" in do(bob, room_of(ann, bob), action, **SETTINGS, user=ann.pk).text


def test_settings_cannot_change_after_the_deal(ann, bob):
    room = room_of(ann, bob)
    starting.start(room, ann)
    assert "cannot change" in do(ann, room, "configure", **SETTINGS).text
    assert Room.objects.get().plan.seats == 4


def test_hosting_passes_on_and_an_empty_room_closes(ann, bob):
    room = room_of(ann, bob)
    do(ann, room, "leave")
    assert "Start the game" in client_of(bob).get(room.get_absolute_url()).text
    do(bob, room, "leave")
    assert Room.objects.get().closed


def test_hosting_passes_on_from_a_host_who_has_closed_the_page(ann, bob, clock):
    room = room_of(ann, bob)
    clock.skip(130)
    polled = client_of(bob).get(f"{room.get_absolute_url()}?role=member", headers=PARTIAL)
    assert (polled["HX-Redirect"], Room.objects.get().host) == (room.get_absolute_url(), bob)


def test_a_kicked_player_loses_the_seat_and_cannot_return(ann, bob):
    room = room_of(ann, bob)
    match = starting.start(room, ann)
    do(ann, room, "kick", user=bob.pk)
    assert "host removed you" in join(bob, room.code).text
    assert "no seat" in send(bob, match, do="back").text
    assert "data-card" not in client_of(bob).get(match.get_absolute_url()).text


def test_taking_a_seat_back_rejoins_the_room(ann, bob):
    room = room_of(ann, bob)
    match = starting.start(room, ann)
    client_of(ann).post(f"/g/{match.pk}/leave/")
    assert (people(room), Room.objects.get().host) == ([bob], bob)
    send(ann, match, do="back")
    assert people(room) == [bob, ann]


def test_a_rematch_keeps_the_room_and_its_tally(ann, bob):
    room = room_of(ann, bob, seats=2)
    for _ in range(2):
        match = play_out(starting.start(room, ann))
    tally = client_of(bob).post(f"/g/{match.pk}/rematch/", follow=True).context["tally"]
    assert [row.games for row in tally] == [2, 2]
    client_of(ann).post(f"/g/{match.pk}/rematch/")
    assert {seat.user_id for seat in now_at(table_in(room)).seats} == {ann.pk, bob.pk}


def test_invites_go_to_friends_only_and_end_with_a_block(ann, bob):
    room = room_of(ann)
    assert "friends only" in do(ann, room, "invite", user=bob.pk).text
    befriend(ann, bob)
    do(ann, room, "invite", user=bob.pk)
    assert "Ann invites you" in words_of(client_of(bob).get("/history/"))
    client_of(bob).post("/friends/do/", {"do": "block", "user": ann.pk})
    assert not invites.open_to(bob)


def test_the_clean_up_takes_only_what_is_old(ann, client, clock):
    client.post("/play/rainbow/")
    client_of(ann).post("/play/rainbow/")
    client_of(ann).post("/queue/")
    room_of(player())
    cleanup.clean_up()
    assert (Match.objects.count(), Ticket.objects.count(), Room.objects.get().closed) == (2, 1, False)
    for _ in range(2):
        clock.skip(31 * 86400)
        cleanup.clean_up()
    assert Match.objects.get().seats.filter(user=ann).exists()
    assert not Ticket.objects.exists()
    assert not Room.objects.exists()


def test_only_the_host_can_invite_back_someone_whom_a_host_removed(ann, bob, cat):
    room = room_of(ann, bob, cat)
    for member in (ann, cat):
        befriend(member, bob)
    do(ann, room, "kick", user=bob.pk)
    assert "was removed" in do(cat, room, "invite", user=bob.pk).text
    do(ann, room, "invite", user=bob.pk)
    join(bob, room.code)
    assert people(room) == [ann, cat, bob]
    removals.expel(room, bob.pk, "Spam")
    assert "was removed" in do(ann, room, "invite", user=bob.pk).text


def test_leaving_first_does_not_dodge_a_kick(ann, bob):
    room = room_of(ann, bob)
    match = starting.start(room, ann)
    client_of(bob).post(f"/g/{match.pk}/leave/")
    do(ann, room, "kick", user=bob.pk)
    assert "no seat" in send(bob, match, do="back").text


def test_an_abandoned_game_counts_for_nobody_and_its_host_cannot_start_cpus_alone(ann, clock):
    room = room_of(ann)
    do(ann, room, "start")
    client_of(ann).post(f"/g/{Match.objects.get().pk}/leave/")
    clock.run(601)
    assert "Only the host" in do(ann, room, "start").text
    assert Match.objects.get().ended and not Match.objects.get().results.exists()


@pytest.mark.parametrize("paused", [False, True])
def test_a_game_with_no_clock_waits_as_long_as_its_room(ann, bob, clock, paused):
    match = starting.start(room := room_of(ann, bob, seats=2, clock=0), ann)
    with locked_change(match.pk) as change:
        for seat in change.table.seats * paused:
            change.set_away(seat, True)
    for hours, visitor, ended in ((1, None, False), (10, bob, False), (11, None, False), (2, None, True)):
        clock.run(hours * 3600)
        client_of(visitor).get(room.get_absolute_url() + "controls/")
        room.members.filter(user=visitor).update(seen_at=timezone.now())
        cleanup.clean_up()
        assert now_at(match).ended == ended
    assert not match.results.exists()


def test_newcomers_can_end_a_game_that_was_deserted_an_hour_ago(ann, bob, cat, clock):
    match = starting.start(room := room_of(ann, bob, seats=2, clock=0), ann)
    for minutes, offered in ((40, False), (30, True)):
        clock.run(minutes * 60)
        assert ('data-action="end-game"' in join(cat, room.code).text) == offered
        do(cat, room, "end-game")
        assert now_at(match).ended == offered
    assert not match.results.exists()


def test_a_removed_player_stops_watching_until_the_host_lets_them_back(ann):
    room = room_of(ann, admits_guests=True, seats=2, locked=False)
    rose = guest_in(room, "Rose")
    table, rose_id = starting.start(room, ann).get_absolute_url(), user_of(rose).pk
    do(ann, room, "lock")
    assert "Rose Guest Report Let back in" in words_of(do(ann, room, "kick", user=rose_id))
    for page in (rose.get(table), rose.get(f"{table}?revision=0", headers=PARTIAL)):
        assert "host removed you" in page.text and 'id="table"' not in page.text
    waiting = f"{room.get_absolute_url()}?role=removed"
    assert rose.get(waiting, headers=PARTIAL).status_code == 204
    for _ in range(2):
        client_of(ann).post(f"/r/{room.code}/do/", {"do": "let-back", "user": rose_id})
    assert rose.get(waiting, headers=PARTIAL)["HX-Redirect"] == table
    assert "data-card" in send(rose, Match.objects.get(), do="back").text


def test_the_host_cannot_undo_a_moderators_removal(ann, bob):
    removals.expel(room := room_of(ann, bob), bob.pk, "rude")
    do(ann, room, "let-back", user=bob.pk)
    assert people(room) == [ann]


def test_an_arrival_in_a_crowd_redraws_only_the_pages_that_list_everyone(ann, bob, monkeypatch):
    room, told = room_of(ann, bob, *(player() for _ in range(10))), []
    monkeypatch.setattr(push, "announce", lambda group, event: told.append((group, event)))
    rooms.join(room, late := player("Latecomer"))
    assert told == [(push.room_group(room.pk), "people"), (push.user_group(late.pk), "changed")]
    for user, lists in ((ann, True), (bob, False)):
        page = client_of(user).get(room.get_absolute_url()).text
        assert ("Latecomer" in page, "people from:body" in page) == (lists, lists)


def test_a_room_may_have_several_tables(ann, bob, cat):
    room = room_of(ann, bob, cat, dan := player(), eve := player())
    one, other = (table_of(*pair, hands=["r1", "b2"], room=room) for pair in ((ann, bob), (cat, dan)))
    for user, match in ((bob, one), (dan, other)):
        assert client_of(user).get(room.get_absolute_url())["Location"] == match.get_absolute_url()
    bench = client_of(eve).get(room.get_absolute_url()).text
    assert all(match.get_absolute_url() in bench for match in (one, other))
    removals.kick(room, ann, dan.pk)
    rooms.leave(room, cat)
    assert [(seat.left, seat.removed) for seat in now_at(other).seats] == [(True, False), (True, True)]
    rooms.close(room)
    assert now_at(one).ended and now_at(other).ended


def test_nobody_is_let_back_beside_someone_who_has_taken_their_name(ann):
    room = room_of(ann, admits_guests=True)
    rose = user_of(guest_in(room, "Rose"))
    removals.kick(room, ann, rose.pk)
    guest_in(room, "Rose")
    assert "already called Rose" in do(ann, room, "let-back", user=rose.pk).text
    assert rose not in people(room)


def test_a_double_press_makes_one_room(ann):
    for press in ("same", "same", "other"):
        client_of(ann).post("/rooms/new/", {"press": press})
    assert Room.objects.count() == 2
