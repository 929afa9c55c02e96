"""Picking a face."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import throttle
from accounts.guests import name_required
from accounts.models import User
from accounts.refusals import Refused
from accounts.signals import nickname_changed
from accounts.visitors import browser_of, signed_in
from games.present import faces


@never_cache
@name_required
def choose_face(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "players/choose_face.html", {"next": _origin(request)})
    user = signed_in(request)
    figure, tint = request.POST.get("figure"), request.POST.get("tint", faces.tint_of(faces.of_user(user)))
    if figure not in faces.DRAWINGS or tint not in faces.TINTS:
        raise Refused(_("Choose one of the faces and colours shown."))
    throttle.spend("reaction", browser_of(request))  # like one, it is pushed to other people
    user.face = f"{figure}-{tint}"
    User.objects.filter(pk=user.pk).update(face=user.face)
    # Whatever shows a name shows the face beside it.
    transaction.on_commit(lambda: nickname_changed.send(User, user=user))
    return HttpResponseRedirect(_origin(request))


def _origin(request: HttpRequest) -> str:
    for address in (request.POST.get("next"), request.GET.get("next"), request.headers.get("Referer")):
        if address and url_has_allowed_host_and_scheme(address, request.get_host()):
            return address
    return "/"
