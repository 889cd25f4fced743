import pytest

from rollbook.build.estimate import estimate
from rollbook.game.rulebook import Rulebook
from tests.support import FULL, KNOWN, ROOT, SMALL, ask, plain, process, rules_of, rules_options, state_of


@pytest.mark.parametrize("game", KNOWN["values"])
def test_known_values(book, game):
    assert book.value(game) == pytest.approx(KNOWN["values"][game], abs=1e-9)


@pytest.mark.parametrize("game", FULL + SMALL)
def test_states_are_counted_and_numbered_without_gaps(book, game):
    counts = book.sql("select count(*), count(distinct state_id), max(state_id) + 1 from states where game = ?", [game])
    expected = KNOWN["states"].get(game, estimate(Rulebook(rules_of(game)), []).states)
    assert [column[0].as_py() for column in counts.columns] == [expected] * 3


@pytest.mark.parametrize("game", ["upper", "yatzy-forced", *SMALL])
def test_the_kernel_matches_the_plain_solver_on_every_state(book, game):
    stored = {state_of(row): row["value"] for row in book.sql("from states where game = ?", [game]).to_pylist()}
    solver = plain(game)
    assert stored.keys() == solver.states()
    assert stored == pytest.approx({state: solver.value(state)[0] for state in stored}, abs=1e-9)


@pytest.mark.parametrize("game", FULL)
def test_the_last_turns_of_each_full_game_match_the_plain_solver(book, game):
    query = "from states where game = ? and len(open_boxes) = 3 order by hash(state_id) limit 12"
    for row in book.sql(query, [game]).to_pylist():
        assert row["value"] == pytest.approx(plain(game).value(state_of(row))[0], abs=1e-9)


def test_a_build_reports_its_stages_and_a_second_has_none(fresh):
    first = ask("build", "--game", "upper")["games"][0]
    assert {"rolls", "scores", "states", "solve", "write", "strategy", "catalog"} <= {
        s["stage"] for s in first["stages"]
    }
    assert ask("build", "--game", "upper") == {"games": [{"game": "upper", "value": first["value"], "stages": []}]}


def test_a_build_adds_parts_and_only_force_drops_them(fresh):
    def strategy_rows():
        return ask("sql", "select count(*) as n from strategy")[0]["n"], len(
            list(fresh.glob("tables/upper/strategies-*"))
        )

    ask("build", "--game", "upper", "--values-only")
    assert strategy_rows() == (0, 0)
    assert "solve" not in [stage["stage"] for stage in ask("build", "--game", "upper")["games"][0]["stages"]]
    ask("build", "--game", "upper", "--values-only")
    assert strategy_rows() == (2730 * 756, 1)
    ask("build", "--game", "upper", "--values-only", "--force")
    assert strategy_rows() == (0, 0)


@pytest.mark.parametrize("pattern", ["pipeline/solver/**/*.py", "pipeline/build/**/*.py", "queries/*.sql"])
def test_no_game_is_named_in_the_solver_or_the_macros(pattern):
    sources = [path for path in ROOT.glob(pattern) if path.name != "puzzle.py"]
    quoted = [f"{quote}{name}{quote}" for name in FULL if name != "upper" for quote in "'\""]
    assert len(sources) > 10
    assert [(path.name, name) for path in sources for name in quoted if name in path.read_text("utf-8")] == []


def solved_files(folder, game):
    """The names of a game's values and strategy. A name holds its file's checksum, so equal names are equal bits."""
    values, strategies = (sorted((folder / "tables" / game).glob(f"{table}-*")) for table in ("cards", "strategies"))
    assert (len(values), len(strategies)) == (len(rules_of(game).boxes) + 1, 1)
    return [path.name for path in values + strategies]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.every_game
def test_any_number_of_threads_gives_the_same_bits(data, fresh, threads):
    ask("build", "--game", "yacht-dice", "--threads", threads)
    assert solved_files(fresh, "yacht-dice") == solved_files(data, "yacht-dice")


@pytest.mark.slow
def test_a_generic_cpu_gives_the_same_bits(data, fresh, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    games = ["small-forced", "small-adversary"]
    assert process("build", *rules_options(games)).status == 0
    assert all(solved_files(fresh, game) == solved_files(data, game) for game in games)
    assert list((tmp_path / "cache").rglob("*.nbc"))
