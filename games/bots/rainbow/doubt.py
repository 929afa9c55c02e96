"""Whether to challenge a Wild Draw Four, from what the seat has seen."""

from msgspec.structs import replace

from games.bots.rainbow.tells import read_tells
from games.rules.rainbow.cards import COLOR, DECK, WILD_FOUR, without
from games.rules.rainbow.view import View

BLUFFS = 0.08  # how readily a player who holds the colour bluffs, until a verdict says more
VERDICT_WEIGHT = 4
# Being right saves four cards and being wrong costs two.
WORTH_THE_RISK = 1 / 3


def challenges(view: View) -> bool:
    """A seat that can answer the stack does that instead."""
    return view.may_challenge and not view.leads and chance_of_bluff(view) > WORTH_THE_RISK


def chance_of_bluff(view: View) -> float:
    played_at = max(index for index, note in enumerate(view.history) if WILD_FOUR in note.cards)
    suspect, color = view.history[played_at].seat, view.disputed_color
    tells = read_tells(replace(view, history=view.history[:played_at]))[suspect]
    unseen = without(DECK, view.hand if view.pile < len(view.discards) else view.hand + view.discards)
    share = sum(COLOR[card] == color for card in unseen) / len(unseen)
    taken_since = sum(note.count for note in view.history[played_at + 1 :] if note.seat == suspect)
    holds = 1 - (1 - share) ** min(tells.at_most[color], view.counts[suspect] - taken_since)
    verdicts = [note.kind for note in view.history if note.target == suspect]
    bluffs = min(BLUFFS * VERDICT_WEIGHT ** (verdicts.count("bluff") - verdicts.count("no_bluff")), 1)
    return float(holds * bluffs / (holds * bluffs + 1 - holds))
