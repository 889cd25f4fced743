"""The tables that belong to no game."""

from .part import SumCheck, Table

SHARED_TABLES = (
    Table(
        "puzzle",
        "Some kept dice, and how many of the 7,776 ordered throws then give one set of formations.",
        {"kept": "integer[]", "formations": "boolean[]", "throws": "integer"},
        shared=True,
    ),
    Table(
        "manifests",
        "A manifest that this catalog was made from, as JSON.",
        {"name": "varchar", "manifest": "varchar"},
        shared=True,
    ),
)

SHARED_CHECKS = (
    SumCheck(
        "puzzle",
        "the throws do not sum to 7,776",
        "select sum(throws) - internal.puzzle_throws() as gap from internal.puzzle group by kept",
    ),
)
