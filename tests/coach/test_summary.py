"""Many games summed up, and the logs that they come from."""

import csv
import io
import random
import statistics

import pytest

import rollbook
from rollbook.coach.summary import Counted, rating_of, trend_of
from rollbook.game.actions import Announcement
from rollbook.game.card_text import read_card
from rollbook.game.match import Moment
from rollbook.game.notation import read_action, read_dice
from rollbook.game.rulebook import Rulebook
from rollbook.lookup.mistakes import KINDS, Mistakes
from tests.support import MISTAKES, ask, cli, rules_of

pytestmark = [pytest.mark.usefixtures("data"), pytest.mark.filterwarnings("ignore:the log has no keeps")]


@pytest.mark.parametrize("case", MISTAKES["kinds"], ids=str)
def test_the_kind_of_a_mistake(case):
    game, card, dice, rerolls, played, best, kind = case
    rules, roll = Rulebook(rules_of(game)), tuple(read_dice(dice))
    now = Moment(read_card(rules, card or "none"), (), roll, rerolls)
    played, best = (read_action(rules.game, each, roll, True) for each in (played, best))
    scores = isinstance(played, int) and rules.legal_outcomes(now.card.state.card_id, roll)[played].points > 0
    mistakes = Mistakes(rules)
    assert mistakes.kind(mistakes.open_shapes(now.card.filled), played, best, scores) == kind


def test_every_kind_has_a_case():
    announcing = Mistakes(Rulebook(rules_of("upper"))).kind((), Announcement(0), (6, 6), scores=False)
    assert {announcing, *(case[-1] for case in MISTAKES["kinds"])} == set(KINDS)


@pytest.mark.parametrize("case", MISTAKES["ratings"])
def test_a_rating(case):
    games = [Counted(*each) for each in case["games"]]
    assert rating_of(games) == pytest.approx((case["loss"], case.get("standard_error")))
    assert trend_of(games)[-len(case["trend"]) :] == pytest.approx(case["trend"])


def play_badly(book, seed, log, turns=6):
    """Reroll the lowest dice, and fill any open box. No hint is asked for."""
    game, chance = book.play("upper", seed=seed, log=log), random.Random(seed)
    for _ in range(turns):
        game.act(f"keep {' '.join(map(str, game.scorecard.dice[3:]))}")
        game.act(chance.choice([line.box for line in game.scorecard.boxes if line.points is None]))
    return game.review().games[0].errors


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8"))))


def test_a_club_gets_a_league_table(book, tmp_path):
    rows, errors = [], {"Ann": [], "Bo": [], "Cy": []}
    for seed, player in enumerate(["Ann", "Bo", "Cy"] * 2):
        errors[player].append(play_badly(book, seed, tmp_path / f"{seed}.csv"))
        rows += [f"{seed},{player},{row['dice']},{row['action']}" for row in rows_of(tmp_path / f"{seed}.csv")]
    (tmp_path / "club.csv").write_text("\n".join(["id,player,dice,action", *rows]))
    command = "review", tmp_path / "club.csv", "--game", "upper"

    reviewed, lines = ask(*command), cli(*command).out.splitlines()
    assert [line.split()[1] for line in lines[2:5]] == sorted(errors, key=lambda player: sum(errors[player]))
    assert len(lines) < 10 and cli(*command, "--each-game").out.count("upper, game") == 6
    assert [game["player"] for game in reviewed["games"]] == ["Ann", "Bo", "Cy"] * 2
    assert {row["player"] for row in csv.DictReader(io.StringIO(cli(*command, "--format", "csv").out))} == set(errors)
    ann, par = reviewed["summary"]["players"]["Ann"], reviewed["games"][0]["par"]
    assert ann["mean_score"] == statistics.mean(game["final"] for game in reviewed["games"][::3])
    assert ann["mean_score"] == pytest.approx(par + ann["luck_per_game"] - statistics.mean(errors["Ann"]))


def test_a_folder_is_summed_up_in_the_order_of_its_dates(book, tmp_path):
    (folder := tmp_path / "logs").mkdir()
    errors = [play_badly(book, seed, folder / f"game{seed}.csv") for seed in (1, 2, 10)]
    play_badly(book, 4, folder / "game11.csv", turns=2)
    (folder / ".DS_Store").write_bytes(b"\0")
    (folder / "photo.jpg").write_bytes(b"\0")

    reviewed = ask("review", folder)
    summary = reviewed["summary"]
    assert (summary["games"], summary["unrated_games"]) == (3, 1)
    assert summary["loss_per_game"] == summary["rating"] == pytest.approx(statistics.mean(errors))
    assert summary["standard_error"] == pytest.approx(statistics.stdev(errors) / 3**0.5)
    assert summary["trend"] == pytest.approx([statistics.mean(errors[:count]) for count in (1, 2, 3)])
    assert sum(kind["loss_per_game"] for kind in summary["kinds"]) == pytest.approx(summary["loss_per_game"])
    photo, nameless = reviewed["warnings"]
    assert "photo.jpg" in photo and "4 logs name no player" in nameless
    assert f"gave away {statistics.mean(errors):.1f} ± " in cli("review", folder).out

    first = folder / "game1.csv"
    first.write_text(first.read_text("utf-8").replace(rows_of(first)[0]["date"], "2999-01-01"))
    assert ask("review", folder)["summary"]["trend"][0] == pytest.approx(errors[1])


