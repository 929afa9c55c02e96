"""Beat my deal: someone else's finished game against CPUs, with the same seed, seat, rules and CPUs."""

from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.kind import PAUSE_SECONDS, Kind, Parts, nothing, register
from games.kinds.beat import deals, present, views


def _no_second_attempt(*given: object) -> str:
    return _("The game ends with no score, and there is no second attempt.")


register(
    Kind(
        slug=deals.BEAT,
        name=gettext_lazy("Beat my deal"),
        with_others=False,
        awaits_arrival=False,
        has_results=True,
        rated=False,
        names_level=False,
        board=nothing,
        gives_hints=nothing,
        script=nothing,
        dice=deals.dice,
        rest=lambda table: PAUSE_SECONDS,
        secrecy=nothing,
        on_end=nothing,
        cost_of_leaving=_no_second_attempt,
        cost_of_dismissing=_no_second_attempt,
        rematch_label=gettext_lazy("Compare results"),
        rematch=lambda request, table: redirect("attempt_result", table.id),
        parts=Parts(
            urls=views.__name__,
            templates="kinds/beat",
            library=present.library,
            held_on=deals.held_on,
        ),
    )
)
