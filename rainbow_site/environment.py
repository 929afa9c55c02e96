"""Reads and checks the host's settings. Every fault is one line that names the variable."""

import os
import re
import secrets
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from rainbow_site.addresses import url_host

MIN_SECRET_LENGTH = 50
DEFAULT_PORTS = {"http": 80, "https": 443}
SWITCH_WORDS = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(
    ("0", "false", "no", "off"), False
)


class BadSetting(ImproperlyConfigured):
    pass


@dataclass(frozen=True)
class Environment:
    data_dir: Path
    secret_key: str
    database_url: str
    redis_url: str
    public_url: str
    proxy_count: int
    google_keys: tuple[str, str] | None
    password_login: bool
    guests: bool
    cpu_delay: float
    metrics_token: str
    contact: str
    debug: bool


def read_environment() -> Environment:
    database_url, redis_url = _pair("DATABASE_URL", "REDIS_URL") or ("", "")
    _store_url("DATABASE_URL", ("postgres", "postgresql"))
    _store_url("REDIS_URL", ("redis", "rediss"))
    public_url = _public_url()
    google_keys = _pair("GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET")
    password_login = _switch("RAINBOW_PASSWORD_LOGIN", default=not google_keys)
    if not password_login and not google_keys:
        raise BadSetting(
            "RAINBOW_PASSWORD_LOGIN is off and GOOGLE_CLIENT_ID is not set, so nobody could sign in."
        )
    data_dir = Path(_text("RAINBOW_DATA_DIR") or user_data_path("rainbow")).expanduser().absolute()
    secret_key = _text("RAINBOW_SECRET_KEY")
    if (secret_key or (database_url and public_url)) and len(secret_key) < MIN_SECRET_LENGTH:
        raise BadSetting(f"RAINBOW_SECRET_KEY must be set to at least {MIN_SECRET_LENGTH} random characters.")
    if not (database_url and secret_key):
        stored_key = _prepare_data_dir(data_dir)
        secret_key = secret_key or stored_key
    behind_tls = public_url.startswith("https:")
    return Environment(
        data_dir=data_dir,
        secret_key=secret_key,
        database_url=database_url,
        redis_url=redis_url,
        public_url=public_url,
        proxy_count=int(_number("RAINBOW_PROXY_COUNT", default=behind_tls, most=5)),
        google_keys=google_keys,
        password_login=password_login,
        guests=_switch("RAINBOW_GUESTS", default=not google_keys),
        cpu_delay=_number("RAINBOW_CPU_DELAY", default=1.2, most=30),
        metrics_token=_text("RAINBOW_METRICS_TOKEN"),
        contact=_text("RAINBOW_CONTACT"),
        debug=_switch("RAINBOW_DEBUG", default=False),
    )


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _pair(first: str, second: str) -> tuple[str, str] | None:
    for given, missing in ((first, second), (second, first)):
        if _text(given) and not _text(missing):
            raise BadSetting(f"{given} is set, so {missing} must be set too.")
    return (_text(first), _text(second)) if _text(first) else None


def _switch(name: str, default: bool) -> bool:
    word = unicodedata.normalize("NFKC", _text(name)).lower()
    if word and word not in SWITCH_WORDS:
        raise BadSetting(f"{name} must be true or false.")
    return SWITCH_WORDS.get(word, default)


def _number(name: str, default: float, most: float) -> float:
    try:
        value = float(unicodedata.normalize("NFKC", _text(name)) or default)
    except ValueError:
        value = -1
    if not 0 <= value <= most:
        raise BadSetting(f"{name} must be a number from 0 to {most}.")
    return value


def _url(name: str, text: str, schemes: tuple[str, ...]) -> SplitResult:
    # The value stays out of every message: it may hold a password.
    starts = tuple(f"{scheme}://" for scheme in schemes)
    if not text.lower().startswith(starts):
        raise BadSetting(f"{name} must be a URL that starts with {' or '.join(starts)}.")
    with suppress(ValueError):
        url = urlsplit(text)
        if url.port != 0:
            return url
    raise BadSetting(f"{name} has a bad host or port. An IPv6 address goes in brackets, as in [::1]:8000.")


def _store_url(name: str, schemes: tuple[str, ...]) -> None:
    if not (text := _text(name)):
        return
    # After a database's name, an @ belongs to an option, as in /rainbow?user=me@example.
    address = re.sub(r"^([^/?#]*/[^/?#@]*)\?\w+=[^#]*$", r"\1", text.partition("://")[2])
    if re.search(r"[/?#\[\]]", address.rpartition("@")[0]):
        raise BadSetting(
            f"{name} has a user or password with a character that must be percent-encoded: "
            "write / as %2F, # as %23, ? as %3F, [ as %5B and ] as %5D."
        )
    _url(name, text, schemes)


def _public_url() -> str:
    """Spelt as a browser spells it in Origin."""
    if not (text := unicodedata.normalize("NFKC", _text("RAINBOW_URL"))):
        return ""
    url = _url("RAINBOW_URL", text, ("https", "http"))
    port = "" if url.port in (None, DEFAULT_PORTS[url.scheme]) else f":{url.port}"
    with suppress(ValueError):
        if url.hostname and not url.path.strip("/"):
            return f"{url.scheme}://{url_host(url.hostname)}{port}"
    raise BadSetting("RAINBOW_URL must be a site's address with no path, such as https://play.example.org.")


def _prepare_data_dir(data_dir: Path) -> str:
    """Makes the folder and its secret key if they are missing, and returns the key."""
    key_file = data_dir / "secret_key"
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(data_dir / "secret_key.lock"):
            if not key_file.exists() or not key_file.read_text().strip():
                key_file.touch(mode=0o600)
                key_file.write_text(secrets.token_urlsafe(MIN_SECRET_LENGTH))
            return key_file.read_text().strip()
    except OSError as error:
        raise BadSetting(
            f"cannot write to the data folder {data_dir} ({error.strerror}). Set RAINBOW_DATA_DIR to another."
        ) from None
