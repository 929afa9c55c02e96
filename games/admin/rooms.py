import json
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from accounts.models import User
from games.admin.base import PlayerForm, ReadOnlyAdmin, marked_name, ruling_action
from games.admin.matches import GameFilter
from games.lobby import door, rooms
from games.lobby.moderation import Ruling
from games.models import Member, Room


class MemberForm(PlayerForm):
    def __init__(self, *args: Any, targets: QuerySet[Room], **kwargs: Any) -> None:
        super().__init__(*args, targets=targets, **kwargs)
        self.offer(User.objects.filter(pk__in=[each.pk for room in targets for each in door.people_in(room)]))


class PlannedGameFilter(GameFilter):
    column = "plan__game"


@admin.register(Room)
class RoomAdmin(ReadOnlyAdmin):
    actions = ["close_room", "remove_player", "reset_name"]
    fields = [
        "code",
        "kept",
        "name",
        "host",
        "people",
        "games",
        "next_game",
        "admits_guests",
        "locked",
        "closed",
        "closing_note",
    ]
    list_display = ["code", "name", "host", "plan__game", "people", "locked", "closed", "touched_at"]
    list_filter = ["closed", "kept", "locked", PlannedGameFilter]
    ordering = ["-pk"]
    search_fields = ["=code", "name", "members__user__nickname", "regulars__user__nickname"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        members = Prefetch("members", Member.objects.filter(kicked=False).select_related("user"))
        return Room.objects.select_related("host", "plan").prefetch_related(members, "regulars__user")

    def people(self, room: Room) -> str:
        return ", ".join(
            marked_name(each.user) for each in (room.regulars if room.kept else room.members).all()
        )

    def pointless_rulings(self, target: Room) -> set[str]:
        return set() if target.name else {"reset_name"}

    def next_game(self, room: Room) -> str:
        plan = room.plan
        return f"{plan.game}, {plan.seats} seats, clock {plan.clock}, {json.dumps(plan.options)}"

    def games(self, room: Room) -> str:
        listing = format_html(
            '<a href="{}?q={}">All its games</a>', reverse("admin:games_match_changelist"), room
        )
        tables = [(table.get_absolute_url(),) for table in rooms.tables(room)]
        return format_html("{}{}", format_html_join("", '<a href="{}">Watch</a> · ', tables), listing)

    @ruling_action("Close the room")
    def close_room(self, ruling: Ruling, room: Room) -> None:
        ruling.close_room(room)

    @ruling_action("Remove a player", MemberForm)
    def remove_player(self, ruling: Ruling, room: Room, player: User) -> None:
        ruling.remove_from_room(room, player)

    @ruling_action("Reset the name")
    def reset_name(self, ruling: Ruling, room: Room) -> None:
        ruling.reset_room_name(room)
