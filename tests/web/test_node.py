"""The page's engine and state, with no browser: the tests of tests/page, under `node --test`."""

import json
import os
import random
import shutil
import subprocess
import warnings
from itertools import islice

import pytest

import rollbook
from benchmarks.trust import sloppy_card
from tests.learned.positions import keywords_of, random_play
from tests.support import CARDS, COLUMN_FILES, MISTAKES, ROOT, TIES, rules_of
from tests.web.positions import seeded_positions

GAMES = [
    "yahtzee",
    "upper",
    "served",
    "served-bonus",
    "served-joker",
    "small-adversary",
    "small-ordered",
    "saving-joker",
]
ON_PAPER = ["yahtzee", "served-joker", "served-bonus", "saving-joker"]


def shared_cases(games):
    """The cards of tests/known, and the tables that releases saved in a browser."""
    stored = [json.loads(path.read_text("utf-8")) for path in ROOT.glob("tests/formats/*/browser.json")]
    tables = [(key, text) for each in stored for key, text in each.items() if " table " in key]
    return {
        "cards": {kind: [case for case in cases if case[0] in games] for kind, cases in CARDS.items()},
        "saved_tables": [(key, text) for key, text in tables if key.split()[3] in games],
    }


def answer(game, position, options):
    return {"game": game, "position": position, "options": [(each.action, round(each.value, 9)) for each in options]}


def pythons_answers(book):
    positions = [
        answer(game, position, book.in_memory(game).advise(**position))
        for game in GAMES
        for position, _ in islice(seeded_positions(game), 30)
    ]
    first_rolls = {seed: book.new_game(seed=seed).position.dice for seed in (0, 7, 2**70)}
    answers = {"positions": positions, "tolerance": 1e-3, "first_rolls": first_rolls, "on_paper": ON_PAPER}
    return answers | {"ties": TIES["cases"]} | MISTAKES | shared_cases(GAMES)


def answers_with_columns(book, games, every):
    positions = []
    for game in games:
        for match in islice(random_play(rules_of(game), games=3), 0, None, every):
            position = keywords_of(match)
            value = book.value(game, card=position["card"])
            positions.append(answer(game, position, book.advise(game=game, **position)) | {"value": value})
    return {"positions": positions, "tolerance": 0.01, "on_paper": list(games)} | shared_cases(games)


def chances_with_columns(book, games, every):
    """Each position with a target near its mean, and against the cards of one and of two others."""
    goals = []
    chance = random.Random(0)
    for game in games:
        for match in islice(random_play(rules_of(game), games=2), 0, None, every):
            position = keywords_of(match)
            open_boxes = match.now.card.open_count
            others = [sloppy_card(match.rules, chance, open_boxes - fewer).entries() for fewer in (1, 0)]
            target = max(1, round(book.valuation(game, card=position["card"]).final))
            for goal in ({"target": target}, {"against": others[:1]}, {"against": others}):
                advice = book.advice(game=game, **position, **goal)
                cards = [position["card"], *goal.get("against", [])]
                if "target" in goal:
                    before = [book.value(game, card=cards[0], **goal)]
                else:
                    before = book.standings(cards, game).chances
                figures = {"goal": goal, "method": advice.method, "settled": advice.settled, "before": before}
                goals.append(answer(game, position, advice) | figures)
    return {"goals": goals}


def check_the_reviews_agree(book, site, game):
    """The page has written the logs of random games at a table, with slips and corrections, and its reviews of them."""
    the_pages = json.loads((site / f"{game}.reviews.json").read_text("utf-8"))
    with warnings.catch_warnings(action="ignore", category=rollbook.InputWarning):  # of the turns that are left out
        pythons = book.review(site / f"{game}.csv")
    assert len(the_pages) > 30
    for ours, theirs in zip(the_pages, pythons, strict=True):
        plays = [(each["action"], each["rerolls"], pytest.approx(each["loss"], abs=0.02)) for each in ours["decisions"]]
        assert plays == [(each.action, each.rerolls, each.loss) for each in theirs.decisions], theirs.id
        for figure in ("par", "luck", "errors", "final", "mean_loss", "finished"):
            assert ours[figure] == pytest.approx(getattr(theirs, figure), abs=0.05), (theirs.id, figure)


def run_under_node(site, known, *tests, only=""):
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the page's engine was not tested: no node on the PATH")
    (site / "package.json").write_text('{"type": "module"}')
    (site / "known.json").write_text(json.dumps(known))

    files = [ROOT / f"tests/page/{name}.test.js" for name in tests]
    command = ["node", "--test", "--test-reporter=tap", f"--test-name-pattern={only or '.'}", *files]
    settings = {"SITE": str(site), "TZ": "America/New_York"}
    run = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, check=False)
    assert run.returncode == 0 and "# fail 0" in run.stdout and "# pass 0" not in run.stdout, run.stdout + run.stderr


def test_the_page_under_node(book, folder):
    book.site(folder, GAMES)
    run_under_node(folder, pythons_answers(book), "alike", "engine", "state", "paper")
    for game in ON_PAPER:
        check_the_reviews_agree(book, folder, game)


@pytest.mark.learned
def test_small_cards_with_columns_under_node(book, folder):
    book.site(folder)
    run_under_node(
        folder,
        answers_with_columns(book, COLUMN_FILES, every=1) | chances_with_columns(book, COLUMN_FILES, every=4),
        "alike",
        "columns",
        "paper",
    )
    for game in COLUMN_FILES:
        check_the_reviews_agree(book, folder, game)


@pytest.mark.slow
def test_the_built_in_games_with_columns_under_node(built_in_columns, folder):
    with rollbook.open(built_in_columns) as book:
        games = [written.game for written in book.site(folder).games]
        known = answers_with_columns(book, games, every=7) | chances_with_columns(book, games, every=19)
        run_under_node(folder, known, "alike", "columns", only="value|explanation")
