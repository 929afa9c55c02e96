"""A link that lets a player choose a new password once. The site sends no email, so an admin passes it on."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpResponse
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from accounts import google
from accounts.models import User
from accounts.refusals import Refused


def path_for(user: User) -> str:
    if user.is_guest or not user.is_active:
        raise Refused(f"{user} has no account, and so no password.")
    may_connect = settings.PASSWORD_CONNECTS_GOOGLE and not google.is_connected(user)
    if settings.SOCIALACCOUNT_ONLY and not (may_connect or user.is_staff):
        raise Refused(f"{user} can sign in only with Google, so a password would open nothing.")
    number = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("new_password", args=[number, default_token_generator.make_token(user)])


class NewPassword(PasswordResetConfirmView):
    template_name = "account/new_password.html"
    success_url = reverse_lazy("account_login")

    def form_valid(self, form: Any) -> HttpResponse:
        saved = _("Your new password is saved. You sign in as %(name)s.")
        messages.success(self.request, saved % {"name": form.user.username})
        return super().form_valid(form)
