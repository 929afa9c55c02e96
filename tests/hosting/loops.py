"""Running a coroutine from a test."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # Playwright may keep a loop in this one
        return thread.submit(asyncio.run, coroutine).result()
