from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import translation
from django.utils.module_loading import import_string


class ModerationSite(admin.AdminSite):
    """Made while Django loads its apps, so it imports from them only when a page is asked for."""

    site_header = site_title = "Rainbow admin"
    index_title = "Right now"
    index_template = "admin/overview.html"
    login_template = "admin/sign_in.html"

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def in_english(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            translation.activate("en")  # our own admin pages are not translated, and a mix is worse
            return view(request, *args, **kwargs)

        return super().admin_view(in_english, cacheable)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Without allauth's email addresses, which this site never stores."""
        return [app for app in super().get_app_list(request, app_label) if app["app_label"] != "account"]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        if not request.user.has_perm("games.moderate"):
            return super().index(request)
        upkeep = {"upkeep": import_string("rainbow_site.upkeep.readings")()}
        return super().index(request, import_string("games.admin.overview.overview")() | upkeep)

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        from accounts.visitors import spend

        if request.method == "POST":
            spend(request, "admin login")
        return super().login(request, extra_context)
