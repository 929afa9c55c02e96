"""The nginx example as it is printed, but for its name, ports and certificate."""

import re
import ssl
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPSConnection

from playwright.sync_api import expect

from scripts.harness import inside
from scripts.harness.browser import await_state, control, step
from scripts.harness.player import CSRF_TOKEN
from scripts.harness.processes import Process, accepts, free_port
from scripts.harness.site import ROOT, running_site
from scripts.harness.stores import own_stores
from tests.hosting.stand_in import settings_for, stand_in
from tests.needs import program

SECRET = {"RAINBOW_SECRET_KEY": "0123456789abcdef" * 4}


@contextmanager
def nginx(folder, port, site):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=local -addext subjectAltName=IP:127.0.0.1"
    files = ["-out", folder / "fullchain.pem", "-keyout", folder / "privkey.pem"]
    subprocess.run([*make.split(), *files], check=True, capture_output=True)
    example = (ROOT / "docs/deploy/nginx.conf").read_text()
    for old, new in {
        "/etc/letsencrypt/live/play.example.org": folder,
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8001": f":{site.ports[0]}",
        ":8002": f":{site.ports[-1]}",
    }.items():
        example = example.replace(old, str(new))
    scratch = "".join(
        f"{part}_temp_path {folder};" for part in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch}\n{example} }}"
    )
    command = [program("nginx", "nginx-light"), "-e", "stderr", "-c", str(folder / "nginx.conf")]
    proxy = Process(command, folder / "nginx.log", lambda: accepts(port))
    proxy.start()
    try:
        yield
    finally:
        proxy.kill()


def test_google_sign_in_and_a_game_through_https(tmp_path, migrated, chromium):
    url = f"https://127.0.0.1:{(port := free_port())}"
    with (
        stand_in() as google,
        running_site(settings_for(google) | {"RAINBOW_URL": url}, database=migrated) as site,
        nginx(tmp_path, port, site),
        chromium.new_context(base_url=url, ignore_https_errors=True) as context,
    ):
        page = context.new_page()
        page.goto("/friends/")
        control(page, "google").click()
        page.get_by_role("link", name="Allow").click()
        page.get_by_label("Nickname").fill("Ann")
        page.get_by_role("button", name="Continue").click()
        expect(page).to_have_url("/friends/")
        assert google.redirect_uri == f"{url}/accounts/google/login/callback/"
        assert [cookie["secure"] for cookie in context.cookies() if "session" in cookie["name"]] == [True]
        expect(page.locator("#link")).to_have_value(re.compile(rf"{url}/f/\w+/\?openExternalBrowser=1"))
        page.goto("/")
        with page.expect_websocket(lambda socket: "/ws/g/" in socket.url) as opened:
            control(page, "play-cpu").click()
        await_state(page, "your-turn")
        step(page)
        assert opened.value.url.startswith("wss:") and not opened.value.is_closed()


def test_tables_pass_over_a_hung_web_process(needs_stores, tmp_path):
    url = f"https://127.0.0.1:{(port := free_port())}"

    def ask(room, path, form=None):
        cookie = f"rainbow_session={room['sessions'][0]}; rainbow_csrf={CSRF_TOKEN}"
        headers = {"Cookie": cookie, "X-CSRFToken": CSRF_TOKEN, "Origin": url}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        # nginx's own limit is 60 s.
        with closing(HTTPSConnection("127.0.0.1", port, timeout=30, context=trust)) as connection:
            connection.request("POST" if form else "GET", path, form, headers)
            answer = connection.getresponse()
            return answer.status, answer.headers.get("Location")

    with (
        own_stores() as stores,
        running_site(stores.environment | SECRET | {"RAINBOW_URL": url}, webs=2) as site,
        nginx(tmp_path, port, site),
    ):
        (room,) = inside.call(site, "harness.seating.seat_rooms", tables=1, people=2, seats=2, clock=0)
        ask(room, f"{room['path']}do/", "do=start")
        table = ask(room, room["path"])[1]
        with site.parts["web0"].frozen():
            assert {ask(room, table)[0] for _ in range(20)} == {200}
        assert (
            "upstream timed out" in (tmp_path / "nginx.log").read_text()
            or "timed out" in (tmp_path / "nginx.log").read_text()
        )
