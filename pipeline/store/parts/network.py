"""The parts of a game with columns: its rules with the network that was learned for it, and a sample of its games."""

from .part import Part, SumCheck, Table
from .stats import SHARES_SUM_TO_ONE

TRAINING_GAMES = 90_000  # by default
ENOUGH_GAMES = 20_000  # with fewer, the built-in games score several points less, and their margins are doubled
SAMPLED_GAMES = 10_000  # by default
GRAIN = 2**-7  # a hidden weight is a multiple of this, so that a phone downloads little

_TABLES = (
    Table(
        "learned_game",
        "A game with columns: its rules, and what its network was measured to score.",
        {
            "title": "varchar",
            "value": "double",
            "dice": "integer",
            "rerolls": "integer",
            "boxes": "varchar[]",
            "thresholds": "integer[]",
            "bonuses": "integer[]",
            "training_games": "bigint",
        },
    ),
    Table(
        "card_columns",
        "A column, from 0.",
        {
            "column_id": "integer",
            "name": "varchar",
            "times": "integer",
            "fill_order": "varchar",
            "fill_only": "varchar",
        },
    ),
    Table(
        "column_boxes",
        "A box of a column. Only the readings of format 4 are worked out from `typical` and `par`.",
        {
            "box_id": "integer",
            "column_id": "integer",
            "row_id": "integer",
            "box": "varchar",
            "aliases": "varchar[]",
            "face": "integer",
            "possible": "integer[]",
            "roles": "varchar[]",
            "most": "integer",
            "typical": "integer",
            "par": "integer",
        },
    ),
    Table(
        "stored_readings",
        "How the network reads a column's points, as in pipeline/learned/readings.py. Format 4 has none.",
        {"kind": "varchar", "part": "integer", "amount": "integer", "level": "integer", "guess": "double"},
    ),
    Table(
        "network",
        "An input of the network with its weights, or the output.",
        {"input": "varchar", "linear": "float", "weights": "float[]"},
    ),
    Table(
        "variance",
        "What an input or a hidden unit adds to the variance of the points to come. Format 4 has none.",
        {"input": "varchar", "weight": "float"},
    ),
)

# It also has rows in the tables `keeps` and `odds`.
NETWORK = Part(
    name="network",
    option=None,
    tables=_TABLES,
    scripts=("network.sql",),
    cost=None,
    checks=(
        # The kernel sums in float32, and the SQL in float64.
        SumCheck(
            "network",
            "the value of the empty card is not the game's",
            "select greatest(0, abs(card_value(:game) - :value) - 1e-3 - 1e-6 * abs(:value)) as gap",
        ),
    ),
    is_learned=True,
)

# It also has rows in the tables `distribution` and `box_stats`.
SAMPLE = Part(
    name="sample",
    option="--stats",
    tables=(
        Table(
            "samples",
            "The games from which the statistics of a game with columns are taken.",
            {"games": "bigint", "standard_error": "double", "bonus_chance": "double"},
        ),
    ),
    scripts=(),
    cost=None,
    checks=SHARES_SUM_TO_ONE,
    is_learned=True,
)
