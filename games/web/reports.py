"""Reporting a player to the moderators."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import throttle
from accounts.models import User
from accounts.refusals import Refused
from accounts.visitors import signed_in
from games.models import Match, Report


class ReportForm(forms.Form):
    kind = forms.ChoiceField(
        label=gettext_lazy("What is wrong?"), choices=Report.Kind, widget=forms.RadioSelect
    )
    note = forms.CharField(
        label=gettext_lazy("What happened? (optional)"),
        max_length=500,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )


@login_required
def report(request: HttpRequest, user_id: int) -> HttpResponse:
    user, subject = signed_in(request), get_object_or_404(User, pk=user_id, deleted=False)
    if subject == user:
        raise Refused(_("That is you."))
    form = ReportForm(request.POST or None)
    if not form.is_valid():
        return render(request, "friends/report.html", {"form": form, "subject": subject})
    throttle.spend("report", f"user {user.pk}")
    game_id = "".join(filter(str.isalnum, request.GET.get("game", "")))
    match = Match.objects.filter(pk=game_id, seats__user=subject).first()
    Report.objects.create(
        reporter=user, subject=subject, nickname=subject.nickname, match=match, **form.cleaned_data
    )
    messages.success(request, _("Thank you. A moderator will look at your report."))
    return redirect(match if match and not match.ended else subject)
