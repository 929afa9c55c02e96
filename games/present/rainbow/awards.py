"""Rainbow's awards. They rest on what the whole table saw: the notes, the hands' sizes and the scores."""

from collections.abc import Iterable
from itertools import pairwise

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.present.awards import Award, Feats, note_best
from games.rules.rainbow.cards import CARDS_OWED, RANK, WILDS
from games.rules.rainbow.state import Note, State

AWARDS = {
    "stack": Award(_("Survivor"), _("Took a stack of %(count)s cards"), 6),
    "comeback": Award(_("Great escape"), _("Won a round after holding %(count)s cards"), 11),
    "bluff": Award(
        _("Lie detector"), ngettext_lazy("Called %(count)s bluff", "Called %(count)s bluffs", "count"), 1
    ),
    "catch": Award(
        _("Eagle eye"), ngettext_lazy("Made %(count)s catch", "Made %(count)s catches", "count"), 1
    ),
    "jump": Award(_("Quick hands"), _("Jumped in %(count)s times"), 2),
    "set": Award(_("Big splash"), _("Played %(count)s cards at once"), 3),
    "swap": Award(_("Pickpocket"), _("Swapped hands %(count)s times"), 2),
    "attack": Award(_("Troublemaker"), _("Played %(count)s draw cards"), 3),
    "hand": Award(_("Collector"), _("Held %(count)s cards at once"), 12),
    "wild": Award(_("Chameleon"), _("Played %(count)s wilds"), 2),
    "penalty": Award(_("Daydreamer"), _("Forgot Last %(count)s times"), 2),
    "round": Award(_("Jackpot"), _("Won %(count)s points in one round"), 2),
}


def feats_in(states: Iterable[State]) -> Feats:
    feats, most_held = Feats(), Feats()
    for before, state in pairwise(states):
        if state.round != before.round:
            most_held.clear()
        else:
            for note in state.history[len(before.history) :]:
                _count(feats, note)
        for seat, hand in enumerate(state.hands):
            if len(hand) > most_held["hand", seat]:
                most_held["hand", seat] = len(hand)
                note_best(feats, "hand", seat, len(hand))
        if (winner := state.round_winner) is not None and state.round == before.round:
            note_best(feats, "comeback", winner, most_held["hand", winner])
            note_best(feats, "round", winner, state.scores[winner] - before.scores[winner])
    return feats


def _count(feats: Feats, note: Note) -> None:
    if note.kind == "play":
        note_best(feats, "set", note.seat, len(note.cards))
        feats["jump", note.seat] += note.jumped
        feats["attack", note.seat] += sum(RANK[card] in CARDS_OWED for card in note.cards)
        feats["wild", note.seat] += sum(card in WILDS for card in note.cards)
    elif note.kind == "stack":
        note_best(feats, "stack", note.seat, note.count)
    elif note.kind in ("bluff", "catch", "swap", "penalty"):
        feats[note.kind, note.seat] += 1
