from django.contrib import admin
from django.utils.html import format_html

from accounts.refusals import Refused
from games.admin.base import ReadOnlyAdmin, ruling_action
from games.kinds.cup import running
from games.lobby.moderation import Ruling
from games.models import Cup


@admin.register(Cup)
class CupAdmin(ReadOnlyAdmin):
    actions = ["stop_cup"]
    fields = ["room", "heat", "heats", "in_final", "paused", "created_at", "ended_at", "stopped", "results"]
    list_display = ["__str__", "room", "heat", "heats", "created_at", "ended_at", "stopped", "results"]
    list_filter = [("ended_at", admin.EmptyFieldListFilter)]
    list_select_related = ["room"]
    ordering = ["-pk"]
    search_fields = ["=room__code"]

    def results(self, cup: Cup) -> str:
        return format_html('<a href="{}">Standings and games</a>', cup.get_absolute_url())

    def pointless_rulings(self, target: Cup) -> set[str]:
        return {"stop_cup"} if target.ended_at else set()

    @ruling_action("Stop the cup")
    def stop_cup(self, ruling: Ruling, cup: Cup) -> None:
        with ruling.noted("stop cup", str(cup)):
            if cup.ended_at or cup.room is None:
                raise Refused(f"{cup} has already ended.")
            running.stop(cup.room, None, ruling.reason)
