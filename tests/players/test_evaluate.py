import sys

import numpy as np
import pytest

import rollbook
from rollbook import Batch, Habit, InputError
from rollbook.rules.load import house_game
from tests.plain import forward_pass
from tests.players.plain_players import PlainBatch, PlainGreedy, PlainHabit, erratic
from tests.support import KNOWN, ask, cli, plain, process, rules_of

GAMES = ["few-bonuses", "served-joker", "small-harsh"]
HABITS = {
    "kept_count = most_alike and kept_face > 2": lambda state, roll, left, box, points, kept: (
        bool(kept) and len(set(kept)) == 1 and len(kept) == max(map(roll.count, roll)) and kept[0] > 2
    ),
    "points = 0 and len(open_boxes) > 2": lambda state, roll, left, box, points, kept: (
        points == 0 and len(state.open) > 2
    ),
    "len(kept) < rerolls and dice[1] = 1": lambda state, roll, left, box, points, kept: (
        kept is not None and len(kept) < left and roll[0] == 1
    ),
    "box is not null and (yahtzee_scored or bonus_rolls = 1) and turn > 1": lambda state, roll, left, box, *_: (
        box and (state.scored or state.bonus == 1) and len(state.open) < 4
    ),
}


def check_against(found, player, game):
    """Hold an exact evaluation to a plain forward pass, whose decisions the plain solver then grades."""
    decisions, finals = forward_pass(player, player.start)
    assert dict(found.distribution) == pytest.approx(dict(finals), rel=1e-9)
    assert found.mean == pytest.approx(sum(score * chance for score, chance in finals.items()), abs=1e-9)
    assert found.sd**2 == pytest.approx(sum((score - found.mean) ** 2 * chance for score, chance in finals.items()))

    solver, by_turn, keeping, costs = plain(game), np.zeros(len(player.boxes)), 0, []
    for (state, rerolls, roll, action), chance in decisions.items():
        values = dict(
            solver.advise(state._replace(scored=state.scored and solver.game.remembers_yahtzee), roll, rerolls)
        )
        costs.append(chance * (next(iter(values.values())) - values[action]))
        by_turn[-len(state.open)] += costs[-1]
        keeping += costs[-1] * action.startswith("keep")
    assert (found.loss_by_turn, found.keeping_loss) == (
        pytest.approx(by_turn, abs=1e-8),
        pytest.approx(keeping, abs=1e-8),
    )
    assert [each.cost for each in found.costliest] == pytest.approx(sorted(costs, reverse=True)[: len(found.costliest)])
    assert sum(found.loss_by_box.values()) == pytest.approx(found.loss, abs=1e-8)


@pytest.mark.parametrize("game", [*GAMES, "served-bonus"])
def test_a_batch_function_matches_the_plain_solver(book, game):
    found = book.evaluate(Batch(erratic), game=game)
    check_against(found, PlainBatch(rules_of(game), erratic, book.actions(game)), game)
    assert (found.method, len(found.costliest)) == ("exact", 10)


def test_a_batch_function_sees_a_scored_yahtzee_that_the_rules_forget(fresh, saved):
    rules = saved('name = "forgetful"\ndice = 2\nrerolls = 1\nextra_yahtzee.box = "pair"\n[boxes]\n'
                  'pair = { groups = [2], points = 9 }\nsixes.face = 6\nrun = { run = 2, points = 5 }')  # fmt: skip
    rollbook.build_tables(rules=rules, values_only=True)
    with rollbook.open() as book:
        player = PlainBatch(house_game(rules), erratic, book.actions("forgetful"))
        found = book.evaluate(Batch(erratic), game="forgetful")
    assert dict(found.distribution) == pytest.approx(dict(forward_pass(player, player.start)[1]), rel=1e-9)


@pytest.mark.parametrize("game", ["few-bonuses", "served-joker"])
def test_greedy_matches_the_plain_solver(book, game):
    check_against(book.evaluate("greedy", game=game), PlainGreedy(rules_of(game)), game)


