"""The daily deal: one seed for everyone on a date. The first attempt counts, and other games are practice."""

from dataclasses import replace

from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.kind import PAUSE_SECONDS, Kind, Parts, nothing, register
from games.kinds.cpu import kind as cpu
from games.kinds.daily import deals, par, tags
from games.kinds.daily.scores import DAILY, PRACTICE, margin_of
from games.models import Match, Status
from games.models.daily import is_secret
from games.store.table import AnyTable


def _no_second_attempt(*given: object) -> str:
    return _("The game ends with no score, and there is no second attempt.")


def _is_practice_once_the_seed_is_public(table: AnyTable) -> None:
    if not is_secret(table.day):
        table.mode = PRACTICE
        Match.objects.filter(pk=table.id).update(mode=PRACTICE)


_EACH_GAMES_PARTS = Parts(
    templates="kinds/daily",
    derived=lambda match, score: {"margin": margin_of(score) if match.status == Status.FINISHED else None},
    exported=lambda seat: {"daily_deal": {"day": seat.match.day, "score": seat.match.margin}},
)
_ATTEMPT = Kind(
    slug=DAILY,
    name=gettext_lazy("Daily deal"),
    with_others=False,
    awaits_arrival=False,
    has_results=True,
    rated=False,
    names_level=False,
    board=nothing,
    gives_hints=nothing,
    script=nothing,
    dice=lambda table: par.dice(table.day, table.state),
    rest=lambda table: PAUSE_SECONDS,
    secrecy=lambda match: deals.why_secret() if is_secret(match.day) else None,
    on_end=_is_practice_once_the_seed_is_public,
    cost_of_leaving=_no_second_attempt,
    cost_of_dismissing=_no_second_attempt,
    rematch_label=gettext_lazy("Result and calendar"),
    rematch=lambda request, table: redirect("daily_result", table.id),
    parts=replace(
        _EACH_GAMES_PARTS,
        urls="games.kinds.daily.urls",
        library=tags.library,
        before_merging=deals.keep_one_attempt,
        check_upload=deals.refuse_a_secret_deal,
    ),
)

register(
    _ATTEMPT,
    replace(
        _ATTEMPT,
        slug=PRACTICE,
        name=gettext_lazy("Daily deal practice"),
        on_end=nothing,
        cost_of_leaving=cpu.cost_of_leaving,
        cost_of_dismissing=cpu.cost_of_dismissing,
        parts=_EACH_GAMES_PARTS,
    ),
)
