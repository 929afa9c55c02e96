from allauth.account.views import login, signup
from django.conf import settings
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts import views
from accounts.password_links import NewPassword
from accounts.password_queue import queued

to_login = RedirectView.as_view(pattern_name="account_login", query_string=True)

urlpatterns = [
    path("settings/", views.account_settings, name="account_settings"),
    path("delete/", views.delete_account, name="delete_account"),
    path("google/claim/", queued(views.claim_account), name="claim_account"),
    path("login/", queued(login), name="account_login"),
    path("signup/", to_login if settings.SOCIALACCOUNT_ONLY else queued(signup), name="account_signup"),
    path("new-password/<uidb64>/<token>/", queued(NewPassword.as_view()), name="new_password"),
    # allauth's pages for email, which this site neither collects nor sends.
    re_path(r"^(?:email|confirm-email|password/reset|login/code)/", views.not_offered),
    path("", include("allauth.urls")),
]
