"""What the public history of a round gives away about each hand."""

from dataclasses import dataclass, field

from games.rules.rainbow.cards import COLOR, COLORS, HAND_SIZE, POINTS, RANK, REVERSE, WILD_FOUR, WILDS
from games.rules.rainbow.state import Note
from games.rules.rainbow.view import View

MEMORY = 48  # notes; older tells have been washed out by new cards
UNKNOWN = 99


@dataclass(slots=True)
class Tells:
    # The most cards of each colour, and ("") wilds, that the hand is likely to hold.
    at_most: dict[str, int] = field(default_factory=lambda: dict.fromkeys((*COLORS, ""), UNKNOWN))
    # The colour that the player last changed to, and whether a wild named it.
    chose: str = ""
    named: bool = False
    kept: bool = False
    # Cards taken so far, and how many that was when the hand last seemed to be without each rank.
    taken: int = 0
    lacked: dict[str, int] = field(default_factory=dict)
    # Wilds are saved for last, so a small hand holds those of all the cards that have passed through it.
    might_be_wild: int = HAND_SIZE
    # Cards played of each colour, the colour last turned away from, and the points of the last card.
    shed: dict[str, int] = field(default_factory=lambda: dict.fromkeys((*COLORS, ""), 0))
    fled: str = ""
    last_points: int = 0

    def might_be(self, rank: str) -> int:
        return self.taken - self.lacked.get(rank, -HAND_SIZE)

    def at_most_of_rank(self, rank: str) -> int:
        return self.taken - self.lacked[rank] if rank in self.lacked else UNKNOWN


def read_tells(view: View) -> list[Tells]:
    everyone = [Tells() for _ in view.counts]
    notes = view.history[-MEMORY:]
    color, rank, drew = notes[0].color, "", None
    direction = view.direction * (-1) ** sum(_reverses(view, note) for note in notes)
    for note in notes:
        direction *= (-1) ** _reverses(view, note)
        tells = everyone[note.seat]
        at_most = tells.at_most
        rank = RANK[note.cards[0]] if note.cards else rank
        if note.kind == "play":
            wild = note.cards[0] in WILDS
            if wild:
                at_most[color] = min(at_most[color], 1)
                tells.might_be_wild //= 2
            elif view.options.multi_play:
                tells.lacked[rank] = tells.taken
            for card in () if drew == note.seat else note.cards:
                at_most[COLOR[card]] = max(at_most[COLOR[card]] - 1, 0)
            for card in note.cards:
                tells.shed[COLOR[card]] += 1
            tells.last_points = POINTS[note.cards[0]]
            if wild or note.color != color:
                tells.chose, tells.named, tells.fled = note.color, wild, color
            elif tells.chose == color:
                tells.named = False
        elif note.kind == "keep":
            at_most[color] = at_most[""] = tells.might_be_wild = 1
            tells.kept = True
        elif note.kind == "swap":
            assert note.target is not None
            everyone[note.seat], everyone[note.target] = everyone[note.target], tells
        elif note.kind == "pass_on":
            everyone = [everyone[(seat - direction) % len(everyone)] for seat in range(len(everyone))]
        elif note.count:
            if note.kind == "stack" and view.options.stacking:
                tells.lacked[rank] = tells.lacked[WILD_FOUR] = tells.taken
            tells.taken += note.count
            tells.might_be_wild += note.count
            for key in at_most:
                at_most[key] += note.count
            if note.kind == "draw":
                # Even under Free Draw, few players draw while a card fits.
                at_most[color] = at_most[""] = tells.might_be_wild = 0
                tells.lacked[rank] = tells.lacked[WILD_FOUR] = tells.taken
                tells.kept = False
        color, drew = note.color, note.seat if note.kind == "draw" else None
    return everyone


def _reverses(view: View, note: Note) -> int:
    return (
        note.count if note.kind == "play" and RANK[note.cards[0]] == REVERSE and len(view.counts) > 2 else 0
    )
