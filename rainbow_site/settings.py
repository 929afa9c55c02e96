"""Django's settings. Hosts change them through the environment: see docs/settings.md."""

from pathlib import Path
from typing import Any

import environ

from rainbow_site.environment import read_environment

_env = read_environment()
_package = Path(__file__).parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_assets = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = _env.data_dir
EMBEDDED = not _env.database_url
REDIS_URL = _env.redis_url
PUBLIC_URL = f"{_env.public_url.scheme}://{_env.public_url.netloc.lower()}" if _env.public_url else ""
CPU_DELAY = _env.cpu_delay
METRICS_TOKEN = _env.metrics_token
QUEUE_WAIT_SECONDS = 15.0
RATE_LIMITS = {
    "move": "200 per 10 seconds",
    "reaction": "10 per 10 seconds",
    "room guess": "20 per minute",
    "friend request": "30 per 10 minutes",
    "invite": "30 per minute",
    "report": "10 per hour",
    "upload": "60 per 10 minutes",
    "export": "10 per 10 minutes",
    "new game": "30 per minute",
    "new game by address": "300 per minute",
    "admin login": "20 per minute",
}

SECRET_KEY = _env.secret_key
DEBUG = _env.debug
ALLOWED_HOSTS: list[str] = [
    "127.0.0.1",
    "localhost",
    *([str(_env.public_url.hostname)] if _env.public_url else []),
]
ROOT_URLCONF = "rainbow_site.urls"
ASGI_APPLICATION = "rainbow_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "rainbow_site",
    "games",
    "accounts",
    "rainbow_site.admin_config.ModerationAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    *(["allauth.socialaccount.providers.google"] if _env.google_keys else []),
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "rainbow_site.compression.CompressionMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.AccountGate",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "games.templatetags.art"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.web.invites.context",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語")]
LOCALE_PATHS = [_package / "locale"]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "UTC"

# Stores

DATABASES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
if EMBEDDED:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "rainbow.sqlite3",
            "OPTIONS": {
                # A deferred transaction fails with "database is locked" when two try to write.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Each request has a new connection, so without the map it would read every page afresh.
                "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=FULL;PRAGMA mmap_size=1073741824",
            },
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "rainbow_site.layer.EmbeddedChannelLayer"}}
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
else:
    DATABASES = {"default": environ.Env.db_url_config(_env.database_url)}
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 3,
        # These two affect only games.database.prepared_cursor.
        "prepare_threshold": 0,
        "options": "-c plan_cache_mode=force_generic_plan",
        # A short reconnect_timeout keeps the pool's back-off from outlasting an outage.
        "pool": {"min_size": 2, "max_size": 12, "timeout": 4, "reconnect_timeout": 2},
        **DATABASES["default"].get("OPTIONS", {}),
    }
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "rainbow_site.layer.ProductionChannelLayer", "CONFIG": {"url": REDIS_URL}}
    }
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}}

# Signing in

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
ALLAUTH_TRUSTED_PROXY_COUNT = _env.proxy_count
SOCIALACCOUNT_ONLY = not _env.password_login
SOCIALACCOUNT_ADAPTER = "accounts.adapters.GoogleAccountAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_FORMS = {"signup": "accounts.forms.GoogleSignupForm"}
SOCIALACCOUNT_PROVIDERS: dict[str, dict[str, Any]] = {}
if _env.google_keys:
    SOCIALACCOUNT_PROVIDERS["google"] = {
        "APPS": [{"client_id": _env.google_keys[0], "secret": _env.google_keys[1]}],
        "SCOPE": ["openid"],
        "OAUTH_PKCE_ENABLED": True,
    }

# Security

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "frame-ancestors": ["'none'"],
        # Browsers apply form-action to the redirect that follows the sign-in form.
        "form-action": ["'self'", *(["https://accounts.google.com"] if _env.google_keys else [])],
    }
}
CSRF_COOKIE_HTTPONLY = True
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "celery.worker.job": {"level": "ERROR"}},
}
