"""The games on offer. Everything else finds a game's rules and CPUs here, by its slug."""

from games.bots.game import Game
from games.bots.multimatch.entry import MULTI_MATCH, PARTY
from games.bots.rainbow.entry import RAINBOW
from games.rules import fields
from games.rules.protocol import RuleError
from games.rules.record import BadRecord, Record

GAMES = {game.slug: game for game in (RAINBOW, MULTI_MATCH, PARTY)}
# What a new room, a random match, the guide and the arena play.
MAIN_GAME = RAINBOW


def register(game: Game) -> None:
    GAMES[game.slug] = game


def chosen_as(slug: str) -> str:
    """A crowd's version of a game has no place of its own among a room's choices, or on Home."""
    return of[0] if (of := GAMES[slug].crowds_version_of) else slug


def crowds_version(slug: str) -> Game | None:
    return next(
        (g for g in GAMES.values() if g.is_for_a_crowd and chosen_as(g.slug) == chosen_as(slug)), None
    )


def game_of(record: Record) -> Game:
    try:
        return GAMES[fields.one_of({"game": record.game}, "game", GAMES)]
    except RuleError as error:
        raise BadRecord(error) from None
