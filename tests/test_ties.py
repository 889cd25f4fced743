"""One file of cases holds the kernel's rule for ties to the SQL's. tests/page/engine.test.js asks the page the same."""

import random
from dataclasses import replace

import numba
import numpy as np
import pytest

from rollbook.game.encoding import SCORE_CODE
from rollbook.game.rulebook import Rulebook
from rollbook.rules.game import Box
from rollbook.solver.kernel.decide import decide
from rollbook.solver.kernel.ties import rank as kernels_rank
from rollbook.solver.model import enumerate_model
from tests.plain import rank
from tests.support import TIES, rules_of


def test_the_kernel_ranks():
    run = numba.njit(lambda offered, worths: kernels_rank(offered, worths, len(worths), 1.0))
    for case in TIES["cases"]:
        offered = np.arange(len(case["worths"]))
        run(offered, np.array(case["worths"]))
        assert offered.tolist() == case["ranked"], case["why"]


def test_the_stored_strategy_takes_the_first():
    """Each option is a box that any roll may take, in a game with no rerolls."""
    run = numba.njit(lambda *arguments: decide(*arguments))
    most = max(len(case["worths"]) for case in TIES["cases"])
    boxes = tuple(Box(f"box{number}", 1) for number in range(most))
    plain_card = {"threshold": 0, "bonus": 0, "yahtzee_box": None, "extra_bonus": 0, "joker": "none"}
    model = enumerate_model(Rulebook(replace(rules_of("one-die"), boxes=boxes, rerolls=0, **plain_card)))
    scratch = model.scratch()
    for case in TIES["cases"]:
        worths = np.array(case["worths"])
        scratch.gains[: len(worths)], scratch.worth[:] = worths[:, None], worths.max()
        run(model.dice, model.outcomes, model.menu, np.arange(len(worths), dtype=np.uint16), scratch)
        assert set(scratch.codes.ravel()) == {SCORE_CODE + case["ranked"][0]}, case["why"]


@pytest.mark.parametrize("case", TIES["cases"] + TIES["with_chances"], ids=lambda case: case["why"])
def test_the_sql_ranks(book, case):
    query = """
        with given as (select ?::double[] as means, ?::double[] as chances) select places from internal.ranked('given')
    """
    places = book.sql(query, [case["worths"], case.get("chances")])[0][0].as_py()
    assert [place - 1 for place in places] == case["ranked"]


def test_near_ties_are_settled_one_rank_at_a_time(book):
    chance = random.Random(5)
    lists = [[chance.randint(0, 9) * 0.4 for _ in range(12)] for _ in range(200)]
    query = "select internal.first_mentions(internal.mentions(worths, 1)) from (select unnest(?) as worths)"
    expected = [[place for place, _ in rank(enumerate(worths, 1), 1)] for worths in lists]
    assert book.sql(query, [lists])[0].to_pylist() == expected
