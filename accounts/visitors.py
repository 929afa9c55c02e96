"""Who is asking: an account, a room's guest, or someone nameless who is known by a token in the session."""

from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.middleware.csrf import get_token

from accounts import throttle
from accounts.models import User, new_token

# Signing in changes the session's key but keeps its data, so the token lets the account claim the games.
GUEST_KEY = "guest"


@dataclass(frozen=True)
class Visitor:
    user_id: int | None = None
    guest: str = ""

    @property
    def key(self) -> str:
        return f"user {self.user_id}" if self.user_id else f"guest {self.guest}"


def identify(user: User | AnonymousUser, session: SessionBase) -> Visitor:
    if isinstance(user, User):
        return Visitor(user_id=user.pk)
    return Visitor(guest=session.get(GUEST_KEY, ""))


def visitor_of(request: HttpRequest) -> Visitor:
    return identify(request.user, request.session)


def admit(request: HttpRequest) -> Visitor:
    """Like `visitor_of`, but gives a new guest a token."""
    if not request.user.is_authenticated:
        request.session.setdefault(GUEST_KEY, new_token())
    return visitor_of(request)


def signed_in(request: HttpRequest) -> User:
    """The user of a view behind `login_required`."""
    assert isinstance(request.user, User)
    return request.user


def address_of(request: HttpRequest) -> str:
    return str(get_adapter().get_client_ip(request))


def browser_of(request: HttpRequest) -> str:
    """Whom a limit counts against. Someone who has never played is known by their CSRF cookie."""
    if (visitor := visitor_of(request)) != Visitor():
        return visitor.key
    get_token(request)
    return f"browser {throttle.address_key(request.META['CSRF_COOKIE'])}"


def spend(request: HttpRequest, action: str) -> None:
    throttle.spend_shared(action, browser_of(request), throttle.address_key(address_of(request)))
