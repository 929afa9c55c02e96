"""One device: two to four people, and any CPUs, play through one player's page."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.signals import account_closing
from games.kind import SYSTEM_DICE, Kind, Parts, nothing, register
from games.kinds.device import passing, views


@receiver(account_closing)
def forget_games(user: User, **signal: Any) -> None:
    views.forget_games_of(user.pk)


register(
    Kind(
        slug=views.DEVICE,
        name=gettext_lazy("One device"),
        with_others=False,
        awaits_arrival=False,
        has_results=False,
        rated=False,
        names_level=False,
        board=nothing,
        gives_hints=nothing,
        script=nothing,
        dice=lambda table: SYSTEM_DICE,
        rest=nothing,
        secrecy=nothing,
        on_end=nothing,
        cost_of_leaving=lambda board: _("The game ends for everyone. To go on later, just go to Home."),
        cost_of_dismissing=lambda seat: _("The game ends for everyone."),
        rematch_label=gettext_lazy("Rematch"),
        rematch=views.rematch,
        parts=Parts(urls="games.kinds.device.views", templates="kinds/device", sharing=passing),
    )
)
