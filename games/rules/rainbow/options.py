"""What can be chosen for a game of Rainbow. Forms, labels, flags and the docs all follow this table."""

from typing import Annotated

from msgspec import Struct

from games.rules import fields
from games.rules.optional import OptionalRule, optional_rules
from games.rules.protocol import LATEST_FORMAT, N_, Malformed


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
    jump_in: Annotated[
        bool,
        OptionalRule(
            N_("Jump-In"),
            N_("Play the twin of the top card at once, even out of turn."),
            record_format=2,
            out_of_turn=True,
        ),
    ] = False
    seven_zero: Annotated[
        bool,
        OptionalRule(
            N_("Seven-Zero"), N_("A 7 swaps hands with anyone. A 0 passes every hand on."), record_format=2
        ),
    ] = False
    draw_to_match: Annotated[
        bool, OptionalRule(N_("Draw Until It Fits"), N_("Keep drawing until a card fits."), record_format=2)
    ] = False
    free_draw: Annotated[
        bool, OptionalRule(N_("Free Draw"), N_("Draw even when you could play."), record_format=2)
    ] = False
    challenge: Annotated[
        bool,
        OptionalRule(
            N_("Challenge"),
            N_("Dispute a Wild Draw Four. Whoever is wrong takes the cards."),
            record_format=2,
        ),
    ] = False
    catch: Annotated[
        bool,
        OptionalRule(
            N_("Catch"),
            N_("A forgotten Last costs two cards only if someone catches it."),
            record_format=2,
            out_of_turn=True,
        ),
    ] = False
    number_finish: Annotated[
        bool, OptionalRule(N_("Number Finish"), N_("Only a number card may go out."), record_format=2)
    ] = False
    teams: Annotated[
        bool, OptionalRule(N_("Teams"), N_("Partners sit opposite, and win together."), record_format=2)
    ] = False
    rounds: int | None = 3
    target: int | None = None


OPTIONAL_RULES = optional_rules(Options)


def read_options(given: fields.Fields, record_format: int = LATEST_FORMAT) -> Options:
    rounds = target = None
    if given.get("target") is None:
        rounds = fields.whole_number(given, "rounds", 1, 10, default=3)
    elif given.get("rounds") is None:
        target = fields.whole_number(given, "target", 50, 1000)
    else:
        raise Malformed("A game has “rounds” or a “target”, not both.")
    known = (key for key, rule in OPTIONAL_RULES.items() if rule.record_format <= record_format)
    return Options(**{key: fields.flag(given, key) for key in known}, rounds=rounds, target=target)
