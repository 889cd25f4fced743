import re

import numpy as np
import pytest

import rollbook
from rollbook.guides.file import GuideFile
from rollbook.guides.guide import Guide, Numbers, read_line
from rollbook.guides.judge import Judge
from rollbook.guides.scout import Scout
from rollbook.guides.vocabulary import vocabulary_of
from tests.plain import Plain, forward_pass, keep_action
from tests.support import KNOWN, ROOT, ask, cli, rules_of

BY_HAND = """
game = "small-harsh"
lines = [
    "score 25 in full_house if at least 3 open",
    "keep 4 in a row if large_straight is open",
    "Keep 2 alike for an open box if first roll",
    "score 40",
    "keep 2 pairs if no fives or sixes is open and fh is open",
    "keep 3 different of 2345 if yahtzee is filled",
    "keep 2 showing 56 if later roll",
    "keep 2 alike of 3456 with open boxes first",
]
[boxes]
sixes = { times = 3, cost = 40 }
chance.cost = 20
""".replace("small-harsh", "small-forced")


class ByHand(Plain):
    """That guide, programmed from its lines."""

    def best_action(self, state, dice, rerolls):
        points = {name: scored for name, scored, _ in self.ways(state, dice, rerolls)}
        rated = {"sixes": lambda scored: 3 * scored - 40, "chance": lambda scored: scored - 20}
        stop = "score " + max(points, key=lambda name: rated.get(name, int)(points[name]))
        if rerolls == 0:
            return stop
        if points.get("full_house", 0) >= 25 and len(state.open) >= 3:
            return "score full_house"
        kept = self.keep(state, dice, rerolls, max(points.values()))
        return stop if len(kept) == 5 else keep_action(tuple(kept))

    def keep(self, state, dice, rerolls, most_points):
        is_open = {face: {5: "fives", 6: "sixes"}.get(face) in state.open for face in range(1, 7)}
        paired = [face for face in dice if dice.count(face) > 1]
        runs = [run for run in ("12345", "23456", "1234", "2345", "3456") if set(map(int, run)) <= set(dice)]
        if runs and "large_straight" in state.open:
            return list(map(int, runs[0]))
        if rerolls == 2 and (faces := [face for face in paired if is_open[face]]):
            return [die for die in dice if die == max(faces, key=lambda face: (dice.count(face), face))]
        if most_points >= 40:
            return dice
        if len(set(paired)) == 2 and not (is_open[5] or is_open[6]) and "full_house" in state.open:
            return paired
        if len(middle := sorted(set(dice) & {2, 3, 4, 5})) >= 3 and "yahtzee" not in state.open:
            return middle
        if rerolls == 1 and len(high := [die for die in dice if die >= 5]) >= 2:
            return high
        faces = [face for face in paired if face >= 3]
        return [die for die in dice if faces and die == max(faces, key=lambda f: (dice.count(f), is_open[f], f))]


@pytest.fixture
def by_hand(tmp_path):
    (tmp_path / "mine.toml").write_text(BY_HAND)
    return tmp_path / "mine.toml"


def test_a_guide_plays_as_its_lines_say(book, by_hand):
    player = ByHand(rules_of("small-forced"))
    _, finals = forward_pass(player, player.start)
    found, report = book.evaluate(by_hand), book.guide(file=by_hand)
    assert dict(found.distribution) == pytest.approx(dict(finals), rel=1e-9)
    assert report.mean == pytest.approx(found.mean, abs=1e-9)

    by_hand.write_text(BY_HAND.replace('"score 40",', ""))
    assert report.lines[3].adds == pytest.approx(report.mean - book.evaluate(str(by_hand)).mean, abs=1e-9)
    assert book.versus(by_hand, "mean").wins < 0.5


@pytest.mark.parametrize("game", ["served-bonus", "colours", "small-adversary", "few-bonuses"])
def test_a_search_gives_a_player_with_the_mean_that_it_says(book, game, tmp_path):
    found = book.guide(game, 2, output=tmp_path / "found.toml")
    assert book.evaluate(tmp_path / "found.toml").mean == pytest.approx(found.mean, abs=1e-9)
    assert book.guide(file=tmp_path / "found.toml").lines == found.lines
    assert len(found.lines) <= 2 and all(line.adds > 0 and line.dice for line in found.lines)
    assert found.mean < found.par
    assert not found.lines or found.mean > book.guide(game, 0).mean


