"""Rainbow's entry in the catalogue."""

from collections.abc import Sequence
from types import MappingProxyType

from games.bots.game import Game, Options
from games.bots.rainbow import coach, commentary, grading, hard, lesson, review, simple
from games.bots.rainbow.levels import BOTS, INTERJECTIONS
from games.bots.rainbow.novelties import NOVELTIES
from games.rules.rainbow import MOST_SEATS, Rainbow
from games.rules.rainbow.cards import points
from games.rules.rainbow.options import OPTIONAL_RULES, read_options

# Frozen: stored results were ranked by this, whatever rules are added or become usual later.
RANKED = MappingProxyType({"stacking": True, "multi_play": True, "last_call": True, "rounds": 3})


def _board(options: Options, cpus: Sequence[str]) -> str:
    return "streak" if list(cpus) == ["hard"] and read_options(options) == read_options(RANKED) else ""


RAINBOW = Game(
    slug="rainbow",
    rules=Rainbow(),
    seat_counts=range(2, MOST_SEATS + 1),
    bots=BOTS,
    on_timeout=simple.attentive,
    interjections=INTERJECTIONS,
    optional_rules=OPTIONAL_RULES,
    board=_board,
    points_in_hand=lambda state: [points(hand) for hand in state.hands],
    random_match=RANKED,
    public_fields={
        "deal": ["top"],
        "position": ["top", "color"],
        "play": ["cards", "color", "last", "target"],
    },
    record_keys=[
        *OPTIONAL_RULES,
        "rounds",
        "target",
        "hands",
        "top",
        "color",
        "turn",
        "direction",
        "pile",
        "cards",
        "last",
    ],
    follow_ups=["take"],
    round_log="history",
    hint=hard.hard,
    coach=coach.remarks_on,
    reviewer=review,
    assessor=grading,
    lesson=lesson,
    novelties=NOVELTIES,
    commentary=commentary,
)
