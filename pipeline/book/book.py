"""`Book`: every question that can be asked. A method checks its arguments, and calls the layer that does the work.

Each imports that layer when it is called. Together they take over a second to load (numba, pyarrow and DuckDB), and a
lookup from the command line takes half that.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack, overload

from ..errors import InputError, warn
from ..files.paths import Destination, PathName, Source, opened, read_within, user_path
from ..game.actions import Option, every_action
from ..game.arguments import (
    Names,
    Numbers,
    game_name,
    game_names,
    read_seed,
    read_threads,
    switch,
    whole,
    whole_between,
)
from ..game.card import Card, Entries
from ..game.card_text import read_card, starting_card
from ..game.choice import GameChoice
from ..game.match import Match
from ..game.notation import read_dice, spell_action
from ..game.opponents import Against, check_allows_opponents
from ..game.scorekeeping import GameRules, game_rules
from ..game.situation import SituationKeywords, check_keywords, names_fields, read_situation
from ..game.state import State, read_rerolls
from ..goals.answers import Advice, Valuation
from ..goals.question import Question, QuestionKeywords, TurnKeywords, build_options, read_question, read_throw
from ..goals.winning import Standings
from ..store.folder import Folder
from ..text import decode
from ..valuers.valuer import Sampling, SeededGames, Valuer
from .opened import OpenTables

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa
    from numpy.typing import DTypeLike, NDArray

    from ..build.report import Report
    from ..bulk.grading import Matrix
    from ..bulk.reports import GradeReport, StateReport
    from ..bulk.simulate import Simulation
    from ..coach.review import Review
    from ..coach.session import CoachedGame
    from ..game.progress import GameInProgress
    from ..game.scorecard import Scorecard
    from ..guides.scored import GuideReport
    from ..in_memory.adviser import InMemory
    from ..lookup.cookbook import Recipe
    from ..lookup.frames import PositionTable
    from ..lookup.listing import Games
    from ..lookup.odds import Odds
    from ..lookup.puzzle import PuzzleAnswer, Puzzles
    from ..lookup.query import Parameters, Rows
    from ..lookup.stats import Stats
    from ..lookup.turn import Widget
    from ..lookup.verify import Verification
    from ..players.evaluations import Evaluation, Versus
    from ..players.users_own import AnyPlayer
    from ..site import Site
    from .arena import Arena

MOST_GAMES = 10**12
LONGEST_MATCH = 999
LARGEST_QUERY = 16 << 20  # bytes


class Book:
    """The built tables, as they were when opened. Use it in a `with` block.

    Threads may share a book, and one that is sent to another process opens the same folder there.
    With `lazy`, the tables are opened by the first call that needs them, so that `games`, `verify` and
    `cookbook` answer even where nothing is built.

    `game` defaults to ROLLBOOK_GAME, and then to yahtzee. A state is named by `open_boxes`, `upper_total`
    and `yahtzee_scored`, or by `card`, the boxes filled with their points; by default it is the empty card.
    `bonus_rolls` goes with either, and counts those left as the turn began.
    With `need`, a value is the best chance of at least so many more points. `target` is the same for a final score.
    With `against`, it is the chance of winning: against a card, an `Opponent`, or a list of them.
    A player is a function of a game in progress, a `Batch`, a `Habit`, a guide's file, "mean" or "greedy".
    A game with columns takes only a card, and with dice also `announced` and `hand`. Its answers have a `method`.
    """

    def __init__(self, data_dir: PathName | None = None, *, lazy: bool = False) -> None:
        self._opened = OpenTables(Folder(data_dir))
        if not lazy:
            self._opened.reader()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()

    @property
    def data_dir(self) -> Path:
        return self._opened.folder.root

    @property
    def outdated(self) -> bool:
        """Whether a build has changed the tables since they were opened. A new book has the new ones."""
        return self._opened.outdated

    def game_names(self) -> list[str]:
        """Return just the names of the games. This opens no table."""
        from ..lookup.listing import known_games

        return known_games(self._opened.folder)

    # What is built

    def games(self) -> Games:
        """List the built-in games, and any others that are built."""
        from ..lookup.listing import list_games

        return list_games(self._opened.reader() if self._opened.has_catalog else None)

    def box_names(self, game: str | None = None) -> list[str]:
        """Return the boxes of a game, built or not, in card order. This opens no table."""
        from ..lookup.listing import known_rules

        return [box.name for box in known_rules(self._opened.folder, game_name(game)).boxes]

    def rules(self, game: str | None = None) -> GameRules:
        """Return what it takes to keep score in a built game: its boxes, and every way to end a turn."""
        return game_rules(self._opened.any_tables(game).rules)

    def site(self, dir: PathName, games: Names | None = None) -> Site:
        """Write the page to a folder as static files, for these games or every built one that is small enough."""
        from ..site import size_problem, write_site

        names = game_names(games)
        chosen = [self._opened.valuer(name) for name in dict.fromkeys(names or self._built_games())]
        problems = {valuer.game.name: problem for valuer in chosen if (problem := size_problem(valuer))}
        if problems and (names or len(problems) == len(chosen)):
            raise InputError(next(iter(problems.values())))
        small = [valuer for valuer in chosen if valuer.game.name not in problems]
        site = write_site(user_path(dir), small, self._opened.folder.protected, list(problems.values()))
        warn(site.warnings)
        return site

    def page_values(self, game: str | None = None) -> bytes:
        """Return what a served page works its advice out from. The form is the page's own, and may change."""
        return self._opened.page_values(game)

    def verify(self, game: Names | None = None) -> Verification:
        """Check some games, or all: every file against its checksum, and a seeded sample against the SQL."""
        from ..lookup.verify import verify

        return verify(self._opened.folder, game_names(game))

    # One state or position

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
        check_keywords(given, QuestionKeywords.__annotations__)
        valuer, question = self._question(game, given)
        return valuer.valuation(question, saved)

    def standings(self, cards: Sequence[Entries], game: str | None = None) -> Standings:
        """Return each player's chance of winning at the start of a turn. The first card is the mover's."""
        return self._opened.valuer(game).standings([cards] if isinstance(cards, str) else list(cards))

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
        announced: str | None = None,
        hand: bool = False,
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
        given = TurnKeywords(**state, need=need, target=target, against=against, announced=announced, hand=hand)
        return self._options(dice, rerolls, roll, game, given)

    def advice(
        self,
        dice: Numbers,
        rerolls: int | None = None,
        game: str | None = None,
        *,
        roll: int | None = None,
        explain: bool = False,
        **given: Unpack[TurnKeywords],
    ) -> Advice:
        """Return the whole answer of `rollbook advise`. The state and the goal are named as for `advise`.

        With `explain`, each option has the boxes where the turn then ends.
        """
        valuer, question = self._question(game, given)
        return valuer.advice(question, read_throw(question, dice, rerolls, roll, given), explain)

    def explain(
        self,
        dice: Numbers,
        rerolls: int | None = None,
        game: str | None = None,
        *,
        roll: int | None = None,
        **given: Unpack[TurnKeywords],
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
        **given: Unpack[TurnKeywords],
    ) -> tuple[int, float]:
        """Return the play and the value of the first option of `advice`."""
        best = self._options(dice, rerolls, roll, game, given)[0]
        return best.play, best.value

    def widget(self, game: str | None = None, **given: Unpack[SituationKeywords]) -> Widget:
        """Return a whole turn: the best action and its value for each roll and count of rerolls left."""
        from ..lookup.turn import widget

        _check_has_no_goal(given)
        tables = self._opened.tables(game)
        return widget(tables, read_situation(tables.rules, given))

    def in_memory(self, game: str | None = None) -> InMemory:
        """Return `advise` and `value` for one game from the solver's kernel, which is quick enough for a loop."""
        from ..in_memory.adviser import InMemory

        return InMemory(self._opened.adviser(game_name(game)))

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

        tables = self._opened.any_tables(game)
        if roll is not None or rerolls is None:
            rerolls = read_rerolls(State(tables.game), rerolls, roll)
        return odds(tables, box, dice, whole("rerolls", rerolls))

    def stats(
        self,
        game: str | None = None,
        *,
        plot: PathName | None = None,
        games: int | None = None,
        seed: int | None = None,
        **given: Unpack[SituationKeywords],
    ) -> Stats:
        """Return the exact distribution of the final score, and draw it to `plot`, a .png or .svg file.

        A state, named as for `value`, is worked out on the spot; without a card, its scores are the points to come.
        With none, the game must be built with `stats=True`.
        A game with columns is sampled instead, in so many `games` of learned play.
        """
        from ..files.plot import draw

        _check_has_no_goal(given)
        names_a_state = given.get("card") is not None or names_fields(given)
        destination = None if plot is None else self._destination(plot, ".png", ".svg")
        sampling = Sampling(
            games=None if games is None else whole_between("games", games, 2, MOST_GAMES),
            seed=None if seed is None else whole("seed", seed),
        )
        valuer = self._opened.valuer(game, [] if names_a_state else ["--stats"])
        situation = read_situation(valuer.rules, given)
        found = valuer.stats(situation, names_a_state, sampling)
        if destination:
            measure = "points to come" if situation.state.filled and not situation.card else "final score"
            with destination.draft() as draft:
                draw(draft, valuer.game.title, measure, found)
        return found

    def adversary(self, scores: Numbers, dice: Numbers) -> PuzzleAnswer:
        """Rank the sets of dice that an adversary could make you reroll.

        `scores` is what a Yahtzee, a large straight, a small straight and a full house are worth.
        """
        from ..lookup.puzzle import solve_puzzle

        return solve_puzzle(self._opened.reader(), scores, dice)

    def adversary_file(self, file: Source) -> Puzzles:
        """Return the adversary's best choice for each row of a file with the columns `scores` and `dice`."""
        from ..lookup.puzzle import MOST_BYTES, solve_file

        reader = self._opened.reader()
        with opened(file, MOST_BYTES) as source:
            solved = solve_file(reader, source)
        warn(solved.warnings)
        return solved

    def reroll_dice(self, scores: Numbers, dice: Numbers) -> list[int]:
        """Return just the best choice of `adversary`, as indices into the dice."""
        return self.adversary(scores, dice).reroll

    # Many positions or games at a time

    def best_actions(self, positions: PositionTable, game: str | None = None) -> pa.Table:
        """Return a table of positions as an Arrow table, in the same order, with the column `action` added.

        An array of observations may stand for the table. The action of a game that is over is null.
        """
        import numpy as np
        import pyarrow as pa

        from ..lookup.frames import as_table, with_column

        if isinstance(positions, np.ndarray):
            table, over = self._observed(positions, game)
            with _counting_rows(~over):
                actions = self._opened.valuer(game).best_actions(table.filter(~over))["action"]
            return with_column(table, "action", actions.take(pa.array(np.cumsum(~over) - 1, mask=over)))

        choice = self._choice(game)
        table = as_table(positions, choice)
        return self._opened.valuer(choice.settle()).best_actions(table)

    def actions(self, game: str | None = None) -> list[str]:
        """Return every action of a game, in tie order. These are the columns of `option_values`."""
        rules = self._opened.any_tables(game).game
        return [spell_action(rules, action) for action in every_action(rules)]

    @overload
    def option_values(
        self,
        positions: Iterator[PositionTable] | list[PositionTable] | tuple[PositionTable, ...],
        game: str | None = None,
        dtype: DTypeLike = "float64",
    ) -> Iterator[Matrix]: ...

    @overload
    def option_values(
        self, positions: PositionTable, game: str | None = None, dtype: DTypeLike = "float64"
    ) -> Matrix: ...

    def option_values(
        self, positions: PositionTable | Iterable[PositionTable], game: str | None = None, dtype: DTypeLike = "float64"
    ) -> Matrix | Iterator[Matrix]:
        """Return a numpy matrix with a row for each position and a column for each action; NaN where illegal.

        An array of observations may stand for a table. The row of a game that is over is all NaN.
        Given a list or iterator of tables, or a RecordBatchReader, return an iterator of a matrix for each.
        """
        import numpy as np

        from ..bulk.grading import check_dtype, is_several_tables, matrices
        from ..lookup.frames import as_table

        check_dtype(dtype)
        choice = self._choice(game)

        def matrix_of(batch: object) -> Matrix:
            if isinstance(batch, np.ndarray):
                table, over = self._observed(batch, game)
                matrix: Matrix = np.full((len(table), len(self.actions(game))), np.nan, dtype)
                with _counting_rows(~over):
                    matrix[~over] = self._opened.valuer(game).option_matrix(table.filter(~over), dtype)
                return matrix
            table = as_table(batch, choice)
            return self._opened.valuer(choice.settle()).option_matrix(table, dtype)

        return matrices(matrix_of, positions) if is_several_tables(positions) else matrix_of(positions)

    def grade(self, positions: PositionTable, game: str | None = None) -> pa.Table:
        """Return a table of positions that has the column `action`, with `best`, `loss` and `best_value` added."""
        from ..lookup.frames import as_table

        choice = self._choice(game)
        table = as_table(positions, choice)
        return self._opened.valuer(choice.settle()).grade(table)

    def grade_file(
        self,
        file: Source,
        game: str | None = None,
        *,
        tolerance: float = 1e-6,
        output: PathName | None = None,
        on_batch: Callable[[pa.Table], None] | None = None,
    ) -> GradeReport | StateReport:
        """Grade a file of positions, or one of states with their values, as `rollbook grade` does.

        The graded rows are written to `output`, a .parquet file, and given to `on_batch` a table at a time.
        """
        from ..bulk.gradefile import grade_file
        from ..files.position_files import MOST_BYTES
        from ..files.recording import recording

        with recording(None if output is None else self._destination(output, ".parquet")) as record:
            listeners = [each for each in (record, on_batch) if each]
            with opened(file, MOST_BYTES) as source:
                report = grade_file(source, self._choice(game), self._opened.loaded, tolerance, listeners)
        warn(report.warnings)
        return report

    def simulate(
        self,
        games: int,
        seed: int | None = None,
        game: str | None = None,
        *,
        card: Entries | None = None,
        epsilon: float = 0.0,
        output: PathName | None = None,
        threads: int | None = None,
        player: AnyPlayer = "mean",
    ) -> Simulation:
        """Play seeded games of any player. The player mean may make a share `epsilon` of the decisions at random.

        Every decision is written to `output`, a .parquet file, in the form that `grade` reads.
        """
        from ..build.report import reporting
        from ..files.recording import recording

        if not (isinstance(epsilon, Real) and 0 <= epsilon <= 1):
            raise InputError(f"--epsilon must be from 0 to 1, not {epsilon!r}.")
        _check_needs_no_opponent(player)
        plays_for_the_mean = isinstance(player, str) and player.strip().lower() == "mean"
        if epsilon and not plays_for_the_mean:
            raise InputError("--epsilon goes only with the player mean.")
        count = whole_between("games", games, 1, MOST_GAMES)
        game = game if plays_for_the_mean else _game_of(game, player)
        valuer = self._opened.valuer(game)
        seeded = SeededGames(
            self._start(game, card), count, read_seed(seed, 10**9), float(epsilon), read_threads(threads)
        )
        with recording(None if output is None else self._destination(output, ".parquet")) as record:
            if plays_for_the_mean and valuer.can_simulate(seeded):
                return valuer.simulate(seeded, record)
            with reporting() as report:
                return self._arena(game, report).simulate(player, seeded, record)

    # Whole games

    def new_game(
        self,
        game: str | None = None,
        seed: int | None = None,
        *,
        card: Entries | None = None,
        dice: Numbers | None = None,
    ) -> GameInProgress:
        """Start a game for a bot, from `card` and with `dice` as its first roll if they are given.

        The same seed and actions give the same dice.
        """
        from ..game.progress import GameInProgress

        valuer = self._opened.valuer(game)
        match = Match(valuer.rules, self._start(game, card))
        if dice is not None:
            match.throw(read_dice(dice))
        return GameInProgress(match, read_seed(seed, 2**62), partial(self._opened.for_a_loop, valuer.game.name))

    def play(
        self,
        game: str | None = None,
        seed: int | None = None,
        *,
        card: Entries | None = None,
        own_dice: bool = False,
        opponent: bool = False,
        log: PathName | None = None,
    ) -> CoachedGame:
        """Start a game with the coach. Each decision is saved to the CSV file `log` as it is made.

        The file is new, or a log that `play` wrote before, to which the game is added.
        With `opponent`, the computer takes a turn after each of the player's, from the same card, and plays to win.
        """
        from ..coach.logbook import Logbook
        from ..coach.session import CoachedGame

        if own_dice and seed is not None:
            raise InputError("--seed throws the dice, so it cannot go with --own-dice.")
        valuer = self._opened.valuer(game)
        valuer.tables.require()
        logbook = None if log is None else Logbook(self._destination(log), valuer.game.name)
        start, chosen_seed = self._start(game, card), read_seed(seed, 10**6)
        if opponent:
            check_allows_opponents(valuer.game)
        return CoachedGame(valuer, start, None if own_dice else chosen_seed, logbook, chosen_seed if opponent else None)

    def scorecard(
        self,
        game: str | None = None,
        card: Entries | None = None,
        dice: Numbers | None = None,
        rerolls: int | None = None,
        action: str | None = None,
    ) -> Scorecard:
        """Return a card with what the dice would score in each box; with an action, the card that follows."""
        from ..game.scorecard import scorecard

        rules = self._opened.any_tables(game).rules
        filled = read_card(rules, {} if card is None else card)
        match = Match(rules, filled, read_rerolls(filled.state, rerolls))
        if dice is not None:
            match.throw(read_dice(dice))
        if action is not None:
            match.act(action)
        return scorecard(match)

    def review(
        self,
        file: Source | Sequence[Source],
        game: str | None = None,
        *,
        default: str | None = None,
        last_roll: bool | None = None,
        by_file: bool = False,
        most_rows: int | None = None,
    ) -> Review:
        """Grade every decision of a game log, split each result into luck and errors, and sum the games up.

        `file` may also be a folder of logs, or a list.
        The game is `game`, else the one that the logs name, else `default`.
        With `last_roll`, a turn that is logged without its keeps is taken to have used every reroll. By default that
        goes for a game that has no keep, and does not say which roll its dice are.
        With `by_file`, a log that names no player is taken for that of a player named like its file.
        A log of more than `most_rows` is refused, as a server must.
        """
        from ..coach.log_files import Reading, read_logs
        from ..coach.review import review

        new_choice = partial(self._choice, game, default)
        reading = Reading(
            last_roll=None if last_roll is None else switch("last_roll", last_roll),
            by_file=switch("by_file", by_file),
            most_rows=None if most_rows is None else whole("most_rows", most_rows),
        )
        logs = read_logs(file, new_choice, self._opened.valuer, reading)
        warn(logs.warnings)
        return review(logs)

    # Scoring any player

    @overload
    def evaluate(
        self,
        policy: AnyPlayer = "mean",
        games: int | None = None,
        seed: int = 0,
        game: str | None = None,
        *,
        exact: bool | None = None,
        plot: PathName | None = None,
    ) -> Evaluation: ...

    @overload
    def evaluate(
        self,
        policy: list[AnyPlayer],
        games: int | None = None,
        seed: int = 0,
        game: str | None = None,
        *,
        exact: bool | None = None,
        plot: PathName | None = None,
    ) -> list[Evaluation]: ...

    def evaluate(
        self,
        policy: AnyPlayer | list[AnyPlayer] = "mean",
        games: int | None = None,
        seed: int = 0,
        game: str | None = None,
        *,
        exact: bool | None = None,
        plot: PathName | None = None,
    ) -> Evaluation | list[Evaluation]:
        """Return a player's mean score, its distribution, and where the points are lost. A list gives a list.

        It is exact, unless `games` is given, `exact` is false, or the player is a function of a game in progress.
        `plot` is a .png or .svg file, which gets a chart of the scores.
        """
        from ..files.plot import draw_players, new_figure

        players = policy if isinstance(policy, list) else [policy]
        if not players:
            raise InputError("evaluate takes at least one player.")
        destination = None if plot is None else self._destination(plot, ".png", ".svg")
        figure = destination and new_figure()  # now, so that a lack of matplotlib is told before the work
        game = _game_of(game, *players)
        found = [self._evaluate(player, games, seed, game, exact) for player in players]
        if destination:
            with destination.draft() as draft:
                draw_players(figure, draft, found)
        return found if isinstance(policy, list) else found[0]

    def _evaluate(
        self, policy: AnyPlayer, games: int | None, seed: int, game: str | None, exact: bool | None
    ) -> Evaluation:
        from ..build.report import reporting

        _check_needs_no_opponent(policy)
        if games is not None and whole("games", games) < 1:
            raise InputError("evaluate takes at least one game.")
        if exact is not None and switch("exact", exact) and games is not None:
            raise InputError("an exact evaluation plays no games; give either exact or games.")

        with reporting() as report:
            count = None if games is None else int(games)
            must_be_exact = None if exact is None else bool(exact)
            found = self._arena(game, report).evaluate(policy, count, whole("seed", seed), must_be_exact)
        warn(found.warnings)
        return found

    def versus(
        self,
        a: AnyPlayer,
        b: AnyPlayer,
        game: str | None = None,
        best_of: int = 1,
        *,
        games: int | None = None,
        seed: int | None = None,
    ) -> Versus:
        """Return how often `a` beats `b`, in one game and in a match. Either may also be "win", who plays to win.

        It is exact if `games` is not given and both could be evaluated exactly. Else each moves first in half a sample.
        """
        from ..build.report import reporting

        length, chosen_seed = whole_between("best_of", best_of, 1, LONGEST_MATCH), read_seed(seed, 10**9)
        if length % 2 == 0:
            raise InputError(f"best_of (--best-of) must be odd, so that the match has a winner, not {length}.")
        count = None if games is None else whole_between("games", games, 2, MOST_GAMES)

        with reporting() as report:
            found = self._arena(_game_of(game, a, b), report).versus(a, b, length, count, chosen_seed)
        warn(found.warnings)
        return found

    def guide(
        self,
        game: str | None = None,
        lines: int | None = None,
        *,
        seed: int = 0,
        file: PathName | None = None,
        output: PathName | Iterable[PathName] | None = None,
        force: bool = False,
    ) -> GuideReport:
        """Search for a strategy of at most so many lines, by default 12, and score it exactly.

        With `file`, a guide's .toml file, there is no search: that guide is scored.
        The guide is written to each `output`: a .toml file, which is a player, or a .md or .html page.
        A .toml file that holds a better guide is replaced only with `force`.
        """
        from ..guides.making import make_guide

        paths = [output] if isinstance(output, str | os.PathLike) else list(output or ())
        destinations = [self._destination(path, ".toml", ".md", ".html") for path in paths]
        report = make_guide(self._opened.loaded, game, lines, seed, file, destinations, switch("force", force))
        warn(report.warnings)
        return report

    # Users' own SQL

    def sql(
        self,
        query: str | None = None,
        parameters: Parameters = None,
        *,
        file: Source | None = None,
        name: str | None = None,
        game: str | None = None,
    ) -> pa.Table:
        """Run one query that only reads, and return its rows.

        The query is given as text, in a `file`, or by its `name` in the cookbook, whose queries answer for `game`.
        """
        with self.stream(query, parameters, file=file, name=name, game=game) as rows:
            return rows.to_arrow()

    @contextmanager
    def stream(
        self,
        query: str | None = None,
        parameters: Parameters = None,
        *,
        file: Source | None = None,
        name: str | None = None,
        game: str | None = None,
    ) -> Iterator[Rows]:
        """Run a query as `sql` does, and lend its rows for a `with` block without holding them all in memory."""
        from ..lookup.cookbook import check_has_played_games, find_recipe, parts_read_by, reads_played_games
        from ..lookup.query import running

        if sum(source is not None for source in (query, file, name)) != 1:
            raise InputError("give one of query, file and name.")
        if file is not None:
            with opened(file, LARGEST_QUERY) as source:
                query = decode(read_within(source, LARGEST_QUERY))
        if name is not None:
            recipe = find_recipe(name)
            if reads_played_games(recipe):
                check_has_played_games()
            else:
                self._opened.tables(game).require(*parts_read_by(recipe))
            query = recipe.query
        with running(self._opened.reader(), str(query), parameters, game_name(game)) as rows:
            yield rows

    def cookbook(self) -> list[Recipe]:
        """List the queries that `sql` takes by name."""
        from ..lookup.cookbook import recipes

        return recipes()

    # Steps that several methods share

    def _start(self, game: str | None, card: Entries | None) -> Card:
        return starting_card(self._opened.any_tables(game).rules, card)

    def _choice(self, game: str | None, default: str | None = None) -> GameChoice:
        return GameChoice(game, self.game_names(), default)

    def _destination(self, path: PathName, *suffixes: str) -> Destination:
        return Destination(path, self._opened.folder.protected, *suffixes)

    def _built_games(self) -> list[str]:
        """Return them with the default game first, or that one alone if none is built."""
        built = [info.game for info in self.games() if info.built]
        return sorted(built, key=lambda name: name != game_name(None)) or [game_name(None)]

    def _question(self, game: str | None, given: QuestionKeywords) -> tuple[Valuer, Question]:
        check_keywords(given, TurnKeywords.__annotations__)
        valuer = self._opened.valuer(game, build_options(given))
        return valuer, read_question(valuer.rules, given)

    def _options(
        self, dice: Numbers, rerolls: int | None, roll: int | None, game: str | None, given: TurnKeywords
    ) -> list[Option]:
        valuer, question = self._question(game, given)
        return valuer.options(question, read_throw(question, dice, rerolls, roll, given))

    def _observed(self, observations: NDArray[Any], game: str | None) -> tuple[pa.Table, NDArray[np.bool_]]:
        from ..players.observations import table_of_observations

        return table_of_observations(self._opened.any_tables(game).game, observations)

    def _arena(self, game: str | None, report: Report) -> Arena:
        from .arena import arena_for

        return arena_for(self._opened, game, report)


