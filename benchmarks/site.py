"""The static site: what a phone downloads, and how soon advice shows."""

import random
import statistics
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

import rollbook
from tests.browser import find_chromium, launch

from .harness import SCRATCH, agree, built, row

ROLLS = 30
SLOWDOWN = 4  # Chromium's own stand-in for a mid-range phone

# From the next key to the first frame that has advice.
STOPWATCH = """() => {
    window.lap = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
        const look = () => document.querySelector(".option.top:not(.empty)")?.checkVisibility()
            ? done(performance.now() - timeStamp) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, { once: true }));
}"""


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *details: object) -> None:
        pass


def offline_advice() -> None:
    with rollbook.open(built("--game", "yahtzee")) as book:
        written = book.site(SCRATCH / "site")
        row("`site` yahtzee, a first visit", f"{written.first_visit_bytes / 1e6:.2f} MB")
        if not find_chromium():
            row("Advice on the site", "not measured: no chromium on the PATH")
            return
        host = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=written.dir))
        threading.Thread(target=host.serve_forever, daemon=True).start()
        with sync_playwright() as playwright:
            browser = launch(playwright)
            for slowdown in (1, SLOWDOWN):
                page = browser.new_page(viewport={"width": 360, "height": 640})
                page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
                page.goto(f"http://127.0.0.1:{host.server_port}/")
                page.get_by_text("can expect").wait_for()
                laps = _laps(page, book)
                work = "Advice after the fifth die" + (f", CPU slowed {slowdown} times" if slowdown > 1 else "")
                row(work, f"{statistics.median(laps):.0f} ms; the slowest of {ROLLS}, {max(laps):.0f} ms")
        host.shutdown()


def _laps(page, book) -> list[float]:
    chance, laps = random.Random(1), []
    for _ in range(ROLLS):
        dice = "".join(chance.choices("123456", k=5))
        page.keyboard.type(dice[:-1])
        page.evaluate(STOPWATCH)
        page.keyboard.press(dice[-1])
        laps.append(page.evaluate("() => window.lap"))
        shown = float(page.locator(".option.top > span").nth(1).inner_text())
        agree(f"the advice for {dice}", abs(shown - book.advise(dice)[0].value), tolerance=0.006)
        page.get_by_role("button", name="Clear").click()
    return laps
