from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import lifecycle, nicknames
from accounts.forms import NicknameForm
from accounts.visitors import signed_in


@login_required
def account_settings(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = NicknameForm(request.POST or None, owner=user, initial={"nickname": user.nickname})
    if form.is_valid():
        try:
            lifecycle.rename(user, form.cleaned_data["nickname"])
        except IntegrityError:
            user.refresh_from_db()
            form.add_error("nickname", _("That name is taken."))
        else:
            messages.success(request, _("Your nickname is saved."))
            return redirect("account_settings")
    return render(request, "account/settings.html", {"form": form})


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if request.method == "POST" and nicknames.fold(request.POST.get("nickname", "")) == user.nickname_key:
        lifecycle.delete_account(user)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    return render(request, "account/delete.html", {"mistyped": request.method == "POST"})


def not_offered(request: HttpRequest) -> HttpResponse:
    raise Http404
