"""A player's grade for one game, and their grades over time."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.bots.assessment import WHY_NOT
from games.catalog import GAMES
from games.models import Grade
from games.present import charts, words
from games.present.fragments import render
from games.replay import grades

NOTABLE_LUCK = 2  # cards
CHARTED, LATELY = 100, 20  # games
GRADED_WHILE_WAITING = 5
MARK_TINTS = ("slate", "peach", "plum")


class Shown(NamedTuple):
    value: int | None
    why_not: str
    luck: str
    marks: str


class Progress(NamedTuple):
    slug: str
    is_grade: bool
    chart: SafeString
    mean: str
    games: int  # that the mean and the slip are from
    slip: str


def shown(match_id: str, user_id: int | None) -> Shown | None:
    """None for a game of a sort that has no grades."""
    grade = grades.grade_in(match_id, user_id)
    if grade is None or not (assessor := GAMES[grade.seat.match.game].assessor) or not assessor.IS_GRADE:
        return None
    marks = " · ".join(f"{words.LEVELS[level]} {mark}" for level, mark in assessor.MARKS.items())
    value = None if grade.figure is None else round(grade.figure)
    return Shown(value, grade.why_not and _(WHY_NOT[grade.why_not]), _luck_in_words(grade.luck), marks)


def draw(match_id: str, user_id: int | None) -> SafeString:
    return render("grades/grade.html", {"grade": shown(match_id, user_id)})


def _luck_in_words(luck: float | None) -> str:
    if luck is None:
        return ""
    if (count := abs(round(luck))) < NOTABLE_LUCK:
        return _("Your luck with the cards was about average.")
    if luck > 0:
        return ngettext(
            "You were lucky: %(count)s strong card more than average.",
            "You were lucky: %(count)s strong cards more than average.",
            count,
        ) % {"count": count}
    return ngettext(
        "You were unlucky: %(count)s strong card fewer than average.",
        "You were unlucky: %(count)s strong cards fewer than average.",
        count,
    ) % {"count": count}


def progress_of(user: User) -> list[Progress]:
    """For each game in which they have a figure."""
    grades.catch_up(grades.gradable().filter(user=user), GRADED_WHILE_WAITING)
    own = Grade.objects.filter(
        seat__user=user, figure__isnull=False, seat__voided=False, seat__match__voided=False
    )
    latest = own.order_by("-seat__match__finished_at").values_list("figure", "costs")
    return [
        _progress(slug, [figure or 0 for figure, _costs in rows], [costs for _figure, costs in rows])
        for slug, game in GAMES.items()
        if game.assessor and (rows := list(latest.filter(seat__match__game=slug)[:CHARTED]))
    ]


def _progress(slug: str, figures: list[float], costs: list[dict[str, float]]) -> Progress:
    """The latest game is first."""
    assessor, in_all, mean = GAMES[slug].assessor, Counter[str](), fmean(figures[:LATELY])
    assert assessor
    for each in costs[:LATELY]:
        in_all.update({slip: cost for slip, cost in each.items() if slip in assessor.SLIPS})
    if assessor.IS_GRADE:
        marks = [
            charts.Line(str(words.LEVELS[level]), [mark], MARK_TINTS[place], dash=1 + place)
            for place, (level, mark) in enumerate(assessor.MARKS.items())
        ]
        own = charts.Line(_("Latest"), [round(figure) for figure in reversed(figures)])
        chart = charts.line_chart([own, *marks], _("Grade over time"), floor=0, ceiling=100)
    else:
        lines = [
            charts.Line(_("Latest"), figures[::-1]),
            charts.Line(_("Never betting"), [0], "slate", dash=2),
        ]
        chart = charts.line_chart(lines, _("Betting skill over time"), ceiling=max(*figures, 1))
    told = f"{mean:.0f}" if assessor.IS_GRADE else words.signed(mean)
    slip = _(assessor.SLIPS[in_all.most_common(1)[0][0]]) if in_all else ""
    return Progress(slug, assessor.IS_GRADE, chart, told, len(figures[:LATELY]), slip)
