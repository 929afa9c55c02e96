"""The friends page and friend links."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import friends
from accounts.guests import account_required, successor_of
from accounts.models import User
from accounts.refusals import Refused
from accounts.visitors import signed_in
from games.lobby import invites
from games.models import Member
from games.play import push
from games.web.helpers import Request, go_back, shareable_url, telling_refusals, whole_number

ACTIONS = {
    "request": friends.request,
    "accept": friends.accept,
    "remove": friends.remove,
    "block": friends.block,
    "unblock": friends.unblock,
}


@never_cache
@account_required
def friends_page(request: Request) -> HttpResponse:
    user, typed, reason = signed_in(request), request.POST.get("nickname", ""), None
    if request.method == "POST":
        try:
            other = friends.find(typed.replace("\0", ""))
            friends.request(user, other)
        except Refused as refusal:
            reason = refusal
        else:
            _tell(user, other)
            return redirect("friends")
    context = {
        "circle": friends.circle_of(user),
        "blocked": friends.blocked_by(user),
        "link": shareable_url(request, reverse("friend_link", args=[user.friend_token])),
        "typed": typed,
        "reason": reason,
    }
    template = "friends/live.html" if request.htmx else "friends/page.html"
    return render(request, template, context, status=reason.status if reason else 200)


@account_required
def friend_link(request: Request, token: str) -> HttpResponse:
    return redirect(get_object_or_404(User, friend_token=token.lower(), deleted=False, is_guest=False))


@account_required
@require_POST
def act(request: Request) -> HttpResponse:
    user = signed_in(request)
    other = get_object_or_404(User, pk=whole_number(request.POST.get("user")))
    if other.deleted:
        messages.info(request, _("That player has deleted their account, and is on none of your lists now."))
        return redirect("friends")
    if (action := ACTIONS.get(request.POST.get("do", ""))) is None:
        raise Http404
    if action is friends.block:
        other = successor_of(other)
    with telling_refusals(request):
        action(user, other)
    if friends.relation(user, other) != "friend":
        invites.withdraw_between(user, other)
    if action is friends.block:
        _warn_of_shared_rooms(request, user, other)
    _tell(user, other)
    push.recheck(push.user_group(other.pk))
    return go_back(request, "friends")


def _tell(*people: User) -> None:
    push.announce_to([person.pk for person in people], "changed")
    push.notify(person.pk for person in people)


def _warn_of_shared_rooms(request: Request, user: User, blocked: User) -> None:
    theirs = Member.objects.filter(user=blocked, kicked=False).values("room")
    if Member.objects.filter(user=user, kicked=False, room__closed=False, room__in=theirs).exists():
        warning = _(
            "%(name)s is in a room with you, and stays until one of you leaves or the host removes them."
        )
        messages.info(request, warning % {"name": blocked})
