from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from rainbow_site import monitoring, unavailable

handler400, handler500 = unavailable.bad_request, unavailable.server_error

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", include("accounts.urls")),
    path("language/", set_language, name="set_language"),
    path("healthz", monitoring.health),
    path("metrics", monitoring.metrics),
    path("", include("games.web.urls")),
]
