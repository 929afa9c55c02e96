import gzip
import re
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


def test_our_scripts_go_whole_and_without_comments(client):
    source = Path(finders.find("js/page.js")).read_bytes()
    plain = client.get("/static/js/page.js", headers={"Range": "bytes=0-1"})
    assert source.startswith(b"//")
    assert plain.content.startswith(b"export")
    assert (plain.status_code, int(plain["Content-Length"])) == (200, len(plain.content))
    zipped = client.get("/static/js/page.js", headers=ZIPPED)
    assert gzip.decompress(zipped.content) == plain.content
    assert client.get("/static/js/page.js", headers={"If-None-Match": zipped["ETag"]}).status_code == 304
    assert "Content-Length" not in client.head("/static/js/page.js")


def test_what_a_has_rule_styles_is_named():
    """Chromium answers one that ends in `*` or `:not()` by restyling the whole table at each press."""
    unnamed = re.compile(r":has\(.*\) (?:[>+~] )?(?:\*|:(?!is)[\w-]+(?:\([^()]*\))?) ?[,{]$", re.MULTILINE)
    assert unnamed.search(".ending:has(.highlights) > :not(.highlights) {")
    sheets = Path(finders.find("css/base.css")).parent.rglob("*.css")
    assert not [found for sheet in sheets for found in unnamed.findall(sheet.read_text())]
