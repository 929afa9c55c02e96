import json
import re
from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from accounts import nicknames
from accounts.models import User
from games.admin.base import PlayerForm, ReadOnlyAdmin, ruling_action
from games.admin.overview import stuck_games
from games.catalog import GAMES
from games.kind import KINDS
from games.lobby.codes import read_code
from games.lobby.moderation import Ruling
from games.models import Match, Room, Seat
from games.present.names import seat_names
from games.present.registry import PRESENTERS
from games.rules.protocol import Event
from games.store import log

# An unfinished game's log shows these fields, and those that its game calls public.
PUBLIC_FIELDS = ("type", "seat", "by", "holder")


class SeatedPlayerForm(PlayerForm):
    def __init__(self, *args: Any, targets: QuerySet[Match], **kwargs: Any) -> None:
        super().__init__(*args, targets=targets, **kwargs)
        self.offer(User.objects.filter(seats__match__in=targets))


class GameFilter(admin.SimpleListFilter):
    title = parameter_name = column = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(slug, presenter.name) for slug, presenter in PRESENTERS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{self.column: self.value()}) if self.value() else queryset


class KindFilter(admin.SimpleListFilter):
    title = parameter_name = "mode"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(slug, kind.name) for slug, kind in KINDS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(mode=self.value()) if self.value() else queryset


class StuckFilter(admin.SimpleListFilter):
    title = parameter_name = "health"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("stuck", "Stuck")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(pk__in=stuck_games()) if self.value() else queryset


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    actions = ["stop_game", "remove_player", "void_game"]
    fields = [
        "watch",
        "seating",
        ("game", "kind_name", "room"),
        ("status", "stuck", "voided"),
        ("options", "clock"),
        ("created_at", "due_at", "finished_at"),
        ("stop_reason", "stop_note", "void_note"),
        "events",
    ]
    list_display = ["id", "watch", "game", "kind_name", "status", "players", "created_at"]
    list_filter = ["status", GameFilter, KindFilter, StuckFilter, "voided", "created_at"]
    ordering = ["-created_at"]
    search_fields = ["id"]
    search_help_text = "A game's ID, a room's ID or a player's whole nickname."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Prefetch("seats", Seat.objects.select_related("user"))
        return Match.objects.defer("snapshot").prefetch_related(seats)

    def get_search_results(
        self, request: HttpRequest, games: QuerySet[Any], term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (key := nicknames.fold(term)):
            return games, False
        by_id = re.fullmatch(r"player ([0-9]{1,7})", key)
        played = Seat.objects.filter(Q(user=by_id[1]) if by_id else Q(user__nickname_key=key)).values("match")
        in_room = Match.objects.filter(room__in=Room.objects.filter(code=read_code(term))).values("pk")
        return games.filter(pk__in=played.union(in_room, Match.objects.filter(pk=key).values("pk"))), False

    def pointless_rulings(self, target: Match) -> set[str]:
        pointless = {"stop_game", "remove_player"} if target.ended else set()
        return pointless | {"void_game"} if target.voided else pointless

    @admin.display(description="Mode", ordering="mode")
    def kind_name(self, match: Match) -> str:
        return str(match.kind.name)

    def players(self, match: Match) -> str:
        return ", ".join(_marked_names(match))

    @admin.display(description="Seats")
    def seating(self, match: Match) -> str:
        """Numbered as in the log."""
        teams: tuple[int, ...] = ()
        with suppress(log.Corrupt):
            teams = GAMES[match.game].rules.score(log.load(match.pk).state).teams
        rows = (
            (number, name, f"team {teams[number] + 1}" if teams else "")
            for number, name in enumerate(_marked_names(match))
        )
        lines = format_html_join("", "<tr><td>{}</td><td><bdi>{}</bdi></td><td>{}</td></tr>", rows)
        return format_html("<table>{}</table>", lines)

    def watch(self, match: Match) -> str:
        page, label = ("replay", "Replay") if match.ended else ("table", "Watch")
        return format_html('<a href="{}">{}</a>', reverse(page, args=[match.pk]), label)

    @admin.display(description="Log")
    def events(self, match: Match) -> str:
        rows = (
            (
                entry.seq,
                f"{entry.at:%H:%M:%S}",
                json.dumps(_public(match, entry.event) if match.has_secrets else entry.event),
            )
            for entry in match.log.order_by("seq")
        )
        lines = format_html_join("", "<tr><td>{}</td><td>{}</td><td><code>{}</code></td></tr>", rows)
        return format_html("<table>{}</table>", lines)

    @ruling_action("Stop the game")
    def stop_game(self, ruling: Ruling, match: Match) -> None:
        ruling.stop_game(match)

    @ruling_action("Remove a player", SeatedPlayerForm)
    def remove_player(self, ruling: Ruling, match: Match, player: User) -> None:
        ruling.remove_from_game(match, player)

    @ruling_action("Void the game")
    def void_game(self, ruling: Ruling, match: Match) -> None:
        ruling.void_game(match)


def _marked_names(match: Match) -> list[str]:
    guests = {seat.number for seat in match.seats.all() if seat.as_guest and seat.user and seat.user.nickname}
    return [name + " (guest)" * (number in guests) for number, name in enumerate(seat_names(match))]


def _public(match: Match, event: Event) -> Event:
    if not isinstance(event, dict):
        return {"type": "unreadable"}
    shown = (*PUBLIC_FIELDS, *GAMES[match.game].public_fields.get(str(event.get("type")), ()))
    return {name: value if name in shown else "hidden" for name, value in event.items()}
