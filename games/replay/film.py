"""A record, folded once so that any frame of it is quick to reach."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from games.catalog import Game, game_of
from games.replay import coach
from games.rules import record as records
from games.rules.rainbow.state import Note, State
from games.rules.record import Record
from games.stats.slow import Shared, giving_way, release_connection

# A state is kept this often. The ones between are folded again when asked for.
KEYFRAME_EVERY = 50


class Keyframes:
    """A Rainbow state holds its round's history so far. Kept whole, a long round's would be quadratic."""

    def __init__(self) -> None:
        self._states: list[tuple[Any, int]] = []
        self._histories: dict[int, tuple[Note, ...]] = {}  # the longest of each round

    def append(self, state: Any) -> None:
        if isinstance(state, State):
            self._histories[state.round] = state.history
            self._states.append((replace(state, history=()), len(state.history)))
        else:
            self._states.append((state, 0))

    def __getitem__(self, index: int) -> Any:
        state, notes = self._states[index]
        return replace(state, history=self._histories[state.round][:notes]) if notes else state


@dataclass
class Film:
    """Frame N is the table after N events."""

    record: Record
    game: Game
    keyframes: Keyframes = field(default_factory=Keyframes)
    stops: list[int] = field(default_factory=list)  # the frames worth showing
    round_starts: list[int] = field(default_factory=list)
    totals: list[tuple[int, ...]] = field(default_factory=list)  # before the first round, then after each
    # For each seat, the frames at which a CPU took it and gave it back, in turn.
    handovers: dict[int, list[int]] = field(default_factory=dict)
    _remarks: Shared[list[coach.Remark]] = field(default_factory=lambda: Shared(records.MAX_EVENTS, len))

    def remarks(self, seat: int) -> list[coach.Remark]:
        def make() -> list[coach.Remark]:
            release_connection()
            return list(coach.remarks(self.record, seat))

        return self._remarks.get(seat, make)

    def away_at(self, frame: int) -> set[int]:
        """The seats that a CPU holds for their players."""
        return {seat for seat, frames in self.handovers.items() if bisect_right(frames, frame) % 2}

    def state_at(self, frame: int) -> Any:
        state = self.keyframes[frame // KEYFRAME_EVERY]
        for event in self.record.events[frame - frame % KEYFRAME_EVERY : frame]:
            state = records.step(self.game.rules, state, event, len(self.record.players))
        return state


def film_of(record: Record) -> Film:
    """Raises BadRecord."""
    film = Film(record, game_of(record))
    for frame, state in giving_way(enumerate(records.states(film.game.rules, record))):
        if frame % KEYFRAME_EVERY == 0:
            film.keyframes.append(state)
        score = film.game.rules.score(state)
        if score.rounds > len(film.round_starts):
            film.round_starts.append(frame)
        film.totals[score.rounds :] = [score.totals]
        if frame and (event := record.events[frame - 1])["type"] == "seat":
            frames = film.handovers.setdefault(event["seat"], [])
            if (event.get("holder") == "cpu") != len(frames) % 2:
                frames.append(frame)
        if frame and not _is_mid_move(record, frame):
            film.stops.append(frame)
    film.stops = film.stops or [0]
    return film


def _is_mid_move(record: Record, frame: int) -> bool:
    """A move and the cards that it makes someone take are one step."""
    following = record.events[frame] if frame < len(record.events) else None
    return isinstance(following, dict) and following.get("type") in ("take", "seat")
