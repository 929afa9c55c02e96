"""What a nickname may be, and when two are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import lookalikes
from accounts.languages import in_every_language

MAX_LENGTH = 30
# Some scripts and emoji need the two joiners; every other invisible character is refused.
JOINERS = "\u200c\u200d"
BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800\u034f\u17b4\u17b5"
RESERVED = ("CPU", "Computer", "Guest", "Anonymous", "You")
CPU_MARK = "(CPU)"
SPACING_ACCENTS = range(0x02B0, 0x0300)
# Unicode adds emoji and kanji to these blocks each year, before Python knows of them.
GROWING_BLOCKS = re.compile(
    "[\U0001f6d5-\U0001f6ff\U0001f90c-\U0001f9ff\U0001fa70-\U0001faff\U00020000-\U0003347f]"
)
# England, Scotland and Wales: a black flag, then a code in invisible letters.
FLAGS = "|".join(
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in f"gb{land}\x7f")
    for land in ("eng", "sct", "wls")
)


def validate_username(username: str) -> None:
    # Hindi and Thai write vowels as marks, and Persian needs a joiner. None of them is a letter to `re`.
    if not all(c.isalnum() or _is_mark(c) or c in f" .+-_{JOINERS}" for c in username):
        raise ValidationError(_("A username holds letters, digits, spaces and . + - _."))


USERNAME_VALIDATORS = [validate_username]


def tidy(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).split())


def fold(nickname: str) -> str:
    """The same for nicknames that differ only in case, width, spacing or invisible marks."""
    return _visible(tidy(nickname).casefold())


def keys(nickname: str) -> dict[str, str]:
    """What is stored beside a name, by column. Names that agree in any one of these look alike."""
    as_i, as_l = lookalikes.skeletons(_visible(nickname))
    return {"nickname_key": fold(nickname), "skeleton_i": as_i, "skeleton_l": as_l}


def look_alike(one: str, other: str) -> bool:
    """Whether a reader could take one name for the other."""
    return bool(keys(one).items() & keys(other).items())


def is_fit_to_show(name: str) -> bool:
    return _has_fair_length(name) and not _has_hidden_characters(name)


def _has_fair_length(name: str) -> bool:
    return len(name) <= MAX_LENGTH and bool(fold(name).strip())


def _has_hidden_characters(name: str) -> bool:
    return any(c in BLANK_LETTERS or not (_shows(c) or c in JOINERS) for c in re.sub(FLAGS, "", name))


def clean(typed: str) -> str:
    nickname = tidy(typed)
    if not _has_fair_length(nickname):
        raise ValidationError(_("A nickname has 1 to %(limit)s characters.") % {"limit": MAX_LENGTH})
    if _has_hidden_characters(nickname):
        raise ValidationError(_("A nickname cannot hold invisible or control characters."))
    if "@" in nickname:
        raise ValidationError(_("Names are public, so they cannot hold an @ or an email address."))
    shown = _visible(nickname)
    if _is_mark(shown[0]) or all(_is_accent(c) or c == " " for c in shown):
        raise ValidationError(_("An accent mark needs a letter before it."))
    if _is_reserved(shown):
        raise ValidationError(_("That name is taken."))
    return nickname


def _is_reserved(name: str) -> bool:
    """The site's own words for a seat, alone or with a seat's number, and the mark after a CPU's name."""
    if any(look_alike(name[start:].replace(" ", ""), CPU_MARK) for start in range(len(name))):
        return True
    word, _space, number = name.partition(" ")
    numbered = set(keys(number)["skeleton_l"]) <= set(" lo23456789")  # 1 and 0 look like l and o
    return numbered and any(look_alike(word, reserved) for reserved in in_every_language(*RESERVED))


def _visible(name: str) -> str:
    signs = re.findall(f"{FLAGS}|.", tidy(name))
    return tidy("".join(s for s in signs if len(s) > 1 or (_shows(s) and not _is_variation_selector(s))))


def _shows(character: str) -> bool:
    return character.isprintable() or bool(GROWING_BLOCKS.match(character))


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _is_accent(character: str) -> bool:
    return _is_mark(character) or unicodedata.category(character) == "Sk" or ord(character) in SPACING_ACCENTS


def _is_variation_selector(character: str) -> bool:
    return "VARIATION SELECTOR" in unicodedata.name(character, "")
