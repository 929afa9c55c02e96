"""The sealed deck: all of a game's chance follows from one seed, whose fingerprint is shown first."""

import hashlib
import hmac
import re
import secrets

from msgspec import Struct

_HEX = re.compile("[0-9a-f]{64}")


class Seal(Struct, frozen=True, omit_defaults=True):
    """Without its seed, anyone may see it."""

    fingerprint: str
    seed: str = ""

    def __repr__(self) -> str:
        return f"<Seal {self.fingerprint[:8]}>"

    @property
    def holds(self) -> bool:
        return is_well_formed(self.seed) and fingerprint_of(self.seed) == self.fingerprint

    def closed(self) -> "Seal":
        return Seal(self.fingerprint)

    def roll(self, label: str, sides: int) -> int:
        return int.from_bytes(hmac.digest(self.seed.encode(), label.encode(), "sha256"), "big") % sides


def new_seal() -> Seal:
    return seal_of(secrets.token_hex(32))


def seal_of(seed: str) -> Seal:
    return Seal(fingerprint_of(seed), seed)


def fingerprint_of(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def is_well_formed(text: object) -> bool:
    return isinstance(text, str) and _HEX.fullmatch(text) is not None
