"""How many sockets a web process keeps open, and how much each may say."""

import time
from collections import Counter

# A page that is refused plays on by polling.
MOST = {"browser": 20, "address": 2_000, "process": 20_000}
MESSAGES, MESSAGE_SECONDS = 1_000, 10

Holder = tuple[str, str]  # one of MOST's kinds, and which
_open = Counter[Holder]()


def take(holders: list[Holder]) -> bool:
    if any(_open[holder] >= MOST[holder[0]] for holder in holders):
        return False
    _open.update(holders)
    return True


def give_back(holders: list[Holder]) -> None:
    for holder in holders:
        _open[holder] -= 1
        if not _open[holder]:
            del _open[holder]


def count(holder: Holder) -> int:
    return _open[holder]


class Chatter:
    """Counts one socket's messages. Only moves have a rate limit of their own."""

    def __init__(self) -> None:
        self._window, self._count = 0, 0

    def is_too_much(self) -> bool:
        window = int(time.monotonic() // MESSAGE_SECONDS)
        self._window, self._count = window, self._count + 1 if window == self._window else 1
        return self._count > MESSAGES
