"""Carries a press across signing in, so that it need not be made twice.

A link alone must not join or create anything, so the wish is kept in the session and not in the address.
"""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

_KEY = "after signing in"


def after_signing_in(request: HttpRequest, path: str) -> None:
    request.session[_KEY] = path


def sign_in_first(request: HttpRequest, path: str) -> HttpResponse:
    after_signing_in(request, path)
    return redirect_to_login(path)


def was_pressed(request: HttpRequest) -> bool:
    """Now, or before signing in."""
    if request.session.get(_KEY) == request.path:
        del request.session[_KEY]
        return True
    return request.method == "POST"


def forget(request: HttpRequest) -> None:
    request.session.pop(_KEY, None)
