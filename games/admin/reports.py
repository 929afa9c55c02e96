from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from games.admin.base import ReadOnlyAdmin, marked_name, ruling_action
from games.admin.players import SuspensionForm, reset_name, suspend_for
from games.lobby.moderation import Ruling
from games.models import ModerationAction, Report


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    actions = ["close_report", "reset_nickname", "suspend"]
    list_display = ["__str__", "closed", "reported", "kind", "note", "reporter", "created_at"]
    list_filter = ["closed", "kind"]
    list_select_related = ["subject", "reporter"]
    ordering = ["closed", "pk"]
    search_fields = ["nickname", "subject__nickname", "reporter__nickname"]

    @admin.display(description="Subject", ordering="subject")
    def reported(self, report: Report) -> str:
        return marked_name(report.subject)

    @ruling_action("Close the report")
    def close_report(self, ruling: Ruling, report: Report) -> None:
        ruling.close_report(report)

    @ruling_action("Reset the nickname, and close")
    def reset_nickname(self, ruling: Ruling, report: Report) -> str | None:
        outcome = reset_name(ruling, report.subject, report.nickname)
        ruling.close_report(report)
        return outcome

    @ruling_action("Suspend the player, and close", SuspensionForm)
    def suspend(self, ruling: Ruling, report: Report, hours: int) -> str | None:
        outcome = suspend_for(ruling, report.subject, hours)
        ruling.close_report(report)
        return outcome


@admin.register(ModerationAction)
class ModerationActionAdmin(ReadOnlyAdmin):
    fields = ["at", "moderator", "action", "player_link", "about", "reason"]
    list_display = ["at", "moderator", "action", "player_link", "about", "reason"]
    list_select_related = ["moderator", "player"]
    ordering = ["-pk"]
    search_fields = [
        "player__nickname",
        "player__nickname_key",
        "target",
        "action",
        "reason",
        "moderator__nickname",
    ]
    search_help_text = "A player's or a moderator's nickname, a barred name, a game, a room or a reason."

    @admin.display(description="Player")
    def player_link(self, action: ModerationAction) -> str:
        if not action.player:
            return "-"
        page = reverse("admin:accounts_user_change", args=[action.player_id])
        return format_html('<a href="{}">{}</a>', page, action.player)

    def about(self, action: ModerationAction) -> str:
        """The target without the player, who has a column."""
        target = action.target.removeprefix(f"player {action.player_id}").removeprefix(", ")
        match target.split(" ", 1):
            case ["game", match_id]:
                page = reverse("admin:games_match_change", args=[match_id])
            case ["report", report_id]:
                page = reverse("admin:games_report_change", args=[report_id])
            case ["room", code]:
                page = f"{reverse('admin:games_room_changelist')}?{urlencode({'q': code})}"
            case _:
                return target or "-"
        return format_html('<a href="{}">{}</a>', page, target)
