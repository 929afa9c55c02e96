"""Rainbow, the card game, behind the common protocol."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games.rules import fields
from games.rules.protocol import Event, Malformed, Score, Stale, Submission, Wait, Waiting, places_by
from games.rules.rainbow import dealing, turns
from games.rules.rainbow.options import read_options
from games.rules.rainbow.state import State
from games.rules.rainbow.view import View, view_of

_MOVES = {"play": turns.play, "draw": turns.draw, "keep": turns.keep}
_EVENTS = {"deal": dealing.deal, "position": dealing.position, "take": turns.take, **_MOVES}


class Rainbow:
    state_type = State

    def initial(self, options: Mapping[str, Any], seats: int) -> State:
        if not 2 <= seats <= 4:
            raise Malformed("Rainbow is for two to four players.")
        return State(read_options(options), ((),) * seats, (0,) * seats, (0,) * seats)

    def evolve(self, state: State, event: Event) -> State:
        return _EVENTS[fields.one_of(event, "type", _EVENTS)](state, event)

    def decide(self, state: State, seat: int, submission: Submission, chance: Random) -> list[Event]:
        if submission.prompt != state.prompt:
            raise Stale("The table has moved on since then.")
        kind = fields.one_of(submission.move, "type", _MOVES)
        event: Event = {"type": kind, "seat": seat}
        if kind == "play":
            event |= {
                key: submission.move[key] for key in ("cards", "color", "last") if submission.move.get(key)
            }
            event.setdefault("cards", [])
        events = [event]
        state = _MOVES[kind](state, event)
        while state.debts:
            events.append(turns.random_take(state, chance))
            state = turns.take(state, events[-1])
        return events

    def advance(self, state: State, chance: Random) -> list[Event]:
        return [dealing.random_deal(len(state.hands), chance)]

    def waiting(self, state: State) -> Waiting | None:
        if state.over:
            return None
        if state.turn is None:
            return Waiting(state.prompt, Wait.INTERVAL)
        return Waiting(
            state.prompt, Wait.TURN, state.turn, actors=(state.turn,), mid_turn=state.drawn is not None
        )

    def view(self, state: State, seat: int | None, *, face_up: bool = False) -> View:
        return view_of(state, seat, face_up)

    def score(self, state: State) -> Score:
        return Score(state.round, state.scores, state.best_rounds, state.winners, places_by(state.scores))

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
