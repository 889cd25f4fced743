import csv
import io
from collections import Counter

import pyarrow.parquet as pq
import pytest

from rollbook.coach import log
from rollbook.valuers import tables as valuer_of_tables
from tests.support import ROOT, SMALL_FILES, ask, cli, plain, sample_states, state_of

pytestmark = pytest.mark.usefixtures("data")

LOG = (ROOT / "docs/example-log.csv").read_text("utf-8")


@pytest.mark.parametrize("game", ["yahtzee", "kniffel", "yahtzee-adversary", "yatzy-forced", *SMALL_FILES])
def test_final_is_par_plus_luck_minus_errors(book, saved, tmp_path, game):
    ask("simulate", "--game", game, "--games", 60, "--seed", 2, "--epsilon", 0.2, "--output", tmp_path / "g.parquet")
    rows = book.grade(pq.read_table(tmp_path / "g.parquet"), game).to_pylist()
    lines = [f"{row['id']},{''.join(map(str, row['dice']))},{row['action']}\n" for row in rows]
    games = ask("review", saved("id,dice,action\n" + "".join(lines)), "--game", game)["games"]
    assert {int(each["id"]): each["final"] for each in games} == {row["id"]: row["final"] for row in rows}
    assert [(d["turn"], d["best"], d["loss"]) for each in games for d in each["decisions"]] == [
        (row["turn"], row["best"], row["loss"]) for row in rows
    ]
    par = book.value(game)
    for each in games:
        assert each["final"] == pytest.approx(par + each["luck"] - each["errors"], abs=1e-9)

    short = games[0]["decisions"][:8]  # few enough for the SQL
    start = saved("id,dice,action\n" + "".join(lines[: len(short)]))
    (again,) = ask("review", start, "--game", game, "--no-last-roll")["games"]  # it may have no keep
    for found, expected in zip(again["decisions"], short, strict=True):
        assert found.pop("dice") == expected.pop("dice")
        assert found == pytest.approx(expected, abs=1e-9)


def test_an_unfinished_game_by_hand(book, saved):
    (game,) = ask("review", saved(LOG))["games"]
    last = next(o for o in book.advise("11666", card="threes=12") if o.action == "score full_house")
    assert game["final"] == pytest.approx(37 + book.value(card="threes=12,fh=25"), abs=1e-9)
    assert (game["errors"], game["mean_loss"], game["finished"]) == (last.loss, last.loss / 4, False)
    assert [d["grade"] for d in game["decisions"]] == ["best"] * 3 + ["blunder"]
    assert game["costliest"] == game["decisions"][3:]


@pytest.mark.parametrize("most_in_sql", [0, 100])
def test_keeping_every_die_spends_a_reroll(book, saved, monkeypatch, most_in_sql):
    monkeypatch.setattr(valuer_of_tables, "MOST_IN_SQL", most_in_sql)
    text = "dice,action\n11666,keep 1 1 6 6 6\n11666,keep all\n11666,score fh\n"
    first, _, last = ask("review", saved(text))["games"][0]["decisions"]
    assert first["loss"] == pytest.approx(book.advise("11666", 2)[0].value - book.advise("11666", 1)[0].value)
    assert (last["rerolls"], last["luck"]) == (0, pytest.approx(0, abs=1e-9))


@pytest.mark.parametrize(
    "variant",
    [
        LOG.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        LOG.replace(",", "\t").encode("utf-16"),
        LOG.upper().replace(",", " ,  ").replace("\n", " \n\n,\n").replace("FULL_", "Full "),
        ("Mormors spel, på landet\n\n" + LOG.replace("\n", ",å\n")).encode("cp1252"),
        LOG.replace("1 3 3 5 6", "13356").replace("2 3 3 3 6", '"6,3,3,3,2"').replace("keep 3 3 3", "keep 333"),
        LOG.replace("\n", "\r"),
    ],
)
def test_a_log_as_people_save_it(saved, variant):
    reviewed = ask("review", saved(variant))
    assert reviewed.pop("passed_over", ["å"]) == ["å"] and reviewed == ask("review", saved(LOG))


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("12345,keep 1 2\n13456,score chance", ["line 7", "do not hold the 1 2"]),
        ("12345,score threes", ["line 6", "threes is already filled"]),
        ("12345,keep none\n12345,keep none\n12345,keep 1", ["line 8", "no reroll is left"]),
        ("44444,score yahtzee\n44444,score chance", ["line 7", "joker", "fours"]),
        ("12345,keep 6", ["line 6", "cannot be kept"]),
        ("1234,score ones", ["line 6", "expected 5 dice"]),
        ("12347,score ones", ["line 6", "not 7"]),
        ("12345,", ["line 6", "not an action"]),
    ],
)
def test_an_impossible_step_names_its_line(saved, more, words):
    cli("review", saved(LOG + more)).fails(2, "log.csv", *words)