@pytest.mark.usefixtures("data")
def test_a_seed_finds_the_same_guide_again(tmp_path):
    command = ["guide", "--game", "served", "--lines", 2, "--seed", 5]
    assert ask(*command, "--output", tmp_path / "a.toml") == ask(*command)
    assert "# Made by: rollbook guide --game served --lines 2 --seed 5" in (tmp_path / "a.toml").read_text("utf-8")


def test_both_pages_have_every_line_and_keep_text_as_text(fresh, saved, tmp_path):
    rules = (
        'name = "odd"\ntitle = "<b>Odd</b>"\ndice = 2\n[boxes]\npair = { groups = [2], points = 9, title = "A|<i>" }'
    )
    rollbook.build_tables(rules=saved(rules), values_only=True)
    (tmp_path / "a.toml").write_text('game = "odd"\nlines = ["score 9 in pair", "score 5"]')
    run = cli("guide", tmp_path / "a.toml", "--output", tmp_path / "a.md", "--output", tmp_path / "a.html")
    assert "line 2 of the guide is never followed" in run.err and "this guide scores 3.7917" in run.out
    markdown, html = ((tmp_path / name).read_text("utf-8") for name in ("a.md", "a.html"))
    assert r"| 1 | If you can score 9 or more in A\|\<i\>: score it there. |" in markdown
    assert "in A|&lt;i&gt;: score it there." in html and not re.search("<[bi]>", html)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("keep 4 in a row if", "hold a straight if", ["line 2 of the guide", "keep 4 in a row"]),
        ("large_straight is", "large_strait is", ["line 2 of the guide", "Did you mean large_straight?"]),
        ("if later roll", "if it rains", ["line 7 of the guide", "not a condition"]),
        ("if first roll", "if first roll and chance is open", ["line 3 of the guide", "the limit is one"]),
        ("if later roll", "if bonus roll", ["line 7 of the guide", "has no bonus rolls"]),
        ("if later roll", "if chance is open or sixes is open", ["line 7 of the guide", "use two lines"]),
        ("if later roll", "if", ["line 7 of the guide"]),
        ("times = 3", "times = 2.5", ["boxes.sixes", "whole number"]),
        ("chance.cost", "chance.par", ["boxes.chance", "two numbers"]),
        ("lines =", "rules =", ["unknown key 'rules'"]),
        ('"score 40",', '"score 40"', ["not valid TOML", "line 8"]),
        ("small-forced", "saving-joker", ["saved rolls"]),
    ],
)
def test_a_bad_file_is_named(book, by_hand, old, new, words):
    by_hand.write_text(BY_HAND.replace(old, new))
    cli("evaluate", by_hand).fails(2, *words)


def test_a_file_as_windows_saves_it(book, by_hand):
    expected = book.guide(file=by_hand)
    for encoding in ("utf-8-sig", "utf-16"):
        by_hand.write_bytes(BY_HAND.replace("\n", "\r\n").encode(encoding))
        assert book.guide(file=by_hand) == expected
    with pytest.warns(rollbook.InputWarning, match="made for small-forced"):
        book.evaluate(by_hand, game="small-highest")


@pytest.mark.usefixtures("data")
def test_what_would_lose_the_result_is_refused_before_the_search(tmp_path):
    cli("guide", "--output", tmp_path / "nowhere" / "a.md").fails(2, "cannot write")
    cli("guide", "--output", tmp_path / "a.pdf").fails(2, ".toml or .md or .html")
    cli("guide", "--lines", 31).fails(2, "from 0 to 30")


@pytest.mark.parametrize("game", KNOWN["guides"])
def test_the_kept_guides_score_what_they_say(book, game, tmp_path):
    file = ROOT / "docs/guides" / f"{game}.toml"
    found = book.guide(file=file, output=tmp_path / "page.md")
    assert len(found.lines) <= 12 and found.mean >= KNOWN["guides"][game]
    assert f"it scores {found.mean:.4f} on average" in file.read_text("utf-8")
    if game == "yahtzee":
        assert len(book.guide(file=file.with_stem("yahtzee-short"), output=tmp_path / "short.md").lines) == 5
        pages = [(tmp_path / name).read_text("utf-8") for name in ("short.md", "page.md")]
        assert "\n".join(pages) == file.with_suffix(".md").read_text("utf-8")
    for line in found.lines:
        position = {name: value for name, value in vars(line.position).items() if name != "is_best"}
        losses = {option.action: option.loss for option in book.advise(line.dice, game=game, **position)}
        assert line.position.is_best and losses[line.action] < 1e-9


