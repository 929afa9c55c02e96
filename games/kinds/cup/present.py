"""What a cup's pages show: a player's, the shared screen's and the results."""

import csv
from datetime import timedelta
from io import StringIO
from math import ceil
from typing import Any, NamedTuple

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.kinds.cup import running, scoring
from games.kinds.cup.standings import Row, standings_of
from games.models import Cup, CupGame, CupScore, Member, Regular, Room
from games.models.cups import FINAL
from games.present.scene import common_to_all
from games.present.seat_views import SeatView
from games.store import log

CUPS_SHOWN = 12
TROPHY_LASTS = timedelta(minutes=3)
# The final's own ending stays on the screen for this long, so that its last round is seen.
FINAL_LINGERS = timedelta(seconds=8)

library = template.Library()
library.simple_tag(running.cup_in)


@library.simple_tag
def cup_lengths(people: int) -> list[tuple[int, int, bool]]:
    """Heats, the most minutes that they take, and whether that is the usual. None for too few people."""
    lengths = running.LENGTHS if people >= running.FEWEST_PEOPLE else ()
    return [(n, ceil(running.longest(n).total_seconds() / 60), n == running.USUAL_LENGTH) for n in lengths]


@library.simple_tag
def cup_clock(room: Room) -> int:
    return max(ceil(running.seconds_left(cup)), 0) if (cup := running.cup_in(room)) else 0


@library.simple_tag
def cup_leavers(cup: Cup) -> list[User]:
    """Those who are in its standings, and no longer in its room."""
    scored = CupScore.objects.filter(game__cup=cup, struck=False).values("seat__user")
    return list(
        User.objects.filter(pk__in=scored).exclude(pk__in=Member.objects.filter(room=cup.room).values("user"))
    )


@library.simple_tag
def past_cups(room: Room) -> list[Cup]:
    ended = Cup.objects.filter(room=room.pk, ended_at__isnull=False)
    return list(ended.order_by("-pk")[:3]) if ended.exists() else []


@library.simple_tag
def cups_won(room: Room, members: list[Regular]) -> list[tuple[Cup, User | None, bool]]:
    """The latest: each with its winner if that is one of these members, and whether all who played are."""
    people, found = {member.user for member in members}, []
    cups = Cup.objects.filter(room=room.pk, ended_at__isnull=False, stopped=False).order_by("-pk")
    for cup in cups[:CUPS_SHOWN]:
        order = [row.person for row in standings_of(cup)]
        winner = order[0] if order and order[0] in people else None
        found.append((cup, winner, all(person in people or person.deleted for person in order)))
    return found


class SmallTable(NamedTuple):
    number: int
    is_over: bool
    top: str
    seats: list[tuple[SeatView, int, bool]]  # with its number of cards, and whether it is in turn


def overview(cup: Cup) -> dict[str, Any]:
    rows = standings_of(cup)
    playing = CupGame.objects.filter(match__in=running.live_games(cup)).order_by("number")
    return {
        "cup": cup,
        "rows": rows,
        "podium": [] if cup.stopped else [row for row in rows[:3] if row.points or row.in_final],
        "playing": list(playing.values_list("number", "match")),
        "seconds": 0 if cup.ended_at else max(ceil(running.seconds_left(cup)), 0),
        "final_is_next": cup.heat >= cup.heats,
    }


def on_screen(room: Room) -> tuple[str, dict[str, Any]] | None:
    """Nothing during the final, which has the whole stage."""
    cups, now = Cup.objects.filter(room=room.pk), timezone.now()
    if not cups.exists():
        return None
    cup = cups.latest("pk")
    if cup.ended_at and (
        cup.ended_at < now - TROPHY_LASTS or room.matches.filter(created_at__gt=cup.ended_at)
    ):
        return None
    if cup.in_final and not cup.stopped and (cup.ended_at or now) > now - FINAL_LINGERS:
        return None
    tables = [] if cup.resting or cup.ended_at else _small_tables(cup)
    return "kinds/cup/screen.html", overview(cup) | {"small_tables": tables}


def _small_tables(cup: Cup) -> list[SmallTable]:
    """From what a watcher may see."""
    drawn = []
    for number, match_id in cup.games.filter(heat=cup.heat).order_by("number").values_list("number", "match"):
        try:
            table = log.load(match_id)
        except log.Corrupt:
            continue
        view, counts = table.game.rules.view(table.state, None), scoring.card_counts(table)
        turn = table.waiting and table.waiting.seat
        seats = [(seat, counts[seat.number], seat.number == turn) for seat in common_to_all(table).seats]
        drawn.append(SmallTable(number, table.ended, view.top, seats))
    return drawn


def games_by_heat(cup: Cup) -> list[tuple[int, list[CupGame]]]:
    games = (
        cup.games.filter(match__finished_at__isnull=False).select_related("match").defer("match__snapshot")
    )
    ended = list(games.order_by("number").prefetch_related("match__seats__user"))
    heats = (FINAL, *range(1, cup.heat + 1))
    return [(heat, of_it) for heat in heats if (of_it := [game for game in ended if game.heat == heat])]


def as_csv(cup: Cup, rows: list[Row]) -> str:
    heats, text = range(1, cup.heat + 1), StringIO()
    writer = csv.writer(text)
    named = [_("Heat %(heat)s") % {"heat": heat} for heat in heats]
    writer.writerow(
        [_("Place"), _("Player"), _("Points"), _("Went out"), _("Points held"), *named, _("Final")]
    )
    for row in rows:
        by_heat = [row.by_heat.get(heat) for heat in heats]
        name = _as_text(str(row.person))
        writer.writerow([row.place, name, row.points, row.times_out, row.held, *by_heat, row.in_final])
    return text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet takes what does not begin with a letter for a formula, a number or a date."""
    return f"'{name}" if name[0].isascii() and not name[0].isalpha() else name
