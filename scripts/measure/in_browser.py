"""The benchmarks that are taken in Chromium."""

import time
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from scripts.harness import browser
from scripts.harness.site import answers, running_site

TIME_REDRAWS = """window.redraws = [];
let sent;
document.addEventListener("submit", () => (sent = performance.now()), true);
new MutationObserver(() => { if (sent) redraws.push(performance.now() - sent); sent = 0; })
  .observe(document, {subtree: true, attributeFilter: ["data-version"]});"""
# A message posted in an animation frame arrives once that frame has been painted.
TIME_PRESSES = """window.marks = [];
window.presses = [];
const send = WebSocket.prototype.send, { port1, port2 } = new MessageChannel();
WebSocket.prototype.send = function (text) { setTimeout(() => send.call(this, text), 300); };
let pressed;
addEventListener("click", (event) => (pressed = event.timeStamp), true);
port1.onmessage = ({ data }) => presses.push(performance.now() - data);
new MutationObserver(() => {
  const at = pressed;
  if (!at || !document.querySelector("#table[data-pending]")) return;
  pressed = 0;
  marks.push(performance.now() - at);
  requestAnimationFrame(() => port2.postMessage(at));
}).observe(document, {subtree: true, attributeFilter: ["data-pending"]});"""


def table() -> dict[str, Any]:
    """A warm start, and a move to its redraw in Chromium."""
    with running_site({"RAINBOW_CPU_DELAY": "0.1"}) as site, sync_playwright() as playwright:
        site.stop()
        started = time.perf_counter()
        site.parts["web0"].launch()
        while not answers(site.ports[0], "/"):
            time.sleep(0.02)
        start_seconds = time.perf_counter() - started
        page = browser.launch(playwright).new_page()
        page.add_init_script(TIME_REDRAWS)
        page.goto(site.url, wait_until="networkidle")
        sizes = "performance.getEntries().map(entry => [entry.name, entry.encodedBodySize ?? 0])"
        fetched = dict(page.evaluate(sizes))
        browser.control(page, "play-cpu").click()
        browser.play_to_end(page)
        fetched |= dict(page.evaluate(sizes))
        return {
            "warm_start_s": round(start_seconds, 1),
            "move_to_redraw_ms": round(median(page.evaluate("redraws")), 1),
            "scripts_bytes": sum(size for name, size in fetched.items() if name.endswith(".js")),
            "first_visit_bytes": sum(fetched.values()),
        }


def press() -> dict[str, Any]:
    """From a press to `data-pending`, and to the painted frame, over a game with 300 ms on the line."""
    with running_site({"RAINBOW_CPU_DELAY": "0.1"}) as site, sync_playwright() as playwright:
        page = browser.launch(playwright).new_page(viewport={"width": 390, "height": 844})
        page.add_init_script(TIME_PRESSES)
        page.goto(site.url)
        browser.control(page, "play-cpu").click()
        browser.play_to_end(page)
        marks, paints = page.evaluate("[marks, presses]")
        return {
            "presses": len(paints),
            "pending_ms_median_worst": [round(median(marks)), round(max(marks))],
            "painted_ms_median_worst": [round(median(paints)), round(max(paints))],
        }
