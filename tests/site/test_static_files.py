import gzip
from pathlib import Path

from django.contrib.staticfiles import finders

ZIPPED = {"Accept-Encoding": "gzip"}


def test_a_stylesheet_is_zipped_and_not_sent_twice(client):
    first = client.get("/static/css/base.css", headers=ZIPPED)
    assert gzip.decompress(first.content) == Path(finders.find("css/base.css")).read_bytes()
    again = client.get("/static/css/base.css", headers=ZIPPED | {"If-None-Match": first["ETag"]})
    assert (again.status_code, again.get("Content-Type")) == (304, None)


def test_a_picture_and_a_range_go_as_they_are(client):
    assert client.get("/static/icons/192.png", headers=ZIPPED).content.startswith(b"\x89PNG")
    assert client.get("/static/css/base.css", headers=ZIPPED | {"Range": "bytes=0-1"}).content == b"/*"
