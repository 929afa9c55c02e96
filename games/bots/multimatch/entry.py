"""Multi-Match's entry in the catalogue."""

from games.bots.game import LEVELS, Game
from games.bots.multimatch import commentary, odds, party_commentary, skill
from games.bots.multimatch.player import stand_in
from games.rules.multimatch import MultiMatch
from games.rules.multimatch.party import MOST_SEATS, Party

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
    assessor=skill,
    commentary=commentary,
    warm_up=odds.ranking,
)


PARTY = Game(
    slug="multi-match-party",
    rules=Party(),
    seat_counts=range(2, MOST_SEATS + 1),
    bots={},
    on_timeout=stand_in,  # never asked, as nobody has a turn
    crowds_version_of=(MULTI_MATCH.slug, {"duel": True}),
    has_levels=False,
    public_fields={"box": ["side", "background", "word"], "bet": ["side", "factor"]},
    record_keys=["side", "background", "word", "factor"],
    follow_ups=["bet"],
    commentary=party_commentary,
)
