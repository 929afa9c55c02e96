from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.core import context
from allauth.socialaccount.adapter import get_adapter
from django import forms
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, gettext_lazy

from accounts import google, nicknames
from accounts.guests import guest_of
from accounts.models import BarredName, User, looking_like, new_token
from accounts.refusals import Refused
from accounts.signals import nickname_wanted


def allowed_nickname(typed: str) -> str:
    nickname = nicknames.clean(typed)
    if BarredName.objects.filter(looking_like(nickname)).exists():
        raise ValidationError(gettext("A moderator took that name away. Choose another."))
    return nickname


def free_nickname(typed: str, owner: User | None = None) -> str:
    if owner and nicknames.tidy(typed) == nicknames.tidy(owner.nickname):
        return owner.nickname  # a stored name stays valid, whatever the rules are now
    nickname = allowed_nickname(typed)
    accounts = User.objects.filter(is_guest=False)
    others = accounts.exclude(pk=owner.pk) if owner else accounts
    held = set(others.filter(looking_like(nickname)).values_list("nickname_key", flat=True))
    if nicknames.fold(nickname) in held:
        raise ValidationError(gettext("That name is taken."))
    if held:
        raise ValidationError(gettext("That name is taken: it looks too much like another player's."))
    if asker := owner or guest_of(context.request):
        nickname_wanted.send(User, user=asker, nickname=nickname)
    return nickname


@contextmanager
def refusing_a_taken_name() -> Iterator[None]:
    """For a name that was free when the form was checked, as when Sign up is pressed twice."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Refused(
            gettext("That name is taken. If you pressed twice, it is yours: sign in with it.")
        ) from None


class NicknameForm(forms.Form):
    nickname = forms.CharField(label=gettext_lazy("Nickname"), max_length=100)

    def __init__(self, *args: Any, owner: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.owner = owner

    def clean_nickname(self) -> str:
        return free_nickname(self.cleaned_data["nickname"], self.owner)


class GuestNameForm(forms.Form):
    """A guest's name reserves nothing. Whether it is free is for each room to say."""

    nickname = forms.CharField(
        label=gettext_lazy("Your name"),
        max_length=100,
        widget=forms.TextInput(
            {"autocomplete": "nickname", "autocapitalize": "words", "spellcheck": "false"}
        ),
    )

    def clean_nickname(self) -> str:
        return allowed_nickname(self.cleaned_data["nickname"])


class GoogleSignupForm(NicknameForm):
    """Asks only for a nickname. The login name is random, so nothing from Google can show."""

    def __init__(self, *args: Any, sociallogin: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sociallogin = sociallogin
        self.offers_claim = google.can_be_claimed()

    def try_save(self, request: HttpRequest) -> tuple[User, HttpResponse | None]:
        self.sociallogin.user.username = f"google-{new_token()}"
        self.sociallogin.user.nickname = self.cleaned_data["nickname"]
        with refusing_a_taken_name():
            return get_adapter().save_user(request, self.sociallogin), None
