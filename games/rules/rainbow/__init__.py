"""Rainbow, the card game, behind the common protocol."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from games.rules import fields
from games.rules.protocol import (
    LATEST_FORMAT,
    Chance,
    Event,
    Luck,
    Malformed,
    Overtaken,
    Score,
    Stale,
    Submission,
    Wait,
    Waiting,
)
from games.rules.rainbow import dealing, luck, sealed, taking
from games.rules.rainbow.house import catch, jump_in, teams
from games.rules.rainbow.options import OPTIONAL_RULES, read_options
from games.rules.rainbow.state import State
from games.rules.rainbow.turns import MOVES
from games.rules.rainbow.view import View, view_of
from games.rules.seal import Seal

MOST_SEATS, MOST_SEATS_IN_FORMAT_1 = 10, 4
# People get this long to jump in, catch or call before any CPU acts.
FAIR_CHANCE_SECONDS = 1.5

_EVENTS: dict[str, Callable[[State, Event], State]] = {
    "deal": dealing.deal,
    "position": dealing.position,
    "take": taking.take,
    **MOVES,
}


class Rainbow:
    state_type = State

    def initial(self, options: Mapping[str, Any], seats: int, record_format: int = LATEST_FORMAT) -> State:
        if record_format == 1 and not 2 <= seats <= MOST_SEATS_IN_FORMAT_1:
            raise Malformed("In format 1, Rainbow is for two to four players.")
        if not 2 <= seats <= MOST_SEATS:
            raise Malformed("Rainbow is for two to ten players.")
        chosen = read_options(options, record_format)
        teams.require_seats(chosen, seats)
        return State(chosen, ((),) * seats, (0,) * seats, (0,) * seats)

    def record_format(self, options: Mapping[str, Any], seats: int) -> int:
        needed = [rule.record_format for key, rule in OPTIONAL_RULES.items() if options.get(key)]
        return max([1 if seats <= MOST_SEATS_IN_FORMAT_1 else 2, *needed])

    def evolve(self, state: State, event: Event) -> State:
        return _EVENTS[fields.one_of(event, "type", _EVENTS)](state, event)

    def decide(self, state: State, seat: int, submission: Submission, chance: Chance) -> list[Event]:
        _require_current(state, seat, submission)
        kind = fields.one_of(submission.move, "type", MOVES)
        event: Event = {"type": kind, "seat": seat}
        if kind == "play":
            event |= {
                key: submission.move[key] for key in ("cards", "color", "last") if submission.move.get(key)
            }
            event.setdefault("cards", [])
        state = MOVES[kind](state, event | {"target": submission.move.get("target")})
        if state.history[-1].kind == "swap" and kind == "play":
            event["target"] = state.history[-1].target
        events = [event]
        while state.debts:
            events.append(taking.random_take(state, chance))
            state = taking.take(state, events[-1])
        return events

    def advance(self, state: State, chance: Chance) -> list[Event]:
        if isinstance(chance, Seal):
            return [sealed.deal(chance, state.round + 1, len(state.hands))]
        return [dealing.random_deal(len(state.hands), chance)]

    def follows_seed(self, state: State, event: Event, seal: Seal) -> bool:
        if event["type"] == "deal":
            given = sealed.deal(seal, state.round + 1, len(state.hands))
            same_hands = list(map(sorted, event["hands"])) == list(map(sorted, given["hands"]))
            return same_hands and event["top"] == given["top"]
        if event["type"] == "take":
            return bool(event["cards"] == taking.random_take(state, seal)["cards"])
        return bool(event["type"] != "position")

    def luck_in(self, state: State, event: Event) -> Iterable[Luck]:
        return luck.luck_in(state, event)

    def waiting(self, state: State) -> Waiting | None:
        if state.over:
            return None
        if state.turn is None:
            return Waiting(state.prompt, Wait.INTERVAL)
        after_play = state.options.jump_in and state.just_played
        return Waiting(
            state.prompt,
            Wait.TURN,
            state.turn,
            actors=_actors(state, state.turn),
            seconds=FAIR_CHANCE_SECONDS if after_play or state.exposed is not None else 0.0,
            mid_turn=state.drawn is not None,
            renewed_for=state.caught,
        )

    def view(self, state: State, seat: int | None, *, face_up: bool = False) -> View:
        return view_of(state, seat, face_up)

    def score(self, state: State) -> Score:
        places, sides = (
            teams.places(state.options, state.scores),
            teams.numbers(state.options, len(state.hands)),
        )
        return Score(state.round, state.scores, state.best_rounds, state.winners, places, sides)

    def summary(self, state: State) -> dict[str, Any]:
        return {
            "round": state.round,
            "turn": state.turn,
            "direction": state.direction,
            "top": state.top or None,
            "color": state.color or None,
            "pending": state.pending,
            "hands": [list(hand) for hand in state.hands],
            "pile": len(state.pile),
            "scores": list(state.scores),
            "over": state.over,
            "winners": list(state.winners),
        }


def _actors(state: State, turn: int) -> tuple[int, ...]:
    seats = range(len(state.hands))
    if jump_in.is_open(state):
        return tuple(seats)
    if state.exposed is None:
        return (turn,)
    return tuple(seat for seat in seats if seat in (turn, state.exposed) or catch.may_catch(state, seat))


def _require_current(state: State, seat: int, submission: Submission) -> None:
    """Of two moves that cross, the later one is told who was quicker."""
    current, quicker = (
        Waiting(state.prompt, Wait.TURN, renewed_for=state.caught).prompt_for(seat),
        state.mover,
    )
    if submission.prompt in (current, state.prompt):
        ended_exposure = next((n for n in state.history[-2:] if n.kind in ("catch", "call")), None)
        too_late = submission.move.get("type") in ("catch", "call") and state.exposed is None
        if submission.prompt == current and not (too_late and ended_exposure):
            return
        quicker = ended_exposure.seat if ended_exposure else None
    if quicker not in (None, seat) and (state.options.jump_in or state.options.catch):
        raise Overtaken(quicker)
    raise Stale("The table has moved on since then.")
