"""The page's engine and state, with no browser: the tests of tests/page, under `node --test`."""

import json
import os
import shutil
import subprocess
from itertools import islice

import pytest

import rollbook
from tests.learned.positions import keywords_of, random_play
from tests.support import COLUMN_FILES, MISTAKES, ROOT, TIES, rules_of
from tests.web.positions import seeded_positions

GAMES = ["yahtzee", "upper", "served", "served-bonus", "served-joker", "small-adversary", "saving-joker"]


def pythons_answers(book):
    positions = [
        {
            "game": game,
            "position": position,
            "values": {each.action: each.value for each in book.in_memory(game).advise(**position)},
        }
        for game in GAMES
        for position, _ in islice(seeded_positions(game), 30)
    ]
    first_rolls = {seed: book.new_game(seed=seed).position.dice for seed in (0, 7, 2**70)}
    saved = [json.loads(path.read_text()) for path in ROOT.glob("tests/formats/[23]/browser.json")]
    answers = {"positions": positions, "first_rolls": first_rolls, "saved_by_releases": saved}
    return {**answers, "ties": TIES["cases"], "on_paper": ["yahtzee", "served-joker", "served-bonus"], **MISTAKES}


def answers_with_columns(book, games, every):
    positions = []
    for game in games:
        for match in islice(random_play(rules_of(game), games=3), 0, None, every):
            position = keywords_of(match)
            values = {option.action: option.value for option in book.advise(game=game, **position)}
            value = book.value(game, card=position["card"])
            positions.append({"game": game, "position": position, "values": values, "value": value})
    return {"positions": positions, "on_paper": ["small-triple"]}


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
    run_under_node(folder, pythons_answers(book), "engine", "state", "paper")


@pytest.mark.learned
def test_small_cards_with_columns_under_node(book, folder):
    book.site(folder)
    run_under_node(folder, answers_with_columns(book, COLUMN_FILES, every=1), "columns", "paper")


@pytest.mark.slow
def test_the_built_in_games_with_columns_under_node(built_in_columns, folder):
    with rollbook.open(built_in_columns) as book:
        games = [written.game for written in book.site(folder).games]
        run_under_node(folder, answers_with_columns(book, games, every=7), "columns", only="value|explanation")
