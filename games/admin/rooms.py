from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import User
from games.admin.base import PlayerForm, ReadOnlyAdmin, marked_name, ruling_action
from games.admin.matches import GameFilter
from games.lobby import rooms
from games.lobby.moderation import Ruling
from games.models import Member, Room


class MemberForm(PlayerForm):
    def __init__(self, *args: Any, targets: QuerySet[Room], **kwargs: Any) -> None:
        super().__init__(*args, targets=targets, **kwargs)
        self.offer(
            User.objects.filter(pk__in=Member.objects.filter(room__in=targets, kicked=False).values("user"))
        )


@admin.register(Room)
class RoomAdmin(ReadOnlyAdmin):
    actions = ["close_room", "remove_player"]
    fields = [
        "code",
        "host",
        "people",
        "games",
        "game",
        "options",
        "seats",
        "clock",
        "admits_guests",
        "locked",
        "closed",
        "closing_note",
    ]
    list_display = ["code", "host", "game", "people", "locked", "closed", "touched_at"]
    list_filter = ["closed", "locked", GameFilter]
    ordering = ["-pk"]
    search_fields = ["=code", "members__user__nickname"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        members = Prefetch("members", Member.objects.filter(kicked=False).select_related("user"))
        return Room.objects.select_related("host").prefetch_related(members)

    def people(self, room: Room) -> str:
        return ", ".join(marked_name(member.user) for member in room.members.all())

    def games(self, room: Room) -> str:
        listing = format_html(
            '<a href="{}?q={}">All its games</a>', reverse("admin:games_match_changelist"), room
        )
        live = rooms.live_match(room)
        return (
            format_html('<a href="{}">Watch</a> · {}', live.get_absolute_url(), listing) if live else listing
        )

    @ruling_action("Close the room")
    def close_room(self, ruling: Ruling, room: Room) -> None:
        ruling.close_room(room)

    @ruling_action("Remove a player", MemberForm)
    def remove_player(self, ruling: Ruling, room: Room, player: User) -> None:
        ruling.remove_from_room(room, player)
