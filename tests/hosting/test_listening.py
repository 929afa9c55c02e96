"""How `serve` starts and stops. Also the contract for compat/daphne_server.py."""

import shutil
import signal
import socket
import sqlite3
import sys
from contextlib import closing
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
import pytest
from websockets.sync.client import connect

from scripts.harness.site import Site, answers

# Billiard and Twisted's wakers ask which platform this is, so they are given their Windows answers.
AS_ON_WINDOWS = """
import signal, sys
import billiard.compat
sys.modules.update(dict.fromkeys(["fcntl", "resource", "termios"]))
del signal.SIGHUP
from twisted.internet import _signals, posixbase
posixbase.platformType, posixbase._Waker = "win32", _signals._SocketWaker
"""
FEW_FILES = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
"""
NO_HANDING_OVER = """
import socket
def refuse(*arguments): raise OSError("not here")
socket.fromfd = refuse
"""
HANGING_UP_ENDS_IT = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"


def site_after(prelude, folder):
    program = f"{prelude}\nimport sys\nfrom rainbow_site.cli import main\nsys.exit(main())"
    return Site(folder, {}, command=[sys.executable, "-c", program])


def test_it_serves_without_posix_modules(tmp_path):
    site = site_after(AS_ON_WINDOWS, tmp_path)
    try:
        site.start()
        assert answers(site.ports[0], "/")
    finally:
        assert site.parts["web0"].stop() == 0
    assert "Traceback" not in site.logs()


def test_a_late_failure_to_listen_is_an_error_and_no_address_is_printed(tmp_path, migrated):
    site = site_after(NO_HANDING_OVER, tmp_path)
    site.take_database(migrated)
    done = site.run("serve", "--port", str(site.ports[0]))
    assert (done.returncode, done.stdout, done.stderr) == (1, "", "rainbow: cannot listen: not here\n")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda stop: stop.name)
def test_it_raises_its_file_limit_and_once_stopped_one_file_holds_everything(tmp_path, migrated, stop):
    site = site_after(FEW_FILES + HANGING_UP_ENDS_IT, tmp_path)
    site.take_database(migrated)
    database, web = tmp_path / "data/rainbow.sqlite3", site.parts["web0"]
    try:
        site.start()
        assert web.handle.rlimit(psutil.RLIMIT_NOFILE)[0] > 256
        # Left open, as the site's own threads leave theirs.
        with closing(sqlite3.connect(database, isolation_level=None)) as writer:
            writer.execute("INSERT INTO django_session VALUES ('kept', '', '2999-01-01')")
            web.child.send_signal(stop)
            assert web.child.wait(30) == 0
            shutil.copy(database, tmp_path / "alone.sqlite3")
    finally:
        site.stop()
    with closing(sqlite3.connect(tmp_path / "alone.sqlite3")) as alone:
        assert alone.execute("SELECT session_key FROM django_session").fetchall() == [("kept",)]


def has_ipv6_loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.skipif(not has_ipv6_loopback(), reason="this machine has no ::1")
def test_pages_forms_and_sockets_work_over_ipv6(tmp_path, migrated):
    site = Site(tmp_path, {})
    site.take_database(migrated)
    web, url = site.parts["web0"], f"http://[::1]:{site.ports[0]}"
    site.environment["RAINBOW_URL"] = url
    web.command += ["--bind", "[::1]"]
    web.ready = lambda: web.has_said(f"Rainbow is at {url}/")
    try:
        site.start()
        cookies = HTTPCookieProcessor()
        browser = build_opener(ProxyHandler({}), cookies)
        browser.open(url).close()
        (token,) = (cookie.value for cookie in cookies.cookiejar if cookie.name == "rainbow_csrf")
        form = "chosen=1&seats=2&level=easy&length=rounds&rounds=1&speed=fast"
        start = Request(f"{url}/play/rainbow/", form.encode(), {"Origin": url, "X-CSRFToken": token})
        with browser.open(start) as table:
            address = f"ws{url[4:]}/ws{table.url.removeprefix(url)}"
        session = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in cookies.cookiejar)}
        with connect(address, origin=url, additional_headers=session, proxy=None) as line:
            assert line.response.status_code == 101
    finally:
        site.stop()
