"""A Party's face: two buttons for a player, and a stage for everyone else."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.present import faces, words
from games.present.awards import Feats, note_best
from games.present.drawing import Drawing, ending_context
from games.present.fragments import cached_per_language, fragment, joined, render
from games.present.move_fields import MoveFields
from games.present.multimatch import verdicts
from games.present.multimatch.awards import AWARDS
from games.present.presenter import Presenter
from games.present.scene import Scene
from games.rules.multimatch.party import Backing, PartyState
from games.rules.multimatch.scoring import BOXES_A_SIDE, COLORS, Side, Verdict
from games.rules.multimatch.state import GOAL, factor_at, sides_of
from games.rules.protocol import Event

LETTERS = "AB"
LEADERS = 5
TRACK_STEP = 5  # points, for each place along the race


class PartyPresenter(Presenter):
    slug = "multi-match-party"
    name = _("Multi-Match Party")
    awards = {key: AWARDS[key] for key in ("comeback", "bet", "run")}
    scripts = ("js/party.js",)
    shortcuts = ((["A", "←"], _("Back side A")), (["B", "→"], _("Back side B")), (["N"], _("Rematch")))

    @property
    def stylesheets(self) -> list[str]:
        return ["css/multi-match.css", "css/party.css"]

    def draw(self, scene: Scene) -> Drawing:
        board: PartyState = scene.view
        if scene.waiting is None:
            last = {"round": board.round, "sides": _sides(scene, board), "verdict": _verdict(board)}
            return Drawing(render("multi-match-party/ending.html", last | ending_context(scene)), scene.state)
        content = _stage(scene, board) if scene.me is None or scene.viewer is None else _phone(scene, board)
        return Drawing(content, "waiting" if board.running or not board.round else "round-over")

    def read_move(self, fields: MoveFields, view: Callable[[], Any]) -> Event:
        """A button has one name and one value, so `do` holds the side too."""
        kind, _dash, side = fields.text("do").partition("-")
        if kind == "bet" and side in ("0", "1"):
            return {"type": kind, "side": int(side)}
        return super().read_move(fields, view)

    def feats(self, states: Iterable[PartyState]) -> Feats:
        feats, runs, behind = Feats(), dict[int, int](), dict[int, int]()
        for before, state in pairwise(states):
            if state.running or not before.running or state.last_round is None:
                continue
            best = max(state.scores)
            for seat, gain in enumerate(state.last_round.gains):
                runs[seat] = runs.get(seat, 0) + 1 if gain > 0 else 0
                behind[seat] = max(behind.get(seat, 0), best - state.scores[seat])
                note_best(feats, "run", seat, runs[seat])
                note_best(feats, "bet", seat, gain)
            for seat in state.winners:
                feats["comeback", seat] = behind[seat]
        return feats


def _shared_slots(scene: Scene, board: PartyState) -> dict[str, object]:
    return {
        "progress": gettext("Round %(round)s") % {"round": board.round}
        if board.round
        else gettext("First to 100"),
        "verdict": _verdict(board),
        "round": board.round,
    }


def _phone(scene: Scene, board: PartyState) -> SafeString:
    seat = scene.viewer or 0
    own = next((bet for bet in _bets_on_show(board) if bet.seat == seat), None)
    gain = board.last_round.gains[seat] if board.last_round and not board.running else 0
    standing = gettext("Place %(place)s of %(count)s") % {
        "place": scene.score.places[seat],
        "count": len(board.scores),
    }
    slots = _shared_slots(scene, board) | {
        "sides": _sides(scene, board, with_backers=False),
        "face": faces.drawing(scene.seats[seat].face),
        "standing": standing if max(board.scores) else "",
        "score": board.scores[seat],
        "gain": words.signed(gain, 0),
    }
    return fragment(
        "multi-match-party/phone.html",
        slots,
        phase=_phase(board),
        factor=own.factor if own else factor_at(len(board.boxes) or 1),
        backed=own.side if own else None,
        may_bet=scene.playing and board.running and not own and not scene.paused,
        fortune="won" if gain > 0 else "lost" if gain else "even",
        goal=GOAL,
    )


def _stage(scene: Scene, board: PartyState) -> SafeString:
    gains = board.last_round.gains if board.last_round and not board.running else [0] * len(board.scores)
    ranked = sorted(scene.seats, key=lambda seat: -board.scores[seat.number])
    track: list[list[SafeString]] = [[] for _ in range(GOAL // TRACK_STEP + 1)]
    for seat in ranked:
        track[min(board.scores[seat.number], GOAL) // TRACK_STEP].append(faces.drawing(seat.face))
    leaders = (
        fragment(
            "multi-match-party/leader.html",
            {
                "seat": seat.number,
                "face": faces.drawing(seat.face),
                "name": seat.name,
                "score": board.scores[seat.number],
                "gain": words.signed(gains[seat.number], 0) if gains[seat.number] else "",
            },
            lost=gains[seat.number] < 0,
        )
        for seat in ranked[:LEADERS]
        if board.scores[seat.number]
    )
    slots = _shared_slots(scene, board) | {
        "sides": _sides(scene, board),
        "leaders": joined(leaders),
        "track": joined(fragment("multi-match-party/stop.html", {"faces": joined(at)}) for at in track),
    }
    return fragment(
        "multi-match-party/stage.html",
        slots,
        phase=_phase(board),
        factor=factor_at(len(board.boxes) or 1),
        half_drained=bool(board.boxes) and len(board.boxes) % 2 == 0,
        still=scene.paused or not scene.match_id,
        crowded=len(scene.seats) > 16,
        goal=GOAL,
    )


def _phase(board: PartyState) -> str:
    return "betting" if board.running else "settled" if board.round else "opening"


def _bets_on_show(board: PartyState) -> tuple[Backing, ...]:
    return board.last_round.bets if board.last_round and not board.running else board.bets


def _sides(scene: Scene, board: PartyState, with_backers: bool = True) -> SafeString:
    last = None if board.running else board.last_round
    backers: list[list[SafeString]] = [[], []]
    for bet in _bets_on_show(board) if with_backers else ():
        slots = {"round": board.round, "seat": bet.seat, "face": faces.drawing(scene.seats[bet.seat].face)}
        backers[bet.side].append(fragment("multi-match-party/backer.html", slots, factor=bet.factor))
    winner = last.verdict.winner if last else None
    boxes = _boxes(board.round, last.boxes if last else board.boxes, last.verdict if last else None)
    return joined(
        fragment(
            "multi-match-party/side.html",
            {"boxes": boxes[side], "backers": joined(backers[side])},
            letter=letter,
            fortune="" if winner is None else "scored" if winner == side else "beaten",
            with_backers=with_backers,
        )
        for side, letter in enumerate(LETTERS)
    )


@cached_per_language
def _boxes(round_number: int, boxes: Side, verdict: Verdict | None) -> list[SafeString]:
    sides = sides_of(boxes, 0)
    marks = verdicts.reason_for(verdict, sides)[1] if verdict else (set(), set())
    return [
        joined(
            fragment(
                "multi-match/box.html",
                {"place": f"{round_number}-{side}-{place}", "name": LETTERS[side]},
                dealt=True,
                background=COLORS[box.background],
                word=COLORS[box.word],
                marked=place in marks[side],
            )
            for place, box in enumerate(sides[side])
        )
        + joined([fragment("multi-match/box.html")] * (BOXES_A_SIDE - len(sides[side])))
        for side in (0, 1)
    ]


def _verdict(board: PartyState) -> SafeString:
    last = None if board.running else board.last_round
    return _told(board.round, last.boxes, last.verdict) if last else SafeString()


@cached_per_language
def _told(round_number: int, boxes: Side, verdict: Verdict) -> SafeString:
    headline = gettext("Nobody scored")
    if verdict.winner is not None:
        wording = ngettext(
            "%(side)s wins %(points)s point", "%(side)s wins %(points)s points", verdict.points
        )
        headline = wording % {"side": LETTERS[verdict.winner], "points": verdict.points}
    reason = verdicts.reason_for(verdict, sides_of(boxes, 0))[0]
    return fragment(
        "multi-match-party/verdict.html", {"round": round_number, "headline": headline, "reason": reason}
    )
