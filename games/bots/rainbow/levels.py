"""Rainbow's CPUs, by the names that records and the arena know them by."""

from games.bots.game import Bot, Interjector
from games.bots.rainbow import hard, practised, reflexes, simple

BOTS: dict[str, Bot] = {
    "easy": simple.easy,
    "normal": simple.normal,
    "hard": hard.hard,
    "random": simple.random_yardstick,
    "careful": simple.careful_yardstick,
    "practised": practised.practised,
}
INTERJECTIONS: dict[str, Interjector] = {
    "normal": reflexes.normal,
    "hard": reflexes.alert,
    "practised": reflexes.alert,
}
