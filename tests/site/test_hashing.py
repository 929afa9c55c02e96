"""Hashing a password holds no database connection, and waits its turn."""

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection
from django.test import Client

from accounts import password_queue
from accounts.models import User
from rainbow_site.settings import sign_in
from tests.world import client_of, player

PASSWORD = "plum-kettle-41"
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def real_hashers(settings):
    settings.PASSWORD_HASHERS = sign_in.PASSWORD_HASHERS


class Turns(list):
    """In place of the lock, notes the connection held by each who waits for it."""

    def acquire(self, timeout):
        self.append(connection.connection)
        return True

    def release(self):
        pass


@pytest.mark.parametrize(
    ("path", "form", "status"),
    [
        ("/accounts/signup/", {"username": "Bob", "password1": PASSWORD}, 302),
        ("/accounts/login/", {"login": "Ann", "password": PASSWORD}, 302),
        ("/accounts/login/", {"login": "Nobody", "password": PASSWORD}, 200),
        ("/admin/login/", {"username": "Ann", "password": PASSWORD}, 302),
        (
            "/accounts/password/change/",
            {"oldpassword": PASSWORD, "password1": "fig-pan-7", "password2": "fig-pan-7"},
            302,
        ),
    ],
)
def test_no_page_holds_a_connection_while_it_hashes(monkeypatch, path, form, status):
    ann = player("Ann", password=PASSWORD, is_staff=True)
    client = client_of(ann if "change" in path else None)
    monkeypatch.setattr(password_queue, "hashing", held := Turns())
    assert client.post(path, form).status_code == status
    assert set(held) == {None}


def test_a_password_of_release_1_0_waits_too_and_is_upgraded(monkeypatch):
    old = PBKDF2PasswordHasher().encode(PASSWORD, "salt" * 6, iterations=1000)
    User.objects.create(username="Ann", password=old)
    monkeypatch.setattr(password_queue, "hashing", held := Turns())
    client = Client()
    assert client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD}).status_code == 302
    assert set(held) == {None}
    assert User.objects.get().password.startswith("argon2")
    assert client.get("/accounts/settings/").status_code == 200


def test_someone_whose_turn_never_comes_is_told_so(client, monkeypatch):
    monkeypatch.setattr(password_queue, "MAX_WAIT_SECONDS", 0)
    with password_queue.hashing:
        response = client.post("/accounts/signup/", {"username": "Bob", "password1": PASSWORD})
    assert response.status_code == 429
    assert "Many people are signing in" in response.text
    assert not User.objects.exists()
