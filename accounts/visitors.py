"""Who is asking. Anyone who has played is a `User`, and someone who has only looked is nobody."""

from allauth.account.adapter import get_adapter
from django.http import HttpRequest
from django.middleware.csrf import get_token

from accounts import throttle
from accounts.models import User


def user_id_of(request: HttpRequest) -> int | None:
    return request.user.pk


def signed_in(request: HttpRequest) -> User:
    """The user of a view that has made sure of one."""
    assert isinstance(request.user, User)
    return request.user


def named_user(request: HttpRequest) -> User | None:
    """Playing with others takes a name, which a guest is first asked for at a room's door."""
    return request.user if isinstance(request.user, User) and request.user.nickname else None


def address_of(request: HttpRequest) -> str:
    return str(get_adapter().get_client_ip(request))


def browser_of(request: HttpRequest) -> str:
    """Whom a limit counts against. Someone who has never played is known by their CSRF cookie."""
    if user_id := user_id_of(request):
        return f"user {user_id}"
    get_token(request)
    return f"browser {throttle.address_key(request.META['CSRF_COOKIE'])}"


def spend(request: HttpRequest, action: str) -> None:
    throttle.spend_shared(action, browser_of(request), throttle.address_key(address_of(request)))
