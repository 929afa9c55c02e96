"""Times a kept room's page as its games grow. This runs inside the site."""

import time
from datetime import timedelta
from random import Random
from statistics import median
from typing import Any

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.lobby import door, kept, rooms
from games.models import Match, Result, Room, Seat, Status

BATCH = 2000


def time_page(games: int) -> dict[str, Any]:
    """Fifty members, a year of games for four, and a daily deal of a member for each of those games."""
    host, *others = people = [User.objects.create_user(f"kin{games}-{n}") for n in range(door.MAX_MEMBERS)]
    room = rooms.create(host)
    kept.keep(room, host, "Kin")
    for other in others:
        rooms.join(room, other)
    room.regulars.update(shares_from=timezone.localdate() - timedelta(days=4000))
    _fill(room, people, games)
    client, seconds = Client(headers={"Host": "localhost"}), []
    client.force_login(host)
    for _ in range(7):
        with CaptureQueriesContext(connection) as queries:
            began = time.perf_counter()
            assert client.get(f"/r/{room.code}/scores/").status_code == 200
            seconds.append(time.perf_counter() - began)
    return {"queries": len(queries), "ms": round(1000 * median(seconds))}


@transaction.atomic
def _fill(room: Room, people: list[User], games: int) -> None:
    chance, now, seats, results = Random(1), timezone.now(), [], []
    facts: dict[str, Any] = {"game": "rainbow", "options": {}, "status": Status.FINISHED}
    for number in range(games):
        at, day = now - timedelta(days=365) * number / games, now.date() - timedelta(number // len(people))
        match = Match(mode="room", room=room, created_at=at, finished_at=at, **facts)
        daily = Match(mode="daily", day=day, margin=chance.randrange(-200, 200), finished_at=at, **facts)
        seats.append(Seat(match=daily, number=0, user=people[number % len(people)]))
        for place, user in enumerate(chance.sample(people, 4), 1):
            seats.append(seat := Seat(match=match, number=place - 1, user=user))
            figures = {"place": place, "won": place == 1, "points": 99, "best_round": 99, "rounds": 3}
            results.append(Result(seat=seat, match=match, user=user, finished_at=at, **figures))
    Match.objects.bulk_create({seat.match.pk: seat.match for seat in seats}.values(), BATCH)
    Seat.objects.bulk_create(seats, BATCH)
    Result.objects.bulk_create(results, BATCH)
