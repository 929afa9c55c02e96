"""Tunnels and proxies that are not set up."""

import pytest
from django.test import Client

from rainbow_site import entrance
from scripts.harness.site import Site

TUNNEL = "quiet-fox.tunnel.example"


@pytest.fixture(autouse=True)
def nothing_told_yet(db):
    entrance._tell_host.cache_clear()


def test_an_unknown_host_gets_a_styled_page_and_one_log_line(caplog):
    client = Client(headers={"host": TUNNEL, "x-forwarded-proto": "https"})
    pages = [client.get(path) for path in ("/", "/leaderboard/")]
    (line,) = caplog.messages
    assert [page.status_code for page in pages] == [400, 400]
    for text in (line, pages[0].text):
        assert "RAINBOW_URL" in text
        assert f"https://{TUNNEL}" in text
    assert "Content-Security-Policy" in pages[0]
    assert client.get("/static/css/base.css").status_code == 200


def test_a_host_stays_text(client):
    assert "<b>x" not in client.get("/", headers={"host": "<b>x"}).text


def test_a_tunnel_that_rewrites_the_host_is_named_when_a_form_is_sent(caplog):
    client = Client(enforce_csrf_checks=True, headers={"origin": f"https://{TUNNEL}"})
    pages = [client.post("/language/", headers={"sec-fetch-site": "same-origin"}), client.post("/language/")]
    (line,) = caplog.messages
    assert [page.status_code for page in pages] == [403, 403]
    for text in (line, *(page.text for page in pages)):
        assert "RAINBOW_URL" in text
        assert f"https://{TUNNEL}" in text


@pytest.mark.parametrize(
    "headers", [{}, {"origin": "null"}, {"origin": "https://other.example", "sec-fetch-site": "cross-site"}]
)
def test_other_csrf_failures_are_not_blamed_on_a_tunnel(caplog, headers):
    page = Client(enforce_csrf_checks=True).post("/language/", headers=headers)
    assert (page.status_code, caplog.messages) == (403, [])
    assert "had expired" in page.text


def test_a_proxy_that_names_no_scheme_gets_a_page_and_one_log_line(client, settings, caplog):
    settings.PUBLIC_URL, settings.SECURE_SSL_REDIRECT = "https://testserver", True
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    pages = [client.get("/"), client.get("/")]
    (line,) = caplog.messages
    assert [page.status_code for page in pages] == [400, 400]
    assert "X-Forwarded-Proto" in line
    assert "X-Forwarded-Proto" in pages[0].text
    assert client.get("/", headers={"x-forwarded-proto": "http"}).status_code == 301
    assert client.get("/", headers={"x-forwarded-proto": "https"}).status_code == 200


def test_an_https_address_binds_only_its_own_name(tmp_path):
    site = Site(tmp_path, {"RAINBOW_URL": "https://example.org"})
    asked = "from django.test import Client; print(Client().get('/static/js/page.js', secure=True)[%r])"
    assert site.run("shell", "-v0", "-c", asked % "Strict-Transport-Security").stdout == "max-age=31536000\n"