def test_the_page_has_the_ratings_worked_out(book, saved, tmp_path):
    numbers = "sixes = { times = 3, cost = 40 }\nfull_house = { times = 2, cost = 11 }\nchance = { cost = 22 }"
    book.guide(file=saved(f'game = "yahtzee"\nlines = []\n[boxes]\n{numbers}'), output=tmp_path / "page.md")
    page = (tmp_path / "page.md").read_text("utf-8")
    assert "| 6. Sixes | -40 | -22 | -4 | 14 | 32 | 50 |" in page
    assert "| 9. Full house | 25 points: 39; 0 points: -11 |" in page and "| 13. Chance | its points less 22 |" in page


def test_lines_are_ranked_alike_in_whatever_order_a_matrix_product_adds(book, monkeypatch):
    loaded = book._opened.loaded("small-forced")
    vocabulary = vocabulary_of(loaded.tables.rules)
    judge, guide = Judge(loaded.model, vocabulary.patterns), Guide((), (Numbers(1, 0),) * len(loaded.game.boxes))
    values, tensordot, sums = judge.values(guide), np.tensordot, []

    def both_ways(first, second, axes):
        sums.extend([tensordot(first, second, axes), tensordot(first[::-1], second[::-1], axes)])
        return sums[0].copy()

    monkeypatch.setattr(np, "tensordot", both_ways)
    Scout(judge, vocabulary, np.random.default_rng(0)).promising(guide, judge.visits(guide, values, 0)[1], values)
    assert sums[0].any() and np.array_equal(*sums)


@pytest.mark.parametrize("faces", ["4 5 6", "4, 5, 6", "[4,5,6]", "⚃⚄⚅"])
def test_a_lines_faces_are_written_as_any_dice(faces):
    for line in ("keep 2 alike of {} for an open box", "keep 2 different of {}", "keep 2 showing {}"):
        assert read_line(rules_of("yahtzee"), line.format(faces)) == read_line(rules_of("yahtzee"), line.format(456))


def test_a_guide_does_not_replace_a_rules_file(data, tmp_path):
    (house := tmp_path / "house.toml").write_text('name = "house"\nextends = "upper"\n')
    cli("guide", "--game", "upper", "--lines", 0, "--output", house).fails(2, "not a guide")
    assert house.read_text("utf-8").startswith("name")


@pytest.mark.parametrize("lines", [1, 3])
def test_a_guide_that_is_found_breaks_up_no_four_alike(book, tmp_path, lines):
    book.guide("small-forced", lines, output=tmp_path / "found.toml")
    check_keeps_alike_dice(book, tmp_path / "found.toml")


@pytest.mark.every_game
@pytest.mark.parametrize("path", sorted(ROOT.glob("docs/guides/*.toml")), ids=lambda path: path.stem)
def test_the_manuals_guides_break_up_no_four_alike(book, path):
    check_keeps_alike_dice(book, path)


def check_keeps_alike_dice(book, path):
    """On the empty card, by the moves that the guide really makes."""
    file = GuideFile(path)
    loaded = book._opened.loaded(file.game)
    guide = file.read(loaded.game)
    actions = Judge(loaded.model, [line.pattern for line in guide.lines]).turns(guide, 0, 0, 1).actions[0]
    keeps_from, lattice = loaded.model.dice.keeps_from, loaded.model.lattice
    for roll, action in zip(lattice.rolls, actions[1], strict=True):
        if roll.count(roll[2]) >= 4 and action >= len(loaded.game.boxes):
            assert lattice.keeps[action - keeps_from].count(roll[2]) == roll.count(roll[2]), roll


def test_a_better_guide_is_replaced_only_by_force(data, tmp_path):
    kept, weak = tmp_path / "kept.toml", tmp_path / "weak.toml"
    ask("guide", "--game", "upper", "--lines", 2, "--output", kept)
    weak.write_text('game = "upper"\nlines = []')
    before = kept.read_text("utf-8")
    cli("guide", "--game", "upper", "--lines", 0, "--output", kept).fails(2, "longer guide", "--force")
    cli("guide", "--game", "served", "--output", kept).fails(2, "guide to upper", "--force")
    assert (
        "is not replaced" in ask("guide", weak, "--output", kept)["warnings"][0] and kept.read_text("utf-8") == before
    )
    assert "warnings" not in ask("guide", weak, "--output", kept, "--force") and kept.read_text("utf-8") != before
