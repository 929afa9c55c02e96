"""The three rules that surprise a newcomer."""

from games.bots.game import Novelty
from games.rules.protocol import N_
from games.rules.rainbow.cards import RANK
from games.rules.rainbow.view import View


def _largest_play(view: View) -> int:
    ranks = [RANK[card] for card in view.hand]
    if not view.options.multi_play:
        return len(view.leads[:1])
    return max((ranks.count(RANK[card]) for card in view.leads), default=0)


NOVELTIES = {
    "stack": Novelty(
        lambda view: view.options.stacking and view.pending > 0 and view.turn == view.seat,
        N_("Draw cards stack up. Whoever cannot add one takes them all."),
    ),
    "set": Novelty(
        lambda view: _largest_play(view) > 1,
        N_("Cards of one number or sign can go together. Tap each, then Play."),
    ),
    "last": Novelty(
        lambda view: view.options.last_call and 0 < len(view.hand) - 1 <= _largest_play(view),
        N_("Going down to one card? Press Last first, or you take two."),
        may_pass_by=lambda view: len(view.hand) > 2,
    ),
}
