"""The one service. Python, the command line and the web page all ask `Book`.

A method imports its own subject. Together they take over a second to load (numba, pyarrow and DuckDB, and some 60 ms
of rollbook's own), and a lookup from the command line takes half that.
"""

from __future__ import annotations

import os
import random
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

from .errors import InputError, InputWarning
from .files.export import Destination, PathName
from .files.sources import Source, opened, read_within, user_path
from .game.actions import Option, every_action
from .game.arguments import Names, Numbers, game_name, items, whole, whole_between
from .game.card import Card, Entries, read_card
from .game.choice import GameChoice
from .game.notation import read_dice, spell_action
from .game.opponents import Against, check_allows_opponents
from .game.situation import Given, Situation, read_situation
from .game.state import State, check_unfinished, read_rerolls
from .lookup import advice
from .lookup.advice import Advice, Valuation
from .lookup.tables import GameTables
from .shelf import Shelf
from .store.folder import Folder
from .store.parts import STATS
from .text import decode

if TYPE_CHECKING:
    import pyarrow as pa
    from numpy.typing import DTypeLike

    from .build.request import Build
    from .bulk.duel import Standings
    from .bulk.grading import Matrix
    from .bulk.memory import InMemory
    from .bulk.reports import GradeReport, StateReport
    from .bulk.simulate import Simulation
    from .coach.evaluate import Evaluation, Policy
    from .coach.review import Review
    from .coach.session import CoachedGame
    from .game.progress import GameInProgress
    from .game.scorecard import Scorecard
    from .game.sheet import GameRules
    from .lookup.cookbook import Recipe
    from .lookup.frames import PositionTable
    from .lookup.games import Games
    from .lookup.odds import Odds
    from .lookup.puzzle import PuzzleAnswer, Puzzles
    from .lookup.query import Parameters, Rows
    from .lookup.stats import Stats
    from .lookup.turn import Widget
    from .lookup.verify import Verification
    from .site import Site

MOST_THREADS = 1024
MOST_TARGET = 10**6
MOST_GAMES = 10**12
LARGEST_QUERY = 16 << 20  # bytes


def open(data_dir: PathName | None = None) -> Book:
    """Open the built tables in `data_dir`, else in ROLLBOOK_DATA, else in the default data folder."""
    return Book(data_dir)


def build_tables(
    games: Names | None = None,
    data_dir: PathName | None = None,
    *,
    all: bool = False,
    rules: PathName | Iterable[PathName] = (),
    force: bool = False,
    values_only: bool = False,
    stats: bool = False,
    max_target: int | None = None,
    duel: bool = False,
    threads: int | None = None,
    scheduler: str | None = None,
    dry_run: bool = False,
) -> Build:
    """Solve games and store their tables, as `rollbook build` does. Only what is missing or damaged is built.

    With no games and no `rules` files, it builds upper and yahtzee. Progress goes to stderr.
    `scheduler` is the address of a Dask cluster that solves the duel. A dry run only gives each game's `estimate`.
    """
    from .build.report import reporting
    from .build.request import Request
    from .build.run import build, rehearse

    if scheduler is not None and not duel:
        raise InputError("--scheduler is for the tiles of a duel, so it needs --duel.")
    request = Request(
        games=tuple(items("games", games or ())),
        every_game=all,
        rules=tuple(map(Path, [rules] if isinstance(rules, str | os.PathLike) else rules)),
        force=force,
        values_only=values_only,
        part_options={
            "--stats": stats,
            "--duel": duel,
            "--max-target": None if max_target is None else whole_between("max_target", max_target, 1, MOST_TARGET),
        },
        threads=_thread_count(threads),
        scheduler=scheduler,
    )
    if dry_run:
        return rehearse(request, Folder(data_dir))
    with reporting() as report:
        return build(request, Folder(data_dir), report)


