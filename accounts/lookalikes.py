"""How a name looks, by Unicode's table of confusable characters (UTS 39)."""

import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data

# The table wraps right-to-left characters in this mark.
LEFT_TO_RIGHT_MARK = "\u200e"


def skeletons(name: str) -> tuple[str, str]:
    """Two names look alike when their first skeletons are equal, or their second.

    A capital I is both the capital of i and the double of l. One skeleton for both would make i and l
    the same letter, and Ian the same as Lan. So the first reads it as i, and the second as l.
    """
    pairs = [(c, _prototypes().get(c, c)) for c in unicodedata.normalize("NFD", name)]
    as_i = "".join("i" if c.isupper() and shape == "l" else _lower(shape) for c, shape in pairs)
    as_l = "".join(shape if shape == "L" else _lower(shape) for _, shape in pairs)
    return unicodedata.normalize("NFD", as_i), unicodedata.normalize("NFD", as_l)


def _lower(shape: str) -> str:
    # The table has already spelt each small m as rn.
    return shape.casefold().replace("m", "rn")


@cache
def _prototypes() -> dict[str, str]:
    """The library lists each pair both ways. A group's prototype is the member that has all the others."""

    def rank(shape: str) -> tuple[int, int, str]:
        return -len(confusables_data[shape]), -len(shape.strip(LEFT_TO_RIGHT_MARK)), shape

    prototypes = {}
    for shape, doubles in confusables_data.items():
        prototype = min(shape, doubles[0]["c"], key=rank)
        prototypes[shape.strip(LEFT_TO_RIGHT_MARK)] = prototype.strip(LEFT_TO_RIGHT_MARK)
    return prototypes
