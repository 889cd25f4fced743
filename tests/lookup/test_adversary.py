from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import KNOWN, ask


@cache
def formations(roll):
    faces, counts = set(roll), sorted(map(roll.count, set(roll)))
    runs = [any(set(range(low, low + length)) <= faces for low in (1, 2, 3)) for length in (5, 4)]
    return [counts == [5], *runs, counts in ([5], [2, 3])]


def brute_force(scores, dice):
    options = []
    for reroll in (list(places) for size in range(2, 6) for places in combinations(range(5), size)):
        kept = tuple(face for i, face in enumerate(dice) if i not in reroll)
        rolls = [tuple(sorted(kept + throw)) for throw in product(range(1, 7), repeat=len(reroll))]
        total = sum(max(score * made for score, made in zip(scores, formations(roll), strict=True)) for roll in rolls)
        options.append((Fraction(total, len(rolls)), reroll))
    return sorted(options)


@pytest.mark.parametrize("case", KNOWN["puzzle"]["cases"], ids=str)
def test_known_answers_from_the_cli_python_and_sql(book, case):
    answer = ask("adversary", *case["dice"], "--scores", ",".join(map(str, case["scores"])))
    assert (answer["reroll"], answer["exact"]) == (case["reroll"], case["exact"])
    assert book.reroll_dice(case["scores"], case["dice"]) == case["reroll"]
    best = book.sql("from adversary(?, ?) where rank = 1", [case["scores"], case["dice"]]).to_pylist()
    assert best == [{"rank": 1, "reroll": case["reroll"], "expected": float(Fraction(case["exact"]))}]


@given(
    st.lists(st.integers(0, 3) | st.integers(0, 10_000), min_size=4, max_size=4),
    st.lists(st.integers(1, 6), min_size=5, max_size=5),
)
def test_every_option_matches_brute_force(common_games, scores, dice):
    options = ask("adversary", *dice, "--scores", ",".join(map(str, scores)), "--data", common_games)["options"]
    assert [(Fraction(option["exact"]), option["reroll"]) for option in options] == brute_force(scores, dice)
