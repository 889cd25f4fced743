"""Learning a game with columns: its strength against its CPU time, counted in the peer's solves of Yahtzee."""

import json
import tempfile
from pathlib import Path

import rollbook
from rollbook.store.parts.network import TRAINING_GAMES

from .harness import ROLLBOOK, SCRATCH, in_turn, process, row, timed
from .solver import peer_build

FRESH_GAMES = 10_000
LONG_RUN = 1_400_000  # games; about half an hour of one core
PLAIN_TRIPLE = 'name = "plain-triple"\nextends = "triple-yahtzee"\nextra_yahtzee = { bonus = 0, joker = "none" }\n'
FURTHER_COLUMNS = [
    'outward = { order = "outward" }',
    'inward = { order = "inward" }',
    'hand = { only = "hand" }',
    'best = { only = "best" }',
    'dry = { only = "first_roll" }',
    "second = {}",
    'again_down = { order = "down" }',
    'again_up = { order = "up" }',
]
HOUSE_RULES = {
    "plain-triple": PLAIN_TRIPLE,
    "eight-columns": "\n".join(['name = "eight-columns"', 'extends = "yamb"', "[columns]", *FURTHER_COLUMNS[:4]]),
    "twelve-columns": "\n".join(['name = "twelve-columns"', 'extends = "yamb"', "[columns]", *FURTHER_COLUMNS]),
}
CURVES = {
    "yamb-six": [TRAINING_GAMES],
    "plain-triple": [TRAINING_GAMES],
    "yamb": [10_000, 60_000, TRAINING_GAMES],
    "eight-columns": [TRAINING_GAMES],
    "twelve-columns": [TRAINING_GAMES],
}


def curves() -> None:
    (solve,) = in_turn(3, lambda: peer_build("yahtzee"))
    row("The peer's solve of Yahtzee, CPU", "", f"{solve.cpu:.1f} s")
    for game, counts in CURVES.items():
        build(game, 100, SCRATCH / "compiled")
        for games in counts:
            _measure(game, games, solve.cpu)


def long_run() -> None:
    _measure("yamb-six", LONG_RUN, peer_build("yahtzee").cpu, "--threads", 1)


def build(game: str, games: int, data: Path, *options: object):
    which = ["--game", game]
    if game in HOUSE_RULES:
        which = ["--rules", SCRATCH / f"{game}.toml"]
        which[1].write_text(HOUSE_RULES[game])
    command = [ROLLBOOK, "build", *which, "--training-games", games, "--data", data, "--format", "json", *options]
    return process(*command, output=SCRATCH / "build.json")


def _measure(game: str, games: int, solve: float, *options: object) -> None:
    data, played = Path(tempfile.mkdtemp(dir=SCRATCH)), []
    cost = build(game, games, data, *options)
    stages = json.loads((SCRATCH / "build.json").read_text())["games"][0]["stages"]
    learning = next(stage["cpu_seconds"] for stage in stages if stage["stage"] == "learn")
    with rollbook.open(data) as book:
        book.simulate(1, 0, game)
        playing = timed(lambda: played.append(book.simulate(FRESH_GAMES, 1, game))).cpu
    (scores,) = played
    strength = f"{scores.estimate:,.1f} ± {scores.estimate_standard_error:.1f}"
    lead = (learning / games) / (playing / FRESH_GAMES)
    row(
        f"`build` {game}, {games:,} games",
        f"{strength}; with luck {scores.mean:,.1f} ± {scores.standard_error:.1f}",
        f"{cost.cpu:.0f} s of CPU in {cost.wall:.0f} s, {cost.memory / 1e6:.0f} MB",
        f"{cost.cpu / solve:.1f} solves; `simulate` is {lead:.2f}x as fast as learning",
    )
