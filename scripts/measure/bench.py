"""The benchmarks besides the load test. With DATABASE_URL and REDIS_URL set, give it an empty database."""

import argparse
import asyncio
import json
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from games.bots.multimatch import odds
from games.bots.rainbow.entry import RAINBOW
from games.bots.self_play import play_game
from games.catalog import MAIN_GAME
from games.rules import record
from games.rules.multimatch.scoring import Box
from games.rules.optional import usual_choices
from games.rules.rainbow.cards import DECK
from rainbow_site.cli.arguments import between
from scripts.harness import inside
from scripts.harness.player import watch
from scripts.harness.site import Site, running_site
from scripts.measure import arrivals, disturbed, everyone, in_browser, load

WINDOW_SECONDS = 15


def thinking() -> dict[str, Any]:
    """Hard's decisions, in play and with 30 cards, and Multi-Match's odds."""
    chance, rules = Random(1), RAINBOW.rules
    games = [
        play_game(RAINBOW, usual_choices(MAIN_GAME.optional_rules), ["hard"] * 4, chance)[0]
        for _ in range(20)
    ]
    usual = [s for game in games for s in record.states(rules, game) if s.turn is not None and not s.debts]
    large = []
    for _ in range(300):
        top, *cards = sorted(chance.sample(DECK, 38), key=lambda card: (card[0] == "W", chance.random()))
        start = {"type": "position", "hands": [cards[7:], cards[:7]], "top": top}
        large.append(rules.evolve(rules.initial(usual_choices(MAIN_GAME.optional_rules), 2), start))
    rounds = [tuple(Box(chance.randrange(6), chance.randrange(6)) for _ in range(8)) for _ in range(40)]
    odds.ranking()

    def decide(state: Any) -> object:
        return RAINBOW.bots["hard"](rules.view(state, state.turn), chance)

    return {
        "hard_ms_median_worst": _timed(decide, usual),
        "hard_with_30_cards": _timed(decide, large),
        "odds": _timed(odds.odds.__wrapped__, [boxes[:count] for boxes in rounds for count in range(1, 9)]),
    }


def drawing() -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        return dict(inside.call(Site(Path(folder), {}), "measure.drawing.compare"))


def lists(games: int) -> dict[str, Any]:
    with running_site(load.stores_from_environment()) as site:
        site.stop()
        inside.call(site, "measure.crowd.fill", games=games, players=games // 10)
        return dict(inside.call(site, "measure.crowd.time_lists"))


def kept_room() -> dict[str, Any]:
    with running_site(load.stores_from_environment()) as site:
        site.stop()
        return {
            str(n): inside.call(site, "measure.kept_room.time_page", games=n) for n in (500, 5000, 50_000)
        }


def long_game() -> dict[str, Any]:
    with running_site(load.stores_from_environment()) as site:
        site.stop()
        return dict(inside.call(site, "measure.crowd.time_long_game"))


def boxes() -> dict[str, Any]:
    """50 Multi-Match duels at once."""
    with _site() as site:
        duel = {"game": "multi-match", "options": {"duel": True}, "seats": 2}
        rooms = inside.call(site, "harness.seating.seat_rooms", tables=50, people=2, **duel)
        since, *_ = asyncio.run(_window(site, rooms, (0.0, 1.0)))
        return dict(inside.call(site, "measure.lateness.of_boxes", since=since))


def cpu_moves() -> dict[str, Any]:
    """30 tables of one person and three Hard CPUs."""
    with _site() as site:
        rooms = inside.call(site, "harness.seating.seat_rooms", tables=30, people=1, level="hard")
        start, end, spent = asyncio.run(_window(site, rooms, (0.5, 1.5)))
        moves = inside.call(site, "measure.lateness.moves_between", start=start, end=end)
        return {"moves": moves, "cpu_ms_per_move": round(spent * 1000 / moves, 1)}


def watchers() -> dict[str, Any]:
    """One table of four, alone and then with 150 watchers."""
    figures, options = {}, {**usual_choices(MAIN_GAME.optional_rules), "rounds": 10}
    for count in (0, 150):
        with _site() as site:
            rooms = inside.call(
                site, "harness.seating.seat_rooms", tables=1, people=4, watchable=True, options=options
            )
            sessions = inside.call(site, "harness.seating.signed_in", people=count)
            figures[f"cpu_ms_per_move_with_{count}"] = _cpu_a_move(site, rooms, (0.1, 0.3), sessions)
    return figures


def ten_seats() -> dict[str, Any]:
    """20 tables of four people, and 20 of ten."""
    figures = {}
    for seats in (4, 10):
        with _site() as site:
            rooms = inside.call(site, "harness.seating.seat_rooms", tables=20, people=seats, seats=seats)
            figures[f"cpu_ms_per_move_at_{seats}_seats"] = _cpu_a_move(site, rooms, (0.5, 1.0))
    return figures


def _cpu_a_move(
    site: Site, rooms: list[Any], think: tuple[float, float], watching: Sequence[str] = ()
) -> float:
    start, end, spent = asyncio.run(_window(site, rooms, think, watching))
    return round(
        spent * 1000 / int(inside.call(site, "measure.lateness.moves_between", start=start, end=end)), 1
    )


def _site() -> Any:
    stores = load.stores_from_environment()
    return running_site(stores, webs=1 if stores else 0)


async def _window(
    site: Site, rooms: list[Any], think: tuple[float, float], watching: Sequence[str] = ()
) -> tuple[float, float, float]:
    """Its start and end, and the CPU seconds spent in it."""
    players, groups = await load.seat(site, rooms, load.Tally(), think), load.site_processes(site)
    if watching:
        table_path = (await asyncio.to_thread(inside.call, site, "harness.seating.live_tables"))[0]
        players += [asyncio.create_task(watch(site.ports[0], session, table_path)) for session in watching]
    await asyncio.sleep(load.WARM_UP_SECONDS)
    start, before = time.time(), sum(load.cpu_by_part(groups).values())
    await asyncio.sleep(WINDOW_SECONDS)
    assert not any(player.done() for player in players)
    return start, time.time(), sum(load.cpu_by_part(groups).values()) - before


def _timed(work: Callable[[Any], object], inputs: list[Any]) -> list[float]:
    work(inputs[0])
    milliseconds = []
    for given in inputs:
        started = time.thread_time()
        work(given)
        milliseconds.append((time.thread_time() - started) * 1000)
    return [round(median(milliseconds), 2), round(max(milliseconds), 2)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--games", type=int, help="for lists (100,000) and disturbed (20,000)")
    parser.add_argument("--megabytes", type=between(1, 1000), default=500, help="of disturbed's uploads")
    benchmarks: dict[str, Callable[[], dict[str, Any]]] = {
        "thinking": thinking,
        "table": in_browser.table,
        "press": in_browser.press,
        "drawing": drawing,
        "arrivals": arrivals.measure,
        "party": lambda: everyone.measure("party"),
        "cup": lambda: everyone.measure("cup"),
        "lists": lambda: lists(args.games or 100_000),
        "kept-room": kept_room,
        "long-game": long_game,
        "boxes": boxes,
        "watchers": watchers,
        "ten-seats": ten_seats,
        "cpu-moves": cpu_moves,
        "disturbed": lambda: disturbed.measure(args.only, args.games or 20_000, args.megabytes),
    }
    parser.add_argument("name", choices=benchmarks)
    parser.add_argument("only", nargs="?", choices=disturbed.NAMES, help="one of disturbed's disturbances")
    args = parser.parse_args()
    print(json.dumps(benchmarks[args.name](), indent=2))


if __name__ == "__main__":
    main()
