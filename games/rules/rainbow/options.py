"""What can be chosen for a game of Rainbow. Forms, labels, flags and the docs all follow this table."""

from typing import Annotated

from msgspec import Struct

from games.rules import fields
from games.rules.optional import OptionalRule, optional_rules
from games.rules.protocol import N_, Malformed


class Options(Struct, frozen=True):
    stacking: Annotated[
        bool, OptionalRule(N_("Draw Stacking"), N_("Answer a draw card with another."), usually_on=True)
    ] = False
    multi_play: Annotated[
        bool, OptionalRule(N_("Multi-Play"), N_("Play cards of one rank together."), usually_on=True)
    ] = False
    last_call: Annotated[
        bool, OptionalRule(N_("Last Call"), N_("Call Last at one card, or take two."), usually_on=True)
    ] = False
    rounds: int | None = 3
    target: int | None = None


OPTIONAL_RULES = optional_rules(Options)


def read_options(given: fields.Fields) -> Options:
    rounds = target = None
    if given.get("target") is None:
        rounds = fields.whole_number(given, "rounds", 1, 10, default=3)
    elif given.get("rounds") is None:
        target = fields.whole_number(given, "target", 50, 1000)
    else:
        raise Malformed("A game has “rounds” or a “target”, not both.")
    return Options(**{key: fields.flag(given, key) for key in OPTIONAL_RULES}, rounds=rounds, target=target)
