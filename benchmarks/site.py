"""The static site: what a phone downloads, how soon advice shows, and how good its chances are."""

import random
import statistics
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pyarrow.csv
from playwright.sync_api import sync_playwright

import rollbook
from tests.browser import find_chromium, launch

from .harness import SCRATCH, Cost, agree, built, in_turn, row, timed

ROLLS = 30
LONG_HISTORY = 1_000  # games
BETWEEN_TAPS = 200  # milliseconds
GAMES_FOR_TWO, GAMES_WITH_COLUMNS = 6, 5
MOST_SOLVED = 6  # open boxes, as in chances.js
SLOWDOWN = 4  # Chromium's own stand-in for a mid-range phone

# From the next key to the first frame that has advice.
STOPWATCH = """() => {
    window.lap = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
        const look = () => document.querySelector(".best-play")?.checkVisibility()
            ? done(performance.now() - timeStamp) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, { once: true }));
}"""

STANDINGS = """async (cards) => {
    const source = await import("./io/source.js");
    return (await source.forecast(await source.fetchRules("yahtzee"), "standings", cards)).chances[0];
}"""


TIMED_ADVICE = """async ([game, position]) => {
    const source = await import("./io/source.js");
    const rules = await source.fetchRules(game);
    const started = performance.now();
    const [best] = await source.fetchOptions(rules, position);
    return [performance.now() - started, best.value];
}"""


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *details: object) -> None:
        pass


@contextmanager
def _phone(book, slowdown=1, game="yahtzee"):
    """Lend a page that shows the site."""
    written = book.site(SCRATCH / "site", game)
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=written.dir))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        address = f"http://127.0.0.1:{host.server_port}/"
        page = launch(playwright).new_page(base_url=address, viewport={"width": 360, "height": 640})
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto("")
        page.get_by_text("ready for use").wait_for(state="attached")
        yield page
    host.shutdown()


def offline_advice() -> None:
    with rollbook.open(built("--game", "yahtzee")) as book:
        row("`site` yahtzee, a first visit", f"{book.site(SCRATCH / 'site').first_visit_bytes / 1e6:.2f} MB")
        if not find_chromium():
            row("Advice on the site", "not measured: no chromium on the PATH")
            return
        with _phone(book, SLOWDOWN) as page:
            _report(f"Advice after the fifth die, CPU slowed {SLOWDOWN} times", _laps(page, book))
            page.evaluate("() => { window.solving = 0; }")
            for cards in _cards_of_a_game(book, 0)[:7]:
                page.evaluate(f"(cards) => {{ solving++; ({STANDINGS})(cards).then(() => solving--); }}", cards)
            laps = _laps(page, book, goes_on=lambda: page.evaluate("solving"))
            _report("The same while the page solves for chances", laps)


def advice_with_columns() -> None:
    """The first roll of every turn of some games. The time does not depend on how well the network has learned."""
    for game in ("triple-yahtzee", "yamb", "yamb-six"):
        with rollbook.open(built("--game", game, "--training-games", "2000")) as book:
            row(f"`site` {game}", f"{book.site(SCRATCH / 'site', game).games[0].bytes / 1e3:.0f} kB")
            laps = {"learned": [], "exact": []}
            with _phone(book, SLOWDOWN, game) as page:
                for position in _first_rolls(book, game):
                    lap, value = page.evaluate(TIMED_ADVICE, [game, position])
                    advice = book.advice(game=game, **position)
                    agree(f"the advice for {position}", abs(value - advice.options[0].value), tolerance=0.01)
                    laps[advice.method].append(lap)
            for method, own in laps.items():
                _report(f"Advice in {game}, {method}, CPU slowed {SLOWDOWN} times", own)


def _first_rolls(book, game):
    for seed in range(GAMES_WITH_COLUMNS):
        played, turn = book.play(game, seed), 0
        while not (card := played.scorecard).over:
            if card.turn != turn:
                turn, filled = card.turn, {line.box: line.points for line in card.boxes if line.points is not None}
                yield {"card": filled, "dice": card.dice, "rerolls": card.rerolls}
            played.act(played.options()[0].action)


