"""A program for the release that brought format 3. It uses every public name, and prints its answers as JSON.

It is never changed. program.json is what that release printed. Run it in an empty folder.
"""

import csv
import inspect
import json
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path

import gymnasium
from fastapi.testclient import TestClient

import rollbook
import rollbook.gym
from rollbook.cli import main
from rollbook.web.app import create_app

RULES = """
name = "tiny"
dice = 2
rerolls = 1
upper_bonus = { threshold = 6, points = 5 }
boxes.sixes = { face = 6 }
boxes.pair = { groups = [2], points = "sum" }
boxes.chance = { any = true, points = "sum" }
"""
POSITION = {"open_boxes": "sixes pair", "upper_total": 0, "yahtzee_scored": False, "dice": "36", "rerolls": 1}


def rows_of(log):
    return list(csv.DictReader(log.splitlines()))


def answers(book):
    """Each result, under the name of its class where it has one."""
    Path("log.csv").write_text("dice,action\n36,keep 3\n33,chance\n12,pair\n66,sixes\n")
    Path("puzzles.csv").write_text('scores,dice\n"50,40,30,25",12345\n')
    Path("states.csv").write_text("open_boxes,upper_total,value\npair,0,1\nsixes,1,1\n")
    Path("positions.csv").write_text("open_boxes,upper_total,dice,rerolls,action\npair,0,36,1,pair\n")
    first_legal = rollbook.Batch(lambda observations, masks: masks.argmax(axis=1))
    game, coached = book.new_game("tiny", 1), book.play("tiny", 1, opponent=True)
    with book.stream("select 1 as one") as rows:
        streamed = [rows.columns, list(rows)]
    return {
        "Book": ["tiny" in book.game_names(), book.box_names("tiny"), book.actions("tiny"), book.outdated],
        "Games": [each for each in book.games() if each.built],
        "Verification": book.verify("tiny").ok,
        "value": [
            book.value("tiny", "pair"),
            book.value("tiny", need=20),
            book.value("tiny", card="pair=4", target=20),
        ],
        "Valuation": book.valuation("tiny", open_boxes="pair", against=rollbook.Opponent("chance", lead=5)),
        "Standings": book.standings(["pair=4", "chance=9"], "tiny"),
        "Option": [book.advise("36", 1, "tiny")[:2], book.optimal_action_and_score("36", game="tiny")],
        "Advice": [book.advice("36", game="tiny", roll=2), book.explain("36", 0, "tiny")],
        "Ranking": [book.in_memory("tiny").advise("36")[0], book.in_memory("tiny").value()],
        "Widget": book.widget("tiny", open_boxes="pair")[0],
        "Odds": book.odds("pair", "36", 1, "tiny"),
        "Stats": book.stats("tiny", card="pair=4,chance=7"),
        "PuzzleAnswer": [book.adversary("50,40,30,25", "12345").options[0], book.reroll_dice("50,40,30,25", "12345")],
        "Puzzles": book.adversary_file("puzzles.csv"),
        "Review": book.review("log.csv", "tiny"),
        "CoachedGame": [coached.options()[0], coached.act("chance"), coached.opponent, rows_of(coached.log)],
        "GameInProgress": [dict(game.position), game.legal_actions, game.step(game.best_action), game.copy().card],
        "Scorecard": book.scorecard("tiny", "pair=4", "66", 0, "sixes"),
        "GameRules": book.rules("tiny").outcomes[:2],
        "Site": [each.game for each in book.site("site", "tiny").games],
        "Simulation": book.simulate(100, 1, "tiny", epsilon=0.1),
        "GradeReport": book.grade_file("positions.csv", "tiny"),
        "StateReport": book.grade_file("states.csv", "tiny"),
        "tables": [book.best_actions([POSITION], "tiny").to_pylist(), book.option_values([POSITION], "tiny").tolist()],
        "grade": book.grade([POSITION | {"action": "keep 3"}], "tiny").to_pylist(),
        "Evaluation": [book.evaluate(each, game="tiny").mean for each in (first_legal, rollbook.Habit("points = 0"))],
        "sampled": book.evaluate(lambda game: game.legal_actions[0], 20, 1, "tiny").mean,
        "Versus": book.versus("mean", "greedy", "tiny", 3),
        "Comparison": rollbook.compare(rules="tiny.toml", set="rerolls=0,1"),
        "GuideReport": book.guide("tiny", 0).mean,
        "Rows": [streamed, book.sql("select action from advise('tiny', '36', 1) where rank = 1").to_pylist()],
        "gym": gymnasium.make("rollbook/Yahtzee-v0", game="tiny", data_dir="data").reset(seed=1)[0].tolist(),
        "vector": gymnasium.make_vec("rollbook/Yahtzee-v0", 2, game="tiny", data_dir="data").action_masks().shape,
    }


def parameters(function):
    """Each with its place, or None if it is given only by name."""
    listed = inspect.signature(function).parameters.values()
    return {
        each.name: place if each.kind == each.POSITIONAL_OR_KEYWORD else None
        for place, each in enumerate(listed)
        if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    }


def members(thing):
    if inspect.isfunction(thing):
        return parameters(thing)
    own = {name: member for name, member in inspect.getmembers(thing) if not name.startswith("_")}
    found = {name: parameters(member) for name, member in own.items() if inspect.isfunction(member)}
    found |= {name: True for name, member in own.items() if isinstance(member, property)}
    return found | {each.name: True for each in (fields(thing) if is_dataclass(thing) else ())}


def offered(book):
    """Every name that a program can have used."""
    routes = TestClient(create_app(book, "tiny"), base_url="http://127.0.0.1").get("/openapi.json").json()["paths"]
    columns = "select table_name, list(column_name) from duckdb_columns() where schema_name = 'main' and not internal"
    macros = "select function_name, parameters from duckdb_functions() where schema_name = 'main' and not internal"
    in_sql = [row.values() for query in (f"{columns} group by all", macros) for row in book.sql(query).to_pylist()]
    return {
        "python": {name: members(getattr(rollbook, name)) for name in rollbook.__all__},
        "commands": {
            name: {flag: True for option in command.params for flag in option.opts if flag.startswith("-")}
            for name, command in main.commands.items()
        },
        "routes": {
            f"{method} {path}": {each["name"]: True for each in route["parameters"]}
            for path, methods in routes.items()
            for method, route in methods.items()
        },
        "sql": {name: dict.fromkeys(names, True) for name, names in in_sql},
        "cookbook": {recipe.name: dict.fromkeys(recipe.columns, True) for recipe in book.cookbook()},
    }


Path("tiny.toml").write_text(RULES)
built = rollbook.build_tables(data_dir="data", rules="tiny.toml", stats=True, max_target=60, duel=True)
with rollbook.open("data") as opened:
    json.dump(rollbook.as_json({"Build": built[0].value, **answers(opened), **offered(opened)}), sys.stdout)
