"""The page's engine and state, with no browser: the tests of tests/page, under `node --test`."""

import json
import os
import shutil
import subprocess
from itertools import islice

import pytest

from tests.support import MISTAKES, ROOT, TIES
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
    saved = [json.loads(path.read_text()) for path in ROOT.glob("tests/formats/*/browser.json")]
    answers = {"positions": positions, "first_rolls": first_rolls, "saved_by_releases": saved}
    return {**answers, "ties": TIES["cases"], **MISTAKES}


def test_the_page_under_node(book, folder):
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the page's engine was not tested: no node on the PATH")
    book.site(folder, GAMES)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "known.json").write_text(json.dumps(pythons_answers(book)))

    command = ["node", "--test", "--test-reporter=tap", *sorted(ROOT.glob("tests/page/*.test.js"))]
    settings = {"SITE": str(folder), "TZ": "America/New_York"}
    run = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, check=False)
    assert run.returncode == 0 and "# fail 0" in run.stdout and "# pass 0" not in run.stdout, run.stdout + run.stderr
