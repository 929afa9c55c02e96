"""One frame of a replay, with what its controls need."""

from bisect import bisect_left
from typing import Any

from django.utils.translation import gettext as _

from games.catalog import RAINBOW
from games.models import StopReason
from games.present import charts, narration, tables
from games.present.scene import Chair, Scene
from games.replay import coach
from games.replay.film import Film

LONGEST_LEVEL = 10


def frame_context(film: Film, names: list[str], frame: int, seat: int, face_up: bool) -> dict[str, Any]:
    step = min(bisect_left(film.stops, frame), len(film.stops) - 1)
    frame, last = film.stops[step], len(film.stops) - 1
    rules, state, events = film.game.rules, film.state_at(frame), film.record.events
    stopped = film.record.stopped and frame == len(events)
    players = enumerate(zip(names, film.record.players, strict=True))
    scene = Scene(
        slug=film.game.slug,
        view=rules.view(state, seat, face_up=face_up),
        seat=seat,
        chairs=tuple(
            Chair(number, name, (player.cpu or "")[:LONGEST_LEVEL]) for number, (name, player) in players
        ),
        score=rules.score(state),
        waiting=None if stopped else rules.waiting(state),
        version=frame,
        stopped=_stop_reason(events[-1]["reason"]) if stopped else "",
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
