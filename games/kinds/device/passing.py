"""Whose turn it is to hold the device, and the curtain that hides a hand until they lift it.

A seat that is ready for the current prompt has lifted it.
"""

import time
from collections.abc import Callable, Mapping

from games.play.change import Change
from games.present.fragments import render
from games.present.registry import PRESENTERS
from games.present.scene import Scene
from games.rules.protocol import Illegal, Wait
from games.store.table import AnyTable, TableSeat

# After this long, whoever opens the game may not be the one who put it down.
LIFTED_SECONDS = 120


def holder(table: AnyTable) -> TableSeat:
    """The person who may act, or else any."""
    waiting = table.waiting
    acting = [table.seats[number] for number in (waiting.actors if waiting else ())]
    return next(seat for seat in (*acting, *table.seats) if not seat.cpu)


def after_move(change: Change, seat: TableSeat) -> None:
    """Someone who moves twice running keeps their cards in view."""
    if (waiting := change.table.waiting) and waiting.seat == seat.number:
        seat.ready_at_prompt = waiting.prompt


def cover(table: AnyTable, scene: Scene) -> None:
    scene.shared, presenter, waiting = True, PRESENTERS[table.slug], table.waiting
    if not presenter.has_hidden_hands or waiting is None or waiting.seat is None:
        return
    seat = table.seats[waiting.seat]
    is_lifted = seat.ready_at_prompt == table.prompt and time.time() - table.prompt_at < LIFTED_SECONDS
    if is_lifted and scene.me:
        return
    scene.view = table.game.rules.view(table.state, None)
    if seat.present and scene.me:
        context = {"seat": scene.seats[seat.number], "news": presenter.news_for(scene, seat.number)}
        scene.curtain = render("kinds/device/curtain.html", context | {"prompt": table.prompt})
    else:
        scene.viewer = None


def _show_hand(change: Change, seat: TableSeat) -> None:
    if not (waiting := change.table.waiting) or waiting.seat != seat.number:
        raise Illegal("It is not your turn.")
    seat.ready_at_prompt, change.table.prompt_at = waiting.prompt, change.now


def _next_round(change: Change, seat: TableSeat) -> None:
    """One press speaks for everyone."""
    if not (waiting := change.table.waiting) or waiting.kind is not Wait.INTERVAL:
        raise Illegal("The round is not over yet.")
    change.advance()


REQUESTS: Mapping[str, Callable[[Change, TableSeat], None]] = {"show-hand": _show_hand, "ready": _next_round}
