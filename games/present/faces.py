"""Everyone's face: a drawing from static/icons/faces.svg on a seat colour, written as "fox-teal"."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from accounts.models import User

# A default face is a place in these two, so a change to either changes the face of all who never picked one.
DRAWINGS = {
    "fox": gettext_lazy("Fox"),
    "panda": gettext_lazy("Panda"),
    "frog": gettext_lazy("Frog"),
    "cat": gettext_lazy("Cat"),
    "owl": gettext_lazy("Owl"),
    "rabbit": gettext_lazy("Rabbit"),
    "lion": gettext_lazy("Lion"),
    "penguin": gettext_lazy("Penguin"),
    "pig": gettext_lazy("Pig"),
    "bear": gettext_lazy("Bear"),
    "chick": gettext_lazy("Chick"),
    "koala": gettext_lazy("Koala"),
    "octopus": gettext_lazy("Octopus"),
    "dog": gettext_lazy("Dog"),
    "monkey": gettext_lazy("Monkey"),
    "ghost": gettext_lazy("Ghost"),
}
TINTS = {
    "teal": gettext_lazy("Teal"),
    "pink": gettext_lazy("Pink"),
    "violet": gettext_lazy("Violet"),
    "peach": gettext_lazy("Peach"),
    "slate": gettext_lazy("Slate"),
    "plum": gettext_lazy("Plum"),
    "sand": gettext_lazy("Sand"),
    "ice": gettext_lazy("Ice"),
    "cocoa": gettext_lazy("Cocoa"),
    "lilac": gettext_lazy("Lilac"),
}
# The CPUs, in the order in which they sit down. No person can pick one.
ROBOTS = ("pip", "bolt", "dot", "cog", "zap", "mo", "kit", "rex", "ivy", "hex")
NOBODY = "ghost-slate"


@lru_cache(maxsize=4096)
def of_person(picked: str, number: int) -> str:
    """`number` is their id, so people who come one after another, as at a party, get different defaults."""
    figure, _dash, tint = picked.partition("-")
    if figure in DRAWINGS and tint in TINTS:
        return picked
    return f"{list(DRAWINGS)[number % len(DRAWINGS)]}-{list(TINTS)[number % len(TINTS)]}"


def of_user(user: User) -> str:
    return NOBODY if user.deleted else of_person(user.face, user.pk)


def of_cpu(place: int) -> str:
    """`place` counts a table's CPUs, from 0."""
    return f"{ROBOTS[place]}-{list(TINTS)[(place + 2) % len(TINTS)]}"


@lru_cache(maxsize=4096)
def round_table(people: tuple[str, ...]) -> tuple[str, ...]:
    """Seats a CPU wherever there is no face, and gives each seat a colour of its own, people first."""
    cpus = [number for number, face in enumerate(people) if not face]
    seated = [face or of_cpu(cpus.index(number)) for number, face in enumerate(people)]
    free, clashing = list(TINTS), []
    for number in sorted(range(len(people)), key=cpus.__contains__):
        if tint_of(seated[number]) in free:
            free.remove(tint_of(seated[number]))
        else:
            clashing.append(number)
    for number, tint in zip(clashing, free, strict=False):
        seated[number] = f"{figure_of(seated[number])}-{tint}"
    return tuple(seated)


def of_strangers(names: Sequence[str], cpus: Sequence[bool]) -> tuple[str, ...]:
    """For an uploaded record, which holds only names."""
    return round_table(
        tuple(
            "" if cpu else of_person("", crc32(ascii(name).encode()))
            for name, cpu in zip(names, cpus, strict=True)
        )
    )


def figure_of(face: str) -> str:
    return face.partition("-")[0]


def tint_of(face: str) -> str:
    return face.partition("-")[2]


@lru_cache(maxsize=512)
def drawing(face: str) -> SafeString:
    """Without a tint, it takes the seat colour of whatever is around it."""
    figure, _dash, tint = (face or NOBODY).partition("-")
    classes = " ".join(filter(None, ["face", tint, "robot" * (figure in ROBOTS)]))
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        classes,
        static("icons/faces.svg"),
        figure,
    )
