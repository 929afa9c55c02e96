"""A guest: a player with no way to sign in, whom only one browser's session knows.

A visitor becomes one when they first play, and has no name until a room asks for one.
To Django a guest is signed in, so seats, rooms, reports and moderation treat them as anyone else.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import partial, wraps
from typing import Any

from django.contrib.auth import SESSION_KEY, login
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import throttle
from accounts.models import User, new_token
from accounts.visitors import named_user

View = Callable[..., HttpResponseBase]
SECOND_PRESS_WITHIN = timedelta(minutes=1)


def create(nickname: str, address: str, idempotency_key: str = "") -> User:
    """A button that is pressed twice sends the same key, and makes one guest."""
    now, address_key = timezone.now(), throttle.address_key(address)
    press = salted_hmac("guest", f"{idempotency_key or new_token()} {nickname}", algorithm="sha256")
    guest, _made = User.objects.get_or_create(
        username=f"guest-{press.hexdigest()[:24]}",
        is_guest=True,
        defaults={
            "nickname": nickname,
            "password": make_password(None),
            "address_key": address_key,
            "seen_at": now,
        },
    )
    # A form that is sent again from the browser's history must not sign anyone in.
    if not guest.is_active or now - guest.date_joined > SECOND_PRESS_WITHIN:
        return create(nickname, address)
    return guest


def sign_in(request: HttpRequest, guest: User) -> None:
    """Keeps the CSRF secret, which Django would renew, so that a second press or tab still works."""
    secret = request.META.get("CSRF_COOKIE")
    keep_session(request)
    login(request, guest)
    if secret:
        request.META["CSRF_COOKIE"] = secret


def keep_session(request: HttpRequest) -> None:
    """Signing in empties a session that names another user. A guest's is the same person's."""
    request.session.pop(SESSION_KEY, None)


def successor_of(user: User) -> User:
    """Whoever a guest has become, for the pages that still name the guest. Anyone else is themselves."""
    while user.heir and not user.heir.deleted:
        user = user.heir
    return user


def guest_of(request: HttpRequest) -> User | None:
    """The guest who made the request, even on the sign-in pages and once an account has signed in."""
    return getattr(request, "guest", None)


def account_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and not request.user.is_guest else None


def _required(find: Callable[[HttpRequest], User | None], view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if find(request) is None:
            return redirect_to_login(request.get_full_path())
        return view(request, *args, **kwargs)

    return guarded


account_required = partial(_required, account_of)
name_required = partial(_required, named_user)
