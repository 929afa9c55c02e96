"""Players, rooms and games for tests that have a database."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

from django.test import Client
from django.utils.html import strip_tags

from accounts import friends
from accounts.models import User, new_token
from games.bots.multimatch.entry import MULTI_MATCH
from games.bots.rainbow.entry import RAINBOW, RANKED
from games.kind import KINDS
from games.lobby import rooms
from games.play import creation, moves
from games.play.change import locked_change
from games.store import log
from scripts.harness.seating import arrange
from tests.records import ALL_ON, position

ONE_ROUND = ALL_ON | {"rounds": 1}
PARTIAL = {"HX-Request": "true"}


def player(name=None, **fields):
    return User.objects.create_user(name or f"p{new_token()[:8]}", **fields)


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def words_of(response):
    """As a person reads them, without the markup."""
    return " ".join(strip_tags(response.text).split())


def befriend(one, other):
    friends.request(one, other)
    friends.accept(other, one)


def room_of(host, *guests, **settings):
    room = rooms.create(host)
    arrange(room, **settings)
    for guest in guests:
        rooms.join(room, guest)
    return room


def entrants(seats):
    return [seat.pk if isinstance(seat, User) else seat for seat in seats]


def started(game, mode, options, seats, opening=None, **facts):
    """With no room to be dealt in from, everyone is already at the table."""
    with patch.dict(KINDS, room=replace(KINDS["room"], awaits_arrival="room" in facts)):
        return creation.create(game, mode, options, entrants(seats), opening, **facts)


def table_of(*seats, hands, mode="room", options=ONE_ROUND, top="r7", turn=0, pile=None, **facts):
    """A Rainbow game in a set position. A seat is a user or a CPU's level."""
    opening = position(*hands, top=top, turn=turn, **({"pile": pile.split()} if pile else {}))
    return started(RAINBOW, mode, options, seats, opening, **facts)


def race_of(*seats, mode="cpu", clock=0, **options):
    return started(MULTI_MATCH, mode, options, seats, clock=clock)


def table_in(room):
    return next(iter(rooms.tables(room)), None)


def now_at(match):
    return log.load(match.pk)


def send(user, match, **fields):
    """Posts the table's form as a script would."""
    client = user if isinstance(user, Client) else client_of(user)
    fields.setdefault("prompt", now_at(match).prompt)
    return client.post(f"/g/{match.pk}/move/", fields, headers=PARTIAL)


def act(user, match, kind, **move):
    """Straight through the write path, for tests that cannot use Django's client beside a browser."""
    table, user_id = now_at(match), user.pk
    seat = table.seat_of(user_id)
    prompt = table.waiting.prompt_for(seat.number) if table.waiting and seat else table.prompt
    moves.act(match.pk, user_id, {"type": kind, **move}, prompt)


def leave(user, match):
    moves.leave(match.pk, user.pk)


def play_out(match, seed=0, level="normal"):
    """Plays every seat as one level does, through the write path, to the end."""
    chance = Random(seed)
    with locked_change(match.pk) as change:
        table = change.table
        for seat in table.seats:
            seat.arrived = True
        while waiting := table.waiting:
            if waiting.seat is None:
                change.advance()
            else:
                move = table.game.bots[level](table.game.rules.view(table.state, waiting.seat), chance)
                change.move(waiting.seat, move, table.prompt)
    match.refresh_from_db()
    return match


def won_by(winner, *others, mode="random", **facts):
    """A finished game in which the first seat goes out at once."""
    match = table_of(winner, *others, hands=["r1", "b2", "g3", "y4"][: len(others) + 1], mode=mode, **facts)
    with locked_change(match.pk) as change:
        change.move(0, {"type": "play", "cards": ["r1"]}, 1)
    match.refresh_from_db()
    return match


def ranked_game(user, win, hinted=False):
    """Three rounds against one Hard, whose first is so lopsided that it decides the game."""
    rich = " ".join(["W", "W4"] * 4 + [color + rank for color in "rygb" for rank in "SRDSRD9988"])
    hands = ["r1", rich] if win else [rich, "r1"]
    match = table_of(user, "hard", hands=hands, turn=int(not win), mode="cpu", options=RANKED)
    with locked_change(match.pk) as change:
        change.table.seats[0].hint_at_prompt = 1 if hinted else -1
    return play_out(match)
