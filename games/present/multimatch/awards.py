"""Multi-Match's awards."""

from collections.abc import Iterable
from itertools import pairwise

from django.utils.translation import gettext_lazy as _

from games.present.awards import Award, Feats, note_best
from games.rules.multimatch.state import State

AWARDS = {
    "comeback": Award(_("Great escape"), _("Won from %(count)s points behind"), 15),
    "bet": Award(_("Nerves of steel"), _("Won %(count)s points on one bet"), 10),
    "run": Award(_("On a roll"), _("Won %(count)s rounds in a row"), 3),
    "gift": Award(_("Big heart"), _("Gave away %(count)s points on one bet"), 10),
    "round": Award(_("Jackpot"), _("Won %(count)s points in one round"), 2),
}


def feats_in(states: Iterable[State]) -> Feats:
    feats, runs, behind = Feats(), [0, 0], [0, 0]
    for before, state in pairwise(states):
        if state.running or not before.running or (settled := state.last_round) is None:
            continue
        winner = settled.verdict.winner
        runs = [run + 1 if seat == winner else 0 for seat, run in enumerate(runs)]
        if winner is None:
            continue
        behind[1 - winner] = max(behind[1 - winner], state.scores[winner] - state.scores[1 - winner])
        note_best(feats, "run", winner, runs[winner])
        if bet := settled.bet:
            note_best(feats, "bet" if bet.seat == winner else "gift", bet.seat, settled.points)
        if not bet or bet.seat != winner:
            note_best(feats, "round", winner, settled.points)
        if state.winners:
            feats["comeback", winner] = behind[winner]
    return feats