class Book:
    """The built tables, as they were when opened. Use it in a `with` block.

    Threads may share a book, and one that is sent to another process opens the same folder there.
    With `lazy`, the tables are opened by the first call that needs them, so that `games`, `verify` and
    `cookbook` answer even where nothing is built.

    `game` defaults to ROLLBOOK_GAME, and then to yahtzee. A state is named by `open_boxes`, `upper_total`
    and `yahtzee_scored`, or by `card`, the boxes filled with their points; by default it is the empty card.
    With `need`, a value is the best chance of at least so many more points. `target` is the same for a final score.
    With `against`, it is the chance of winning: against a card, an `Opponent`, or a list of them.
    """

    def __init__(self, data_dir: PathName | None = None, *, lazy: bool = False) -> None:
        self._shelf = Shelf(Folder(data_dir))
        if not lazy:
            self._shelf.reader()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._shelf.close()

    # The tables

    @property
    def data_dir(self) -> Path:
        return self._shelf.folder.root

    @property
    def outdated(self) -> bool:
        """Whether a build has changed the tables since they were opened. A new book has the new ones."""
        return self._shelf.outdated

    def games(self) -> Games:
        """List the built-in games, and any others that are built."""
        from .lookup.games import list_games

        return list_games(self._shelf.reader() if self._shelf.has_catalog else None)

    def game_names(self) -> list[str]:
        """Return just the names of the games. This opens no table."""
        from .lookup.games import known_games

        return known_games(self._shelf.folder)

    def box_names(self, game: str | None = None) -> list[str]:
        """Return the boxes of a game, built or not, in card order. This opens no table."""
        from .lookup.games import known_rules

        return [box.name for box in known_rules(self._shelf.folder, game_name(game)).boxes]

    def rules(self, game: str | None = None) -> GameRules:
        """Return what it takes to keep score in a built game: its boxes, and every way to end a turn."""
        from .game.sheet import game_rules

        return game_rules(self._shelf.tables(game).titled_rules)

    def site(self, dir: PathName, games: Names | None = None) -> Site:
        """Write the advisor to a folder as static files, for these games or every built one that is small enough."""
        from .site import size_problem, write_site

        names = items("games", games or ())
        chosen = [self._shelf.tables(name) for name in dict.fromkeys(names or self._built_games())]
        problems = {tables.name: problem for tables in chosen if (problem := size_problem(tables))}
        if problems and (names or len(problems) == len(chosen)):
            raise InputError(next(iter(problems.values())))
        small = [tables for tables in chosen if tables.name not in problems]
        site = write_site(user_path(dir), small, self._shelf.folder.protected, list(problems.values()))
        _warn(site.warnings)
        return site

    def _built_games(self) -> list[str]:
        """Return them with the default game first, or that one alone if none is built."""
        built = [info.game for info in self.games() if info.built]
        return sorted(built, key=lambda name: name != game_name(None)) or [game_name(None)]

    def verify(self, game: Names | None = None) -> Verification:
        """Check some games, or all: every file against its checksum, and a seeded sample against the SQL."""
        from .lookup.verify import verify

        return verify(self._shelf.folder, items("game", game or ()))

    # One position

    def value(
        self,
        game: str | None = None,
        open_boxes: Names | None = None,
        upper_total: int = 0,
        yahtzee_scored: bool = False,
        *,
        card: Entries | None = None,
        saved: int = 0,
        need: int | None = None,
        target: int | None = None,
        against: Against | None = None,
    ) -> float:
        """Return the expected points still to come, upper bonus included, at the start of a turn."""
        given = Given(open_boxes, upper_total, yahtzee_scored, card, need, target, against)
        return self._valuation(game, given, saved).value

    def valuation(self, game: str | None = None, *, saved: int = 0, **state: Any) -> Valuation:
        """Return the whole answer of `rollbook value`. The state is named as for `value`, by keywords."""
        return self._valuation(game, Given.by_keywords(state), saved)

    def _valuation(self, game: str | None, given: Given, saved: int) -> Valuation:
        tables, situation = self._situation(game, given)
        if situation.rivals:
            return self._shelf.duelist(game).valuation(situation, saved)
        return advice.valuation(tables, situation, saved)

    def standings(self, cards: Sequence[Entries], game: str | None = None) -> Standings:
        """Return each player's chance of winning at the start of a turn. The first card is the mover's."""
        return self._shelf.duelist(game).standings([cards] if isinstance(cards, str) else list(cards))

    def advise(
        self,
        dice: Numbers,
        rerolls: int | None = None,
        game: str | None = None,
        open_boxes: Names | None = None,
        upper_total: int = 0,
        yahtzee_scored: bool = False,
        *,
        card: Entries | None = None,
        need: int | None = None,
        target: int | None = None,
        against: Against | None = None,
        roll: int | None = None,
    ) -> list[Option]:
        """Return every legal option, best first.

        `rerolls` defaults to all of a turn's. `roll`, the number of the roll from 1, may stand in its place.
        """
        given = Given(open_boxes, upper_total, yahtzee_scored, card, need, target, against)
        tables, situation = self._situation(game, given)
        left = read_rerolls(situation.state, rerolls, roll)
        if situation.rivals:
            return [*self._shelf.duelist(game).options(situation, dice, left)]
        return advice.options(tables, situation, dice, left)

    def advice(
        self,
        dice: Numbers,
        rerolls: int | None = None,
        game: str | None = None,
        *,
        roll: int | None = None,
        explain: bool = False,
        **state: Any,
    ) -> Advice:
        """Return the whole answer of `rollbook advise`. The state is named as for `advise`, by keywords."""
        tables, situation = self._situation(game, Given.by_keywords(state))
        left = read_rerolls(situation.state, rerolls, roll)
        if not situation.rivals:
            return advice.advice(tables, situation, dice, left, explain)
        if explain:
            raise InputError("a play is explained for the mean or a target, and not against an opponent.")
        return self._shelf.duelist(game).advice(situation, dice, left)

    def explain(self, dice: Numbers, rerolls: int | None = None, game: str | None = None, **state: Any) -> Advice:
        """Return `advice` in which each option has `explain`: the boxes where the turn then ends."""
        return self.advice(dice, rerolls, game, explain=True, **state)

    def optimal_action_and_score(
        self, dice: Numbers, rerolls: int | None = None, game: str | None = None, **state: Any
    ) -> tuple[int, float]:
        """Return the best option's play and value. The state is named as for `advise`, by keywords."""
        best = self.advise(dice, rerolls, game, **state)[0]
        return best.play, best.value

    def widget(self, game: str | None = None, **state: Any) -> Widget:
        """Return a whole turn: the best action and its value for each roll and count of rerolls left."""
        from .lookup.turn import widget

        return widget(*self._situation(game, _state_alone(state)))

    def in_memory(self, game: str | None = None) -> InMemory:
        """Return `advise` and `value` for one game from the solver's kernel, which is quick enough for a loop."""
        from .bulk.memory import InMemory

        return InMemory(self._shelf.adviser(game_name(game)))

    def _situation(self, game: str | None, given: Given) -> tuple[GameTables, Situation]:
        aims = [whole(name, aim) for name, aim in (("need", given.need), ("target", given.target)) if aim is not None]
        build_if_missing = advice.targets_options(max(aims)) if aims else []
        tables = self._shelf.tables(game, build_if_missing)
        return tables, read_situation(tables.rules, given)

    # Chances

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
        from .lookup.odds import odds

        tables = self._shelf.tables(game)
        if roll is not None or rerolls is None:
            rerolls = read_rerolls(State(tables.game), rerolls, roll)
        return odds(tables, box, dice, whole("rerolls", rerolls))

    def stats(self, game: str | None = None, *, plot: PathName | None = None, **state: Any) -> Stats:
        """Return the exact distribution of the final score, and draw it to `plot`, a .png or .svg file.

        A state, named as for `value`, is worked out on the spot; without a card, its scores are the points to come.
        With none, the game must be built with `stats=True`.
        """
        from .files.plot import draw
        from .lookup.stats import stored_stats

        given = _state_alone(state)
        destination = None if plot is None else self._destination(plot, ".png", ".svg")
        tables = self._shelf.tables(game, [] if given.names_a_state else ["--stats"])
        situation = read_situation(tables.rules, given)
        if situation.state.filled or (given.names_a_state and not tables.manifest.has(STATS)):
            from .bulk.outlook import stats_from

            found = stats_from(self._shelf.solver(game), situation)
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
        from .lookup.puzzle import solve_puzzle

        return solve_puzzle(self._shelf.reader(), scores, dice)

    def adversary_file(self, file: Source) -> Puzzles:
        """Return the adversary's best choice for each row of a file with the columns `scores` and `dice`."""
        from .lookup.puzzle import MOST_BYTES, solve_file

        reader = self._shelf.reader()
        with opened(file, MOST_BYTES) as source:
            solved = solve_file(reader, source)
        _warn(solved.warnings)
        return solved

    def reroll_dice(self, scores: Numbers, dice: Numbers) -> list[int]:
        """Return just the best choice of `adversary`, as indices into the dice."""
        return self.adversary(scores, dice).reroll

    # Many positions

    def best_actions(self, positions: PositionTable, game: str | None = None) -> pa.Table:
        """Return a table of positions as an Arrow table, in the same order, with the column `action` added."""
        from .lookup.batches import best_actions
        from .lookup.frames import as_table

        choice = self._choice(game)
        table = as_table(positions, choice)
        return best_actions(self._shelf.tables(choice.settle()), table)

    def actions(self, game: str | None = None) -> list[str]:
        """Return every action of a game, in tie order. These are the columns of `option_values`."""
        rules = self._shelf.tables(game).game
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

        Given a list or iterator of tables, or a RecordBatchReader, return an iterator of a matrix for each.
        """
        from .bulk.grading import check_dtype, is_several_tables, matrices, option_matrix
        from .lookup.frames import as_table

        check_dtype(dtype)
        choice = self._choice(game)

        def matrix_of(batch: object) -> Matrix:
            table = as_table(batch, choice)
            return option_matrix(self._shelf.solver(choice.settle()), table, dtype)

        return matrices(matrix_of, positions) if is_several_tables(positions) else matrix_of(positions)

    def grade(self, positions: PositionTable, game: str | None = None) -> pa.Table:
        """Return a table of positions that has the column `action`, with `best`, `loss` and `best_value` added."""
        from .bulk.grading import grade_legal
        from .lookup.frames import as_table

        choice = self._choice(game)
        table = as_table(positions, choice)
        return grade_legal(self._shelf.solver(choice.settle()), table)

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
        from .bulk.gradefile import grade_file
        from .files.positions import MOST_BYTES
        from .files.recording import recording

        with recording(None if output is None else self._destination(output, ".parquet")) as record:
            listeners = [each for each in (record, on_batch) if each]
            with opened(file, MOST_BYTES) as source:
                report = grade_file(source, self._choice(game), self._shelf.solver, tolerance, listeners)
        _warn(report.warnings)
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
    ) -> Simulation:
        """Play seeded games with the optimal strategy, but a share `epsilon` of the decisions at random.

        Every decision is written to `output`, a .parquet file, in the form that `grade` reads.
        """
        if not (isinstance(epsilon, Real) and 0 <= epsilon <= 1):
            raise InputError(f"--epsilon must be from 0 to 1, not {epsilon!r}.")
        count, solver = whole_between("games", games, 1, MOST_GAMES), self._shelf.solver(game)
        from .bulk.simulate import simulate
        from .files.recording import recording

        with recording(None if output is None else self._destination(output, ".parquet")) as record:
            return simulate(
                solver,
                self._start(game, card),
                count,
                _seed(seed, 10**9),
                float(epsilon),
                _thread_count(threads),
                record,
            )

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
        from .game.match import Match
        from .game.progress import GameInProgress

        tables = self._shelf.tables(game)
        match = Match(tables.rules, self._start(game, card))
        if dice is not None:
            match.throw(read_dice(dice))
        return GameInProgress(match, _seed(seed, 2**62), partial(self._shelf.adviser, tables.name))

    def evaluate(self, policy: Policy, games: int = 1000, seed: int = 0, game: str | None = None) -> Evaluation:
        """Play a policy, a function from the game in progress to an action, and estimate its expected score."""
        from .coach.evaluate import evaluate

        if not callable(policy) or whole("games", games) < 1:
            raise InputError("evaluate takes a function and at least one game.")
        load_adviser = partial(self._shelf.adviser, game_name(game))
        return evaluate(self._shelf.solver(game), load_adviser, policy, int(games), whole("seed", seed))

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
        """Start a game with the coach. Each decision is saved to `log`, a new CSV file, as it is made.

        With `opponent`, the computer takes a turn after each of the player's, from the same card, and plays to win.
        """
        from .coach.session import CoachedGame

        if own_dice and seed is not None:
            raise InputError("--seed throws the dice, so it cannot go with --own-dice.")
        coach = self._shelf.coach(game)
        destination = None if log is None else self._destination(log)
        if destination and destination.holds_something:
            raise InputError(f"{log} exists, and its game would be lost. Choose another name.")
        start, chosen_seed = self._start(game, card), _seed(seed, 10**6)
        if opponent:
            check_allows_opponents(coach.rules.game)
        return CoachedGame(
            coach, start, None if own_dice else chosen_seed, destination, chosen_seed if opponent else None
        )

    def _start(self, game: str | None, card: Entries | None) -> Card:
        start = read_card(self._shelf.tables(game).rules, {} if card is None else card)
        check_unfinished(start.state)
        return start

    def scorecard(
        self,
        game: str | None = None,
        card: Entries | None = None,
        dice: Numbers | None = None,
        rerolls: int | None = None,
        action: str | None = None,
    ) -> Scorecard:
        """Return a card with what the dice would score in each box; with an action, the card that follows."""
        from .game.match import Match
        from .game.scorecard import scorecard

        rules = self._shelf.tables(game).rules
        filled = read_card(rules, {} if card is None else card)
        match = Match(rules, filled, read_rerolls(filled.state, rerolls))
        if dice is not None:
            match.throw(read_dice(dice))
        if action is not None:
            match.act(action)
        return scorecard(match)

    def review(self, file: Source, game: str | None = None, *, default: str | None = None) -> Review:
        """Grade every decision of a game log, and split each result into luck and errors.

        The game is `game`, else the one that the log names, else `default`.
        """
        from .coach.log import MOST_BYTES, Log
        from .coach.review import review

        choice = self._choice(game, default)
        with opened(file, MOST_BYTES) as source:
            log = Log(source, choice)
            coach = self._shelf.coach(choice.settle())
            matches = log.replay(coach.rules)
        _warn(log.warnings.listed())
        return review(coach, matches, log.warnings.listed())

    # SQL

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
        from .lookup.cookbook import find_recipe, parts_read_by
        from .lookup.query import running

        if sum(source is not None for source in (query, file, name)) != 1:
            raise InputError("give one of query, file and name.")
        if file is not None:
            with opened(file, LARGEST_QUERY) as source:
                query = decode(read_within(source, LARGEST_QUERY))
        if name is not None:
            recipe, tables = find_recipe(name), self._shelf.tables(game)
            tables.require(*parts_read_by(recipe))
            query = recipe.query
        with running(self._shelf.reader(), str(query), parameters, game_name(game)) as rows:
            yield rows

    def cookbook(self) -> list[Recipe]:
        """List the queries that `sql` takes by name."""
        from .lookup.cookbook import recipes

        return recipes()

    def _choice(self, game: str | None, default: str | None = None) -> GameChoice:
        return GameChoice(game, self.game_names(), default)

    def _destination(self, path: PathName, *suffixes: str) -> Destination:
        return Destination(path, self._shelf.folder.protected, *suffixes)


def _state_alone(keywords: dict[str, Any]) -> Given:
    given = Given.by_keywords(keywords)
    if given.need is not None or given.target is not None or given.against is not None:
        raise InputError("this is for play for the mean, so it takes no need, target or opponent.")
    return given


def _warn(doubts: list[str] | None) -> None:
    for doubt in doubts or []:
        warnings.warn(doubt, InputWarning, stacklevel=3)


def _seed(seed: int | None, random_below: int) -> int:
    """Return the seed that was given, which may be of any size, or else a random one."""
    if seed is None:
        return random.SystemRandom().randrange(random_below)
    return seed if type(seed) is int else whole("seed", seed)


def _thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole_between("threads", threads, 1, MOST_THREADS)
