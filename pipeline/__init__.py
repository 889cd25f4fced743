"""rollbook: an exact solver for Yahtzee and its relatives, whose whole strategy is a database.

    import rollbook

    rollbook.build_tables(["yahtzee"])      # once
    with rollbook.open() as book:
        book.advise([1, 1, 6, 6, 6])

`Book` has every question that can be asked. What this module exports is the public API, with
`rollbook.gym`; the other submodules may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import InputError, InputWarning, RollbookError, TablesError

if TYPE_CHECKING:
    from .book import Book, build_tables, open
    from .build.request import Build, BuildEstimate, GameBuild, StageTime
    from .bulk.duel import Standings
    from .bulk.memory import InMemory
    from .bulk.reports import BadRow, GradeReport, MissingState, Mistake, StateReport, TurnComparison, ValueGap
    from .bulk.simulate import Simulation
    from .coach.coach import Verdict
    from .coach.evaluate import Evaluation
    from .coach.review import GameReview, Review, ReviewedDecision
    from .coach.session import CoachedGame, ComputerSide
    from .game.actions import Option
    from .game.opponents import Opponent
    from .game.progress import GameInProgress, Position
    from .game.ranking import Ranking
    from .game.scorecard import Scorecard
    from .game.sheet import GameRules
    from .lookup.advice import Advice, AdvisedOption, Ending, Valuation
    from .lookup.cookbook import Recipe
    from .lookup.duel import DuelOption
    from .lookup.games import GameInfo, Games
    from .lookup.odds import Odds
    from .lookup.puzzle import PuzzleAnswer, Puzzles, Reroll, SolvedPuzzle
    from .lookup.query import Rows
    from .lookup.stats import Stats
    from .lookup.turn import Widget, WidgetRow
    from .lookup.verify import GameCheck, Verification
    from .results import as_json
    from .site import Site

__version__ = "1.0.0"

# A name is imported when it is first used: all of them together take a second, and `rollbook --help` needs none.
_NAMES_BY_MODULE = {
    "book": ["Book", "build_tables", "open"],
    "build.request": ["Build", "BuildEstimate", "GameBuild", "StageTime"],
    "bulk.duel": ["Standings"],
    "bulk.memory": ["InMemory"],
    "bulk.reports": ["BadRow", "GradeReport", "MissingState", "Mistake", "StateReport", "TurnComparison", "ValueGap"],
    "bulk.simulate": ["Simulation"],
    "coach.coach": ["Verdict"],
    "coach.evaluate": ["Evaluation"],
    "coach.review": ["GameReview", "Review", "ReviewedDecision"],
    "coach.session": ["CoachedGame", "ComputerSide"],
    "game.actions": ["Option"],
    "game.opponents": ["Opponent"],
    "game.progress": ["GameInProgress", "Position"],
    "game.ranking": ["Ranking"],
    "game.scorecard": ["Scorecard"],
    "game.sheet": ["GameRules"],
    "lookup.advice": ["Advice", "AdvisedOption", "Ending", "Valuation"],
    "lookup.cookbook": ["Recipe"],
    "lookup.duel": ["DuelOption"],
    "lookup.games": ["GameInfo", "Games"],
    "lookup.odds": ["Odds"],
    "lookup.puzzle": ["PuzzleAnswer", "Puzzles", "Reroll", "SolvedPuzzle"],
    "lookup.query": ["Rows"],
    "lookup.stats": ["Stats"],
    "lookup.turn": ["Widget", "WidgetRow"],
    "lookup.verify": ["GameCheck", "Verification"],
    "results": ["as_json"],
    "site": ["Site"],
}
__all__ = [
    "Advice",
    "AdvisedOption",
    "BadRow",
    "Book",
    "Build",
    "BuildEstimate",
    "CoachedGame",
    "ComputerSide",
    "DuelOption",
    "Ending",
    "Evaluation",
    "GameBuild",
    "GameCheck",
    "GameInProgress",
    "GameInfo",
    "GameReview",
    "GameRules",
    "Games",
    "GradeReport",
    "InMemory",
    "InputError",
    "InputWarning",
    "MissingState",
    "Mistake",
    "Odds",
    "Opponent",
    "Option",
    "Position",
    "PuzzleAnswer",
    "Puzzles",
    "Ranking",
    "Recipe",
    "Reroll",
    "Review",
    "ReviewedDecision",
    "RollbookError",
    "Rows",
    "Scorecard",
    "Simulation",
    "Site",
    "SolvedPuzzle",
    "StageTime",
    "Standings",
    "StateReport",
    "Stats",
    "TablesError",
    "TurnComparison",
    "Valuation",
    "ValueGap",
    "Verdict",
    "Verification",
    "Widget",
    "WidgetRow",
    "as_json",
    "build_tables",
    "open",
]


def __getattr__(name: str) -> object:
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
