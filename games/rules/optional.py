"""A game's optional rules. Each is declared once, on its field of the game's options."""

from collections.abc import Mapping
from typing import NamedTuple, get_type_hints


class OptionalRule(NamedTuple):
    """The name and summary are English, and are translated where they are shown."""

    name: str
    summary: str
    usually_on: bool = False  # where a game is set up. In a record, an absent rule is always off.
    record_format: int = 1  # the first that knows it. In an earlier one, its key is ignored.
    out_of_turn: bool = False  # whether it lets someone act during another's turn


def optional_rules(options_type: type) -> dict[str, OptionalRule]:
    """By key, from the fields that are `Annotated[bool, OptionalRule(...)]`."""
    hints = get_type_hints(options_type, include_extras=True)
    return {key: hint.__metadata__[0] for key, hint in hints.items() if hasattr(hint, "__metadata__")}


def usual_choices(rules: Mapping[str, OptionalRule]) -> dict[str, bool]:
    return {key: True for key, rule in rules.items() if rule.usually_on}
