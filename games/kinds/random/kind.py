"""Random Match: a rated game for four strangers, from a queue."""

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.kind import PAUSE_SECONDS, SYSTEM_DICE, Kind, Parts, nothing, register
from games.kinds.random import queue, views

library = template.Library()


@library.simple_tag
def others_waiting(user: User) -> int:
    return queue.present().exclude(user=user.pk or 0).count()


register(
    Kind(
        slug=queue.RANDOM,
        name=gettext_lazy("Random Match"),
        with_others=True,
        awaits_arrival=False,  # each player has just asked for this very game
        has_results=True,
        rated=True,
        names_level=False,
        board=nothing,
        gives_hints=nothing,
        script=nothing,
        dice=lambda table: SYSTEM_DICE,
        rest=lambda table: PAUSE_SECONDS,
        secrecy=nothing,
        on_end=nothing,
        cost_of_leaving=lambda board: _(
            "A CPU takes your seat. Unless you come back before the end, you finish last, and it is rated."
        ),
        cost_of_dismissing=lambda seat: None if seat.match.stuck else _("A CPU plays your seat to the end."),
        rematch_label=gettext_lazy("Rematch"),
        rematch=views.rematch,
        parts=Parts(
            urls="games.kinds.random.urls",
            sockets={"ws/queue/": "games.kinds.random.sockets.QueueSocket"},
            templates="kinds/random",
            library=library,
            every_second=queue.seat_waiting_players,
            clean_up=queue.forget_old_tickets,
            withdraw=queue.cancel,
            figures=lambda: [("In the queue", sum(map(len, queue.parties())))],
        ),
    )
)