def long_history() -> None:
    """The games are of a player who slips often, since each mistake is stored with its game."""
    if not find_chromium():
        row("A long history", "not measured: no chromium on the PATH")
        return
    played, log = SCRATCH / "history.parquet", SCRATCH / "history.csv"
    with rollbook.open(built("--game", "yahtzee")) as book, _phone(book, SLOWDOWN) as page:
        book.simulate(games=LONG_HISTORY, seed=1, epsilon=0.2, output=played)
        columns = "'g' || id as id, '2025-01-01' as date, game, array_to_string(dice, ' ') as dice, action"
        pyarrow.csv.write_csv(book.sql(f"select {columns} from '{played}'"), log)
        shown = page.get_by_text(f"History: {LONG_HISTORY} games")

        def load() -> None:
            page.get_by_label("Load a history").set_input_files(log)
            shown.wait_for(timeout=0)

        def open_again() -> Cost:
            return timed(lambda: (page.reload(), shown.wait_for()))

        page.goto("?view=progress")
        loading, (opening,) = timed(load), in_turn(5, open_again)
        rating = float(page.locator("dd").first.inner_text().split()[0])
        agree("the rating", abs(rating - book.review(log).summary.rating), tolerance=0.1)
    work = f"Opening Progress with {LONG_HISTORY:,} games, CPU slowed {SLOWDOWN} times"
    row(work, f"{opening.wall:.1f} s", f"loading and grading them, once, {loading.wall:.0f} s")


def _report(work, laps) -> None:
    row(work, f"{statistics.median(laps):.0f} ms; the slowest of {len(laps)}, {max(laps):.0f} ms")


def _cards_of_a_game(book, seed):
    """Return two perfect players' cards before each round, from the second."""
    games, rounds = [book.new_game("yahtzee", 2 * seed + seat) for seat in (0, 1)], []
    while True:
        for game in games:
            filled = len(game.card)
            while len(game.card) == filled:
                game.step(book.advise(**game.position)[0].action)
        if games[0].over:
            return rounds
        rounds.append([dict(game.card) for game in games])


def chances() -> None:
    """The page's chance of winning, beside the estimate that the server makes from its target tables."""
    with rollbook.open(built("--game", "yahtzee", "--max-target", "500")) as book, _phone(book) as page:
        early, late, first_solves = [], [], []
        for seed in range(GAMES_FOR_TWO):
            for filled, cards in enumerate(_cards_of_a_game(book, seed), 1):
                start = time.perf_counter()
                ours = page.evaluate(STANDINGS, cards)
                if 13 - filled == MOST_SOLVED:
                    first_solves.append(time.perf_counter() - start)
                theirs = book.standings(cards)
                if theirs.method == "estimate":
                    (late if 13 - filled <= MOST_SOLVED else early).append(100 * abs(ours - theirs.chances[0]))
        agree("the chance of winning late in a game", max(late), tolerance=0.1)
        row("The site's chance of winning, six boxes open or fewer", f"at most {max(late):.4f} points off the server's")
        row("The same, earlier", f"{statistics.mean(early):.2f} points off on average, and at most {max(early):.2f}")
        row("The site's solve of two cards with six boxes open", f"{statistics.median(first_solves):.1f} s")


def _laps(page, book, goes_on=lambda: True) -> list[float]:
    chance, laps = random.Random(1), []
    while len(laps) < ROLLS and goes_on():
        dice = "".join(chance.choices("123456", k=5))
        page.keyboard.type(dice[:-1])
        page.wait_for_timeout(BETWEEN_TAPS)
        page.evaluate(STOPWATCH)
        page.keyboard.press(dice[-1])
        laps.append(page.evaluate("() => window.lap"))
        shown = float(page.locator(".best-play small").inner_text().split()[1])
        agree(f"the advice for {dice}", abs(shown - book.advise(dice)[0].value), tolerance=0.006)
        page.keyboard.type("uuuuu")
    return laps
