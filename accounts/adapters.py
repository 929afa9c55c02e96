"""Fits allauth to a site with nicknames and no email."""

import logging
from json import JSONDecodeError
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.base import AuthProcess
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext, gettext_lazy

from accounts import google, nicknames
from accounts.forms import free_nickname, refusing_a_taken_name
from accounts.guests import keep_session
from accounts.models import User

logger = logging.getLogger(__name__)

GOOGLE_FAILURES = {
    "invalid_client": "GOOGLE_CLIENT_SECRET is wrong, or is not the secret of GOOGLE_CLIENT_ID",
    "unauthorized_client": "GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET are not those of a web application",
    "redirect_uri_mismatch": "this site's callback address is not among the client's redirect URIs",
    "invalid_grant": "the visitor's code had expired or was already used",
    "Invalid id_token": "Google's token did not verify, so check this server's clock",
}


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": gettext_lazy("That name is taken."),
        # The same for every failure, so it tells nobody which names exist or belong together.
        "username_password_mismatch": gettext_lazy(
            "The username or password is not correct. If your nickname has changed, "
            "sign in with the name that you signed up with."
        ),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        # The username is also the first nickname, so it must be free as both.
        return str(super().clean_username(free_nickname(username), shallow))

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        # The slow hashing comes first, outside the transaction.
        super().save_user(request, user, form, commit=False)
        if commit:
            with refusing_a_taken_name():
                user.save()
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        credentials["username"] = nicknames.tidy(credentials.get("username", ""))
        user: User | None = super().authenticate(request, **credentials)
        return user

    def login(self, request: HttpRequest, user: User) -> None:
        if not request.user.is_authenticated:
            keep_session(request)
        super().login(request, user)

    def add_message(
        self, request: HttpRequest, level: int, template: str = "", *args: Any, **kw: Any
    ) -> None:
        # The header shows who is signed in, and allauth's greeting would show the login name.
        if not template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, template, *args, **kw)


class GoogleAccountAdapter(DefaultSocialAccountAdapter):
    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> User:
        """Keeps Google's opaque id and nothing else. This runs before allauth saves anything."""
        sociallogin.email_addresses = []
        sociallogin.account.extra_data = {}
        user: User = sociallogin.user
        return user

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        # The token can fetch the profile, and would wait in the session while a nickname is chosen.
        sociallogin.token = None
        if sociallogin.state.get("process") == AuthProcess.CONNECT and isinstance(request.user, User):
            google.connect(request.user, sociallogin.account)
            messages.success(request, gettext("Google is connected. You can sign in with it from now on."))
            raise ImmediateHttpResponse(redirect("account_settings"))

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, exception: Exception | None = None, **details: Any
    ) -> None:
        if state := details["extra_context"].get("state"):
            request.session["google_retry"] = {"next": state.get("next", ""), "process": state.get("process")}
        # Without an exception it was the visitor who cancelled, or came back by a stale link.
        if exception:
            logger.error("Google sign-in failed: %s", _cause_of(exception))


def _cause_of(exception: Exception) -> str:
    """In our own words, as the exception quotes Google's whole answer, which may hold secrets."""
    # allauth quotes an answer that does not claim to be JSON. One that does fails as an OSError too.
    is_other_text = str(exception).startswith("Error retrieving access token") and '"error"' not in str(
        exception
    )
    if isinstance(exception, JSONDecodeError) or is_other_text:
        return (
            "the answer was not Google's JSON. A proxy, a filter or a Wi-Fi sign-in page may be in the way."
        )
    if isinstance(exception, OSError):
        return f"this server could not reach Google ({type(exception).__name__})."
    for sign, cause in GOOGLE_FAILURES.items():
        if sign in str(exception):
            return f"{cause} ({sign})."
    return f"Google's answer could not be used ({type(exception).__name__})."
