import time

from channels.layers import InMemoryChannelLayer

EXPIRY_SCAN_SECONDS = 5


class EmbeddedChannelLayer(InMemoryChannelLayer):
    """Scans for expired messages now and then. The stock layer scans every channel on every call."""

    _scanned_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self._scanned_at > EXPIRY_SCAN_SECONDS:
            self._scanned_at = time.monotonic()
            super()._clean_expired()
