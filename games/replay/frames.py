"""A record, folded once so that any frame of it is quick to reach."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.bots.game import Game
from games.catalog import game_of
from games.rules import record as records
from games.rules.protocol import Luck, TellsLuck
from games.rules.record import Record
from games.store.slow import Shared, giving_way, release_connection

# A state is kept this often. The ones between are folded again when asked for.
KEYFRAME_EVERY = 50


class Remark(NamedTuple):
    frame: int  # just before the move
    round: int
    detail: Any  # the game's own


class Keyframes:
    """A state may hold its round's log so far. Kept whole in each, a long round's would be quadratic."""

    def __init__(self, round_log: str) -> None:
        self._field = round_log
        self._states: list[tuple[Any, int, int]] = []
        self._logs: dict[int, tuple[Any, ...]] = {}  # the longest of each round

    def append(self, state: Any, round_number: int) -> None:
        if entries := getattr(state, self._field, ()):
            self._logs[round_number], state = entries, replace(state, **{self._field: ()})
        self._states.append((state, round_number, len(entries)))

    def __getitem__(self, index: int) -> Any:
        state, round_number, count = self._states[index]
        return replace(state, **{self._field: self._logs[round_number][:count]}) if count else state


@dataclass
class Replay:
    """Frame N is the table after N events."""

    record: Record
    game: Game
    keyframes: Keyframes
    stops: list[int] = field(default_factory=list)  # the frames worth showing
    round_starts: list[int] = field(default_factory=list)
    totals: list[tuple[int, ...]] = field(default_factory=list)  # before the first round, then after each
    # For each seat, the frames at which a CPU took it and gave it back, in turn.
    handovers: dict[int, list[int]] = field(default_factory=dict)
    luck: dict[tuple[int, str], Luck] = field(default_factory=dict)  # in all, by seat and kind
    _remarks: Shared[list[Remark]] = field(default_factory=lambda: Shared(records.MAX_EVENTS, len))

    def remarks(self, seat: int) -> list[Remark]:
        def make() -> list[Remark]:
            release_connection()
            states = giving_way(enumerate(records.states(self.game.rules, self.record)))
            return [remark for frame, state in states for remark in self.remarks_at(frame, state, seat)]

        return self._remarks.get(seat, make)

    def remarks_at(self, frame: int, state: Any, seat: int) -> list[Remark]:
        if not self.game.coach or frame >= len(self.record.events):
            return []
        details = self.game.coach(state, self.record.events[frame], seat)
        return [Remark(frame, self.game.rules.score(state).rounds, detail) for detail in details]

    def add_luck(self, more: Iterable[Luck]) -> None:
        for luck in more:
            key = luck.seat, luck.kind
            self.luck[key] = self.luck[key] + luck if key in self.luck else luck

    def away_at(self, frame: int) -> set[int]:
        """The seats that a CPU holds for their players."""
        return {seat for seat, frames in self.handovers.items() if bisect_right(frames, frame) % 2}

    def state_at(self, frame: int) -> Any:
        state = self.keyframes[frame // KEYFRAME_EVERY]
        for event in self.record.events[frame - frame % KEYFRAME_EVERY : frame]:
            state = records.step(self.game.rules, state, event, len(self.record.players))
        return state


def replay_of(record: Record) -> Replay:
    """Raises BadRecord."""
    game = game_of(record)
    replay = Replay(record, game, Keyframes(game.round_log))
    before, luck_in = None, game.rules.luck_in if isinstance(game.rules, TellsLuck) else None
    for frame, state in giving_way(enumerate(records.states(replay.game.rules, record))):
        if frame and luck_in:
            replay.add_luck(luck_in(before, record.events[frame - 1]))
        before = state
        score = game.rules.score(state)
        if frame % KEYFRAME_EVERY == 0:
            replay.keyframes.append(state, score.rounds)
        if score.rounds > len(replay.round_starts):
            replay.round_starts.append(frame)
        replay.totals[score.rounds :] = [score.totals]
        if frame and (event := record.events[frame - 1])["type"] == "seat":
            frames = replay.handovers.setdefault(event["seat"], [])
            if (event.get("holder") == "cpu") != len(frames) % 2:
                frames.append(frame)
        if frame and not _is_mid_move(game, record, frame):
            replay.stops.append(frame)
    replay.stops = replay.stops or [0]
    return replay


def _is_mid_move(game: Game, record: Record, frame: int) -> bool:
    """A move and what follows from it at once are one step."""
    following = record.events[frame] if frame < len(record.events) else None
    return isinstance(following, dict) and following.get("type") in ("seat", *game.follow_ups)
