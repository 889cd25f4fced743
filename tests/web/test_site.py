"""The static site, under a sub-path of a plain file server."""

import json
import os

import pytest
from playwright.sync_api import expect

import rollbook
from rollbook import site
from rollbook.game.notation import spell_action
from tests.support import FULL, SMALL_FILES, ask, cli, listing, process
from tests.web.hands import (
    best,
    call,
    heading,
    pause,
    take_turn,
    tap,
    totals,
    visit,
    wait_until_kept,
)
from tests.web.positions import seeded_positions

OPTIONS = "return Promise.all(details.map((position) => source.fetchOptions(rules, position)));"


def check_against_sql(book, page, folder, games):
    book.site(folder, games)
    visit(page)
    jokers = 0
    for game in games:
        positions, rows, legal = [], [], []
        for position, match in seeded_positions(game):
            state = match.now.card.state
            positions.append(position)
            rows.append(state.fields | {"dice": position["dice"], "rerolls": position["rerolls"]})
            legal.append({spell_action(match.game, action) for action in match.actions()})
            jokers += any(outcome.extra for outcome in match.outcomes().values())
        query = """
            select map(list(action order by rank), list(value order by rank)) as options
            from (select unnest($2, recursive := true), generate_subscripts($2, 1) as i) as p,
            advise($1, p.dice, p.rerolls, p.open_boxes, p.upper_total, p.yahtzee_scored, null, p.bonus_rolls)
            group by i order by i
        """
        in_sql = book.sql(query, [game, rows])["options"].to_pylist()
        for ours, theirs, actions in zip(call(page, game, OPTIONS, *positions), in_sql, legal, strict=True):
            assert {option["action"]: option["value"] for option in ours} == pytest.approx(dict(theirs), abs=1e-3)
            assert ours[0]["value"] == pytest.approx(theirs[0][1], abs=1e-3) and set(dict(theirs)) == actions
    assert jokers > 5


@pytest.mark.slow
@pytest.mark.every_game
def test_every_built_in_game_agrees_with_the_sql(book, page, folder):
    check_against_sql(book, page, folder, FULL)


@pytest.mark.slow
def test_every_small_game_agrees_with_the_sql(book, page, folder):
    check_against_sql(book, page, folder, list(SMALL_FILES))


@pytest.mark.slow
def test_a_whole_game_with_the_network_off(book, host, phone, page, folder):
    book.site(folder, ["yahtzee", "upper"])
    visit(page)
    wait_until_kept(page)
    assert phone.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    page.close()
    host.stop()
    phone.set_offline(True)

    visit(page := phone.new_page())
    game = book.new_game(seed=5)
    kept = []
    while not game.over:
        thrown = list(game.position.dice)
        for face in kept:
            thrown.remove(face)
        page.keyboard.type("".join(map(str, thrown)))
        option = book.advise(**game.position)[0]
        expect(best(page)).to_be_visible()
        final = float(best(page).locator("small").inner_text().split()[1])
        assert final == pytest.approx(game.score + option.value, abs=0.01)
        kept = [int(word) for word in option.action.split() if word.isdigit()]
        if option.action.startswith("score"):
            title = option.action.removeprefix("score ").replace("_", " ").capitalize()
            take_turn(page, "", title)
        else:
            pause(page)
            best(page).tap()
        game.step(option.action)
    expect(heading(page)).to_have_text(f"Player 1 finished with {game.score}")

    visit(page, "?view=scores&game=upper")
    expect(page.get_by_role("alert")).to_contain_text("needs rollbook serve")
    tap(page, "Close")
    take_turn(page, "66612", "Sixes")
    expect(totals(page)).to_have_text(["18"])
    visit(page, "?view=play&game=upper&seed=1&opponent=casual&action=score+ones")
    expect(page.locator(".computer")).to_contain_text("Computer:")
    expect(page.locator(".tab").first).to_contain_text("%")


def test_a_phone_downloads_little(data, folder):
    written = ask("site", folder, "--game", "yahtzee")
    sizes = [path.stat().st_size for path in folder.rglob("*.*")]
    assert written["first_visit_bytes"] == sum(sizes) < 1.7e6


def test_the_same_tables_give_the_same_bytes_in_another_process(data, tmp_path):
    for seed in "12":
        process("site", tmp_path / seed, "--game", "served", env=os.environ | {"PYTHONHASHSEED": seed})
    assert (tmp_path / "1/offline.js").read_bytes() == (tmp_path / "2/offline.js").read_bytes()  # it has every checksum


def test_a_game_that_is_too_large_is_refused_with_its_size(book, folder, monkeypatch):
    monkeypatch.setattr(site, "MOST_VALUES", 2_000)
    cli("site", folder, "--game", "yahtzee").fails(2, "yahtzee is too large for a site", "values, about 1 MB")
    assert not folder.exists()
    with pytest.warns(rollbook.InputWarning, match="yahtzee is too large"):
        assert "upper" in [game.game for game in book.site(folder).games]


def test_a_site_replaces_only_its_own_files(data, folder):
    ask("site", folder, "--game", "upper", "--game", "one-die")
    (folder / "games/notes.txt").write_text("mine")
    ask("site", folder, "--game", "one-die")
    assert listing(folder / "games") == ["notes.txt", "one-die.bin", "one-die.json"]
    assert json.loads((folder / "site.json").read_text("utf-8"))["default"] == "one-die"

    (folder.parent / "index.html").write_text("my home page")
    cli("site", folder.parent, "--game", "upper").fails(2, "index.html is not from a rollbook site")
    assert (folder.parent / "index.html").read_text("utf-8") == "my home page"
    cli("site", data / "tables/site", "--game", "upper").fails(2, "among the tables")
