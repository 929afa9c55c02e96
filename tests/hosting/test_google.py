"""allauth's real Google provider, against a stand-in for Google on loopback."""

import json
import threading
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
import pytest
from playwright.sync_api import expect

from scripts.harness.browser import control
from scripts.harness.site import running_site


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = dict(parse_qsl(urlsplit(self.path).query))
        if "state" not in asked:
            return self.send_error(404)
        self.server.challenge = asked["code_challenge"]
        answers = {
            "Allow": {"code": "granted", "state": asked["state"]},
            "Deny": {"error": "access_denied", "state": asked["state"]},
            "Forge": {"code": "granted", "state": "wrong"},
        }
        links = [
            f'<a href="{asked["redirect_uri"]}?{urlencode(query)}">{name}</a>'
            for name, query in answers.items()
        ]
        self.answer("text/html", " ".join(links))

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        proof = urlsafe_b64encode(sha256(form["code_verifier"].encode()).digest()).decode().rstrip("=")
        if (form["code"], form["client_secret"], proof) != ("granted", "secret", self.server.challenge):
            return self.send_error(400)
        claims = {"iss": self.server.url, "aud": "client", "sub": "1001", "exp": time.time() + 300}
        claims |= {"email": "real.name@example.org", "given_name": "Realname"}
        self.answer(
            "application/json", json.dumps({"access_token": "t", "id_token": jwt.encode(claims, "k" * 32)})
        )

    def answer(self, kind, body):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as google:
        google.url = f"http://127.0.0.1:{google.server_port}"
        threading.Thread(target=google.serve_forever, daemon=True).start()
        keys = {"GOOGLE_CLIENT_ID": "client", "GOOGLE_CLIENT_SECRET": "secret", "TEST_GOOGLE": google.url}
        with running_site(keys | {"DJANGO_SETTINGS_MODULE": "tests.settings", "TEST_SERVER": "1"}) as running:
            yield running
        google.shutdown()


@pytest.fixture
def page(site, chromium):
    with chromium.new_context(base_url=site.url) as context:
        yield context.new_page()


def sign_in(page, answer):
    page.goto("/friends/")
    expect(page.get_by_label("Password")).to_have_count(0)
    control(page, "google").click()
    page.get_by_role("link", name=answer).click()


def test_signing_in_asks_for_a_nickname_once_and_keeps_nothing_personal(site, page):
    sign_in(page, "Allow")
    expect(page.get_by_label("Nickname")).to_have_value("")
    page.get_by_label("Nickname").fill("にじ")
    page.get_by_role("button", name="Continue").click()
    expect(page).to_have_url("/friends/")
    page.context.clear_cookies()
    sign_in(page, "Allow")
    expect(page.get_by_role("link", name="にじ")).to_be_visible()
    stored = site.run("dumpdata", "accounts", "account", "socialaccount").stdout
    assert "1001" in stored
    assert "real" not in stored.lower()


@pytest.mark.parametrize(("answer", "heading"), [("Deny", "was cancelled"), ("Forge", "did not work")])
def test_a_refusal_or_a_wrong_state_signs_nobody_in(page, answer, heading):
    sign_in(page, answer)
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    page.goto("/friends/")
    expect(control(page, "google")).to_be_visible()
