"""The privacy page says what this site's settings make true."""

import pytest

from accounts.models import FOR_GOOD, User
from tests.world import client_of, player, room_of, table_of, words_of


def test_every_page_links_it(ann):
    pages = ["/", "/history/", "/accounts/settings/", "/no-such-page/", room_of(ann).get_absolute_url()]
    for path in [*pages, table_of(ann, "easy", hands=["r1", "b1"]).get_absolute_url()]:
        assert 'href="/privacy/"' in client_of(ann).get(path).text, path
    assert 'href="/privacy/"' in client_of(None).post("/rooms/game-night/", follow=True).text


@pytest.mark.parametrize(
    ("setting", "value", "words", "is_said"),
    [
        ("SOCIALACCOUNT_PROVIDERS", {"google": {}}, "Google", True),
        ("GUESTS", False, "give a name in a room", False),
        ("SOCIALACCOUNT_ONLY", True, "A password is kept", False),
        ("EMBEDDED", False, "last 7 daily backups", False),
        ("CONTACT", "host@example.org", "host@example.org", True),
    ],
)
def test_it_follows_the_settings(client, settings, setting, value, words, is_said):
    settings.EMBEDDED = True
    assert (words in words_of(client.get("/privacy/"))) != is_said
    setattr(settings, setting, value)
    assert (words in words_of(client.get("/privacy/"))) == is_said


def test_looking_stores_nothing_and_the_suspended_may_read_it(client):
    assert "erased 30 days after your last visit" in words_of(client.get("/privacy/"))
    assert not User.objects.exists()
    assert client_of(player(suspended_until=FOR_GOOD)).get("/privacy/").status_code == 200
