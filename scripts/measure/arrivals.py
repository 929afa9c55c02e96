"""A class arrives at a game night, each in a browser of their own with an empty cache."""

import asyncio
import gc
import time
from collections import Counter
from statistics import median, quantiles
from typing import Any

import psutil
from playwright.async_api import Browser, Request, async_playwright, expect

from scripts.harness import browser, inside, tools
from scripts.harness.processes import cpu_seconds
from scripts.harness.site import Site, running_site
from scripts.measure import disturbed, load

SECONDS_A_PHONE = 0.6
SETTLING_SECONDS = 4
PATIENCE_MS = 120_000


def measure() -> dict[str, Any]:
    """The other tables get a run of their own, or their moves would count in the arrivals' CPU."""
    few, many, crowd = (_run(phones) for phones in (12, 48, 50))
    return {
        "50_phones": crowd,
        "cpu_of_48_phones_to_12": round(many["cpu_seconds"] / few["cpu_seconds"], 1),
        "other_tables_p99_ms": _run(50, disturbed.TABLES)["p99_ms"],
    }


def _run(phones: int, tables: int = 0) -> dict[str, Any]:
    with running_site({}) as site:
        rooms = inside.call(site, "harness.seating.seat_rooms", tables=tables, people=2, **disturbed.ROOM)
        return asyncio.run(_beside_tables(site, rooms, phones))


async def _beside_tables(site: Site, rooms: list[Any], phones: int) -> dict[str, Any]:
    tally = load.Tally()
    players = await load.seat(site, rooms, tally, disturbed.THINK_SECONDS)
    gc.freeze()
    tally.latencies.clear()
    # On a loop of its own, so that the tables' delays are not this process's.
    figures = await asyncio.to_thread(asyncio.run, _game_night(site, phones))
    assert not any(player.done() for player in players)
    if rooms:
        figures["p99_ms"] = round(1000 * quantiles(tally.latencies, n=100, method="inclusive")[98])
    return figures


async def _game_night(site: Site, phones: int) -> dict[str, Any]:
    web, fetches = site.parts["web0"].handle, Counter[str]()

    def count(request: Request) -> None:
        fetches["static" if "/static/" in request.url else "other"] += 1

    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(
            executable_path=tools.find_chromium(), args=browser.OFFLINE_FLAGS
        )
        for helper in psutil.Process().children(recursive=True):
            if helper != web:
                helper.nice(19)  # real phones have processors of their own
        tv = await chromium.new_page()
        await tv.goto(site.url)
        await tv.click('[data-action="game-night"]')
        link = f"{site.url}/r/{await tv.inner_text('[data-room-code]')}/"
        tv.on("request", count)
        started, before = time.perf_counter(), cpu_seconds(web)
        joins = await asyncio.gather(*(_join(chromium, link, number, count) for number in range(phones)))
        seconds = time.perf_counter() - started
        await asyncio.sleep(SETTLING_SECONDS)
        spent = cpu_seconds(web) - before
        await expect(tv.locator("[data-member]")).to_have_count(phones)
        await chromium.close()
    return {
        "seconds": round(seconds),
        "cpu_seconds": round(spent, 1),
        "fetches": dict(fetches),
        "answer_to_join_ms_median_worst": [round(median(joins)), round(max(joins))],
    }


async def _join(chromium: Browser, link: str, number: int, count: Any) -> float:
    """How long the site took over the press of Join, in milliseconds."""
    await asyncio.sleep(number * SECONDS_A_PHONE)
    page = await chromium.new_page(viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    page.set_default_timeout(PATIENCE_MS)
    page.on("request", count)
    await page.goto(link)
    await page.fill("[name=nickname]", f"Pupil {number + 100}")
    async with page.expect_response(lambda response: response.request.method == "POST") as answer:
        await page.keyboard.press("Enter")
    await page.wait_for_selector("#people")
    timing = (await answer.value).request.timing
    return timing["responseStart"] - timing["requestStart"]
