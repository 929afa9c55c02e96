"""Why a Multi-Match round went as it did: one line, and the boxes that decided it."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.present import words
from games.rules.multimatch.scoring import (
    BOXES_A_SIDE,
    COLORS,
    Side,
    Verdict,
    color_counts,
    combination,
    matches,
)
from games.rules.multimatch.state import Settled, sides_of

COMBINATIONS = {
    "perfect_round": gettext_lazy("Perfect Round"),
    "four_matches": gettext_lazy("Four Matches"),
    "strict_straight": gettext_lazy("Strict Straight"),
    "loose_straight": gettext_lazy("Loose Straight"),
    "more_matches": gettext_lazy("no combination"),
}

Places = set[int]
Finding = tuple[str, Places, Places]  # the winner's boxes, then the loser's


def explain(settled: Settled) -> tuple[str, tuple[Places, Places]]:
    """The line, and the deciding boxes of seats 0 and 1."""
    why, marks = reason_for(verdict := settled.verdict, sides_of(settled.boxes, settled.bettor))
    if verdict.winner is None:
        return why, marks
    total = (
        f"{verdict.points} × {settled.bet.factor} = {settled.points}" if settled.bet else f"+{verdict.points}"
    )
    return f"{why}: {total}", marks


def reason_for(verdict: Verdict, sides: tuple[Side, Side]) -> tuple[str, tuple[Places, Places]]:
    if verdict.winner is None:
        return _("Both sides are the same."), (set(), set())
    why, winning, losing = _FINDINGS[verdict.decided_by](sides[verdict.winner], sides[1 - verdict.winner])
    if verdict.combination != "more_matches" and verdict.decided_by != "combination":
        why = _("%(combination)s each, and %(why)s") % {
            "combination": COMBINATIONS[verdict.combination],
            "why": why,
        }
    return capfirst(why), (losing, winning) if verdict.winner else (winning, losing)


def _by_combination(winner: Side, loser: Side) -> Finding:
    names = {"one": COMBINATIONS[combination(winner)], "other": COMBINATIONS[combination(loser)]}
    return _("%(one)s beats %(other)s") % names, set(range(BOXES_A_SIDE)), set()


def _by_matches(winner: Side, loser: Side) -> Finding:
    counts = {"count": matches(winner), "other": matches(loser)}
    why = ngettext("%(count)s match beats %(other)s", "%(count)s matches beat %(other)s", matches(winner))
    winning, losing = ({place for place, box in enumerate(side) if box.is_match} for side in (winner, loser))
    return why % counts, winning, losing


def _by_counts(winner: Side, loser: Side) -> Finding:
    pairs = enumerate(zip(color_counts(winner), color_counts(loser), strict=False))
    depth, (one, other) = next((depth, pair) for depth, pair in pairs if pair[0][1] != pair[1][1])
    names = {
        "one": color_count(COLORS[one[0]], one[1]),
        "other": color_count(COLORS[other[0]], other[1]),
    }
    why = _("top counts tie, then %(one)s beat %(other)s") if depth else _("%(one)s beat %(other)s")
    return why % names, _holding(winner, one[0]), _holding(loser, other[0])


def _by_rightmost(winner: Side, loser: Side) -> Finding:
    place = max(place for place in range(BOXES_A_SIDE) if winner[place] != loser[place])
    one, other = next(pair for pair in zip(winner[place], loser[place], strict=True) if pair[0] != pair[1])
    names = {"one": words.COLORS[COLORS[one]], "other": words.COLORS[COLORS[other]]}
    return _("counts tie, so from the right, %(one)s beats %(other)s") % names, {place}, {place}


def color_count(color: str, count: int) -> str:
    return {
        "red": ngettext("%(count)s red", "%(count)s reds", count),
        "orange": ngettext("%(count)s orange", "%(count)s oranges", count),
        "yellow": ngettext("%(count)s yellow", "%(count)s yellows", count),
        "green": ngettext("%(count)s green", "%(count)s greens", count),
        "blue": ngettext("%(count)s blue", "%(count)s blues", count),
        "purple": ngettext("%(count)s purple", "%(count)s purples", count),
    }[color] % {"count": count}


def _holding(side: Side, color: int) -> Places:
    return {place for place, box in enumerate(side) if color in box}


_FINDINGS = {
    "combination": _by_combination,
    "matches": _by_matches,
    "tiebreaker": _by_counts,
    "double_tiebreaker": _by_rightmost,
}
