"""One frame of a replay, with what its controls need."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.catalog import RAINBOW
from games.models import Match, Result, Seat, StopReason
from games.models.results import PROVISIONAL_GAMES
from games.present import charts, narration, rulings, tables
from games.present.names import seat_names
from games.present.scene import Chair, Scene
from games.replay import coach
from games.replay.film import Film
from games.replay.records import facts_in
from games.stats.outcome import Facts, facts_of

LONGEST_LEVEL = 10
LONGEST_NAME = 40


class Cast(NamedTuple):
    """Who played, and how it counted. Unlike the film, this can change, and depends on the viewer."""

    chairs: list[Chair]
    facts: Facts
    notes: Sequence[str] = ()

    @property
    def first_person(self) -> int:
        return next((chair.number for chair in self.chairs if not chair.cpu), 0)


def stored_cast(match: Match, own: Seat | None) -> Cast:
    seats = sorted(match.seats.all(), key=lambda seat: seat.number)
    rated = {row.seat_id: row for row in Result.objects.filter(match=match, rating__isnull=False)}
    chairs = []
    for seat, name in zip(seats, seat_names(match), strict=True):
        chair = Chair(seat.number, name, seat.cpu)
        if row := rated.get(seat.pk):
            provisional = row.rated_games < PROVISIONAL_GAMES
            chair = chair._replace(
                rating=row.rating, rating_change=row.rating_change, provisional=provisional
            )
        chairs.append(chair)
    return Cast(chairs, facts_of(match, seats), rulings.notes_for(match, own))


def uploaded_cast(film: Film) -> Cast:
    chairs = [
        Chair(number, player.name[:LONGEST_NAME], (player.cpu or "")[:LONGEST_LEVEL])
        for number, player in enumerate(film.record.players)
    ]
    return Cast(chairs, facts_in(film.record, film.away_at(len(film.record.events))))


def frame_context(film: Film, cast: Cast, frame: int, seat: int, face_up: bool) -> dict[str, Any]:
    step = min(bisect_left(film.stops, frame), len(film.stops) - 1)
    frame, last = film.stops[step], len(film.stops) - 1
    rules, state, events = film.game.rules, film.state_at(frame), film.record.events
    stopped = cast.facts.stopped and frame == len(events)
    waiting, away = None if stopped else rules.waiting(state), film.away_at(frame)
    scene = Scene(
        slug=film.game.slug,
        view=rules.view(state, seat, face_up=face_up),
        seat=seat,
        chairs=tuple(chair._replace(away=chair.number in away) for chair in cast.chairs),
        score=rules.score(state),
        waiting=waiting,
        version=frame,
        stopped=_stop_reason(cast.facts.stop_reason) if stopped else "",
        facts=None if waiting else cast.facts,
        notes=cast.notes,
    )
    coached = film.game is RAINBOW and frame < len(events)
    remarks = coach.remarks_on(state, events[frame], frame, seat) if coached else ()
    return {
        "table": tables.draw(scene, whole_page=True),
        "frame": frame,
        "step": step,
        "last_step": last,
        "first": film.stops[0],
        "previous": film.stops[max(step - 1, 0)],
        "next": film.stops[min(step + 1, last)],
        "last": film.stops[last],
        "round": scene.score.rounds,
        "remarks": [remark_in_words(remark) for remark in remarks],
    }


def score_chart(film: Film, names: list[str]) -> str:
    series = [(name, [totals[seat] for totals in film.totals]) for seat, name in enumerate(names)]
    return charts.line_chart(series, _("Score by round"), floor=0)


def remark_in_words(remark: coach.Remark) -> str:
    made = narration.move_in_words(remark.made, remark.pending)
    if remark.better is None:
        return _("Last was not called here, which cost two cards.")
    better = narration.move_in_words(remark.better, remark.pending)
    return _("The choice here was to %(made)s. Hard would %(better)s.") % {"made": made, "better": better}


def _stop_reason(reason: str) -> str:
    return str(StopReason(reason).label) if reason in StopReason.values else _("The game was ended early.")
