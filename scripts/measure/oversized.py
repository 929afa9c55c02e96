"""What a 500 MB upload costs everyone else: `python -m scripts.measure.oversized`."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import repeat
from statistics import median

from scripts.harness.site import Site, answers, running_site

MEGABYTES = 500


def upload(port: int, chunked: bool) -> int:
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    headers = {} if chunked else {"Content-Length": str(MEGABYTES * 2**20)}
    connection.request("POST", "/replays/upload/", repeat(bytes(2**20), MEGABYTES), headers)
    return connection.getresponse().status


def home_page_ms(port: int) -> float:
    start = time.perf_counter()
    if not answers(port, "/"):
        raise ConnectionError("the home page did not answer")
    return (time.perf_counter() - start) * 1000


def measure(site: Site, chunked: bool) -> dict[str, float]:
    port, web = site.ports[0], site.parts["web0"].handle
    quiet = [home_page_ms(port) for _ in range(50)]
    before = most = web.memory_info().rss
    busy: list[float] = []
    start = time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(upload, port, chunked)
        while not (busy and sending.done()):
            busy.append(home_page_ms(port))
            most = max(most, web.memory_info().rss)
    return {
        "chunked": chunked,
        "status": sending.result(),
        "seconds": round(time.perf_counter() - start, 1),
        "more_memory_mb": round((most - before) / 2**20, 1),
        "quiet_p50_ms": round(median(quiet), 1),
        "pages_meanwhile": len(busy),
        "p50_ms": round(median(busy), 1),
        "worst_ms": round(max(busy), 1),
    }


def main() -> None:
    with running_site({}) as site:
        for chunked in (False, True):
            print(json.dumps(measure(site, chunked)))


if __name__ == "__main__":
    main()
