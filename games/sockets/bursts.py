"""Makes one piece of news of a burst, as each sends its page to fetch a part again."""

import asyncio
from collections.abc import Awaitable, Callable

SHORTEST_GAP, LONGEST_GAP = 0.25, 3.0


class Bursts:
    """The first goes at once. The gap before the next doubles for as long as more keep coming."""

    def __init__(self, send: Callable[[str], Awaitable[None]]) -> None:
        self._send = send
        self._holding: dict[str, asyncio.Task[None]] = {}
        self._owed: set[str] = set()

    async def tell(self, event: str) -> None:
        if event in self._holding:
            self._owed.add(event)
        else:
            self._holding[event] = asyncio.create_task(self._hold(event))
            await self._send(event)

    def stop(self) -> None:
        for task in self._holding.values():
            task.cancel()

    async def _hold(self, event: str) -> None:
        # A changed room may have started its game, which must not wait.
        gap, longest = (1.0, LONGEST_GAP) if event == "people" else (SHORTEST_GAP, 2 * SHORTEST_GAP)
        await asyncio.sleep(gap)
        while event in self._owed:
            self._owed.remove(event)
            await self._send(event)
            await asyncio.sleep(gap := min(2 * gap, longest))
        del self._holding[event]