def test_files_that_are_no_logs(saved, tmp_path):
    cli("review", saved("dice,action\n")).fails(2, "no decisions")
    cli("review", saved(bytes(range(256)))).fails(2, "not text")
    cli("review", saved("Dear diary\n")).fails(2, "no header row")
    cli("review", tmp_path / "none.csv").fails(2, "No such file")
    with saved(LOG).open("ab") as file:
        file.truncate(log.MOST_BYTES + 1)
    cli("review", tmp_path / "log.csv").fails(2, "64 MB")


def test_ids_stay_text_and_games_may_be_interleaved(saved):
    path = saved("id,dice,action\n=1+1,11666,keep 666\nAnn,12345,score ls\n=1+1,66666,score yahtzee\n,12345,score ls\n")
    rows = csv.DictReader(io.StringIO(cli("review", path, "--format", "csv").out))
    assert [row["id"] for row in rows] == ["'=1+1"] * 3 + ["Ann"]


def test_an_id_may_change_its_case_until_its_game_is_over(saved):
    boxes = ["ones", "twos", "threes", "fours", "fives", "sixes", "ones"]
    ids = ["Zoë", "ZOË", "Zoe\u0308", "zoë", "Zoë", "Zoë", "ZOË"]
    log = "id,dice,action\n" + "".join(f"{name},12345,score {box}\n" for name, box in zip(ids, boxes, strict=True))
    games = ask("review", saved(log), "--game", "upper")["games"]
    assert [(game["id"], len(game["decisions"])) for game in games] == [("Zoë", 6), ("ZOË", 1)]


def plain_endings(solver, state, action, dice, rerolls):
    """The chance of each (box, points) that the turn ends in, by following the plain solver."""
    if action.startswith("score"):
        ways = solver.ways(state, tuple(sorted(dice)), rerolls)
        return Counter({(name, points + extra): 1.0 for name, points, extra in ways if action == f"score {name}"})
    found, memo = Counter(), {}
    kept = tuple(int(word) for word in action.split() if word.isdigit())
    for roll, chance in zip(solver.rolls, solver.chances[kept], strict=True):
        if chance:
            best = solver.advise(state, roll, rerolls - 1)[0][0]
            key = best if best.startswith("keep") else roll
            memo[key] = memo.get(key) or plain_endings(solver, state, best, roll, rerolls - 1)
            found.update({ending: chance * share for ending, share in memo[key].items()})
    return found


@pytest.mark.parametrize("game", ["small-forced", "small-harsh", "one-die", "served", "served-bonus"])
def test_explanations_add_up_and_match_the_plain_solver(book, game):
    solver = plain(game)
    for row in sample_states(book, game, 2):
        state, dice = state_of(row), [6, 6, 6, 2, 5][: solver.game.dice]
        position = ["--open", ",".join(state.open), "--upper", state.upper, *["--yahtzee-scored"] * state.scored]
        position += ["--bonus-rolls", state.bonus]
        options = ask("advise", *dice, "--game", game, *position, "--explain")["options"]
        for option in options:
            total = sum(end["chance"] * (end["points"] + end["value_left"]) for end in option["explain"])
            assert total == pytest.approx(option["value"], abs=1e-9)
        for option in options[:2]:
            chances, points = Counter(), Counter()
            for (box, gain), chance in plain_endings(
                solver, state, option["action"], dice, solver.rerolls(state)
            ).items():
                chances[box] += chance
                points[box] += chance * gain
            assert {end["box"]: end["chance"] for end in option["explain"]} == pytest.approx(dict(chances))
            assert {end["box"]: end["chance"] * end["points"] for end in option["explain"]} == pytest.approx(
                dict(points)
            )


@pytest.mark.parametrize("card", ["ones=2", "ones=2,twos=6,threes=9,fours=12,fives=15,sixes=24"])
def test_a_last_row_with_a_card_alone_corrects_the_result(book, saved, card):
    (game,) = book.review(saved(f'dice,action,card\n11123,ones,\n,,"{card}"\n'), "upper").games
    assert game.final == pytest.approx(book.valuation("upper", card=card).final)
    assert game.final == pytest.approx(game.par + game.luck - game.errors)


def test_a_long_review_has_the_same_json_as_a_short_one(saved, monkeypatch):
    two_games = saved("id,dice,action\nZoë,11666,keep 666\nAl,12345,large straight\n")
    indented = ask("review", two_games)
    monkeypatch.setattr("rollbook.cli.coaching.MOST_INDENTED", 1)
    assert ask("review", two_games) == indented
    assert len(cli("review", two_games, "--format", "json").out.splitlines()) == 4


def test_a_long_review_says_how_far_it_has_got(data, saved, monkeypatch):
    log = saved("id,dice,action\n1,12345,score chance\n2,12345,score chance\n")
    assert "Reviewing" not in cli("review", log).err
    monkeypatch.setattr("rollbook.coach.review.SECONDS_BETWEEN_REPORTS", 0)
    assert "Reviewing 2 games: 50% done" in cli("review", log).err