@pytest.mark.parametrize(
    ("game", "condition"), [*(("few-bonuses", each) for each in HABITS), ("served-joker", [*HABITS][1])]
)
def test_a_habit_matches_the_plain_solver(book, game, condition):
    found, player = book.evaluate(Habit(condition), game=game), PlainHabit(rules_of(game), HABITS[condition])
    check_against(found, player, game)
    assert found.loss > 0.001


def test_a_habit_sees_the_upper_bonus_and_keeps_its_order(book):
    game = rules_of("small-forced")

    def needs_and_par(state):
        faces = sum(box.face for box in game.boxes if box.name in state.open)
        needs = max(0, game.threshold - state.upper)
        return needs if needs <= game.dice * faces else None, 3 * faces

    def is_behind(state):
        needs, par = needs_and_par(state)
        return needs is not None and needs > par - 12

    habit = Habit(
        never="bonus_needs is null and len(kept) = 1",
        always=["bonus_needs > bonus_par - 12 and kept[1] = 6", "points >= bonus_needs or len(kept) = 2"],
    )
    layers = [
        lambda state, roll, left, box, points, kept: needs_and_par(state)[0] is None and len(kept or ()) == 1,
        lambda state, roll, left, box, points, kept: not (is_behind(state) and kept and kept[0] == 6),
        lambda state, roll, left, box, points, kept: (
            not (
                len(kept or ()) == 2
                or (box and needs_and_par(state)[0] is not None and points >= needs_and_par(state)[0])
            )
        ),
    ]
    found, player = book.evaluate(habit, game="small-forced"), PlainHabit(game, *layers)
    assert found.warnings is None
    assert found.mean == pytest.approx(player.value(player.start)[0], abs=1e-9)
    assert found.mean != book.evaluate(Habit(habit.never, habit.always[::-1]), game="small-forced").mean


def test_the_kinds_of_mistake_and_the_bonus_agree_with_a_sample_and_a_review(book, tmp_path):
    exact, sampled = book.evaluate("greedy"), book.evaluate("greedy", 20_000)
    assert sum(exact.loss_by_kind.values()) == pytest.approx(exact.loss)
    assert sampled.loss_by_kind == pytest.approx(exact.loss_by_kind, abs=0.25)
    assert sampled.upper_bonus_chance == pytest.approx(exact.upper_bonus_chance, abs=0.01)
    assert book.evaluate("mean").upper_bonus_chance == pytest.approx(0.6812, abs=5e-4)  # as published

    rows = ["dice,action"]

    def fickle(game):
        action = game.options[len(rows) % 3 % len(game.options)].action
        rows.append(f"{''.join(map(str, game.position.dice))},{action}")
        return action

    played = book.evaluate(fickle, games=1)
    (tmp_path / "log.csv").write_text("\n".join(rows))
    kinds = book.review(tmp_path / "log.csv").summary.kinds
    assert len(kinds) > 3 and played.loss_by_kind == pytest.approx({each.kind: each.loss_per_game for each in kinds})


@pytest.mark.usefixtures("data")
def test_several_players_side_by_side(tmp_path):
    command = "evaluate", "mean", "greedy", "--always", "points >= 18", "--game", "upper"
    habit, greedy = ask(*command, "--plot", tmp_path / "players.svg")["players"]
    assert (habit["player"], greedy) == ("always points >= 18", ask("evaluate", "greedy", "--game", "upper"))
    assert f"greedy ({greedy['mean']:.2f}, exact)" in (tmp_path / "players.svg").read_text("utf-8")
    assert f"{habit['mean']:.2f}" in cli(*command).out


def test_an_adversary_adapts_to_a_habit(book):
    player = PlainHabit(rules_of("small-harsh"), HABITS["points = 0 and len(open_boxes) > 2"])
    found = book.evaluate(Habit("points = 0 and len(open_boxes) > 2"), game="small-harsh")
    assert found.mean == pytest.approx(player.value(player.start)[0], abs=1e-9)
    assert sum(found.loss_by_turn) == pytest.approx(found.loss, abs=1e-8)


def test_several_conditions_bar_what_any_of_them_does(book):
    one, other, *_ = HABITS
    both = book.evaluate(Habit([one, other]), game="few-bonuses")
    assert both.distribution == book.evaluate(Habit(f"({one}) or ({other})"), game="few-bonuses").distribution


