"""The old games and the long record that the disturbances work on. These run inside the site."""

import json
import time
from datetime import timedelta
from random import Random
from typing import Any

from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone
from msgspec import msgpack

from accounts.models import User
from games.bots.rainbow.entry import RAINBOW, RANKED
from games.models import LogEntry, Match, Result, Seat, Standing, Status, Upload
from games.play import creation
from games.play.change import locked_change
from games.rules import record
from games.rules.protocol import Event, Submission
from games.stats import audit, ratings, recount, results
from scripts.harness.seating import session_of
from scripts.measure.crowd import one_move

BATCH = 2000
RECOUNT_SECONDS = 600


@transaction.atomic
def rated_games(games: int) -> dict[str, Any]:
    """Random matches of four, each won with its first card. Player 0 is in one of ten."""
    chance, start, skills = Random(1), timezone.now() - timedelta(days=60), dict[int, ratings.Skill]()
    users = User.objects.bulk_create(
        User(username=f"old{n}", nickname=f"old{n}", nickname_key=f"old{n}") for n in range(games // 40 + 5)
    )
    events: list[Event] = [
        {"type": "position", "hands": [["r1"], ["b2"], ["g3"], ["y4"]], "top": "r7"},
        {"type": "play", "seat": 0, "cards": ["r1"]},
    ]
    game = record.Record(RAINBOW.slug, (record.RecordSeat(""),) * 4, {"rounds": 1}, events)
    state = record.fold(RAINBOW.rules, game)
    facts: dict[str, Any] = {"game": game.game, "mode": "random", "options": game.rules}
    facts |= {"status": Status.FINISHED, "snapshot": msgpack.encode(state), "snapshot_version": len(events)}
    times = [start + timedelta(days=59) * n / games for n in range(games)]
    matches = [Match(created_at=at, finished_at=at, version=len(events), **facts) for at in times]
    Match.objects.bulk_create(matches, BATCH)
    entries = (
        LogEntry(match=m, seq=seq, event=event, at=m.created_at)
        for m in matches
        for seq, event in enumerate(events)
    )
    LogEntry.objects.bulk_create(entries, BATCH)
    tables = []
    for number, match in enumerate(matches):
        people = chance.sample(users[1:], 4)
        if number % 10 == 0:
            people[chance.randrange(4)] = users[0]
        tables.append([Seat(match=match, number=seat, user=user) for seat, user in enumerate(people)])
    Seat.objects.bulk_create([seat for seats in tables for seat in seats], BATCH)
    rows: list[Result] = []
    for match, seats in zip(matches, tables, strict=True):
        rows += (of_match := results.results_of(match, seats, RAINBOW.rules.score(state)))
        ratings.rate(of_match, skills)
    Result.objects.bulk_create(rows, BATCH)
    Standing.objects.bulk_create(audit.standings_from(rows), BATCH)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # as autovacuum would have, over sixty days
    moderator = User.objects.create_user("moderator", is_staff=True, is_superuser=True)
    return {"oldest": matches[0].pk, "moderator": session_of(moderator)}


def spoil_ratings() -> None:
    """Voids a game behind the site's back, so that a rebuild has the last tenth of the ratings to mend."""
    games = Match.objects.filter(mode="random").order_by("-finished_at")
    Match.objects.filter(pk=games[games.count() // 10].pk).update(voided=True)


def wait_for_recount() -> None:
    until = time.monotonic() + RECOUNT_SECONDS
    while recount.is_owed():
        assert time.monotonic() < until, "The worker has not finished the recount."
        time.sleep(0.5)


def endless_round(events: int) -> record.Record:
    """Nobody calls Last, so nobody goes out."""
    rules, chance, options = RAINBOW.rules, Random(1), {"last_call": True}
    state, log = rules.initial(options, 2), list[Event]()
    while len(log) < events and (waiting := rules.waiting(state)):
        if waiting.seat is None:
            made = rules.advance(state, chance)
        else:
            move = RAINBOW.bots["easy"](rules.view(state, waiting.seat), chance)
            move.pop("last", None)
            made = rules.decide(state, waiting.seat, Submission(move, waiting.prompt), chance)
        for event in made:
            state = rules.evolve(state, event)
        log += made
    assert len(log) >= events
    return record.Record(
        RAINBOW.slug, (record.RecordSeat("Ann"), record.RecordSeat("Bob")), options, log[:events]
    )


def long_replay() -> str:
    """Its path. It is stored directly, so the site has not folded it yet."""
    upload = Upload.objects.create(text=json.dumps(endless_round(record.MAX_EVENTS).as_json()))
    return reverse("uploaded", args=[upload.pk])


def unreviewed_games(games: int) -> dict[str, Any]:
    """Three rounds at four seats each, as in a random match."""
    user, paths = User.objects.create_user("reviewer"), []
    for _ in range(games):
        match = creation.create(RAINBOW, "cpu", RANKED, [user.pk, *["easy"] * 3])
        with locked_change(match.pk) as change:
            while not change.table.ended:
                one_move(change)
        paths.append(reverse("review", args=[match.pk]))
    return {"paths": paths, "session": session_of(user)}
