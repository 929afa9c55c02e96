"""A stand-in for Google, on loopback."""

import json
import threading
import time
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = dict(parse_qsl(urlsplit(self.path).query))
        if "state" not in asked:
            return self.send_error(404)
        self.server.redirect_uri = asked["redirect_uri"]
        self.server.scope = asked["scope"]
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
        if self.server.filter_says:
            return self.answer(self.server.filter_says, "<html>Blocked</html>")
        if form["client_secret"] != "secret":
            return self.answer("application/json", json.dumps({"error": "invalid_client", "sent": form}), 401)
        if (form["code"], proof) != ("granted", self.server.challenge):
            return self.send_error(400)
        claims = {
            "iss": self.server.url,
            "aud": "client",
            "sub": self.server.person,
            "exp": time.time() + 300,
        }
        claims |= {"email": "real.name@example.org", "given_name": "Realname"}
        tokens = {"access_token": "real-token", "id_token": jwt.encode(claims, "k" * 32)}
        self.answer("application/json", json.dumps(tokens))

    def answer(self, kind, body, status=200):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass


@contextmanager
def stand_in():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.url, server.person, server.filter_says = f"http://127.0.0.1:{server.server_port}", "1", ""
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def settings_for(google):
    keys = {"GOOGLE_CLIENT_ID": "client", "GOOGLE_CLIENT_SECRET": "secret", "TEST_GOOGLE": google.url}
    return keys | {"DJANGO_SETTINGS_MODULE": "tests.settings", "TEST_SERVER": "1"}
