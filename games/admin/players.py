from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode

from accounts import nicknames
from accounts.models import FOR_GOOD, User
from accounts.refusals import Refused
from accounts.visitors import signed_in
from games.admin.base import ReadOnlyAdmin, ReasonForm, ruling_action
from games.lobby.moderation import Ruling, actions_on
from games.models import Report

ROLE_FIELDS = ["is_staff", "groups"]
RECORD_LINES = 20
TERMS = {1: "An hour", 24: "A day", 24 * 7: "A week", 24 * 30: "30 days", 0: "For good"}


class SuspensionForm(ReasonForm):
    hours = forms.TypedChoiceField(label="For", choices=TERMS, coerce=int, initial=24)
    field_order = ["hours"]


class ResetForm(ReasonForm):
    """Remembers the names that the moderator was shown, as a player may rename meanwhile."""

    shown = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, targets: QuerySet[User], **kwargs: Any) -> None:
        super().__init__(*args, targets=targets, **kwargs)
        self.initial["shown"] = {str(user.pk): user.nickname for user in targets}

    def clean_shown(self) -> dict[str, str]:
        shown = self.cleaned_data["shown"]
        names = shown.items() if isinstance(shown, dict) else ()
        return {pk: str(name)[: nicknames.MAX_LENGTH] for pk, name in names}


def reset_name(ruling: Ruling, user: User, nickname: str) -> str | None:
    if ruling.reset_nickname(user, nickname):
        return None
    return f"{nickname} is barred. The player no longer goes by it, and keeps the name {user}."


def suspend_for(ruling: Ruling, user: User, hours: int) -> str | None:
    if ruling.suspend(user, timezone.now() + timedelta(hours=hours) if hours else FOR_GOOD):
        return None
    return f"{user} already has a longer suspension, which stands. To shorten it, lift it first."


@admin.register(User)
class PlayerAdmin(ReadOnlyAdmin):
    """A superuser can also appoint moderators here."""

    actions = ["suspend", "reinstate", "reset_nickname", "void_results", "password_link"]
    readonly_fields = [
        "nickname",
        "is_guest",
        "games",
        "record",
        "date_joined",
        "seen_at",
        "suspended_until",
        "suspension_reason",
    ]
    fields = [*readonly_fields, *ROLE_FIELDS]
    list_display = ["name", "is_guest", "date_joined", "seen_at", "suspended_until", "is_staff", "games"]
    list_filter = [("suspended_until", admin.EmptyFieldListFilter), "is_guest", "is_staff", "deleted"]
    ordering = ["-pk"]
    search_fields = ["nickname", "nickname_key"]

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        if isinstance(obj, User) and obj.is_guest:
            return False  # a guest cannot be staff
        return isinstance(request.user, User) and request.user.is_superuser

    def save_model(self, request: HttpRequest, user: User, form: Any, change: bool) -> None:
        user.is_staff = user.is_staff or bool(form.cleaned_data["groups"])
        user.save(update_fields=["is_staff"])

    def pointless_rulings(self, target: User) -> set[str]:
        pointless = {"reinstate": not target.is_suspended, "password_link": target.is_guest or target.deleted}
        return {name for name, is_so in pointless.items() if is_so}

    @admin.display(description="Nickname", ordering="nickname")
    def name(self, user: User) -> str:
        return user.nickname or "(no name)"

    def games(self, user: User) -> str:
        listing = reverse("admin:games_match_changelist")
        term = f"player {user.pk}"  # a guest may have the same name
        return format_html('<a href="{}?{}">Games</a>', listing, urlencode({"q": term}))

    def record(self, user: User) -> str:
        reports = Report.objects.filter(subject=user).order_by("-pk")[:RECORD_LINES]
        lines = [(r.created_at, f"Reported as {r.nickname}, for {r.kind}", r.note) for r in reports]
        lines += [(a.at, f"{a.moderator}: {a.action}", a.reason) for a in actions_on(user)[:RECORD_LINES]]
        rows = ((f"{at:%Y-%m-%d %H:%M}", *rest) for at, *rest in sorted(lines, reverse=True))
        table = format_html_join("", "<tr><td>{}</td><td>{}</td><td>{}</td></tr>", rows)
        return format_html("<table>{}</table>", table) if lines else "No reports or actions."

    @ruling_action("Suspend", SuspensionForm)
    def suspend(self, ruling: Ruling, user: User, hours: int) -> str | None:
        return suspend_for(ruling, user, hours)

    @ruling_action("Lift the suspension")
    def reinstate(self, ruling: Ruling, user: User) -> None:
        ruling.reinstate(user)

    @ruling_action("Reset the nickname", ResetForm)
    def reset_nickname(self, ruling: Ruling, user: User, shown: dict[str, str]) -> str | None:
        return reset_name(ruling, user, shown.get(str(user.pk), user.nickname))

    @ruling_action("Void all results")
    def void_results(self, ruling: Ruling, user: User) -> None:
        ruling.void_results(user)

    @admin.action(description="Make a password link", permissions=["change"])
    def password_link(self, request: HttpRequest, users: QuerySet[User]) -> None:
        """For superusers alone, since whoever has the link can take the account."""
        for user in users:
            try:
                path = Ruling(signed_in(request), "A lost password.").password_link(user)
            except Refused as refusal:
                messages.error(request, str(refusal))
            else:
                link = (settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")) + path
                messages.success(request, f"Give {user} this link. It works once, for a day: {link}")
