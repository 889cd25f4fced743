"""A program for the release that brought format 4. It prints its answers as JSON, and every name that was offered.

It uses what that release added; the program of format 3 uses the rest. Its card with columns is so small that every
answer is exact. It is never changed. program.json is what that release printed. Run it in an empty folder.
"""

import csv
import inspect
import json
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path

from fastapi.testclient import TestClient

import rollbook
from rollbook.cli import main
from rollbook.web.app import create_app

TINY = """
name = "tiny"
titles = { de = "Winzig" }
dice = 3
counted_dice = 2
rerolls = 1
upper_bonus = { threshold = 6, points = 5 }
extra_yahtzee = { box = "pair", bonus = 10, joker = "any", needs_points = true }
boxes.sixes = { face = 6, titles = { de = "Sechser" } }
boxes.pair = { groups = [2], points = "sum" }
boxes.run = { rolls = ["12", "56"], points = [7, 9] }
"""
PAIRED = """
name = "paired"
dice = 3
last_turn_rerolls = 3
upper_bonus = { threshold = 10, points = 7 }
columns.down = { order = "down" }
columns.called = { only = "announced or hand", times = 2 }
boxes.fives = { face = 5 }
boxes.run = { run = 3, by_roll = [26, 16, 6] }
"""
CLUB = """id,player,dice,action
1,Ann,366,keep 6 6
1,Ann,666,sixes
1,Ann,133,pair
1,Ann,124,run
1,Bo,366,run
1,Bo,155,keep 5 5
1,Bo,255,pair
1,Bo,126,sixes
"""
ANNOUNCED = "dice,action\n155,announce called.fives\n155,keep 5 5\n555,called.fives\n234,down.fives\n"


def with_columns(book):
    Path("announced.csv").write_text(ANNOUNCED)
    card = "down.fives=10"
    coached = book.play("paired", 1)
    hint = coached.options()[0]
    simulated = book.simulate(64, 1, "paired")
    return {
        "names": book.box_names("paired"),
        "Valuation": [book.valuation("paired"), book.valuation("paired", card=card)],
        "Option": book.advise("155", game="paired", card=card),
        "announced": book.advice("125", game="paired", roll=2, announced="called.run"),
        "hand": book.explain("234", 1, "paired", card=card, hand=True),
        "Scorecard": book.scorecard("paired", card, "234", 2, "down.run").columns,
        "GameRules": book.rules("paired").columns,
        "CoachedGame": [hint, coached.act(hint.action), list(csv.DictReader(coached.log.splitlines()))],
        "Review": book.review("announced.csv", "paired").games,
        "Simulation": [simulated.games, simulated.method, simulated.par],
        "Site": [each.game for each in book.site("site", "paired").games],
        "card_columns": book.sql("from card_columns order by position").to_pylist(),
        "games": book.sql("select game, method, training_games from games order by game").to_pylist(),
    }


def without_columns(book):
    Path("club.csv").write_text(CLUB)
    habit = rollbook.Habit("points = 0", always="bonus_needs > 0 and list_contains(kept, 6)")
    return {
        "value": book.value("tiny", card="Sechser=12"),
        "league": book.review("club.csv", "tiny").summary,
        "Evaluation": [[each.mean, each.loss_by_kind] for each in book.evaluate(["greedy", habit], game="tiny")],
        "boxes": book.sql("select box, title from boxes where game = 'tiny' order by position").to_pylist(),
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


Path("tiny.toml").write_text(TINY)
Path("paired.toml").write_text(PAIRED)
built = rollbook.build_tables(data_dir="data", rules=["tiny.toml", "paired.toml"], training_games=200)
with rollbook.open("data") as opened:
    answers = {"columns": with_columns(opened), "plain": without_columns(opened)}
    json.dump(rollbook.as_json({"Build": [each.method for each in built], **answers, **offered(opened)}), sys.stdout)
