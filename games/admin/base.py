"""What moderation pages share: nothing is edited directly, and every action asks for a reason."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.functional import cached_property

from accounts.models import User
from accounts.refusals import Refused
from accounts.visitors import signed_in
from games.lobby.access import MODERATE
from games.lobby.moderation import Ruling
from games.stats import recount

MOST_COUNTED = 10_000
RECOUNTING = "Later ratings and the leaderboards are being worked out again. Play goes on meanwhile."


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=500, widget=forms.Textarea({"rows": 3}), help_text="Recorded, and shown to those affected."
    )

    def __init__(self, *args: Any, targets: QuerySet[Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)


def marked_name(user: User) -> str:
    return f"{user} (guest)" if user.is_guest and user.nickname else str(user)


class PlayerField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, user: User) -> str:
        return marked_name(user)


class PlayerForm(ReasonForm):
    field_order = ["player"]

    def offer(self, players: QuerySet[Any]) -> None:
        self.fields["player"] = PlayerField(players.distinct())


def ruling_action(
    description: str, form_class: type[ReasonForm] = ReasonForm
) -> Callable[[Callable[..., str | None]], Callable[..., HttpResponse | None]]:
    """Turns `apply(admin, ruling, target, **answers)` into an action with a page that asks why.

    `apply` may return what happened, when "done" would not be the whole truth.
    """

    def decorate(apply: Callable[..., str | None]) -> Callable[..., HttpResponse | None]:
        def action(
            page: "ReadOnlyAdmin", request: HttpRequest, targets: QuerySet[Any]
        ) -> HttpResponse | None:
            form = form_class(request.POST if "confirmed" in request.POST else None, targets=targets)
            if not form.is_valid():
                context = {"title": description, "form": form, "targets": targets, "action": apply.__name__}
                context |= page.admin_site.each_context(request) | {"opts": page.opts}
                return TemplateResponse(request, "admin/ruling.html", context)
            answers = dict(form.cleaned_data)
            ruling = Ruling(signed_in(request), answers.pop("reason"))
            for target in targets:
                try:
                    outcome = apply(page, ruling, target, **answers)
                except Refused as refusal:
                    messages.error(request, str(refusal))
                else:
                    messages.success(request, outcome or f"{description}: done for {target}.")
            if recount.is_owed():
                messages.info(request, RECOUNTING)
            return None

        action.__name__ = apply.__name__
        return admin.action(description=description, permissions=["moderate"])(action)

    return decorate


class CappedPaginator(Paginator):  # type: ignore[type-arg]
    @cached_property
    def count(self) -> int:
        """Counting every row would make a list slower as the site grows. Search finds the older ones."""
        return int(self.object_list.order_by().values("pk")[:MOST_COUNTED].count())  # type: ignore[attr-defined]


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    change_form_template = "admin/moderated.html"
    list_per_page = 25
    paginator = CappedPaginator
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    class Media:
        css = {"all": ["css/admin.css"]}

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any column, which lets hands and password hashes be guessed bit by bit."""
        filters: list[Any] = [spec[0] if isinstance(spec, tuple) else spec for spec in self.list_filter]
        return lookup.partition("__")[0] in {getattr(spec, "parameter_name", spec) for spec in filters}

    def pointless_rulings(self, target: Any) -> set[str]:
        return set()

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MODERATE)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        offered, pointless = self.get_action_choices(request, []), self.pointless_rulings(context["original"])
        context["rulings"] = [(name, description) for name, description in offered if name not in pointless]
        return super().render_change_form(request, context, *args, **kwargs)
