"""Plays in a real browser, through the names that the pages offer to checks."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from playwright.sync_api import Browser, Locator, Page, Playwright, expect
from playwright.sync_api import TimeoutError as TooSlow

from scripts.harness.tools import find_chromium

OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
GAME_SECONDS = 240


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE_FLAGS)


def control(page: Page, action: str) -> Locator:
    return page.locator(f'[data-action="{action}"]')


def state_of(page: Page) -> str | None:
    return page.locator("#table").get_attribute("data-state")


def await_state(page: Page, state: str) -> None:
    expect(page.locator("#table")).to_have_attribute("data-state", state, timeout=20_000)


def take_turn(page: Page) -> None:
    """One legal Rainbow move."""
    playable = page.locator("[data-playable]")
    if not playable.count():
        control(page, "draw").click()
        return
    if page.locator("[data-card]").count() == 2 and control(page, "last").count():
        control(page, "last").click()
    wild = (playable.first.get_attribute("data-card") or "").startswith("W")
    playable.first.click()
    if (targets := page.locator("[data-target]:visible")).count():
        targets.first.click()
    else:
        (page.locator('[data-color="g"]') if wild else control(page, "play")).click()


def step(page: Page) -> bool:
    """Does whatever the table is waiting for from this player, and waits for the redraw."""
    state, revision = page.locator("#table").evaluate(
        "table => [table.dataset.state, table.dataset.revision]"
    )
    offered = page.locator(
        ",".join(f'[data-action="{name}"]:enabled' for name in ("next-round", "start", "skip"))
    )
    if offered.count():
        # A timer may get there first.
        with suppress(TooSlow):
            offered.first.click(timeout=3000)
    elif state == "your-turn":
        take_turn(page)
    else:
        return False
    page.locator(f'#table:not([data-revision="{revision}"], [data-pending])').wait_for()
    return True


def play_until(pages: Sequence[Page], done: Callable[[Page], bool]) -> None:
    deadline = time.monotonic() + GAME_SECONDS
    while waiting := [page for page in pages if not done(page)]:
        if time.monotonic() > deadline:
            raise TimeoutError("the game did not get there")
        if not sum(map(step, waiting)):
            pages[0].wait_for_timeout(100)


def play_to_end(*pages: Page) -> None:
    play_until(pages, lambda page: state_of(page) == "game-over")
