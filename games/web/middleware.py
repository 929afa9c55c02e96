from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

from games.lobby import door
from games.web.intents import sign_in_first


class DoorMiddleware(MiddlewareMixin):
    """Leads someone who is turned away to the page that can mend it."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, door.NameTaken):
            return redirect("guest_name", exception.room.code)
        if isinstance(exception, door.AccountNeeded):
            return sign_in_first(request, exception.room.get_absolute_url())
        if isinstance(exception, door.Removed):
            return render(
                request,
                "rooms/removed.html",
                vars(exception) | {"reason": exception},
                status=exception.status,
            )
        return None


class FormAddressMiddleware(MiddlewareMixin):
    """A form's address can end up in the address bar. Opening it leads to the page above it, not to a 405."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405 or request.method != "GET":
            return response
        above = request.path.rstrip("/").rpartition("/")[0] + "/"
        return redirect(escape_uri_path(above) if is_valid_path(above) else "home")
