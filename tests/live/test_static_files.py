import gzip
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

ZIPPED = {"Accept-Encoding": "gzip"}


@pytest.fixture
def get(site):
    def ask(name, headers):
        with closing(HTTPConnection("127.0.0.1", site.ports[0])) as connection:
            connection.request("GET", f"/static/{name}", headers=headers)
            return (response := connection.getresponse()), response.read()

    return ask


def test_a_stylesheet_is_zipped_and_not_sent_twice(get):
    for _ in range(2):  # the second answer is from memory
        first, body = get("css/base.css", ZIPPED)
        assert gzip.decompress(body) == Path(finders.find("css/base.css")).read_bytes()
    again, _ = get("css/base.css", ZIPPED | {"If-None-Match": first.getheader("ETag")})
    assert (again.status, again.getheader("Content-Type")) == (304, None)


def test_a_picture_and_a_range_go_as_they_are(get):
    assert get("icons/192.png", ZIPPED)[1].startswith(b"\x89PNG")
    assert get("css/base.css", {"Range": "bytes=0-1"})[1] == b"/*"


def test_our_scripts_go_without_comments(get):
    assert Path(finders.find("js/page.js")).read_bytes().startswith(b"//")
    plain, body = get("js/page.js", {})
    assert body.startswith(b"export") and int(plain.getheader("Content-Length")) == len(body)
    assert gzip.decompress(get("js/page.js", ZIPPED)[1]) == body
