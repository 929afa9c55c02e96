"""What the latest move sets moving: a word that flashes, and cards that cross the table."""

from django.utils.safestring import SafeString

from games.present.fragments import cached_per_language, fragment, joined
from games.present.rainbow import seats
from games.rules.rainbow.cards import CARDS_OWED, COLOR_NAMES, RANK, REVERSE, SKIP, WILD
from games.rules.rainbow.state import Note
from games.rules.rainbow.view import View

LONGEST_MOVE = 3  # in notes: a play, its penalty and its stack
_PAINFUL = ("stack", "penalty", "caught", "challenge")
_MOVES_CARDS = frozenset((*_PAINFUL, "draw", "swap", "pass_on"))


def beat(view: View) -> str:
    """The word that flashes over the table for the latest move, if it deserves one."""
    return _beat(len(view.history), view.history[-2:], view.pending)


@cached_per_language
def _beat(turn: int, latest: tuple[Note, ...], pending: int) -> str:
    before, note = latest[0], latest[-1]
    kind, count = "", note.count
    if "penalty" in (note.kind, before.kind if note.kind == "stack" else ""):
        kind = "penalty"
    elif note.kind == "challenge":
        kind = before.kind
    elif note.kind in ("stack", "caught", "swap", "pass_on", "bluff", "no_bluff"):
        kind = note.kind
    elif note.kind == "call" or note.last:
        kind = "last"
    elif note.kind != "play":
        return ""
    elif note.jumped:
        kind = "jump"
    elif (rank := RANK[note.cards[0]]) in (SKIP, REVERSE):
        kind = rank
    elif rank in CARDS_OWED:
        kind, count = "stack", pending
    elif rank != WILD and note.color == before.color:
        return ""
    color = "" if kind else COLOR_NAMES[note.color]
    return fragment("rainbow/beat.html", {"turn": turn}, kind=kind, count=count, color=color)


def victim(view: View) -> int | None:
    """Who has just been made to take cards."""
    note = view.history[-1]
    return note.seat if note.kind in _PAINFUL else None


def flights(view: View, spots: tuple[str, ...]) -> SafeString:
    """Each is named for its note, so that a redraw does not send it off again."""
    drawn, end = [], len(view.history)
    for index in range(end - 1, max(end - LONGEST_MOVE, 0), -1):
        note = view.history[index]
        if note.kind not in _MOVES_CARDS:
            break
        if note.kind in ("swap", "pass_on"):
            drawn += [
                _flight(f"{index}-{to}", "hands", view.counts[to], spots[giver], spots[to])
                for giver, to in _hands_moved(view, note)
            ]
        else:
            kind = "blow" if note.kind in _PAINFUL else "drawn-card"
            drawn.append(_flight(str(index), kind, note.count, seats.PILE_SPOT, spots[note.seat]))
    return joined(reversed(drawn))


def _hands_moved(view: View, note: Note) -> list[tuple[int, int]]:
    if note.target is not None:
        return [(note.seat, note.target), (note.target, note.seat)]
    count = len(view.counts)
    return [(seat, (seat + view.direction) % count) for seat in range(count)]


@cached_per_language
def _flight(name: str, kind: str, count: int, start: str, end: str) -> SafeString:
    slots = {"name": name, "count": count, "start": start, "end": end, "backs": seats.backs(count)}
    return fragment("rainbow/flight.html", slots, kind=kind)
