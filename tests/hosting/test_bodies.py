"""Oversized bodies, against the real server. Also the contract for compat/daphne_bodies.py."""

import re
import socket
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path

import pytest

from games.rules.record import MAX_BYTES
from scripts.harness.site import answers, running_site

UPLOAD = "/replays/upload/"
RECORD = (Path(__file__).parents[1] / "releases/1.0/records.jsonl").read_bytes().splitlines()[0]
TOKEN = "t" * 32
FORM = {
    "Content-Type": "multipart/form-data; boundary=edge",
    "Cookie": f"rainbow_csrf={TOKEN}",
    "X-CSRFToken": TOKEN,
}


@pytest.fixture(scope="module")
def port(migrated):
    with running_site({}, database=migrated) as site:
        yield site.ports[0]
        assert answers(site.ports[0])
        assert "Traceback" not in site.logs()


def form_of(record):
    head = b'--edge\r\nContent-Disposition: form-data; name="record"; filename="a.json"\r\n\r\n'
    return head + record + b"\r\n--edge--\r\n"


def begin(port, path, *headers, body=b""):
    line = socket.create_connection(("127.0.0.1", port), timeout=20)
    line.sendall("\r\n".join([f"POST {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode() + body)
    return line


def reply(line):
    response = HTTPResponse(line)
    response.begin()
    return response.status, response.read().decode()


@pytest.mark.parametrize("path", [UPLOAD, "/", "/healthz", "/admin/login/", "/static/css/base.css", "/none"])
def test_a_declared_size_is_refused_before_the_body_comes(port, path):
    with begin(port, path, "Content-Length: 500000000") as line:
        status, page = reply(line)
        assert (status, line.recv(1)) == (413, b"")
    assert "That is too large" in page
    assert ("4 MB" in page) == (path == UPLOAD)


@pytest.mark.parametrize(("path", "size"), [(UPLOAD, 5_000_000), ("/", 70_000)])
def test_a_chunked_body_is_refused_before_it_ends(port, path, size):
    with begin(port, path, "Transfer-Encoding: chunked", body=b"%x\r\n" % size + bytes(size)) as line:
        assert reply(line)[0] == 413


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_everything_first_still_gets_the_page(port, chunked):
    connection, piece = HTTPConnection("127.0.0.1", port, timeout=20), bytes(2**20)
    headers = {"Accept-Language": "ja"} | ({} if chunked else {"Content-Length": 40 * len(piece)})
    connection.request("POST", UPLOAD, iter([piece] * 40), headers)
    response = connection.getresponse()
    assert (response.status, response.headers["Connection"]) == (413, "close")
    assert 'lang="ja"' in response.read().decode()


@pytest.mark.parametrize(("size", "status"), [(10, b"100"), (10**9, b"413")])
def test_only_a_body_that_fits_is_invited(port, size, status):
    with begin(port, UPLOAD, f"Content-Length: {size}", "Expect: 100-continue") as line:
        assert line.recv(100).split()[1] == status


def test_an_upgrade_is_no_way_round_the_limit(port):
    with begin(port, "/ws/me/", "Upgrade: websocket", "Content-Length: 70000") as line:
        assert reply(line)[0] == 413


def test_what_follows_a_refused_body_is_not_taken_for_a_request(port):
    body = bytes(66_000) + b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with begin(port, "/", "Content-Length: 66000", body=body) as line:
        assert re.findall(rb"HTTP/1.1 (\d+)", line.makefile("rb").read()) == [b"413"]


@pytest.mark.parametrize("chunked", [False, True])
def test_the_largest_record_is_taken_and_the_connection_goes_on(port, chunked):
    connection, body = HTTPConnection("127.0.0.1", port, timeout=20), form_of(RECORD.ljust(MAX_BYTES))
    connection.request("POST", f"{UPLOAD}?from=test", iter([body]) if chunked else body, FORM)
    response = connection.getresponse()
    assert (response.status, response.read(), response.will_close) == (302, b"", False)
    connection.request("GET", response.headers["Location"])
    assert connection.getresponse().status == 200
    connection.close()


def test_twisted_leaves_forms_to_django(port):
    """Its own parser would drop the connection at this one, with a bare 400."""
    with begin(port, UPLOAD, "Content-Type: multipart/form-data; boundary=x", "Content-Length: 4") as line:
        line.sendall(b"junk")
        assert "Rainbow" in reply(line)[1]
