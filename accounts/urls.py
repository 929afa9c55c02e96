from django.conf import settings
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts import views

urlpatterns = [
    path("settings/", views.account_settings, name="account_settings"),
    path("delete/", views.delete_account, name="delete_account"),
    # allauth's pages for email, which this site neither collects nor sends.
    re_path(r"^(?:email|confirm-email|password/reset|login/code)/", views.not_offered),
    path("", include("allauth.urls")),
]
if settings.SOCIALACCOUNT_ONLY:
    urlpatterns.append(path("signup/", RedirectView.as_view(pattern_name="account_login", query_string=True)))
