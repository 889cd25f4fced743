"""Answers for small cards with columns, held to the plain solver."""

import pytest

import rollbook
from rollbook.learned import endgame
from tests.learned.positions import keywords_of, plain_options, random_play
from tests.support import COLUMN_FILES, ask, cli, rules_of

pytestmark = pytest.mark.learned
every_card = pytest.mark.parametrize("name", COLUMN_FILES)

ONLY_CALLED = "down.ones=1,down.max=12,down.min=2"


@every_card
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.sweep)])
def test_the_last_four_turns_are_exact(book, name, seed):
    checked = 0
    for match in random_play(rules_of(name), games=2, seed=seed):
        advice = book.advice(game=name, **keywords_of(match))
        is_late = len(match.now.card.state.open_boxes) <= 4
        assert advice.method == ("exact" if is_late else "learned")
        if is_late:
            expected = plain_options(name, match)
            assert {option.action: option.final for option in advice} == pytest.approx(expected, abs=1e-9)
            assert advice[0].action == next(each for each in expected if expected[each] > advice.final - 1e-9)
            checked += 1
    assert checked > 10


@pytest.mark.slow
@every_card
def test_the_learned_turns_come_close_to_the_truth(book, name, monkeypatch):
    """The plain solver would take hours over a whole card, so the truth is the endgame's, which is held to it."""
    positions = [keywords_of(match) for match in random_play(rules_of(name), 40) if len(match.now.card.filled) < 2]
    chosen = [book.advise(game=name, **position)[0].action for position in positions]
    played = book.simulate(20_000, 1, name)

    monkeypatch.setattr(endgame, "ALWAYS_SOLVED", 8)
    with rollbook.open() as exact:
        options = [{each.action: each.loss for each in exact.advise(game=name, **position)} for position in positions]
        best = exact.valuation(name).final
    assert sum(losses[action] for losses, action in zip(options, chosen, strict=True)) / len(chosen) < 0.03
    assert best - 0.2 < played.estimate < best + 4 * played.estimate_standard_error
    assert abs(played.mean - played.estimate) < 4 * played.standard_error
    assert played.estimate_standard_error < played.standard_error / 10


@every_card
def test_an_explanation_adds_up_to_its_option(book, name):
    for match in random_play(rules_of(name), games=2):
        for option in book.explain(game=name, **keywords_of(match)):
            assert sum(end.chance for end in option.explain) == pytest.approx(1)
            assert sum(end.chance * (end.points + end.value_left) for end in option.explain) == pytest.approx(
                option.value
            )


@every_card
def test_the_sql_gives_the_networks_value(book, name):
    adviser = book._opened.valuer(name).adviser
    cards = {str(match.now.card.entries()): match.now.card for match in random_play(rules_of(name), games=8)}.values()
    texts = [",".join(f"{box}={points}" for box, points in card.entries().items()) for card in cards]
    query = "select card_value($1, card) as value from unnest($2) with ordinality as given (card, place) order by place"
    expected = [card.upper_bonus + adviser.appraise(adviser.model.tallies_of(card.filled)).value for card in cards]
    assert book.sql(query, [name, texts])["value"].to_pylist() == pytest.approx(expected, abs=1e-3)
    assert book.value(name) == pytest.approx(expected[0])


@pytest.mark.parametrize(
    ("card", "in_python", "in_sql"),
    [
        ("down.min=9", "down.min cannot be filled while down.max is open", "cannot have a gap"),
        ("called.ones=3", "called.ones cannot hold 3", "called.ones cannot hold 3"),
        ("ones=1", "could be down.ones or called.ones", "could be several"),
        ("c.ones=1,Najava ones=1", "called.ones is named twice", "called.ones is named twice"),
        ("up.ones=1", "has no box 'up.ones'", "has no box 'up.ones'"),
    ],
)
def test_a_card_that_cannot_come_about_is_refused(data, card, in_python, in_sql):
    cli("value", "--game", "small-yamb", "--card", card).fails(2, in_python)
    cli("sql", f"select card_value('small-yamb', '{card}')").fails(2, in_sql)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("value --open down.ones", "give its card"),
        (f"advise 123 --roll 2 --card {ONLY_CALLED}", "say with --announced"),
        ("advise 123 --announced down.max", "not in a column that takes announcements"),
        ("advise 123 --rerolls 3", "from 0 to 1"),
        ("simulate --games 5 --epsilon 0.1 --player greedy", "only with the player mean"),
        ("evaluate --never true", "a habit needs exact tables"),
        ("build --duel", "has columns"),
        *((command, "has columns") for command in ("widget", "guide", "compare")),
    ],
)
def test_what_cannot_be_asked_is_refused_in_a_line(data, words, cause):
    cli(*words.split(), "--game", "small-yamb").fails(2, cause)


def test_every_surface_says_that_it_is_learned(data, book):
    game = ["--game", "small-yamb"]
    for command in (["value"], ["advise", "123"], ["simulate", "--games", 9], ["games"]):
        assert "learned" in cli(*command, *game).out and "learned" in cli(*command, *game, "--format", "csv").out
    assert ask("value", *game, "--card", ONLY_CALLED)["method"] == "exact"
    assert book.advise("123", game="small-yamb")[0].method == "learned"
    assert {row["method"] for row in ask("sql", "from games")} == {"learned"}
    cli("sql", "select state_value('small-yamb')").fails(2, "has columns")
    with pytest.raises(rollbook.InputError, match="has columns"):
        book.in_memory("small-yamb")


def test_a_coached_game_is_logged_and_reviewed(book, tmp_path):
    game = book.play("small-yamb", seed=3, log=tmp_path / "log.csv", opponent=True)
    with pytest.raises(rollbook.InputError, match=r"down\.max comes before down\.ones"):
        game.act("down.ones")
    game.act("announce max")
    with pytest.raises(rollbook.InputError, match=r"called\.max is announced"):
        game.act("down.max")
    while not game.scorecard.over:
        game.act(game.options()[0].action)
    reviewed = book.review(tmp_path / "log.csv")
    (own,) = reviewed
    assert own.final == game.scorecard.score == pytest.approx(own.par + own.luck - own.errors)
    assert own.errors == own.decisions[0].loss and game.opponent.scorecard.over
    assert (reviewed.method, own.decisions[0].method, own.decisions[-1].method) == ("learned", "learned", "exact")
    assert "learned, not exact" in cli("review", tmp_path / "log.csv").out


def test_a_log_of_final_dice_says_whether_they_were_a_hand(data, saved):
    options = ["--game", "small-dry", "--last-roll"]
    cli("review", saved("dice,action\n555,hand.fives\n"), *options).fails(2, "line 2", "column hand")
    (game,) = ask("review", saved("dice,action,hand\n555,hand.fives,yes\n123,called.run,\n"), *options)["games"]
    after = ask("value", "--game", "small-dry", "--card", "hand.fives=15,called.run=6")
    assert game["final"] == pytest.approx(after["final"], abs=0.1)  # the one is learned, and the other exact


def test_the_terminal_shows_a_grid(data, monkeypatch):
    typed = iter(["hint", "announce min", "quit"])
    monkeypatch.setattr("builtins.input", lambda: next(typed))
    shown = cli("play", "--game", "small-yamb", "--seed", 1).out
    assert all(words in shown for words in ("down  called", "expected final (learned)", "called.min is announced"))
