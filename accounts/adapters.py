"""Fits allauth to a site with nicknames and no email."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from accounts import nicknames
from accounts.forms import free_nickname, refusing_a_taken_name
from accounts.models import User


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": gettext_lazy("That name is taken.")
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

    def add_message(
        self, request: HttpRequest, level: int, template: str = "", *args: Any, **kw: Any
    ) -> None:
        # The header shows who is signed in, and allauth's greeting would show the login name.
        if not template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, template, *args, **kw)


class GoogleAccountAdapter(DefaultSocialAccountAdapter):
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        """Keeps Google's opaque id and nothing else."""
        sociallogin.email_addresses = []
        sociallogin.account.extra_data = {}
        if sociallogin.is_existing:
            sociallogin.account.save(update_fields=["extra_data"])

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> User:
        user: User = sociallogin.user
        return user
