"""The apps, pages and limits."""

from pathlib import Path

from django.http.request import split_domain_port

from rainbow_site.invocation import own_command
from rainbow_site.settings.host import HOST

_package = Path(__file__).parents[1]
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_assets = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = HOST.data_dir
EMBEDDED = not HOST.database_url
REDIS_URL = HOST.redis_url
# What links and QR codes start with. Empty means the address that each visitor used.
PUBLIC_URL = HOST.public_url
# Where other devices on this network reach the site, or empty if they cannot. `rainbow serve` sets it.
LAN_URL = ""
# The machine's other addresses, which a shared screen offers in case that one is dead.
OTHER_LAN_URLS: list[str] = []
IN_CONTAINER = False
COMMAND = own_command()
CONTACT = HOST.contact
DAILY_BACKUPS = 7
CPU_DELAY = HOST.cpu_delay
METRICS_TOKEN = HOST.metrics_token
CATCH_UP_SECONDS = 2  # how often a web process looks for pushes that it has missed
QUEUE_WAIT_SECONDS = 15.0
# Each is for one person or browser. One that is "by address" is a good deal more, as a class shares it.
RATE_LIMITS = {
    "move": "200 per 10 seconds",
    "reaction": "10 per 10 seconds",
    "room guess": "20 per minute",
    "room guess by address": "120 per minute",
    "new guest by address": "200 per 10 minutes",
    "seat claim": "10 per 10 minutes",
    "seat claim by address": "60 per 10 minutes",
    "friend request": "30 per 10 minutes",
    "invite": "30 per minute",
    "report": "10 per hour",
    "report by address": "60 per hour",
    "upload": "20 per 10 minutes",
    "upload by address": "60 per 10 minutes",
    "export": "10 per 10 minutes",
    "review": "60 per minute",
    "review by address": "600 per minute",
    "new game": "30 per minute",
    "new game by address": "300 per minute",
    "refused form": "20 per minute",
    "admin login": "8 per minute",
    "admin login by address": "20 per minute",
}

SECRET_KEY = HOST.secret_key
DEBUG = HOST.debug
ALLOWED_HOSTS: list[str] = [
    "127.0.0.1",
    "localhost",
    "[::1]",
    *([split_domain_port(PUBLIC_URL.partition("://")[2])[0]] if PUBLIC_URL else []),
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
    "django_htmx",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    *(["allauth.socialaccount.providers.google"] if HOST.google_keys else []),
]
MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "rainbow_site.entrance.EntranceMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "accounts.cookies.FormerCookiesMiddleware",
    "accounts.middleware.PatientSessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.time_zones.TimeZoneMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.AccountGate",
    "games.web.middleware.DoorMiddleware",
    "games.web.middleware.FormAddressMiddleware",
    "rainbow_site.unavailable.StoreFaultMiddleware",
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.art",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.web.notices.context",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("ja", "日本語"),
]
LOCALE_PATHS = [_package / "locale"]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE = 365 * 24 * 3600
# Browsers share cookies between the ports of a host, so Django's own names would meet another site's.
SESSION_COOKIE_NAME = "rainbow_session"
CSRF_COOKIE_NAME = "rainbow_csrf"
LANGUAGE_COOKIE_NAME = "rainbow_language"
MESSAGE_STORAGE = "accounts.cookies.OwnMessages"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "rainbow_site.logs.DiscreetFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "celery.worker.job": {"level": "ERROR"}},
}
