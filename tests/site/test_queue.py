from accounts import friends
from games.bots.rainbow.entry import RANKED
from games.kinds.random import queue
from games.models import Match, Seat
from tests.world import PARTIAL, client_of, player, send


def wait(clock, seconds, *present):
    for _ in range(seconds):
        for user in present:
            queue.stay(user)
        clock.run(1)


def seated():
    return [
        {seat.user for seat in match.seats.all() if seat.user}
        for match in Match.objects.order_by("created_at")
    ]


def test_four_people_start_at_once():
    four = [player() for _ in range(4)]
    for user in four:
        page = client_of(user).post("/queue/", follow=True)
    match = Match.objects.get()
    assert (seated(), match.options, match.clock) == ([set(four)], RANKED, 30)
    assert page.redirect_chain[-1][0] == match.get_absolute_url()


def test_cpus_fill_in_after_fifteen_seconds(ann, bob, clock):
    queue.join(ann)
    assert "Ann" in client_of(bob).post("/queue/", follow=True).text
    wait(clock, 14, ann, bob)
    assert seated() == []
    wait(clock, 1, ann, bob)
    assert seated() == [{ann, bob}]
    assert Seat.objects.filter(cpu="normal").count() == 2


def test_nobody_is_seated_after_cancelling_or_closing_the_page(ann, bob, cat, clock):
    for user in (ann, bob, cat):
        queue.join(user)
    client_of(bob).post("/queue/cancel/")
    wait(clock, 16, ann, bob)
    assert seated() == [{ann}]


def test_people_who_have_blocked_each_other_get_separate_tables(ann, bob, clock):
    friends.block(bob, ann)
    queue.join(ann)
    queue.join(bob)
    wait(clock, 16, ann, bob)
    assert sorted(map(len, seated())) == [1, 1]


def test_nobody_is_seated_twice(ann, clock):
    for _ in range(2):
        queue.join(ann)
        wait(clock, 16, ann)
    first = Match.objects.get()
    client_of(ann).post(f"/g/{first.pk}/leave/")
    queue.join(ann)
    wait(clock, 16, ann)
    assert Match.objects.count() == 2
    assert "no seat" in send(ann, first, do="back").text


def test_coming_back_to_the_page_much_later_takes_another_press(ann, clock):
    queue.join(ann)
    clock.run(60)
    assert "Find a match" in client_of(ann).get("/queue/").text
    clock.run(1)
    assert seated() == []


def test_a_new_match_asks_before_it_gives_up_a_seat_that_was_left(ann, clock):
    queue.join(ann)
    wait(clock, 16, ann)
    client, first = client_of(ann), Match.objects.get()
    client.post(f"/g/{first.pk}/leave/")
    page = client.post("/queue/", follow=True)
    assert first.get_absolute_url() in page.text and not queue.parties()
    client.post("/queue/", {"give_up": first.pk})
    assert queue.parties()


def test_the_queue_says_why_it_dropped_a_player(ann, clock):
    queue.join(ann)
    clock.run(60)
    client = client_of(ann)
    assert "connection dropped" in client.get(client.get("/queue/", headers=PARTIAL)["HX-Redirect"]).text
