"""Catching, calling late and jumping in: the moves that do not wait for a turn."""

from random import Random

from games.bots.rainbow.choices import Choice, as_move, goes_out
from games.bots.rainbow.sense import strands, swap_gain
from games.bots.rainbow.simple import NORMAL_FORGETS
from games.rules.protocol import Event
from games.rules.rainbow.view import View

NORMAL_NOTICES = 0.5


def normal(view: View, dice: Random) -> Event | None:
    if (move := _catch_or_call(view)) and dice.random() < NORMAL_NOTICES:
        return move
    if (jump := _helpful_jump(view)) and dice.random() < NORMAL_NOTICES:
        return as_move(view, jump, dice.random() >= NORMAL_FORGETS)
    return None


def alert(view: View, dice: Random) -> Event | None:
    if move := _catch_or_call(view):
        return move
    jump = _helpful_jump(view)
    return as_move(view, jump) if jump else None


def _catch_or_call(view: View) -> Event | None:
    if view.may_call or view.may_catch:
        return as_move(view, Choice("call" if view.may_call else "catch"))
    return None


def _helpful_jump(view: View) -> Choice | None:
    if not view.jumps:
        return None
    jump = Choice("play", view.jumps, view.color)
    robs_partner = view.turn == view.partner and not view.pending
    harmful = robs_partner or strands(view, jump) or swap_gain(view, jump) < 0
    return jump if goes_out(view, jump) or not harmful else None
