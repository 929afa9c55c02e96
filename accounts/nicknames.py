"""What a nickname may be, and when two are the same."""

import unicodedata

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MAX_LENGTH = 30
# Some scripts and emoji need the two joiners; every other invisible character is refused.
JOINERS = "\u200c\u200d"
BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800\u034f\u17b4\u17b5"
RESERVED = {"cpu", "computer", "guest", "anonymous", "you", "ゲスト", "匿名", "あなた", "コンピューター"}
USERNAME_VALIDATORS = [
    RegexValidator(
        r"^[\w.+-]+\Z", gettext_lazy("A username holds letters, digits and . + - _, with no spaces.")
    )
]


def tidy(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).split())


def fold(nickname: str) -> str:
    """The same for nicknames that differ only in case, width, spacing or invisible marks."""
    folded = tidy(tidy(nickname).casefold())
    return tidy("".join(c for c in folded if c.isprintable() and not _is_variation_selector(c)))


def clean(typed: str) -> str:
    nickname = tidy(typed)
    if not fold(nickname).strip() or len(nickname) > MAX_LENGTH:
        raise ValidationError(_("A nickname has 1 to %(limit)s characters.") % {"limit": MAX_LENGTH})
    if any(c in BLANK_LETTERS or not (c.isprintable() or c in JOINERS) for c in nickname):
        raise ValidationError(_("A nickname cannot hold invisible or control characters."))
    if "@" in nickname:
        raise ValidationError(_("Names are public, so they cannot hold an @ or an email address."))
    if fold(nickname).rstrip(" 1234") in RESERVED and (fold(nickname) in RESERVED or " " in nickname):
        raise ValidationError(_("That name is taken."))
    return nickname


def _is_variation_selector(character: str) -> bool:
    return "VARIATION SELECTOR" in unicodedata.name(character, "")
