"""What the site's tests do as a player would, and the set-ups that they share."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from accounts.refusals import Refused
from games.lobby import door
from games.models import Match
from games.rules.protocol import RuleError
from games.store import log
from tests.guests import knock
from tests.world import client_of, room_of

SETTINGS = {"game": "rainbow", "seats": 3, "level": "hard", "clock": 15, "length": "rounds", "rounds": 1}


def join(user, typed):
    return client_of(user).post("/rooms/join/", {"code": typed}, follow=True)


def do(user, room, action, /, **fields):
    return client_of(user).post(f"/r/{room.code}/do/", {"do": action, **fields}, follow=True)


def people(room):
    return [member.user for member in door.members_of(room)]


REDS = ["r1 r2 r3 r4 r5 r6", "r1 r2 r3 r4 r5 r6"]


def events(match):
    match.refresh_from_db()
    return log.events_of(match)


def upload_file(client, data):
    return client.post("/replays/upload/", {"record": SimpleUploadedFile("game.json", data)}, follow=True)


def upload(client, record):
    file = SimpleUploadedFile("record.json", json.dumps(record).encode())
    return client.post("/replays/upload/", {"record": file}, follow=True)


@pytest.fixture
def room(ann):
    return room_of(ann, admits_guests=True, options={"rounds": 1})


def claim(room, name):
    client = Client()
    assert 'data-action="claim-seat"' in knock(client, room, name).text
    knock(client, room, name, do="claim")
    return client


def press(client, path="/daily/play/"):
    return Match.objects.get(pk=client.post(path)["Location"].split("/")[2])


def at_once(*actions):
    """Returns the refusals."""
    barrier = Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            barrier.wait(10)
            action()
        except (Refused, RuleError) as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return [refusal for refusal in threads.map(run, actions) if refusal]
