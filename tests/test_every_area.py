"""One quick test of each area whose own tests are left to `make test-slow`."""

import pytest
from fastapi.testclient import TestClient

import rollbook
from rollbook.web.app import create_app
from tests.plain import forward_pass
from tests.players.plain_players import PlainGreedy
from tests.support import SMALL_FILES, ask, cli, plain, plain_duel, rules_of

GAME = "one-die"


def test_a_player(book):
    player = PlainGreedy(rules_of(GAME))
    _, finals = forward_pass(player, player.start)
    assert dict(book.evaluate("greedy", game=GAME).distribution) == pytest.approx(dict(finals))


def test_a_guide(book, tmp_path):
    (path := tmp_path / "guide.toml").write_text(f'game = "{GAME}"\nlines = ["score 4"]\n')
    found = book.guide(file=path, output=tmp_path / "guide.md")
    assert found.mean == pytest.approx(book.evaluate(path).mean) and found.mean < found.par
    assert found.lines[0].text in (tmp_path / "guide.md").read_text("utf-8")


def test_a_duel(fresh):
    rollbook.build_tables(rules=SMALL_FILES[GAME], duel=True, values_only=True)
    duel, start = plain_duel(GAME), plain(GAME).start
    (level,) = duel.value(start._replace(other=start))[duel.leads == 0]
    found = ask("value", "--game", GAME, "--against", "none")
    assert (found["method"], found["value"]) == ("exact", pytest.approx(level, abs=1e-5))


def test_a_web_route(book):
    with TestClient(create_app(book, GAME), base_url="http://127.0.0.1") as client:
        assert client.get("/api/advise?dice=4").json() == ask("advise", 4, "--game", GAME)
        assert "Walk" in client.get("/engine/walk.js").text


def test_help_has_every_command_in_a_group():
    shown = cli("--help").out
    assert "Judge play:\n  review " in shown and all(f"\n  {name} " in shown for name in rollbook.cli.main.commands)
