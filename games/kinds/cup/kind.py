"""The cup: a room plays heats at many tables, and then a final."""

from importlib import import_module

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.kind import SYSTEM_DICE, Kind, Parts, nothing, register
from games.kinds.cup import present, running, scoring, views
from games.models import Cup, Room
from games.play import push
from games.store.table import AnyTable

import_module(f"{__package__}.admin")


def _score(table: AnyTable) -> None:
    scoring.record(table)
    if table.room_id:
        push.announce(push.room_group(table.room_id), "people")


def _page_of(room: Room) -> str | None:
    return reverse("cup", args=[room.code]) if running.cup_in(room) else None


register(
    Kind(
        slug=running.CUP,
        name=gettext_lazy("Cup"),
        with_others=True,
        awaits_arrival=True,
        has_results=True,
        rated=False,
        names_level=False,
        board=nothing,
        gives_hints=lambda seat: seat.hints,
        script=nothing,
        dice=lambda table: SYSTEM_DICE,
        # By then its people have lost their points, and the other tables are waiting.
        rest=lambda table: scoring.LAPSES_AFTER.total_seconds(),
        secrecy=nothing,
        on_end=_score,
        cost_of_leaving=lambda board: _(
            "You leave the room, and get nothing from this game. Your earlier points wait for you."
        ),
        cost_of_dismissing=lambda seat: _("A CPU plays your seat to the end."),
        rematch_label=gettext_lazy("Standings"),
        rematch=lambda request, table: views.after_game(request, table.id),
        parts=Parts(
            urls=views.__name__,
            templates="kinds/cup",
            library=present.library,
            every_second=running.carry_on,
            contest_in=_page_of,
            on_screen=present.on_screen,
            withdraw=scoring.strike,
            before_merging=scoring.strike_shared_seats,
            exported=scoring.exported,
            faults=scoring.faults,
            figures=lambda: [("Cups being played", Cup.objects.filter(ended_at=None).count())],
        ),
    )
)
