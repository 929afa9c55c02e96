"""Brings each language's catalogue up to date with the source, compiles it, and lists what is missing."""

import sys
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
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
        known = stored.get(text, context) or Message(text)
        marks = known.flags & {"fuzzy"}
        catalog.add(text, known.string, flags=marks, user_comments=known.user_comments, context=context)
    return catalog


@cache
def _messages() -> list[tuple[Any, str | None]]:
    found = (extract("python", BytesIO(source.encode()), KEYWORDS) for source in _sources())
    return [(text, context) for messages in found for _, text, _, context in messages]


def fault_in(message: Message, catalog: Catalog) -> str:
    if not message.string or not all(message.string):
        return "missing"
    return "fuzzy" if message.fuzzy else "".join(map(str, message.check(catalog)))


def owed(catalog: Catalog) -> list[str]:
    return [f"{each.id} ({fault})" for each in catalog if each.id and (fault := fault_in(each, catalog))]


def compiled(catalog: Catalog) -> bytes:
    """A faulty translation is left out, so that its page shows English and does not fail."""
    sound, output = Catalog(catalog.locale, fuzzy=False), BytesIO()
    sound.mime_headers = catalog.mime_headers
    for message in catalog:
        if message.id and not fault_in(message, catalog):
            sound[message.id] = message
    write_mo(output, sound)
    return output.getvalue()


def _sources() -> Iterator[str]:
    for package in ("accounts", "games", "rainbow_site"):
        yield from (path.read_text() for path in sorted((ROOT / package).rglob("*.py")))
    for path in sorted((ROOT / "templates").rglob("*.html")):
        # What Django makes of a template is Python only once its indentation is gone.
        yield "\n".join(line.strip() for line in template.templatize(path.read_text()).splitlines())


def main() -> None:
    start_django()
    report = []
    for language in languages():
        catalog, po = current_catalog(language), po_file(language)
        po.parent.mkdir(parents=True, exist_ok=True)
        with po.open("wb") as file:
            write_po(file, catalog, width=0)
        po.with_suffix(".mo").write_bytes(compiled(catalog))
        if faults := owed(catalog):
            report += [f"Translate these in {po.relative_to(ROOT)}:", *faults]
    if report:
        sys.exit("\n".join(report))


if __name__ == "__main__":
    main()
