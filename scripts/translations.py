"""Brings the Japanese catalogue up to date with the source, compiles it, and lists what is missing."""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import template

ROOT = Path(__file__).parents[1]
PO = ROOT / "rainbow_site/locale/ja/LC_MESSAGES/django.po"
MO = PO.with_suffix(".mo")
# The rules know nothing of Django, so their errors are translated where they are shown.
KEYWORDS = DEFAULT_KEYWORDS | dict.fromkeys(("gettext_lazy", "gettext_noop", "Illegal", "Malformed", "Stale"))


def current_catalog() -> Catalog:
    """Every message in the source, with the translation that the .po file has for it."""
    with PO.open("rb") as file:
        stored = read_po(file)
    catalog = Catalog("ja", header_comment=stored.header_comment, fuzzy=False)
    catalog.mime_headers = stored.mime_headers
    for source in _sources():
        for _, text, _, context in extract("python", BytesIO(source.encode()), KEYWORDS):
            known = stored.get(text, context)
            catalog.add(text, known.string if known else None, context=context)
    return catalog


def missing(catalog: Catalog) -> list[str]:
    texts = ((message.id, message.string) for message in catalog if message.id)
    return [str(key) for key, text in texts if not text or not all(text)]


def compiled(catalog: Catalog) -> bytes:
    output = BytesIO()
    write_mo(output, catalog)
    return output.getvalue()


def _sources() -> Iterator[str]:
    for package in ("accounts", "games", "rainbow_site"):
        yield from (path.read_text() for path in sorted((ROOT / package).rglob("*.py")))
    for path in sorted((ROOT / "templates").rglob("*.html")):
        # What Django makes of a template is Python only once its indentation is gone.
        yield "\n".join(line.strip() for line in template.templatize(path.read_text()).splitlines())


def main() -> None:
    catalog = current_catalog()
    with PO.open("wb") as file:
        write_po(file, catalog, width=0)
    MO.write_bytes(compiled(catalog))
    if untranslated := missing(catalog):
        sys.exit("\n".join([f"Translate these in {PO.relative_to(ROOT)}:", *untranslated]))


if __name__ == "__main__":
    main()
