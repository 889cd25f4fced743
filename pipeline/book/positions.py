"""Questions about one state or position."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from ..errors import InputError
from ..files.export import PathName
from ..files.sources import Source, opened
from ..game.actions import Option
from ..game.arguments import Names, Numbers, game_name, whole
from ..game.card import Entries
from ..game.notation import read_roll
from ..game.opponents import Against
from ..game.situation import SituationKeywords, check_keywords, names_fields, read_situation
from ..game.state import State, read_rerolls
from ..goals import evaluator
from ..goals.answers import Advice, Valuation
from ..goals.question import Question, QuestionKeywords, build_options, read_question
from ..goals.standings import Standings, standings
from ..lookup.options import Throw
from ..lookup.tables import GameTables
from ..store.parts import STATS
from .base import OpenFolder, warn

if TYPE_CHECKING:
    from ..lookup.odds import Odds
    from ..lookup.puzzle import PuzzleAnswer, Puzzles
    from ..lookup.stats import Stats
    from ..lookup.turn import Widget
    from ..memory.adviser import InMemory


class Positions(OpenFolder):
    def value(
        self,
        game: str | None = None,
        open_boxes: Names | None = None,
        upper_total: int = 0,
        yahtzee_scored: bool = False,
        *,
        bonus_rolls: int | None = None,
        card: Entries | None = None,
        saved: int = 0,
        need: int | None = None,
        target: int | None = None,
        against: Against | None = None,
    ) -> float:
        """Return the expected points still to come, upper bonus included, at the start of a turn."""
        state = SituationKeywords(
            open_boxes=open_boxes,
            upper_total=upper_total,
            yahtzee_scored=yahtzee_scored,
            bonus_rolls=bonus_rolls,
            card=card,
        )
        return self.valuation(game, saved=saved, need=need, target=target, against=against, **state).value

    def valuation(self, game: str | None = None, *, saved: int = 0, **given: Unpack[QuestionKeywords]) -> Valuation:
        """Return the whole answer of `rollbook value`. The state and the goal are named as for `value`."""
        return evaluator.valuation(*self._question(game, given), saved)

    def standings(self, cards: Sequence[Entries], game: str | None = None) -> Standings:
        """Return each player's chance of winning at the start of a turn. The first card is the mover's."""
        return standings(self._shelf.tables(game), [cards] if isinstance(cards, str) else list(cards))

    def advise(
        self,
        dice: Numbers,
        rerolls: int | None = None,
        game: str | None = None,
        open_boxes: Names | None = None,
        upper_total: int = 0,
        yahtzee_scored: bool = False,
        *,
        bonus_rolls: int | None = None,
        card: Entries | None = None,
        need: int | None = None,
        target: int | None = None,
        against: Against | None = None,
        roll: int | None = None,
    ) -> list[Option]:
        """Return every legal option, best first.

        `rerolls` defaults to all of a turn's. `roll`, the number of the roll from 1, may stand in its place.
        """
        state = SituationKeywords(
            open_boxes=open_boxes,
            upper_total=upper_total,
            yahtzee_scored=yahtzee_scored,
            bonus_rolls=bonus_rolls,
            card=card,
        )
        tables, question = self._question(game, {**state, "need": need, "target": target, "against": against})
        return evaluator.options(tables, question, _read_throw(question, dice, rerolls, roll))

    def advice(
        self,
        dice: Numbers,
        rerolls: int | None = None,
        game: str | None = None,
        *,
        roll: int | None = None,
        explain: bool = False,
        **given: Unpack[QuestionKeywords],
    ) -> Advice:
        """Return the whole answer of `rollbook advise`. The state and the goal are named as for `advise`.

        With `explain`, each option has the boxes where the turn then ends.
        """
        tables, question = self._question(game, given)
        return evaluator.advice(tables, question, _read_throw(question, dice, rerolls, roll), explain)

    def explain(
        self,
        dice: Numbers,
        rerolls: int | None = None,
        game: str | None = None,
        *,
        roll: int | None = None,
        **given: Unpack[QuestionKeywords],
    ) -> Advice:
        """Return `advice` with `explain=True`."""
        return self.advice(dice, rerolls, game, roll=roll, explain=True, **given)

    def optimal_action_and_score(
        self,
        dice: Numbers,
        rerolls: int | None = None,
        game: str | None = None,
        *,
        roll: int | None = None,
        **given: Unpack[QuestionKeywords],
    ) -> tuple[int, float]:
        """Return the play and the value of the first option of `advice`."""
        tables, question = self._question(game, given)
        best = evaluator.options(tables, question, _read_throw(question, dice, rerolls, roll))[0]
        return best.play, best.value

    def widget(self, game: str | None = None, **given: Unpack[SituationKeywords]) -> Widget:
        """Return a whole turn: the best action and its value for each roll and count of rerolls left."""
        from ..lookup.turn import widget

        _check_has_no_goal(given)
        tables = self._shelf.tables(game)
        return widget(tables, read_situation(tables.rules, given))

    def in_memory(self, game: str | None = None) -> InMemory:
        """Return `advise` and `value` for one game from the solver's kernel, which is quick enough for a loop."""
        from ..memory.adviser import InMemory

        return InMemory(self._shelf.adviser(game_name(game)))

    def _question(self, game: str | None, given: QuestionKeywords) -> tuple[GameTables, Question]:
        check_keywords(given, QuestionKeywords.__annotations__)
        tables = self._shelf.tables(game, build_options(given))
        return tables, read_question(tables.rules, given)

    def odds(
        self,
        box: str,
        dice: Numbers | None = None,
        rerolls: int | None = None,
        game: str | None = None,
        *,
        roll: int | None = None,
    ) -> Odds:
        """Return the exact chance of scoring in a box this turn, from some dice or from before the first roll."""
        from ..lookup.odds import odds

        tables = self._shelf.tables(game)
        if roll is not None or rerolls is None:
            rerolls = read_rerolls(State(tables.game), rerolls, roll)
        return odds(tables, box, dice, whole("rerolls", rerolls))

    def stats(
        self, game: str | None = None, *, plot: PathName | None = None, **given: Unpack[SituationKeywords]
    ) -> Stats:
        """Return the exact distribution of the final score, and draw it to `plot`, a .png or .svg file.

        A state, named as for `value`, is worked out on the spot; without a card, its scores are the points to come.
        With none, the game must be built with `stats=True`.
        """
        from ..files.plot import draw
        from ..lookup.stats import stored_stats

        _check_has_no_goal(given)
        names_a_state = given.get("card") is not None or names_fields(given)
        destination = None if plot is None else self._destination(plot, ".png", ".svg")
        tables = self._shelf.tables(game, [] if names_a_state else ["--stats"])
        situation = read_situation(tables.rules, given)
        if situation.state.filled or (names_a_state and not tables.manifest.has(STATS)):
            from ..memory.outlook import stats_from

            found = stats_from(self._shelf.loaded(game), situation)
        else:
            found = stored_stats(tables)
        if destination:
            measure = "points to come" if situation.state.filled and not situation.card else "final score"
            with destination.draft() as draft:
                draw(draft, tables.game.title, measure, found)
        return found

    def adversary(self, scores: Numbers, dice: Numbers) -> PuzzleAnswer:
        """Rank the sets of dice that an adversary could make you reroll.

        `scores` is what a Yahtzee, a large straight, a small straight and a full house are worth.
        """
        from ..lookup.puzzle import solve_puzzle

        return solve_puzzle(self._shelf.reader(), scores, dice)

    def adversary_file(self, file: Source) -> Puzzles:
        """Return the adversary's best choice for each row of a file with the columns `scores` and `dice`."""
        from ..lookup.puzzle import MOST_BYTES, solve_file

        reader = self._shelf.reader()
        with opened(file, MOST_BYTES) as source:
            solved = solve_file(reader, source)
        warn(solved.warnings)
        return solved

    def reroll_dice(self, scores: Numbers, dice: Numbers) -> list[int]:
        """Return just the best choice of `adversary`, as indices into the dice."""
        return self.adversary(scores, dice).reroll


def _read_throw(question: Question, dice: Numbers, rerolls: int | None, roll: int | None) -> Throw:
    state = question.situation.state
    left = read_rerolls(state, rerolls, roll)
    return Throw(read_roll(dice, state.game.dice), left)


def _check_has_no_goal(given: SituationKeywords) -> None:
    check_keywords(given, QuestionKeywords.__annotations__)
    if any(value is not None for name, value in given.items() if name not in SituationKeywords.__annotations__):
        raise InputError("this is for play for the mean, so it takes no need, target or opponent.")
