from django.contrib import admin

from games.admin.base import ReadOnlyAdmin, ruling
from games.admin.players import SuspensionForm, suspend_for
from games.models import ModerationAction, Report
from games.moderation import Ruling


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    actions = ["close_report", "reset_nickname", "suspend"]
    list_display = ["__str__", "closed", "subject", "kind", "note", "reporter", "created_at"]
    list_filter = ["closed", "kind"]
    list_select_related = ["subject", "reporter"]
    ordering = ["closed", "pk"]
    search_fields = ["nickname", "subject__nickname", "reporter__nickname"]

    @ruling("Close the report")
    def close_report(self, verdict: Ruling, report: Report) -> None:
        verdict.close_report(report)

    @ruling("Reset the nickname, and close")
    def reset_nickname(self, verdict: Ruling, report: Report) -> None:
        verdict.reset_nickname(report.subject)
        verdict.close_report(report)

    @ruling("Suspend the player, and close", SuspensionForm)
    def suspend(self, verdict: Ruling, report: Report, hours: int) -> None:
        suspend_for(verdict, report.subject, hours)
        verdict.close_report(report)


@admin.register(ModerationAction)
class ModerationActionAdmin(ReadOnlyAdmin):
    list_display = ["at", "moderator", "action", "target", "reason"]
    list_select_related = ["moderator"]
    ordering = ["-pk"]
    search_fields = ["target", "reason", "moderator__nickname"]
