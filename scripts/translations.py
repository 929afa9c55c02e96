"""Brings each language's catalogue up to date with the source, compiles it, and lists what is missing."""

import sys
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import template, to_locale

from rainbow_site.cli.management import start_django

ROOT = Path(__file__).parents[1]
# The rules know nothing of Django, so their errors are translated where they are shown.
KEYWORDS = DEFAULT_KEYWORDS | dict.fromkeys(("gettext_lazy", "gettext_noop", "Illegal", "Malformed", "Stale"))


def languages() -> list[str]:
    return [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def po_file(language: str) -> Path:
    return ROOT / "rainbow_site/locale" / to_locale(language) / "LC_MESSAGES/django.po"


def current_catalog(language: str) -> Catalog:
    """Every message in the source, with the translation that the .po file has for it, if there is one."""
    stored = Catalog(to_locale(language), header_comment=f"# Rainbow in {language}.", project="Rainbow")
    if po_file(language).exists():
        with po_file(language).open("rb") as file:
            stored = read_po(file)
    catalog = Catalog(stored.locale, header_comment=stored.header_comment, fuzzy=False)
    catalog.mime_headers = stored.mime_headers
    for text, context in _messages():
        known = stored.get(text, context)
        catalog.add(text, known.string if known else None, context=context)
    return catalog


@cache
def _messages() -> list[tuple[Any, str | None]]:
    found = (extract("python", BytesIO(source.encode()), KEYWORDS) for source in _sources())
    return [(text, context) for messages in found for _, text, _, context in messages]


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
    start_django()
    owed = []
    for language in languages():
        catalog, po = current_catalog(language), po_file(language)
        po.parent.mkdir(parents=True, exist_ok=True)
        with po.open("wb") as file:
            write_po(file, catalog, width=0)
        po.with_suffix(".mo").write_bytes(compiled(catalog))
        if faults := missing(catalog) or [f"{text.id}: {errors[0]}" for text, errors in catalog.check()]:
            owed += [f"Translate these in {po.relative_to(ROOT)}:", *faults]
    if owed:
        sys.exit("\n".join(owed))


if __name__ == "__main__":
    main()
