"""Multi-Match's entry in the catalogue."""

from games.bots.game import LEVELS, Game
from games.bots.multimatch import commentary, odds
from games.bots.multimatch.player import stand_in
from games.rules.multimatch import MultiMatch

MULTI_MATCH = Game(
    slug="multi-match",
    rules=MultiMatch(),
    seat_counts=range(2, 3),
    bots=dict.fromkeys(LEVELS, stand_in),
    on_timeout=stand_in,
    has_levels=False,
    shuffles_seats=False,
    board=lambda options, cpus: "" if options.get("relaxed") else "pace",
    public_fields={"box": ["background", "word"], "multiply": ["factor"]},
    record_keys=["duel", "relaxed", "background", "word", "factor"],
    commentary=commentary,
    warm_up=odds.ranking,
)
