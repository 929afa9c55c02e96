"""What browsers and proxies are held to."""

from rainbow_site.settings.host import HOST
from rainbow_site.settings.site import PUBLIC_URL

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "frame-ancestors": ["'none'"],
        # Browsers apply form-action to the redirect that follows the sign-in form.
        "form-action": ["'self'", *(["https://accounts.google.com"] if HOST.google_keys else [])],
    }
}
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "rainbow_site.entrance.csrf_failure"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
# Monitors ask for these without going through the proxy.
PLAIN_HTTP_PATHS = ["/healthz", "/metrics"]
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^static/", *(f"^{path[1:]}$" for path in PLAIN_HTTP_PATHS)]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # The other names under the host's domain are not ours to bind, and preloading needs them.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
