"""Fills a database with finished games, and times the pages that list them."""

from datetime import timedelta
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import friends
from accounts.models import User
from games.bots.rainbow.entry import RAINBOW
from games.models import Board, Deal, Match, Result, Seat, Standing, Status
from games.play import creation
from games.play.change import Change, locked_change
from games.rules.protocol import Score, places_by
from games.rules.seal import new_seal
from games.stats import audit, ratings, results
from rainbow_site.runtime import freeze_heap

BATCH = 2000
REPEATS = 7
LONG_GAME = {"target": 1000}
LONG_GAME_EVENTS = 2000


@transaction.atomic
def fill(games: int, players: int) -> None:
    """Random matches of four, with rows but no logs, which no list reads. Player 0 is in one of twenty."""
    chance, start, skills = Random(1), timezone.now() - timedelta(days=60), dict[int, ratings.Skill]()
    users = User.objects.bulk_create(
        User(username=f"u{n}", nickname=f"u{n}", nickname_key=f"u{n}") for n in range(players)
    )
    kept: list[Result] = []
    for first in range(0, games, BATCH):
        times = [start + timedelta(days=60) * n / games for n in range(first, min(first + BATCH, games))]
        facts: dict[str, Any] = {
            "game": RAINBOW.slug,
            "mode": "random",
            "options": {},
            "status": Status.FINISHED,
        }
        matches = Match.objects.bulk_create(Match(created_at=at, finished_at=at, **facts) for at in times)
        tables = []
        for match in matches:
            people = chance.sample(users[1:], 4)
            people[0] = users[0] if chance.random() < 0.05 else people[0]
            tables.append([Seat(match=match, number=number, user=user) for number, user in enumerate(people)])
        Seat.objects.bulk_create([seat for seats in tables for seat in seats])
        rows = []
        for match, seats in zip(matches, tables, strict=True):
            totals = tuple(chance.sample(range(300), 4))
            rows += (
                of_match := results.results_of(match, seats, Score(3, totals, totals, (), places_by(totals)))
            )
            ratings.rate(of_match, skills)
        kept += Result.objects.bulk_create(rows)
    Standing.objects.bulk_create(audit.standings_from(kept), BATCH)
    _add_daily_games(users[0], games // 100)
    for friend in users[1:31]:
        friends.request(friend, users[0])
        friends.accept(users[0], friend)
    User.objects.filter(pk=users[0].pk).update(is_staff=True, is_superuser=True)


def _add_daily_games(user: User, days: int) -> None:
    """One for each day up to today."""
    dates = [timezone.localdate() - timedelta(days=ago) for ago in range(days)]
    Deal.objects.bulk_create(Deal(day=day, seed=new_seal().seed, par=0) for day in dates)
    facts = {"game": RAINBOW.slug, "mode": "daily", "options": {}, "status": Status.FINISHED, "margin": 7}
    matches = Match.objects.bulk_create(Match(day=day, finished_at=timezone.now(), **facts) for day in dates)
    Seat.objects.bulk_create(Seat(match=match, number=0, user=user) for match in matches)
    Seat.objects.bulk_create(Seat(match=match, number=1, cpu="hard") for match in matches)


def time_lists() -> dict[str, str]:
    user = User.objects.get(username="u0")
    boards = [f"/leaderboard/?board={Board.RATING}&scope={scope}" for scope in ("all", "week", "friends")]
    admin = ["", "games/match/", "games/match/?q=u7", "games/room/", "games/report/", "accounts/user/"]
    paths = ["/", "/daily/", "/history/", "/history/?result=won&page=9", user.get_absolute_url(), *boards]
    client = _client_of(user)
    return {path: _time(client, path) for path in [*paths, *(f"/admin/{path}" for path in admin)]}


def time_long_game() -> dict[str, Any]:
    """The cost of early and late moves in a game of 2,000 events, and of its replay's frames."""
    user = User.objects.create_user("long")
    while True:
        match, seconds = creation.create(RAINBOW, "room", LONG_GAME, [user.pk, *["easy"] * 3]), []
        while True:
            started = perf_counter()
            with locked_change(match.pk) as change:
                one_move(change)
            seconds.append(perf_counter() - started)
            if change.table.ended:
                break
        if change.table.version >= LONG_GAME_EVENTS:
            break
    client, replay = _client_of(user), f"/g/{match.pk}/replay/"
    client.get(f"/g/{match.pk}/")
    started = perf_counter()
    client.get(replay)
    opening = perf_counter() - started
    frames = [_seconds(client, f"{replay}?at={at}&hands=all") for at in range(0, change.table.version, 13)]
    return {
        "events": change.table.version,
        "late_move_to_early_move": round(median(seconds[-300:]) / median(seconds[:300]), 2),
        "replay_first_opening_ms": round(opening * 1000),
        "replay_frame_ms_median_worst": [round(median(frames) * 1000, 1), round(max(frames) * 1000, 1)],
    }


def one_move(change: Change) -> None:
    table, waiting = change.table, change.table.waiting
    if waiting is None or waiting.seat is None:
        change.advance()
    else:
        move = table.game.bots["easy"](table.game.rules.view(table.state, waiting.seat), Random())
        change.move(waiting.seat, move, table.prompt)


def _client_of(user: User) -> Client:
    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    client.get("/")
    freeze_heap()  # as a web process does
    return client


def _seconds(client: Client, path: str) -> float:
    started = perf_counter()
    assert client.get(path).status_code == 200, path
    return perf_counter() - started


def _time(client: Client, path: str) -> str:
    milliseconds = median(_seconds(client, path) for _ in range(REPEATS)) * 1000
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    return f"{milliseconds:.0f} ms, {len(queries)} queries"
