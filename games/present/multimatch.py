"""Multi-Match's board, from a scene."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.bots.multimatch.odds import odds, worth
from games.present import charts, verdicts, words
from games.present.drawing import Drawing, ending_context
from games.present.fragments import fragment, joined, render
from games.present.scene import Scene
from games.rules.multimatch.scoring import BOXES_A_SIDE, COLORS, Side
from games.rules.multimatch.state import BOXES, GOAL, Settled, State, factor_at, sides_of


def present(scene: Scene, whole_page: bool) -> Drawing:
    board: State = scene.view.board
    near = scene.seat or 0
    settled = None if board.running else board.last_round
    sides = sides_of(settled.boxes, settled.bettor) if settled else sides_of(board.boxes, board.bettor)
    reason, marks = verdicts.explain(settled) if settled else ("", (set(), set()))
    slots: dict[str, Any] = {
        "round": board.round,
        "sides": joined(_side(scene, board, seat, sides[seat], marks[seat]) for seat in (1 - near, near)),
        "verdict": _verdict(scene, board, settled, reason),
    }
    if scene.waiting is None:
        context = slots | ending_context(scene) | {"split": board.winners and _luck_and_skill(board, near)}
        context["whose"] = "" if scene.is_me(near) else scene.chairs[near].name
        return Drawing(render("multi-match/ending.html", context), scene.state)
    slots["controls"] = _controls(scene, board) if scene.me and scene.seat is not None else ""
    content = fragment("multi-match/table.html", slots, started=board.round > 0)
    # Against the computer it is always the player's turn, which is no news.
    return Drawing(content, "round-over" if settled else scene.state, attention=scene.my_turn and board.duel)


def _side(scene: Scene, board: State, seat: int, boxes: Side, marked: set[int]) -> SafeString:
    name, chair = scene.name(seat), scene.chairs[seat]
    drawn = [
        fragment(
            "multi-match/box.html",
            {"slot": f"{board.round}-{seat}-{place}", "name": name},
            dealt=True,
            background=COLORS[box.background],
            word=COLORS[box.word],
            marked=place in marked,
        )
        for place, box in enumerate(boxes)
    ]
    drawn += [fragment("multi-match/box.html")] * (BOXES_A_SIDE - len(boxes))
    bettor = board.duel and seat == board.bettor and scene.waiting is not None
    return fragment(
        "multi-match/side.html",
        {"seat": seat, "name": chair.name, "score": board.scores[seat], "boxes": joined(drawn)},
        away=chair.away,
        goal=GOAL,
        bettor=bettor,
        clock=scene.running_clock if bettor else 0,
    )


def _verdict(scene: Scene, board: State, settled: Settled | None, reason: str) -> SafeString:
    slots: dict[str, object] = {
        "round": board.round,
        "status": _status(scene, board, settled),
        "reason": reason,
    }
    if settled is None:
        phase = "bet" if board.bet else "start"
        return fragment("multi-match/verdict.html", slots, phase=phase)
    steps = [odds(settled.boxes[:count]) for count in range(BOXES + 1)]
    chances = [step.win if settled.bettor == (scene.seat or 0) else step.lose for step in steps]
    bet = settled.bet
    slots["chances"] = charts.chance_chart(chances, len(bet.seen) if bet else None)
    slots["worth"] = words.signed(worth(bet)) if bet else ""
    slots["name"], watching = scene.chairs[scene.seat or 0].name, not scene.is_me(scene.seat or 0)
    factor = bet and bet.factor
    return fragment("multi-match/verdict.html", slots, phase="score", factor=factor, watching=watching)


def _controls(scene: Scene, board: State) -> SafeString:
    betting = scene.playing and scene.seat == board.bettor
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
    values: dict[str, object] = {"name": scene.name(board.bettor)}
    if board.bet:
        return _("%(name)s multiplied by %(factor)s") % (values | {"factor": board.bet.factor})
    if board.running:
        return _("%(name)s can multiply.") % values
    if settled is None:
        return _("Press PLAY to start.") if scene.my_turn else _("%(name)s will start the round.") % values
    if settled.verdict.winner is None:
        return _("Nobody scored")
    return _("%(name)s scored %(points)s") % {
        "name": scene.scorer(settled.verdict.winner),
        "points": settled.points,
    }


def _luck_and_skill(board: State, near: int) -> dict[str, str]:
    """Bets are the only choices, so skill is what they were worth when placed, and luck is the rest."""
    lead = board.scores[near] - board.scores[1 - near]
    skill = round(sum(worth(bet) * (1 if bet.seat == near else -1) for bet in board.past_bets), 1)
    return {"lead": words.signed(lead, 0), "skill": words.signed(skill), "luck": words.signed(lead - skill)}
