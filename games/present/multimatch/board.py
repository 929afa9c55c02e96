"""Multi-Match's board, from a scene."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.bots.multimatch.odds import odds, worth
from games.bots.multimatch.skill import skill_of
from games.present import charts, faces, words
from games.present.drawing import Drawing, ending_context
from games.present.fragments import fragment, joined, render
from games.present.multimatch import verdicts
from games.present.scene import Scene
from games.rules.multimatch.scoring import BOXES_A_SIDE, COLORS, Side
from games.rules.multimatch.state import BOXES, GOAL, Settled, State, factor_at, sides_of


def draw(scene: Scene) -> Drawing:
    board: State = scene.view.board
    near = scene.near
    settled = None if board.running else board.last_round
    sides = sides_of(settled.boxes, settled.bettor) if settled else sides_of(board.boxes, board.bettor)
    reason, marks = verdicts.explain(settled) if settled else ("", (set(), set()))
    slots: dict[str, Any] = {
        "round": board.round,
        "sides": joined(
            _side(scene, board, seat, sides[seat], marks[seat], settled) for seat in (1 - near, near)
        ),
        "verdict": _verdict(scene, board, settled, reason),
    }
    if scene.waiting is None:
        context = slots | ending_context(scene) | {"split": board.winners and _luck_and_skill(board, near)}
        context["whose"] = "" if scene.is_me(near) else scene.seats[near].name
        return Drawing(render("multi-match/ending.html", context), scene.state)
    slots["controls"] = _controls(scene, board) if scene.me and scene.viewer is not None else ""
    slots["progress"] = _("Round %(round)s") % {"round": board.round} if board.round else _("First to 100")
    content = fragment("multi-match/table.html", slots)
    # Against the computer it is always the player's turn, which is no news.
    return Drawing(content, "round-over" if settled else scene.state, attention=scene.my_turn and board.duel)


def _side(
    scene: Scene, board: State, seat: int, boxes: Side, marked: set[int], settled: Settled | None
) -> SafeString:
    name, shown = scene.name(seat), scene.seats[seat]
    drawn = [
        fragment(
            "multi-match/box.html",
            {"place": f"{board.round}-{seat}-{place}", "name": name},
            dealt=True,
            background=COLORS[box.background],
            word=COLORS[box.word],
            marked=place in marked,
        )
        for place, box in enumerate(boxes)
    ]
    drawn += [fragment("multi-match/box.html")] * (BOXES_A_SIDE - len(boxes))
    in_turn = board.duel and seat == board.bettor and scene.waiting is not None
    slots = {
        "seat": seat,
        "name": shown.name,
        "face": faces.drawing(shown.face),
        "tint": faces.tint_of(shown.face),
        "score": board.scores[seat],
        "gain": settled.points if settled else 0,
        "boxes": joined(drawn),
    }
    return fragment(
        "multi-match/side.html",
        slots,
        fortune=_fortune(settled, seat),
        multiplied=bool(settled and settled.bet),
        away=shown.away,
        goal=GOAL,
        in_turn=in_turn,
        clock=scene.running_clock if in_turn else 0,
    )


def _fortune(settled: Settled | None, seat: int) -> str:
    if settled is None or settled.verdict.winner is None:
        return ""
    if settled.verdict.winner == seat:
        return "scored"
    return "burnt" if settled.bet and settled.bet.seat == seat else "beaten"


def _verdict(scene: Scene, board: State, settled: Settled | None, reason: str) -> SafeString:
    slots: dict[str, object] = {
        "round": board.round,
        "status": _status(scene, board, settled),
        "reason": reason,
    }
    if settled is None:
        phase = "bet" if board.bet else "start"
        price = board.bet.factor if board.bet else factor_at(len(board.boxes) or 1)
        return fragment(
            "multi-match/verdict.html",
            slots,
            phase=phase,
            has_bet=bool(board.bet),
            factor=price if board.running and scene.viewer is None else 0,
            still=bool(board.bet) or scene.paused or board.relaxed,
        )
    steps = [odds(settled.boxes[:count]) for count in range(BOXES + 1)]
    chances = [step.win if settled.bettor == scene.near else step.lose for step in steps]
    bet = settled.bet
    slots["chances"] = charts.chance_chart(chances, len(bet.seen) if bet else None)
    slots["worth"], slots["caption"] = "", _("Chance of winning, box by box.")
    if bet:
        values = {"factor": bet.factor, "worth": words.signed(worth(bet))}
        slots["worth"] = _("The ×%(factor)s bet was worth %(worth)s points on average.") % values
    if not scene.is_me(near := scene.near):
        wording = _("%(name)s’s chance of winning, box by box.")
        slots["caption"] = words.sentence(wording, name=scene.name_in_html(near))
    return fragment("multi-match/verdict.html", slots, phase="score", has_bet=bool(bet))


def _controls(scene: Scene, board: State) -> SafeString:
    betting = scene.playing and scene.viewer == board.bettor
    return fragment(
        "multi-match/controls.html",
        factor=board.bet.factor if board.bet else factor_at(len(board.boxes) or 1),
        placed=board.bet is not None,
        may_multiply=betting and board.running and not board.bet,
        may_start=betting and not board.running,
        may_reveal=betting and board.running and board.relaxed,
        all_shown=len(board.boxes) == BOXES,
        may_skip=betting and board.running,
        duel=board.duel,
    )


def _status(scene: Scene, board: State, settled: Settled | None) -> str:
    bettor = scene.name_in_html(board.bettor)
    if board.bet:
        return words.sentence(_("%(name)s multiplied by %(factor)s"), name=bettor, factor=board.bet.factor)
    if board.running:
        return words.sentence(_("%(name)s can multiply."), name=bettor)
    if settled is None and scene.my_turn and not scene.shared:
        return _("Press PLAY to start.")
    if settled is None:
        return words.sentence(_("%(name)s will start the round."), name=bettor)
    if (winner := settled.verdict.winner) is None:
        return _("Nobody scored")
    return words.sentence(_("%(name)s scored %(points)s"), name=scene.scorer(winner), points=settled.points)


def _luck_and_skill(board: State, near: int) -> dict[str, str]:
    lead = board.scores[near] - board.scores[1 - near]
    skill = skill_of(board, near)
    return {"lead": words.signed(lead, 0), "skill": words.signed(skill), "luck": words.signed(lead - skill)}
