from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.module_loading import import_string


class ModerationSite(admin.AdminSite):
    """Made while Django loads its apps, so it imports from them only when a page is asked for."""

    site_header = site_title = "Rainbow admin"
    index_title = "Right now"
    index_template = "admin/overview.html"
    login_template = "admin/sign_in.html"

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        allowed = request.user.has_perm("games.moderate")
        return super().index(request, import_string("games.admin.overview.overview")() if allowed else {})

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        from accounts import throttle
        from games.web.helpers import address_of

        if request.method == "POST":
            throttle.spend("admin login", address_of(request))
        return super().login(request, extra_context)
