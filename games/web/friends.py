"""The friends page, friend links and reports."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import friends, throttle
from accounts.models import User
from accounts.refusals import Refused
from accounts.visitors import signed_in
from games import push
from games.lobby import invites
from games.models import Match, Report
from games.web.helpers import go_back, is_partial, shareable_url, telling_refusals, whole_number

ACTIONS = {
    "request": friends.request,
    "accept": friends.accept,
    "remove": friends.remove,
    "block": friends.block,
    "unblock": friends.unblock,
}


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


@never_cache
@login_required
def friends_page(request: HttpRequest) -> HttpResponse:
    user, typed, reason = signed_in(request), request.POST.get("nickname", ""), None
    if request.method == "POST":
        try:
            other = friends.find(typed.replace("\0", ""))
            friends.request(user, other)
        except Refused as refusal:
            reason = refusal
        else:
            push.announce_to([other.pk], "changed")
            return redirect("friends")
    context = {
        "circle": friends.circle_of(user),
        "blocked": friends.blocked_by(user),
        "link": shareable_url(request, reverse("friend_link", args=[user.friend_token])),
        "typed": typed,
        "reason": reason,
    }
    template = "friends/live.html" if is_partial(request) else "friends/page.html"
    return render(request, template, context, status=reason.status if reason else 200)


@login_required
def friend_link(request: HttpRequest, token: str) -> HttpResponse:
    return redirect(get_object_or_404(User, friend_token=token.lower(), deleted=False))


@login_required
@require_POST
def act(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    other = get_object_or_404(User, pk=whole_number(request.POST.get("user")), deleted=False)
    if (action := ACTIONS.get(request.POST.get("do", ""))) is None:
        raise Http404
    with telling_refusals(request):
        action(user, other)
    if friends.relation(user, other) != "friend":
        invites.withdraw_between(user, other)
    push.announce_to([other.pk], "changed")
    push.recheck(push.user_group(other.pk))
    return go_back(request, "friends")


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
