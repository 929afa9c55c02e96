from allauth.account.forms import LoginForm
from allauth.decorators import rate_limit
from allauth.socialaccount.helpers import complete_social_login
from allauth.socialaccount.models import SocialLogin
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import google, lifecycle, nicknames
from accounts.forms import NicknameForm
from accounts.guests import name_required
from accounts.visitors import signed_in

# Where allauth keeps the id of someone who has passed Google and has no account yet.
PENDING_GOOGLE_KEY = "socialaccount_sociallogin"


@name_required
def account_settings(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user.is_guest:
        return redirect("guest_settings")
    form = NicknameForm(request.POST or None, owner=user, initial={"nickname": user.nickname})
    if form.is_valid():
        try:
            lifecycle.rename(user, form.cleaned_data["nickname"])
        except IntegrityError:
            user.refresh_from_db()
            form.add_error("nickname", _("That name is taken."))
        else:
            saved = _("Your nickname is saved.")
            if name := user.other_sign_in_name:
                saved += " " + _("You still sign in as %(name)s.") % {"name": name}
            messages.success(request, saved)
            return redirect("account_settings")
    context = {
        "form": form,
        "google_offered": google.is_offered(),
        "google_connected": google.is_connected(user),
        "google_only": settings.SOCIALACCOUNT_ONLY,
        "can_be_claimed": google.can_be_claimed,
    }
    return render(request, "account/settings.html", context)


@never_cache
@sensitive_post_parameters()
@rate_limit(action="login")  # type: ignore[untyped-decorator]
def claim_account(request: HttpRequest) -> HttpResponse:
    """Someone whom Google has just vouched for shows, by its password, that an account is theirs."""
    pending = request.session.get(PENDING_GOOGLE_KEY)
    if not (pending and google.is_offered() and settings.PASSWORD_CONNECTS_GOOGLE):
        return redirect("account_login")
    form = LoginForm(request.POST or None, request=request)
    if form.is_valid():
        if not form.user.is_active:
            return redirect("account_inactive")
        sociallogin = SocialLogin.deserialize(pending)
        google.connect(form.user, sociallogin.account)
        messages.success(request, _("Google is connected. You can sign in with it from now on."))
        response: HttpResponse = complete_social_login(request, sociallogin)
        return response
    return render(request, "socialaccount/claim.html", {"form": form})


@name_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if request.method == "POST" and nicknames.fold(request.POST.get("nickname", "")) == user.nickname_key:
        lifecycle.delete_account(user)
        logout(request)
        messages.success(
            request, _("Your name is erased.") if user.is_guest else _("Your account is deleted.")
        )
        return redirect("home")
    return render(request, "account/delete.html", {"mistyped": request.method == "POST"})


def not_offered(request: HttpRequest) -> HttpResponse:
    raise Http404
