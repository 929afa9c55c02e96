"""Formats the style sheets, or with --check lists those that it would change."""

import sys
from pathlib import Path

import cssbeautifier

OPTIONS = {
    "indent_size": 2,
    "end_with_newline": True,
    "space_around_combinator": True,
    "newline_between_rules": False,
}


def main() -> None:
    sheets = sorted((Path(__file__).parents[1] / "static/css").rglob("*.css"))
    formatted = {sheet: cssbeautifier.beautify(sheet.read_text(), OPTIONS) for sheet in sheets}
    changed = [sheet for sheet, text in formatted.items() if text != sheet.read_text()]
    if "--check" in sys.argv and changed:
        sys.exit("\n".join(["Run scripts/format for these:", *map(str, changed)]))
    for sheet in changed:
        sheet.write_text(formatted[sheet])


if __name__ == "__main__":
    main()
