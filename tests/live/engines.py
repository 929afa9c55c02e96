"""Firefox and WebKitGTK, which Playwright cannot drive as Debian builds them. Both speak WebDriver."""

import json
import os
import socket
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from scripts.harness.processes import Process, accepts, free_port
from tests.needs import program

# Nothing but the site under test is to be fetched.
FIREFOX_SETTINGS = {
    "network.proxy.type": 1,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.http": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class NotDone(Exception):
    pass


class Browser:
    def __init__(self, send):
        self.send = send

    def goto(self, url):
        self.send("Navigate", "url", url=url)

    def read(self, expression):
        return self.send("ExecuteScript", "execute/sync", script=f"return {expression}", args=[])

    def click(self, selector):
        (found,) = self.send("FindElement", "element", using="css selector", value=selector).values()
        self.send("ElementClick", f"element/{found}/click", id=found)

    def set_cookie(self, name, value):
        self.send("AddCookie", "cookie", cookie={"name": name, "value": value, "path": "/"})


@contextmanager
def _running(command, folder, port):
    process = Process(
        command, folder / "browser.log", lambda: accepts(port), env=os.environ | {"HOME": str(folder)}
    )
    process.start()
    try:
        yield
    finally:
        process.kill()


@contextmanager
def firefox(folder):
    port, nowhere = free_port(), free_port()
    ports = {"marionette.port": port, "network.proxy.ssl_port": nowhere, "network.proxy.http_port": nowhere}
    lines = [
        f'user_pref("{name}", {json.dumps(value)});' for name, value in (FIREFOX_SETTINGS | ports).items()
    ]
    (folder / "user.js").write_text("\n".join(lines))
    command = [program("firefox-esr", "firefox-esr"), "--headless", "--marionette", "--profile", str(folder)]
    with _running(command, folder, port), socket.create_connection(("127.0.0.1", port), 60) as line:
        stream = line.makefile("rb")

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1), b":")))))

        def send(command, path, **given):
            text = json.dumps([0, 1, f"WebDriver:{command}", given])
            line.sendall(f"{len(text)}:{text}".encode())
            *_, error, result = receive()
            if error:
                raise NotDone(error)
            return result.get("value")

        receive()
        send("NewSession", "")
        yield Browser(send)


@contextmanager
def webkit(folder):
    port = free_port()
    driver = [program("WebKitWebDriver", "webkit2gtk-driver"), f"--port={port}"]

    def post(path, **given):
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            connection.request("POST", path, json.dumps(given))
            answer = connection.getresponse()
            value = json.load(answer)["value"]
        if answer.status != 200:
            raise NotDone(value)
        return value

    with _running([program("xvfb-run", "xvfb xauth"), "--auto-servernum", *driver], folder, port):
        session = post("/session", capabilities={})["sessionId"]
        yield Browser(lambda command, path, **given: post(f"/session/{session}/{path}", **given))
