"""The stored tables, declared once. Their Parquet files and their copies in the catalog both follow this."""

from typing import Any

from sqlalchemy import Column, MetaData, Table
from sqlalchemy.types import UserDefinedType


class DuckType(UserDefinedType[Any]):
    cache_ok = True

    def __init__(self, name: str) -> None:
        self.name = name

    def get_col_spec(self, **options: Any) -> str:
        return self.name


metadata = MetaData(schema="internal")

# In the catalog every table also has this column. It is not called `game`, because inside a macro a column
# would capture a caller's argument of the same name.
GAME_COLUMN = "of_game"


def _table(name: str, row: str, /, shared: bool = False, **columns: str) -> Table:
    typed = columns if shared else {GAME_COLUMN: "varchar", **columns}
    return Table(name, metadata, *(Column(column, DuckType(kind)) for column, kind in typed.items()), comment=row)


def stored_columns(table: str) -> dict[str, str]:
    """Return the name and DuckDB type of each column of a table's Parquet files."""
    columns = metadata.tables[f"internal.{table}"].columns
    return {c.name: c.type.name for c in columns if c.name != GAME_COLUMN and isinstance(c.type, DuckType)}


_table(
    "game", "A game: its rules and its value.",
    title="varchar", value="double", states="bigint", dice="integer", rerolls="integer",
    threshold="integer", bonus="integer", yahtzee_box="integer", remembers_yahtzee="boolean",
    extra_bonus="integer", joker="varchar", forced_order="boolean", save_rerolls="boolean",
    adversary="integer", first_choice="integer",
)  # fmt: skip
_table(
    "boxes",
    "A box, in card order from 0.",
    box_id="integer",
    box="varchar",
    aliases="varchar[]",
    face="integer",
)
_table(
    "keeps", "A keep, in tie order from 0. The first keeps are the rolls, and roll_id is keep_id.",
    keep_id="integer", dice="integer[]",
)  # fmt: skip
_table(
    "transitions", "A keep within a roll: the chance that it becomes the roll, and the mask of the other dice.",
    roll_id="integer", keep_id="integer", probability="double", mask="integer",
)  # fmt: skip
_table(
    "scores",
    "What a roll scores in a box, without a joker.",
    roll_id="integer",
    box_id="integer",
    points="integer",
)
_table(
    "outcomes", "A way to end a turn, legal on the cards that have all the bits of needs and none of bars.",
    box_id="integer", points="integer", extra="integer", upper="integer",
    step="bigint", needs="bigint", bars="bigint", rolls="integer[]",
)  # fmt: skip
_table(
    "uppers", "A set of filled upper boxes, with the totals it can have and the slot of each.",
    upper_set="integer", bits="bigint", totals="integer[]", slots="integer[]",
)  # fmt: skip
_table(
    "cards", "A card at the start of a turn. Its values run slot by slot, once for each count of saved rerolls.",
    card_id="bigint", turn="integer", upper_set="integer", first_state="bigint", width="integer",
    state_values="double[]",
)  # fmt: skip
_table(
    "strategies", "A state, with a byte for the best action of each count of rerolls left and each roll.",
    state_id="bigint", actions="blob",
)  # fmt: skip
_table(
    "odds", "The exact chance of making a box in one turn, from a roll or (roll_id null) before the first.",
    box_id="integer", rerolls="integer", roll_id="integer", keep_id="integer",
    numerator="decimal(38,0)", denominator="decimal(38,0)",
)  # fmt: skip
_table("distribution", "A final score under optimal play.", score="integer", probability="double")
_table(
    "box_stats", "How optimal play fills a box. turn_chances is the chance of doing so in each turn.",
    box_id="integer", mean="double", zero_chance="double", extra_mean="double", turn_chances="double[]",
)  # fmt: skip
_table(
    "visits",
    "A state, with the chance that optimal play reaches it.",
    state_id="bigint",
    turn="integer",
    probability="double",
)
_table(
    "targets", "A card. For each slot, needs up to certain are met; those above have chances[starts + 1] on.",
    card_id="bigint", certain="integer[]", starts="integer[]", chances="float[]",
)  # fmt: skip
_table(
    "puzzle", "Some kept dice, and how many of the 7,776 ordered throws then give one set of formations.",
    shared=True, kept="integer[]", formations="boolean[]", throws="integer",
)  # fmt: skip
_table(
    "manifests",
    "A manifest that this catalog was made from, as JSON.",
    shared=True,
    name="varchar",
    manifest="varchar",
)

# These stay in Parquet, behind a view of the same name. So do the cards of a very large game.
LINKED = ("strategies", "visits", "targets")
