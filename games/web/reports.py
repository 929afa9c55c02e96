"""Reporting a player to the moderators."""

from django import forms
from django.contrib import messages
from django.core import signing
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import throttle
from accounts.guests import name_required, successor_of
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


@name_required
def report(request: HttpRequest, user_id: int) -> HttpResponse:
    user, subject = signed_in(request), successor_of(get_object_or_404(User, pk=user_id, deleted=False))
    if not subject.nickname:
        raise Http404
    if subject == user:
        raise Refused(_("That is you."))
    form = ReportForm(request.POST or None)
    if not form.is_valid():
        context = {"form": form, "subject": subject, "shown": _signer(subject).sign_object(subject.nickname)}
        return render(request, "friends/report.html", context)
    game_id = "".join(filter(str.isalnum, request.GET.get("game", "")))
    match = Match.objects.filter(pk=game_id, seats__user=subject).first()
    nickname = _name_shown(request, subject)
    fields = {"reporter": user, "subject": subject, "nickname": nickname, "match": match, **form.cleaned_data}
    with transaction.atomic():
        # The second of two presses waits here, and then finds the first.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if not Report.objects.filter(closed=False, **fields).exists():
            throttle.spend("report", f"user {user.pk}")
            if user.is_guest:
                throttle.spend("report by address", user.address_key)
            Report.objects.create(**fields)
    messages.success(request, _("Thank you. A moderator will look at your report."))
    return redirect(match if match and not match.ended else subject)


def _name_shown(request: HttpRequest, subject: User) -> str:
    """The name that the form showed, which the player may have changed while it was filled in."""
    try:
        return str(_signer(subject).unsign_object(request.POST.get("shown", "")))
    except signing.BadSignature:
        return subject.nickname


def _signer(subject: User) -> signing.Signer:
    return signing.Signer(salt=f"report {subject.pk}")
