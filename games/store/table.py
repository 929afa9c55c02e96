"""A match in memory: its folded state, and who sits where. It holds every hand, so it stays on the server."""

from datetime import date
from functools import cache
from typing import Any, Generic

from msgspec import Struct, convert
from msgspec.structs import replace

from games.bots.game import Game
from games.catalog import GAMES
from games.kind import KINDS, Kind
from games.models import Status
from games.models.matches import UNFINISHED
from games.rules.protocol import StateT, Waiting
from games.rules.seal import Seal


class TableSeat(Struct, array_like=True):
    number: int
    user_id: int | None = None
    cpu: str = ""
    as_guest: bool = False
    away: bool = False
    left: bool = False
    removed: bool = False
    removal_note: str = ""
    arrived: bool = True
    timeouts: int = 0
    waited: int = 0
    ready_at_prompt: int = -1
    hint_at_prompt: int = -1
    hints: bool = False
    unexplained: str = ""
    voided: bool = False
    void_note: str = ""
    nickname: str | None = ""  # None once the account is deleted
    face: str = ""
    is_guest: int = 0  # 1 while the person has no account. `as_guest` is how the game began.
    rating: int | None = None
    rating_change: int | None = None
    provisional: bool = False

    @property
    def present(self) -> bool:
        return not self.cpu and not self.away


class Table(Struct, Generic[StateT], array_like=True):
    """Times are Unix seconds."""

    id: str
    slug: str
    mode: str
    seats: list[TableSeat]
    state: StateT
    options: dict[str, Any]
    room_id: int | None = None
    clock: int = 0
    pace: float = 1.0
    status: str = Status.LIVE.value
    version: int = 0
    revision: int = 0
    prompt: int = 0
    failures: int = 0
    stuck: bool = False
    prompt_at: float = 0.0
    due_at: float | None = None
    stop_reason: str = ""
    stop_note: str = ""
    voided: bool = False
    void_note: str = ""
    seal: Seal | None = None
    day: date | None = None
    move_ids: str = ""
    held: bool = False

    @property
    def public_seal(self) -> Seal | None:
        """With its seed only once the game has ended, and has no secrets left."""
        return self.seal if self.ended and not self.kind.secrecy(self) else self.seal and self.seal.closed()

    @property
    def kind(self) -> Kind:
        return KINDS[self.mode]

    @property
    def game(self) -> Game:
        return GAMES[self.slug]

    @property
    def ended(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def online(self) -> bool:
        return self.kind.with_others

    @property
    def waiting(self) -> Waiting | None:
        return None if self.ended else self.game.rules.waiting(self.state)

    @property
    def people_present(self) -> int:
        return sum(seat.present for seat in self.seats)

    @property
    def cpus(self) -> list[str]:
        return [seat.cpu for seat in self.seats if seat.cpu]

    def last_move_of(self, seat: int) -> str:
        """The id that its page gave it."""
        ids, page = self.move_ids.split(","), self._page_of(seat)
        return ids[page] if page < len(ids) else ""

    def note_move(self, seat: int, move_id: str) -> None:
        ids = [*self.move_ids.split(","), *[""] * len(self.seats)][: len(self.seats)]
        ids[self._page_of(seat)] = move_id
        self.move_ids = ",".join(ids)

    def _page_of(self, seat: int) -> int:
        return 0 if self.kind.parts.sharing else seat

    def copy(self) -> "Table[StateT]":
        return replace(self, seats=list(map(replace, self.seats)))

    def seat_of(self, user_id: int | None) -> TableSeat | None:
        """Where people share this player's page, it is the seat of whoever has it now."""
        for seat in self.seats if user_id else ():
            if seat.user_id == user_id:
                return sharing.holder(self) if (sharing := self.kind.parts.sharing) else seat
        return None


AnyTable = Table[Any]


def from_plain(slug: str, plain: list[Any]) -> AnyTable:
    """As it arrives from another process."""
    table: AnyTable = convert(plain, _table_type(slug))
    return table


@cache
def _table_type(slug: str) -> Any:
    return Table[GAMES[slug].rules.state_type]  # type: ignore[misc]