def open(data_dir: PathName | None = None) -> Book:
    """Open the built tables in `data_dir`, else in ROLLBOOK_DATA, else in the default data folder."""
    return Book(data_dir)


def _check_has_no_goal(given: SituationKeywords) -> None:
    check_keywords(given, QuestionKeywords.__annotations__)
    if any(value is not None for name, value in given.items() if name not in SituationKeywords.__annotations__):
        raise InputError("this is for play for the mean, so it takes no need, target or opponent.")


@contextmanager
def _counting_rows(is_asked: NDArray[np.bool_]) -> Iterator[None]:
    """While only some rows are asked about, let an error name its row among them all."""
    from ..lookup.batches import RowError

    try:
        yield
    except RowError as error:
        raise RowError(int(is_asked.nonzero()[0][error.row]), error.problem) from None


def _check_needs_no_opponent(player: AnyPlayer) -> None:
    if isinstance(player, str) and player.strip().lower() == "win":
        raise InputError("the player win needs an opponent; use versus.")


def _game_of(game: str | None, *players: AnyPlayer) -> str | None:
    """Return the game that was asked for, or else that of the first guide."""
    from ..guides.file import guide_file

    files = filter(None, map(guide_file, players))
    return game if game is not None else next((file.game for file in files if file.game), None)
