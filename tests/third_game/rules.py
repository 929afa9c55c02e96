from msgspec import Struct

from games.bots.game import LEVELS, Game
from games.rules import fields
from games.rules.protocol import Illegal, Score, Stale, Wait, Waiting, places_by


class State(Struct, frozen=True):
    sticks: int
    seats: int
    moves: int = 0


class Nim:
    state_type = State

    def record_format(self, options, seats):
        return 1

    def initial(self, options, seats, record_format=1):
        return State(fields.whole_number(options, "sticks", 1, 50, default=10), seats)

    def evolve(self, state, event):
        fields.one_of(event, "type", ["remove"])
        if fields.seat_of(event, state.seats) != state.moves % state.seats:
            raise Illegal("It is not your turn.")
        count = fields.whole_number(event, "count", 1, min(3, state.sticks))
        return State(state.sticks - count, state.seats, state.moves + 1)

    def decide(self, state, seat, submission, chance):
        if submission.prompt != state.moves:
            raise Stale("The table has moved on since then.")
        return [{"type": submission.move["type"], "seat": seat, "count": submission.move.get("count")}]

    def advance(self, state, chance):
        return []

    def waiting(self, state):
        turn = state.moves % state.seats
        return Waiting(state.moves, Wait.TURN, turn, actors=(turn,)) if state.sticks else None

    def view(self, state, seat, *, face_up=False):
        return state.sticks

    def score(self, state):
        winners = () if state.sticks else ((state.moves - 1) % state.seats,)
        totals = tuple(int(seat in winners) for seat in range(state.seats))
        return Score(1, totals, totals, winners, places_by(totals))

    def summary(self, state):
        return {"round": 1, "over": not state.sticks, "winners": list(self.score(state).winners)}


def take_one(view, dice):
    return {"type": "remove", "count": 1}


NIM = Game(
    slug="nim",
    rules=Nim(),
    seat_counts=range(2, 3),
    bots=dict.fromkeys(LEVELS, take_one),
    on_timeout=take_one,
    record_keys=["sticks", "count"],
)
