"""One frame of a replay, with what its controls need."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.languages import in_every_language
from games.models import Match, Result, Seat, StopReason
from games.models.results import PROVISIONAL_GAMES
from games.present import charts, faces, rulings, tables, words
from games.present.names import seat_views
from games.present.registry import PRESENTERS
from games.present.scene import Scene
from games.present.seat_views import SeatView, told_apart, with_stand_ins
from games.replay.frames import Replay
from games.replay.records import facts_in
from games.stats.outcome import Facts, facts_of

LONGEST_LEVEL = 10
LONGEST_NAME = 40
NUMBERED_CPU = re.compile(r"CPU( \d+)?")


class Lineup(NamedTuple):
    """Who played, and how it counted. Unlike the record, this can change, and depends on the viewer."""

    seats: list[SeatView]
    facts: Facts
    notes: Sequence[str] = ()

    @property
    def first_person(self) -> int:
        return next((seat.number for seat in self.seats if not seat.cpu), 0)


def stored_lineup(match: Match, own: Seat | None) -> Lineup:
    seats = sorted(match.seats.all(), key=lambda seat: seat.number)
    rated = {row.seat_id: row for row in Result.objects.filter(match=match, rating__isnull=False)}
    views = []
    for seat, shown in zip(seats, seat_views(match), strict=True):
        if row := rated.get(seat.pk):
            provisional = row.rated_games < PROVISIONAL_GAMES
            shown = shown._replace(
                rating=row.rating, rating_change=row.rating_change, provisional=provisional
            )
        views.append(shown)
    return Lineup(views, facts_of(match, seats), rulings.notes_for(match, own))


def uploaded_lineup(replay: Replay) -> Lineup:
    players = replay.record.players
    names, cpus = [player.name[:LONGEST_NAME] for player in players], [bool(player.cpu) for player in players]
    seats = [
        SeatView(number, _uploaded_name(names, cpus, number), (player.cpu or "")[:LONGEST_LEVEL], face=face)
        for number, (player, face) in enumerate(zip(players, faces.of_strangers(names, cpus), strict=True))
    ]
    return Lineup(list(told_apart(seats)), facts_in(replay.record, replay.away_at(len(replay.record.events))))


def _uploaded_name(names: list[str], cpus: list[bool], number: int) -> str:
    """A CPU that the record only numbers is called what it was at the table."""
    if cpus[number] and (
        NUMBERED_CPU.fullmatch(names[number]) or names[number] in in_every_language("Computer")
    ):
        return words.player_name(cpus, number, "")
    return names[number]


def frame_context(replay: Replay, lineup: Lineup, frame: int, seat: int, face_up: bool) -> dict[str, Any]:
    step = min(bisect_left(replay.stops, frame), len(replay.stops) - 1)
    frame, last = replay.stops[step], len(replay.stops) - 1
    rules, state, events = replay.game.rules, replay.state_at(frame), replay.record.events
    stopped = lineup.facts.stopped and frame == len(events)
    waiting = None if stopped else rules.waiting(state)
    scene = Scene(
        slug=replay.game.slug,
        view=rules.view(state, seat, face_up=face_up),
        viewer=seat,
        seats=_seats_at(replay, lineup, frame),
        score=rules.score(state),
        waiting=waiting,
        version=frame,
        stopped=_stop_reason(lineup.facts.stop_reason) if stopped else "",
        facts=None if waiting else lineup.facts,
        notes=lineup.notes,
        whole_page=True,
    )
    presenter = PRESENTERS[replay.game.slug]
    return {
        "table": tables.draw(scene),
        "frame": frame,
        "step": step,
        "last_step": last,
        "first": replay.stops[0],
        "previous": replay.stops[max(step - 1, 0)],
        "next": replay.stops[min(step + 1, last)],
        "last": replay.stops[last],
        "round": scene.score.rounds,
        "remarks": [
            presenter.describe_remark(remark.detail) for remark in replay.remarks_at(frame, state, seat)
        ],
    }


def score_chart(replay: Replay, lineup: Lineup) -> str:
    teams = replay.game.rules.score(replay.state_at(0)).teams
    return charts.score_chart(replay.totals, _seats_at(replay, lineup, len(replay.record.events)), teams)


def _seats_at(replay: Replay, lineup: Lineup, frame: int) -> tuple[SeatView, ...]:
    """Someone who left gives up the seat's name from the last time that a CPU took it."""
    away = replay.away_at(frame)
    left = [n for n in away if lineup.facts.seats[n].left and frame >= replay.handovers[n][-1]]
    seats = [seat._replace(away=seat.number in away) for seat in lineup.seats]
    return with_stand_ins(seats, () if replay.game.is_for_a_crowd else left)


def _stop_reason(reason: str) -> str:
    return str(StopReason(reason).label) if reason in StopReason.values else _("The game was ended early.")
