"""Room Match: one table for a room's people, under its host's rules."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.kind import PAUSE_SECONDS, SYSTEM_DICE, Kind, Parts, nothing, register
from games.kinds.room import views
from games.kinds.room.starting import ROOM
from games.models import Seat
from games.play import push
from games.store.table import AnyTable


def _rest(table: AnyTable) -> float | None:
    """With no clock it waits as long as its room does, unless everyone has left by choice."""
    is_awaited = table.room_id and not table.clock and any(not (s.cpu or s.left) for s in table.seats)
    return None if is_awaited else PAUSE_SECONDS


def _tell_the_room(table: AnyTable) -> None:
    if table.room_id:
        push.announce(push.room_group(table.room_id), "changed")


def _cost_of_dismissing(seat: Seat) -> str | None:
    return None if seat.as_guest or seat.match.stuck else _("A CPU plays your seat to the end.")


register(
    Kind(
        slug=ROOM,
        name=gettext_lazy("Room Match"),
        with_others=True,
        awaits_arrival=True,
        has_results=True,
        rated=False,
        names_level=False,
        board=nothing,
        gives_hints=lambda seat: seat.hints,
        script=nothing,
        dice=lambda table: SYSTEM_DICE,
        rest=_rest,
        secrecy=nothing,
        on_end=_tell_the_room,
        cost_of_leaving=lambda board: _(
            "You leave the room, and a CPU plays your seat. "
            "Unless you come back before the end, you get no win and no points."
        ),
        cost_of_dismissing=_cost_of_dismissing,
        rematch_label=gettext_lazy("Rematch"),
        rematch=views.rematch,
        parts=Parts(templates="kinds/room"),
    )
)
