"""A round of each game in the two other browser engines, with real clicks."""

from contextlib import suppress

import pytest

from scripts.harness.processes import wait_until
from scripts.harness.seating import session_of
from tests.live import engines
from tests.world import now_at, player, race_of, table_of

SETTLED = "#table:not([data-pending])"


def shows(browser, selector):
    return browser.read(f"!!document.querySelector({selector!r})")


def press(browser, selector):
    def is_pressed():
        with suppress(engines.NotDone):  # as while a card is still moving
            browser.click(selector)
            return True

    wait_until(is_pressed, selector, 30)


@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_a_round_of_each_game(site, tmp_path, engine):
    ann = player()
    hands = ["r1 W g2", "b3 b4 b5 b6 b7"]
    match = table_of(ann, "easy", hands=hands, pile="y8 y8 y9 y9 y4 y4", options={"rounds": 1}, mode="cpu")
    race = race_of(ann, "normal")
    with engine(tmp_path) as browser:
        browser.goto(site.url)
        assert browser.read("document.querySelector('#too-old').offsetHeight") == 0
        browser.set_cookie("rainbow_session", session_of(ann))

        browser.goto(site.url + match.get_absolute_url())
        for code, button in (
            ("r1", "[data-action=play]"),
            ("W", "[data-color=g]"),
            ("g2", "[data-action=play]"),
        ):
            card = f'[data-card="{code}"]'
            press(browser, f"{SETTLED}[data-state=your-turn] {card}[data-playable]")
            press(browser, button)
            wait_until(lambda card=card: not shows(browser, card), "the card to go", 30)
        wait_until(lambda: shows(browser, "[data-state=game-over]"), "the ending", 30)
        assert now_at(match).ended and match.seats.get(user=ann).result.won

        browser.goto(site.url + race.get_absolute_url())
        press(browser, "[data-action=start]:enabled")
        # A loaded machine may press just as the price drops, and a player would then press again.
        while not shows(browser, ".placed, .coach"):
            with suppress(engines.NotDone):
                browser.click(f"{SETTLED} [data-action=multiply]:enabled")
        wait_until(lambda: shows(browser, ".coach"), "the round's result", 60)
        assert race.log.filter(event__type="multiply", event__seat=0).count() == 1
        assert browser.read("document.querySelector('#offline').hidden")
