"""Users' text, on its way in from a file and out to a spreadsheet."""

import re

from .errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what editors, Windows and spreadsheets save

FORMULA = re.compile(r"^[=+\-@\t\r]")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?([eE][+-]?\d+)?")


def decode(data: bytes) -> str:
    """Return the text of a file."""
    from charset_normalizer import from_bytes  # 20 ms, which a lookup need not pay

    # With a threshold, short text of digits and signs could be turned down as too messy to be a language.
    reading = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False).best()
    if reading is None:
        raise InputError("not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8.")
    return str(reading)


def as_text(cell: str) -> str:
    """Return a CSV cell that a spreadsheet will not take for a formula."""
    return f"'{cell}" if FORMULA.match(cell) and not NUMBER.fullmatch(cell) else cell


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell
