"""Accounts, passwords and Google."""

import os
from typing import Any

from rainbow_site.settings.host import HOST

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_HASHERS = ["accounts.hashers.QueuedArgon2Hasher", "accounts.hashers.QueuedPBKDF2Hasher"]
# Whether a room may admit people who give only a nickname.
GUESTS = HOST.guests
PASSWORD_RESET_TIMEOUT = 24 * 3600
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
# The keys alone end password sign-in but strand nobody. Only the host's own "off" ends this too.
PASSWORD_CONNECTS_GOOGLE = HOST.password_login or not os.environ.get("RAINBOW_PASSWORD_LOGIN", "").strip()
SOCIALACCOUNT_ADAPTER = "accounts.adapters.GoogleAccountAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_FORMS = {"signup": "accounts.forms.GoogleSignupForm"}
SOCIALACCOUNT_PROVIDERS: dict[str, dict[str, Any]] = {}
if HOST.google_keys:
    SOCIALACCOUNT_PROVIDERS["google"] = {
        "APPS": [{"client_id": HOST.google_keys[0], "secret": HOST.google_keys[1]}],
        # Google documents openid only together with profile or email. The adapter drops the profile.
        "SCOPE": ["openid", "profile"],
        # On a shared computer Google would otherwise pick whoever used it last.
        "AUTH_PARAMS": {"prompt": "select_account"},
        "OAUTH_PKCE_ENABLED": True,
    }
