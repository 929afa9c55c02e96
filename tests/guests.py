"""Guests, made as they make themselves."""

from django.contrib.auth import get_user
from django.test import Client

PASSWORD = "plum-kettle-41"
user_of = get_user


def knock(client, room, nickname, **fields):
    return client.post(f"/r/{room.code}/name/", {"nickname": nickname, **fields})


def guest_in(room, nickname):
    client = Client()
    assert knock(client, room, nickname).status_code == 302
    return client