def test_a_misspelt_box_is_named_even_if_the_condition_bars_something(book):
    with pytest.warns(rollbook.InputWarning, match="names 'sixs', but the boxes are ones, twos"):
        book.evaluate(Habit("box in ('ones', 'sixs') and turn = 1"), game="upper")


@pytest.mark.parametrize("game", ["upper", "small-forced", "small-adversary"])
def test_perfect_play_has_the_stored_stats_however_it_is_named(book, game):
    def best(observations, masks):
        return np.nanargmax(book.option_values(observations, game), axis=1)

    stored = dict(book.stats(game).distribution)
    with pytest.warns(rollbook.InputWarning, match="true of no option"):
        barring_nothing = book.evaluate(Habit("points < 0"), game=game)
    for found in (book.evaluate("mean", game=game), barring_nothing):
        assert dict(found.distribution) == pytest.approx(stored, rel=1e-9)
        assert (found.loss, found.costliest) == (0, [])
    assert book.evaluate(Batch(best), games=300, game=game).estimate == pytest.approx(book.value(game), abs=1e-6)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("player", [Batch(erratic), "greedy", Habit("points = 0")], ids=["batch", "greedy", "habit"])
def test_a_sample_agrees_with_the_exact_mean(book, game, player):
    exact, sampled = book.evaluate(player, game=game), book.evaluate(player, 20_000, 1, game)
    assert (sampled.method, sampled.sd) == ("sampled", pytest.approx(exact.sd, rel=0.05))
    assert abs(sampled.mean - exact.mean) < 3.5 * sampled.standard_error
    assert abs(sampled.estimate - exact.mean) <= 3.5 * sampled.estimate_standard_error + 1e-9
    assert sum(sampled.loss_by_turn) == pytest.approx(sampled.par - sampled.estimate, abs=1e-9)
    assert sampled == book.evaluate(player, 20_000, 1, game) != book.evaluate(player, 20_000, 2, game)


def test_saved_rolls_can_only_be_sampled(book):
    sampled = book.evaluate(Batch(erratic), 5_000, game="saving-joker")
    assert abs(sampled.mean - sampled.estimate) < 3.5 * (sampled.standard_error + sampled.estimate_standard_error)
    for player in (Batch(erratic), "greedy"):
        with pytest.raises(InputError, match="saves rolls"):
            book.evaluate(player, game="saving-joker", exact=True)


def test_a_function_may_keep_every_die(book):
    def dawdler(game):
        return "keep all" if game.position.rerolls == 2 else game.best_action

    sampled = book.evaluate(dawdler, 300, game="small-forced")
    assert sampled.estimate < sampled.par - 5 and abs(sampled.mean - sampled.estimate) < 3.5 * sampled.standard_error
    with pytest.raises(InputError, match="can only be sampled"):
        book.evaluate(dawdler, exact=True)


@pytest.mark.every_game
def test_published_figures(book):
    published = KNOWN["free_joker"]
    habit = book.evaluate(Habit("box = 'yahtzee' and points = 0"), game="yahtzee-free-joker")
    assert round(habit.loss, 2) == published["never_zero_the_yahtzee"]
    assert book.evaluate("greedy", game="yahtzee-free-joker").mean == pytest.approx(published["greedy"], abs=0.05)


@pytest.mark.parametrize("sample", [{}, {"games": 50}])
@pytest.mark.parametrize(
    ("function", "words"),
    [
        (
            lambda seen, masks: np.zeros(len(seen), int),
            r"chose 0 \(score fives\), which is illegal in served-joker, open: .*dice",
        ),
        (lambda seen, masks: masks.__ior__(1).argmax(axis=1), "illegal"),
        (lambda seen, masks: np.full(len(seen), 99), "actions go from 0 to 32; in served-joker, empty card; dice"),
        (lambda seen, masks: np.full(len(seen), -1), "chose -1"),
        (lambda seen, masks: masks, "one action for each .* the shape"),
        (lambda seen, masks: None, "got None"),
        (lambda seen, masks: masks.argmax(axis=1) / 2, "must be an integer"),
    ],
)
def test_a_bad_answer_is_named(book, function, words, sample):
    with pytest.raises(InputError, match=words):
        book.evaluate(Batch(function), game="served-joker", **sample)


