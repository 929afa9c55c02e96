"""What the browser tests share."""

from axe_playwright_python.sync_playwright import Axe

from games.rules.rainbow.options import OPTIONAL_RULES

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
CONTRAST = WCAG | {"runOnly": ["color-contrast", "link-in-text-block"]}
NARROW = {"width": 320, "height": 568}
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, summary, input")]
  .map((control) => control.closest("label") ?? control)
  .filter((control) => control.checkVisibility() && Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML.slice(0, 120))"""


def card(page, code):
    return page.locator(f'[data-card="{code}"]').first


def faults(page):
    violations = []
    # Not through Axe.run, which sends the whole script each time and brings back every rule that passed.
    page.evaluate(Axe().axe_script)
    # The themes differ only in colour.
    for theme, options in (("light", WCAG), ("dark", CONTRAST)):
        page.emulate_media(color_scheme=theme)
        violations += page.evaluate("async options => (await axe.run(options)).violations", options)
    found = [
        (v["id"], [(node["html"][:120], node["failureSummary"]) for node in v["nodes"][:2]])
        for v in violations
    ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("scrolls sideways")
    return [(page.url, fault) for fault in found + page.evaluate(SMALL_TARGETS)]


EVERY_RULE = dict.fromkeys(OPTIONAL_RULES, True) | {"rounds": 1}


OTHERS = ["b1 b2 b3", "g1 g2 g3", "y1 y2 y3", "b4 b5", "g4 g5", "y4 y5", "b6 b8", "g6 g8", "y6 y8"]


def next_frame(socket):
    while '"pulse"' in (text := socket.recv(10)):
        pass
    return text
