"""The game record: reading its text, and folding its events."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import Struct, to_builtins

from games.rules import fields
from games.rules.protocol import (
    LATEST_FORMAT,
    N_,
    BrokenSeal,
    Event,
    Illegal,
    Malformed,
    RuleError,
    Rules,
    Sealable,
)
from games.rules.seal import Seal, is_well_formed

MAX_BYTES = 4 * 1024 * 1024
MAX_DEPTH = 32
MAX_EVENTS = 20_000


_SEAT_MARKS = ("absent", "void", "left", "hinted")

# Wraps a long loop, so that a server can make it give way.
Pace = Callable[[Iterator[Any]], Iterator[Any]]


class BadRecord(Exception):
    def __init__(self, cause: RuleError, event: int | None = None) -> None:
        super().__init__(str(cause))
        self.cause = cause
        self.event = event


class RecordSeat(Struct, frozen=True, omit_defaults=True):
    name: str
    cpu: str | None = None
    absent: bool = False
    void: bool = False
    left: bool = False
    hinted: bool = False


class Record(Struct, frozen=True):
    game: str
    players: tuple[RecordSeat, ...]
    rules: dict[str, Any]
    events: list[Any]
    rated: bool = False
    void: bool = False
    format: int = LATEST_FORMAT
    seal: Seal | None = None

    @property
    def shows_seed(self) -> bool:
        """If so, folding it checks the seal too."""
        return bool(self.seal and self.seal.seed)

    @property
    def stopped(self) -> bool:
        return bool(self.events) and self.events[-1]["type"] == "stop"

    def as_json(self) -> dict[str, Any]:
        players = [to_builtins(player) for player in self.players]
        head = {"format": self.format, "game": self.game, "players": players, "rules": self.rules}
        marks = {key: True for key in ("rated", "void") if getattr(self, key)}
        seal = {"seal": to_builtins(self.seal)} if self.seal else {}
        return head | marks | seal | {"events": self.events}


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadRecord(Malformed("The record is larger than %(limit)s MB.", limit=MAX_BYTES // 2**20))


def parse(source: str | bytes, pace: Pace = iter) -> Record:
    """As bytes, it may be in any encoding that JSON may."""
    check_size(len(source))
    try:
        return _record_from(_load_json(source, pace))
    except RuleError as error:
        raise BadRecord(error) from None


def _load_json(source: str | bytes, pace: Pace) -> object:
    too_deep = Malformed("The record is nested more than %(limit)s levels deep.", limit=MAX_DEPTH)
    try:
        data = json.loads(source.lstrip("\ufeff") if isinstance(source, str) else source, parse_float=_number)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise Malformed("The file is empty.") from None
        raise Malformed(
            "This is not valid JSON: see line %(line)s, column %(column)s.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except UnicodeDecodeError:
        raise Malformed("The file is not UTF-8 or UTF-16 text.") from None
    except ValueError:
        raise Malformed("The record holds a number that is too long.") from None
    except RecursionError:
        raise too_deep from None
    level = [data]
    for _ in range(MAX_DEPTH):
        level = [inner for outer in pace(iter(level)) for inner in _inside(outer)]
    if any(isinstance(value, (list, dict)) for value in level):
        raise too_deep
    return data


def _inside(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _number(written: str) -> float:
    """JSON has one kind of number, and some writers spell 1 as 1.0."""
    value = float(written)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _record_from(data: object) -> Record:
    if not isinstance(data, dict):
        raise Malformed("A record must be a JSON object.")
    if type(data.get("format")) is not int or not 1 <= data["format"] <= LATEST_FORMAT:
        raise Malformed("“format” must be the number 1 or 2, the formats that this version reads.")
    players, events = data.get("players"), data.get("events")
    options = {} if data.get("rules") is None else data["rules"]
    if not isinstance(players, list) or not all(isinstance(player, dict) for player in players):
        raise Malformed("“players” must be a list of objects.")
    if not all(isinstance(player.get("name"), str) for player in players):
        raise Malformed("Each of the “players” needs a “name”, as text.")
    if not isinstance(options, dict):
        raise Malformed("“rules” must be an object.")
    if not isinstance(events, list):
        raise Malformed("“events” must be a list.")
    if len(events) > MAX_EVENTS:
        raise Malformed("The record has more than %(limit)s events.", limit=MAX_EVENTS)
    seated = tuple(
        RecordSeat(fields.text(p, "name"), fields.text(p, "cpu", "") or None, *_marks(p, *_SEAT_MARKS))
        for p in players
    )
    rated, void = _marks(data, "rated", "void")
    game, seal = fields.text(data, "game"), _seal_from(data.get("seal"))
    return Record(game, seated, options, events, rated, void, data["format"], seal)


def _seal_from(data: object) -> Seal | None:
    if data is None:
        return None
    if not isinstance(data, dict):
        raise Malformed("“seal” must be an object.")
    fingerprint, seed = data.get("fingerprint"), data.get("seed")
    fingerprint = fingerprint.lower() if isinstance(fingerprint, str) else ""
    if seed is None:
        return Seal(fingerprint) if is_well_formed(fingerprint) else None
    if not is_well_formed(seed):
        raise Malformed("“seed” must be 64 lower-case hex digits.")
    return Seal(fingerprint, seed)


def _marks(data: fields.Fields, *keys: str) -> list[bool]:
    """No rule reads these, and another writer may use the same keys for something else."""
    return [data.get(key) is True for key in keys]


def states(rules: Rules[Any, Any], record: Record) -> Iterator[Any]:
    """The opening state, then the state after each event. Raises BadRecord at the first fault."""
    index = None
    try:
        state = rules.initial(record.rules, len(record.players), record.format)
        check_seal = _seal_checker(rules, record.seal)
        yield state
        stopped = False
        for index, event in enumerate(record.events):  # noqa: B007 (the handler reports it)
            if not isinstance(event, dict):
                raise Malformed("An event must be a JSON object.")
            if stopped or rules.waiting(state) is None:
                raise Illegal("The game has ended.")
            before, state = state, step(rules, state, event, len(record.players))
            check_seal(before, event)
            stopped = event["type"] == "stop"
            yield state
    except RuleError as error:
        raise BadRecord(error, index) from None


def _seal_checker(rules: object, seal: Seal | None) -> Callable[[Any, Event], None]:
    if seal is None or not seal.seed:
        return lambda state, event: None
    if not seal.holds:
        raise BrokenSeal(N_("The seed does not match the fingerprint."))
    if not isinstance(rules, Sealable):
        raise Malformed("This kind of game has no seal.")

    def check(state: Any, event: Event) -> None:
        if not rules.follows_seed(state, event, seal):
            raise BrokenSeal(N_("This is not what the seed gives."))

    return check


def step(rules: Rules[Any, Any], state: Any, event: Event, seats: int) -> Any:
    """Like `evolve`, but also takes the two events that all games share, which change no rule."""
    kind = event.get("type")
    if kind == "seat":
        fields.seat_of(event, seats)
    elif kind == "stop":
        fields.text(event, "reason")
    else:
        return rules.evolve(state, event)
    return state


def fold(rules: Rules[Any, Any], record: Record) -> Any:
    # Each state holds its round's history, so keeping them all takes quadratic memory.
    return deque(states(rules, record), maxlen=1)[0]
