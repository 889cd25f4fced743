"""Whatever a command does, Python does, with a typed result."""

import multiprocessing
import pickle
import pydoc
import shlex
from concurrent.futures import ProcessPoolExecutor
from dataclasses import is_dataclass

import pyarrow as pa
import pytest

import rollbook
from tests.support import KNOWN, ROOT, SMALL_FILES, ask, posix_only

LOG = ROOT / "docs/example-log.csv"
CALLS = {
    "games": lambda book: book.games(),
    "verify --game one-die": lambda book: book.verify("one-die"),
    "value --card ones=3": lambda book: book.valuation(card={"ones": 3}),
    "advise 11666 --roll 2 --card fh=25": lambda book: book.advice([1, 1, 6, 6, 6], roll=2, card={"fh": 25}),
    "advise 11666 --explain": lambda book: book.explain([1, 1, 6, 6, 6]),
    "advise 11666 --game upper --target 90": lambda book: book.advice("11666", game="upper", target=90),
    "odds ls": lambda book: book.odds("large_straight"),
    "odds ls 12346 --rerolls 1": lambda book: book.odds("ls", [1, 2, 3, 4, 6], 1),
    "adversary 12345": lambda book: book.adversary([50, 40, 30, 25], [1, 2, 3, 4, 5]),
    "simulate --games 50 --seed 1": lambda book: book.simulate(50, seed=1),
    f"review {shlex.quote(str(LOG))}": lambda book: book.review(LOG),
}


@pytest.mark.parametrize("command", CALLS, ids=lambda command: command[:24])
def test_a_result_has_the_commands_json_as_its_fields(book, command):
    result, printed = CALLS[command](book), ask(*shlex.split(command))
    assert is_dataclass(result) and rollbook.as_json(result) == printed
    assert type(result).__name__ in rollbook.__all__
    assert all(hasattr(result, key) for key in printed)
    assert pickle.loads(pickle.dumps(result)) == result


def test_stats(book, tmp_path):
    stats = book.stats("upper", plot=tmp_path / "scores.svg")
    assert ask("stats", "--game", "upper").items() <= rollbook.as_json(stats).items()
    assert sum(score * chance for score, chance in stats.distribution) == pytest.approx(KNOWN["values"]["upper"])
    assert (tmp_path / "scores.svg").exists()


def test_a_target_is_a_need_less_the_card(book):
    card = {"fours": 16, "fives": 20}
    assert book.value("upper", card=card, target=100) == book.value("upper", card=card, need=64)
    assert book.advise("11666", game="upper", target=90) == book.advise("11666", game="upper", need=90)


def test_build_tables(fresh):
    (built,) = rollbook.build_tables("upper", values_only=True)
    assert (built.game, built.value) == ("upper", pytest.approx(KNOWN["values"]["upper"], abs=1e-9))
    assert "solve" in [stage.stage for stage in built.stages]
    assert [game.game for game in rollbook.build_tables(rules=SMALL_FILES["one-die"], max_target=9)] == ["one-die"]
    with rollbook.open() as book:
        assert {game.game: game.max_target for game in book.games() if game.built} == {"one-die": 9, "upper": None}
        assert book.verify().ok


@pytest.mark.parametrize("options", [{"threads": 0}, {"max_target": -1}, {"games": ["yatzi"]}, {"games": 3}], ids=str)
def test_a_bad_build_leaves_no_trace(fresh, options):
    with pytest.raises(rollbook.InputError):
        rollbook.build_tables(**options)
    assert not fresh.exists()


def test_only_a_lazy_book_opens_where_nothing_is_built(fresh):
    with pytest.raises(rollbook.TablesError, match="no tables are built"):
        rollbook.open()
    with rollbook.Book(lazy=True) as book:
        assert [game.built for game in book.games()] == [False] * len(book.game_names())
        assert book.box_names("upper") == ["ones", "twos", "threes", "fours", "fives", "sixes"]
        with pytest.raises(rollbook.TablesError, match="rollbook build --game yatzy"):
            book.value("yatzy")


def test_a_closed_book_says_so(data):
    with rollbook.open() as book:
        book.value()
    with pytest.raises(rollbook.InputError, match="closed"):
        book.value()


@pytest.mark.parametrize("start", [pytest.param("fork", marks=posix_only), "spawn"])
def test_a_book_can_be_sent_to_a_process_pool(book, start):
    rolls = ["11666", "12345", "23446"]
    position = {"open_boxes": "ones", "upper_total": 0, "yahtzee_scored": False, "dice": "7", "rerolls": 0}
    with ProcessPoolExecutor(2, multiprocessing.get_context(start)) as pool:
        assert list(pool.map(book.advise, rolls)) == [book.advise(dice) for dice in rolls]
        with pytest.raises(rollbook.InputError, match="row 0: a die shows"):
            pool.submit(book.best_actions, pa.Table.from_pylist([position])).result()


def test_help_shows_every_public_name():
    page = pydoc.plain(pydoc.render_doc(rollbook))
    assert [name for name in rollbook.__all__ if f"class {name}(" not in page and f"    {name}(" not in page] == []


def test_a_coached_game(book, tmp_path):
    game = book.play("upper", own_dice=True, log=tmp_path / "game.csv")
    assert game.options() == []
    game.throw([1, 1, 6, 6, 6])
    assert game.act("keep 6 6 6").loss == 0
    game.throw("26")
    verdict = game.act("score twos")
    assert (verdict.best, verdict.grade, game.scorecard.card) == ("keep 6 6 6 6", "blunder", {"twos": 2})
    assert book.review(tmp_path / "game.csv", "upper") == game.review()


def test_the_cookbook_by_name(book):
    assert len(book.sql(name="states_per_turn", game="upper")) == 7
    with book.stream("from range(5)") as rows:
        assert (rows.columns, rows.count(), rows.first(1), list(rows)[-1]) == (["range"], 5, [(0,)], (4,))