def test_play_adds_to_its_own_log_and_a_copy_counts_once(book, tmp_path):
    log, copy = tmp_path / "games.csv", tmp_path / "copy.csv"
    log.write_text("dice,action,game\n1 1 6 6 6,score sixes,upper\n")  # as it was written without ids
    play_badly(book, 1, log)
    copy.write_bytes(log.read_bytes())
    play_badly(book, 2, log)
    assert [len(game.decisions) for game in book.review(log)] == [1, 12, 12]
    with pytest.warns(rollbook.InputWarning, match="counted once: 2"), pytest.warns(match="2 logs name no player"):
        assert book.review([copy, log]).summary.games == 2


def test_a_game_is_known_again_with_its_date_changed_and_an_unnamed_player_is_the_pages(book, tmp_path):
    log, history = tmp_path / "games.csv", tmp_path / "history.csv"
    play_badly(book, 1, log)
    heading, *rows = log.read_text("utf-8").replace(rows_of(log)[0]["date"], "29/12/2026").splitlines()
    history.write_text("\n".join([f"player,{heading}", *(f"You,{row}" for row in rows)]))
    play_badly(book, 2, log)
    with pytest.warns(rollbook.InputWarning, match="counted once: 1"):
        summary = book.review([history, log]).summary
    assert (summary.games, summary.players) == (2, None)


def test_two_games_at_once_both_stay_in_the_log(book, tmp_path):
    games = [book.play("upper", seed=seed, log=tmp_path / "games.csv") for seed in (1, 2)]
    for box in ("ones", "twos"):
        for game in games:
            game.act(box)
    assert [len(game.decisions) for game in book.review(tmp_path / "games.csv")] == [2, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dice,action,game\n1 1 6 6 6,score sixes,yahtzee\n", "a log of yahtzee"),
        ("dice,action,game,notes\n1 1 6 6 6,score sixes,upper,lucky\n", "would be lost"),
        ("dice,action,game\n1 1 6 6 6,keep 6,6,upper\n", "would be lost"),
        ("\n", "would be lost"),
    ],
)
def test_play_leaves_another_file_alone(saved, text, cause):
    cli("play", "--game", "upper", "--log", log := saved(text)).fails(2, cause)
    assert log.read_text("utf-8") == text


def test_hinted_and_undone_plays_do_not_count(book, tmp_path):
    game = book.play("upper", seed=3, log=tmp_path / "game.csv")
    game.options()
    game.act("ones")
    game.act("twos")
    game.undo()
    for box in ("threes", "twos", "fours", "fives", "sixes"):
        game.act(box)
    assert [row["aided"] for row in rows_of(tmp_path / "game.csv")] == ["true", "true", "", "", "", ""]
    reviewed = book.review(tmp_path / "game.csv")
    own = sum(decision.loss for decision in reviewed[0].decisions[2:])
    assert own < reviewed[0].errors
    assert reviewed.summary.loss_per_game == pytest.approx(own * 6 / 4)
    assert reviewed.summary.rating is None  # four plays are too few


def test_a_hint_for_winning_is_no_mistake_in_the_review_or_the_log(book, tmp_path):
    gave_up_points = 0
    for seed in range(4):
        game = book.play("served", seed=seed, opponent=True, log=tmp_path / "games.csv")
        while not game.scorecard.over:
            hint = game.options_to_win()[0].action
            gave_up_points += next(option.loss for option in game.options() if option.action == hint)
            game.act(hint)
        assert game.review()[0].costliest == []
    reviewed = book.review(tmp_path / "games.csv")
    assert [(game.costliest, game.chance_lost) for game in reviewed] == [([], 0)] * 4
    assert sum(game.errors for game in reviewed) == pytest.approx(gave_up_points) and gave_up_points > 0


def test_points_and_chances_are_summed_apart(book, saved):
    game, chance_lost = book.play("served", seed=1, opponent=True), 0
    while not game.scorecard.over:
        worst = game.options_to_win()[-1]
        chance_lost += worst.loss
        game.act(worst.action)
    (with_goals,) = book.review(saved(game.log))
    (by_points,) = book.review(saved(game.log.replace("goal_", "unread_")))
    assert (with_goals.luck, with_goals.errors) == (by_points.luck, by_points.errors)
    assert with_goals.chance_lost == pytest.approx(chance_lost, abs=1e-5) and chance_lost > 0.1
    assert by_points.chance_lost is None


def test_a_game_whose_mistakes_were_all_undone_is_not_rated(book):
    game = book.play("upper", seed=1)
    game.act("keep none")
    game.undo()
    while not game.scorecard.over:
        card = {line.box: line.points for line in game.scorecard.boxes}
        game.act(book.advise(game.scorecard.dice, game.scorecard.rerolls, "upper", card=card)[0].action)
    summary = game.review().summary
    assert (summary.rating, summary.unrated_games) == (None, 1)


def test_each_player_has_a_summary(saved):
    boxes = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    rows = [f"{name},12345,{box},0,{aided}" for box in boxes for name, aided in (("Ann", ""), ("Bob", "TRUE"))]
    log = saved("\n".join(["player,dice,action,rerolls,aided", *rows]))
    players = ask("review", log, "--game", "upper", "--last-roll")["summary"]["players"]
    assert {name: own["games"] for name, own in players.items()} == {"Ann": 1, "Bob": 0}


def test_what_cannot_be_read_is_named(saved, tmp_path):
    log = saved("id,dice,action,date,aided\n1,11666,keep 666,31.13.2025,perhaps\n2,11666,keep 666,1.1.2026,\n")
    warnings = " ".join(ask("review", log)["warnings"])
    assert "31.13.2025 is not a date" in warnings and "not 'perhaps'" in warnings
    (other := tmp_path / "upper.csv").write_text("dice,action,game\n11666,sixes,upper\n")
    cli("review", log, other).fails(2, "upper.csv", "the others are of yahtzee")
    (empty := tmp_path / "empty").mkdir()
    cli("review", empty).fails(2, "the folder has no log")
