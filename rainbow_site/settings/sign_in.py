"""Accounts, passwords and Google."""

from typing import Any

from rainbow_site.settings.host import HOST

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.nicknames.USERNAME_VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
# A party behind one router shares one address.
ACCOUNT_RATE_LIMITS = {"signup": "120/m/ip", "login": "240/m/ip", "login_failed": "60/m/ip,8/5m/key"}
ALLAUTH_TRUSTED_PROXY_COUNT = HOST.proxy_count
SOCIALACCOUNT_ONLY = not HOST.password_login
SOCIALACCOUNT_ADAPTER = "accounts.adapters.GoogleAccountAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_FORMS = {"signup": "accounts.forms.GoogleSignupForm"}
SOCIALACCOUNT_PROVIDERS: dict[str, dict[str, Any]] = {}
if HOST.google_keys:
    SOCIALACCOUNT_PROVIDERS["google"] = {
        "APPS": [{"client_id": HOST.google_keys[0], "secret": HOST.google_keys[1]}],
        "SCOPE": ["openid"],
        "OAUTH_PKCE_ENABLED": True,
    }
