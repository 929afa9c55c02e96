"""Addresses and passwords, as hosts type them."""

import re
from pathlib import Path

import pytest

from rainbow_site.environment import BadSetting, read_environment

ROOT = Path(__file__).parents[2]


@pytest.fixture
def read(monkeypatch):
    def read(**given):
        stores = {"DATABASE_URL": "postgresql://db/x", "REDIS_URL": "redis://cache"}
        for name, value in (stores | {"RAINBOW_SECRET_KEY": "k" * 50} | given).items():
            monkeypatch.setenv(name, value)
        return read_environment()

    return read


@pytest.mark.parametrize("password", ["se/cret", "se#cret", "12/34", "12#34", "se?c=ret", "s@e/c", "s[e]c"])
@pytest.mark.parametrize(("name", "scheme"), [("DATABASE_URL", "postgresql"), ("REDIS_URL", "redis")])
def test_a_password_that_needs_encoding_is_named_as_the_cause(read, name, scheme, password):
    with pytest.raises(BadSetting, match=f"{name} .* percent-encoded") as refusal:
        read(**{name: f"{scheme}://me:{password}@db:5432/0"})
    assert password not in str(refusal.value)


@pytest.mark.parametrize(
    "rest", ["me:se%2Fc%23ret@db/x", "me:s@e@db/x", "me:secret@[::1]:5432/x", "db/x?user=me@example", "/x"]
)
def test_a_sound_database_url_is_taken(read, rest):
    assert read(DATABASE_URL=f"postgresql://{rest}").database_url == f"postgresql://{rest}"


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("http://[2001:DB8:0:0::1]:8000/", "http://[2001:db8::1]:8000"),
        ("HTTPS://Play.Example.org:443", "https://play.example.org"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_the_public_address_is_spelt_as_a_browser_spells_it(read, typed, origin):
    assert read(RAINBOW_URL=typed).public_url == origin


def test_an_ipv6_address_needs_brackets(read):
    with pytest.raises(BadSetting, match="brackets"):
        read(RAINBOW_URL="http://2001:db8::1:8000")


def test_compose_passes_every_setting_and_keeps_the_password_out_of_the_url():
    source = (ROOT / "rainbow_site/environment.py").read_text()
    names = set(re.findall(r'"((?:RAINBOW|GOOGLE|DATABASE|REDIS)_[A-Z_]+)"', source))
    passed = dict(re.findall(r"^    ([A-Z_]+): (.*)", (ROOT / "docs/deploy/compose.yaml").read_text(), re.M))
    assert names - passed.keys() == {"RAINBOW_DATA_DIR"}
    assert "PASSWORD" not in passed["DATABASE_URL"]
    assert "POSTGRES_PASSWORD" in passed["PGPASSWORD"]


@pytest.mark.parametrize(
    ("keys", "word", "on"), [("", "", True), ("x", "", False), ("x", " On", True), ("", "off", False)]
)
def test_guests_are_on_without_google_unless_the_host_says(read, keys, word, on):
    assert read(GOOGLE_CLIENT_ID=keys, GOOGLE_CLIENT_SECRET=keys, RAINBOW_GUESTS=word).guests is on