@pytest.mark.usefixtures("data")
@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("box = ", "syntax error"),
        ("", "empty"),
        ("upper_total > 3", "The columns are turn"),
        ("points", "true or false"),
        ("random() < 0.5", "depends on chance"),
        ("true) or (true", "syntax error"),
        ("true; copy (select 1) to 'stolen.csv'", "the condition"),
        ("exists (with c as (copy (select 1) to 'stolen.csv') select 1)", "the condition"),
        ("exists (from query('select 1'))", "not allowed"),
        ("box::integer = 1", "Conversion"),
    ],
)
def test_a_bad_condition_is_named(condition, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("evaluate", "--game", "served-joker", "--never", condition).fails(2, words)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.usefixtures("data")
def test_the_command_runs_only_code_that_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "my_bot.py").write_text(
        "print('loaded')\ndef first(seen, masks):\n    return masks.argmax(axis=1)\n"
        "def broken(seen, masks):\n    1 / 0\n"
    )
    game = ["--game", "served-joker"]
    for name in ("my_bot", "my_bot.py", "my_bot.py:first"):
        run = cli("evaluate", name, *game)
        assert run.status == 2 and "loaded" not in run.out + run.err

    exact, sampled = ask("evaluate", "my_bot:first", *game), ask("evaluate", "my_bot:first", *game, "--games", 500)
    assert (exact["method"], exact["player"], sampled["method"]) == ("exact", "my_bot:first", "sampled")
    assert "The costliest positions" in cli("evaluate", "my_bot:first", *game).out
    assert f"mean,,{exact['mean']}" in cli("evaluate", "my_bot:first", *game, "--format", "csv").out
    cli("evaluate", "my_bot:broken", *game).fails(2, "ZeroDivisionError", "my_bot.py, line 5")
    cli("evaluate", "my_bot:missing", *game).fails(2, "no attribute 'missing'")
    cli("evaluate", "win", *game).fails(2, "use versus")
    cli("evaluate", "greedy", "--never", "true", *game).fails(2, "--never")


def at_random(seed):
    """With a seed, its answers depend only on a position's row."""
    return Batch(lambda _, masks: (np.random.default_rng(seed).random(masks.shape) * masks).argmax(axis=1))


@pytest.mark.parametrize("seed", [None, 1])
def test_a_bot_with_two_answers_for_a_position_is_never_called_exact(book, seed):
    with pytest.raises(InputError, match=r"and then .* --games"):
        book.evaluate(at_random(seed), game="upper")
    with pytest.raises(InputError, match="--games"):
        book.versus("mean", at_random(seed), "upper")
    assert book.evaluate(at_random(seed), games=10, game="upper").method == "sampled"


def test_part_of_a_name_is_a_box_only_where_a_part_is_sought(book):
    with pytest.warns(rollbook.InputWarning, match="names 'six'"):
        book.evaluate(Habit("box in ('six', 'fives') and points < 15"), game="upper")
    assert book.evaluate(Habit("starts_with(box, 'six') and points < 15"), game="upper").warnings is None


@pytest.mark.parametrize("code", ["import sys; sys.exit()", "import argparse; argparse.ArgumentParser().parse_args()"])
def test_a_bot_that_exits_is_named(data, tmp_path, code):
    (tmp_path / "bot.py").write_text(code)
    process("evaluate", "bot:choose", "--game", "upper", cwd=tmp_path).fails(2, "bot:choose called sys.exit", "line 1")


def test_a_bot_is_the_users_own_file_under_pythons_usual_settings(data, tmp_path, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    (tmp_path / "test.py").write_text(
        "import gc, os, sys\n"
        "assert gc.get_threshold()[0] < 10_000 and 'OPENBLAS_NUM_THREADS' not in os.environ\n"
        "assert 'numpy' not in sys.modules\n"
        "choose = lambda observations, masks: masks.argmax(axis=1)\n"
    )
    run = process("evaluate", "test:choose", "--game", "upper", "--games", 5, "--format", "json", cwd=tmp_path)
    assert run.json()["player"] == "test:choose"
