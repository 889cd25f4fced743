"""The one service. Python, the command line and the web page all ask `Book`.

Its methods stand in a module for each subject, and each imports what it needs when it is called. Together they take
over a second to load (numba, pyarrow and DuckDB), and a lookup from the command line takes half that.
"""

from ..files.export import PathName
from .batches import Batches
from .building import build_tables
from .comparing import compare
from .games import WholeGames
from .guides import Guides
from .players import Players
from .positions import Positions
from .queries import Queries
from .tables import Tables

__all__ = ["Book", "build_tables", "compare", "open"]


class Book(Tables, Positions, Batches, WholeGames, Players, Guides, Queries):
    """The built tables, as they were when opened. Use it in a `with` block.

    Threads may share a book, and one that is sent to another process opens the same folder there.
    With `lazy`, the tables are opened by the first call that needs them, so that `games`, `verify` and
    `cookbook` answer even where nothing is built.

    `game` defaults to ROLLBOOK_GAME, and then to yahtzee. A state is named by `open_boxes`, `upper_total`
    and `yahtzee_scored`, or by `card`, the boxes filled with their points; by default it is the empty card.
    `bonus_rolls` goes with either, and counts those left as the turn began.
    With `need`, a value is the best chance of at least so many more points. `target` is the same for a final score.
    With `against`, it is the chance of winning: against a card, an `Opponent`, or a list of them.
    """


def open(data_dir: PathName | None = None) -> Book:
    """Open the built tables in `data_dir`, else in ROLLBOOK_DATA, else in the default data folder."""
    return Book(data_dir)
