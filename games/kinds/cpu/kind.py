"""CPU Match: one person against CPUs, at their own pace."""

from django import template
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.kind import PAUSE_SECONDS, Kind, Parts, nothing, register
from games.kinds.cpu import views
from games.kinds.cpu.games import CPU, at_stake, dice
from games.models import Board, Seat

library = template.Library()


@library.simple_tag
def games_at_stake(request: HttpRequest, slug: str) -> list[str]:
    return list(at_stake(request.user.pk).filter(game=slug).values_list("pk", flat=True))


def cost_of_leaving(board: str) -> str:
    if board == Board.STREAK:
        return _("The game ends and counts as a loss, which ends your winning streak.")
    return _("The game ends and counts as a loss.")


def cost_of_dismissing(seat: Seat) -> str | None:
    return None if seat.as_guest or seat.match.stuck else _("Giving up counts as a loss.")


register(
    Kind(
        slug=CPU,
        name=gettext_lazy("CPU Match"),
        with_others=False,
        awaits_arrival=False,
        has_results=True,
        rated=False,
        names_level=True,
        board=lambda game, options, cpus: game.board(options, cpus),
        gives_hints=lambda seat: True,
        script=nothing,
        dice=dice,
        rest=lambda table: PAUSE_SECONDS,
        secrecy=nothing,
        on_end=nothing,
        cost_of_leaving=cost_of_leaving,
        cost_of_dismissing=cost_of_dismissing,
        rematch_label=gettext_lazy("Rematch"),
        rematch=views.rematch,
        parts=Parts(urls="games.kinds.cpu.urls", templates="kinds/cpu", library=library),
    )
)
