"""Rainbow Multi-Match behind the common protocol.

Besides `start` and `multiply`, a player may ask to `reveal` the next box (relaxed games) or `skip` to the
result (against the computer). Those two leave only chance events in the log.
"""

from collections.abc import Mapping
from math import inf
from typing import Any

from games.rules import fields
from games.rules.multimatch import rounds
from games.rules.multimatch.state import BOXES, PROMPTS_A_ROUND, State, View, factor_at
from games.rules.protocol import (
    LATEST_FORMAT,
    Chance,
    Event,
    Illegal,
    Malformed,
    Score,
    Stale,
    Submission,
    Wait,
    Waiting,
    places_by,
)
from games.rules.seal import Seal

BOX_SECONDS = 0.9
BET_GRACE_SECONDS = 0.3

_EVENTS = {"start": rounds.start, "box": rounds.box, "multiply": rounds.multiply, "settle": rounds.settle}
_MOVES = ("start", "multiply", "reveal", "skip")


class MultiMatch:
    state_type = State

    def initial(self, options: Mapping[str, Any], seats: int, record_format: int = LATEST_FORMAT) -> State:
        if seats != 2:
            raise Malformed("Multi-Match is for two sides.")
        return State(duel=fields.flag(options, "duel"), relaxed=options.get("relaxed") is True)

    def record_format(self, options: Mapping[str, Any], seats: int) -> int:
        return 1

    def evolve(self, state: State, event: Event) -> State:
        return _EVENTS[fields.one_of(event, "type", _EVENTS)](state, event)

    def decide(self, state: State, seat: int, submission: Submission, chance: Chance) -> list[Event]:
        kind = fields.one_of(submission.move, "type", _MOVES)
        boxes_since = require_current(kind, state.prompt, submission.prompt, len(state.boxes))
        if kind == "start":
            event = {"type": "start", "seat": seat}
            return [event, rounds.next_by_chance(rounds.start(state, event), chance)]
        rounds.require_running(state)
        if kind == "multiply":
            return [_bet(state, seat, boxes_since, submission.elapsed)]
        if seat != state.bettor:
            raise Illegal("It is not your turn.")
        if kind == "skip":
            return self._rest_of_round(state, chance)
        if not state.relaxed:
            raise Illegal("The boxes turn by themselves in this game.")
        return self.advance(state, chance)

    def advance(self, state: State, chance: Chance) -> list[Event]:
        return [rounds.next_by_chance(state, chance)]

    def follows_seed(self, state: State, event: Event, seal: Seal) -> bool:
        return event["type"] != "box" or rounds.next_by_chance(state, seal).items() <= event.items()

    def waiting(self, state: State) -> Waiting | None:
        if state.winners:
            return None
        if state.running and not state.relaxed:
            return Waiting(state.prompt, Wait.TICK, actors=(state.bettor,), seconds=BOX_SECONDS)
        return Waiting(state.prompt, Wait.TURN, state.bettor, actors=(state.bettor,))

    def view(self, state: State, seat: int | None, *, face_up: bool = False) -> View:
        return View(seat, state)

    def score(self, state: State) -> Score:
        return Score(state.round, state.scores, state.best_rounds, state.winners, places_by(state.scores))

    def summary(self, state: State) -> dict[str, Any]:
        last = state.last_round
        return {
            "round": state.round,
            "scores": list(state.scores),
            "over": bool(state.winners),
            "winners": list(state.winners),
            "last_round": last
            and {
                "combination": last.verdict.combination,
                "decided_by": last.verdict.decided_by,
                "winner": last.verdict.winner,
                "points": last.points,
            },
        }

    def _rest_of_round(self, state: State, chance: Chance) -> list[Event]:
        if state.duel:
            raise Illegal("A duel cannot skip ahead.")
        events = []
        while state.running:
            events.append(rounds.next_by_chance(state, chance))
            state = self.evolve(state, events[-1])
        return events


def require_current(kind: str, prompt: int, answered: int, showing: int) -> int:
    """Refuses a move from another round. Returns how many boxes have turned since its player looked."""
    boxes_since = prompt - answered
    if boxes_since and not (kind in ("multiply", "skip") and 0 < boxes_since < showing):
        if kind == "multiply" and boxes_since > 0 and 1 <= (seen := answered % PROMPTS_A_ROUND) <= BOXES:
            raise Stale("Too late for ×%(factor)s.", factor=factor_at(seen))
        raise Stale("The table has moved on since then.")
    return boxes_since


def price_of_bet(showing: int, boxes_since: int, elapsed: float) -> int:
    """From the prompt that the player saw, never from a number that they sent."""
    factor = factor_at(showing - boxes_since)
    crossed_on_the_wire = boxes_since == 1 and elapsed <= BET_GRACE_SECONDS
    if factor != factor_at(showing) and not crossed_on_the_wire:
        raise Stale("Too late for ×%(factor)s.", factor=factor)
    return factor


def _bet(state: State, seat: int, boxes_since: int, elapsed: float) -> Event:
    factor = price_of_bet(len(state.boxes), boxes_since, inf if state.relaxed else elapsed)
    event = {"type": "multiply", "seat": seat, "factor": factor}
    rounds.multiply(state, event)
    return event
