import re
from pathlib import Path

from django.contrib.staticfiles import finders


def test_what_a_has_rule_styles_is_named():
    """Chromium answers one that ends in `*` or `:not()` by restyling the whole table at each press."""
    unnamed = re.compile(r":has\(.*\) (?:[>+~] )?(?:\*|:(?!is)[\w-]+(?:\([^()]*\))?) ?[,{]$", re.MULTILINE)
    assert unnamed.search(".ending:has(.highlights) > :not(.highlights) {")
    sheets = Path(finders.find("css/base.css")).parent.rglob("*.css")
    assert not [found for sheet in sheets for found in unnamed.findall(sheet.read_text())]
