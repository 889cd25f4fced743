"""Dates as people and programs write them. A date counts only if it means the same in every order that fits it."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import product

from ..errors import InputError

# In each list the forms with a short year come first, since %Y would take 25 for the year 25.
_YEAR_FIRST = ["%y-%m-%d", "%y/%m/%d", "%y.%m.%d", "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y. %m. %d.", "%Y%m%d"]
_DAY_FIRST = [
    *("%d-%m-%y", "%d/%m/%y", "%d.%m.%y", "%d-%b-%y", "%d %b %y"),
    *("%d-%m-%Y", "%d/%m/%Y", "%d.%m.%Y", "%d.%m.%Y.", "%d. %m. %Y", "%d. %m. %Y."),
    *("%d-%b-%Y", "%d %b %Y", "%d %B %Y", "%d. %b %Y", "%d. %B %Y"),
]
# No country that writes dots puts the month first.
_MONTH_FIRST = ["%m-%d-%y", "%m/%d/%y", "%m-%d-%Y", "%m/%d/%Y", "%b %d %Y", "%b %d, %Y", "%B %d %Y", "%B %d, %Y"]

_WEEKDAYS = ["", "%a ", "%a, ", "%A ", "%A, "]
_TIMES = ["%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M %p", "%I:%M:%S %p"]
_IN_UTC = ["", "Z", " UTC", " GMT"]  # a name such as CST stands for several zones, so no other is read

# These have a list of their own, since with any of them DuckDB would take the 30th of February for a day of March.
_OFFSETS = ["%z", " %z", " GMT%z"]
_WITH_OFFSETS = ["%Y-%m-%d", "%d.%m.%Y", "%d %b %Y", "%b %d %Y"]

# Trying every form takes half a millisecond, so a cell in ISO 8601, as long logs have them, skips the others.
# A count since 1970 has ten digits of seconds, and then perhaps thousandths or less, as pandas writes.
_READINGS = r"""
    select
        cell,
        coalesce(epoch_us(try_strptime(cell, $iso)), epoch_us(try_strptime(cell, $with_offset))) as as_iso,
        1000000 * try_cast(regexp_extract(cell, '^(\d{10})(\d{3}){0,3}(\.\d+)?$', 1) as bigint) as as_a_count,
        case
            when as_iso > 0 or as_a_count > 0 then [coalesce(as_iso, as_a_count)]
            else list_distinct([
                epoch_us(try_strptime(cell, $year_first)),
                epoch_us(try_strptime(cell, $day_first)),
                epoch_us(try_strptime(cell, $month_first))
            ])
        end as readings
    from unnest($cells::varchar[]) as cells (cell)
"""
_1970 = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_PLAUSIBLE = range(86_400 * 10**6, (datetime(9999, 1, 1, tzinfo=UTC) - _1970) // _MICROSECOND)


class Dates:
    """Some cells, read all at once. A time without a zone is in UTC."""

    def __init__(self, cells: Collection[str]) -> None:
        self._readings = _read(cells) if cells else {}

    def __getitem__(self, cell: str) -> datetime:
        readings = [reading for reading in self._readings[cell] if reading in _PLAUSIBLE]
        if not readings:
            raise InputError(f"{cell} is not a date such as 2025-12-31 or 2025-12-31T20:15+01:00")
        if len(readings) > 1:
            raise InputError(f"{cell} could have the year, the day or the month first, unlike 2025-12-31")
        return _1970 + readings[0] * _MICROSECOND


def _read(cells: Collection[str]) -> dict[str, list[int]]:
    """Return what each cell could mean, in microseconds since 1970."""
    import duckdb  # 0.13 s

    with duckdb.connect() as database:
        database.execute("set timezone = 'UTC'")
        rows = database.execute(_READINGS, {"cells": list(cells), **_formats()}).fetchall()
    return {cell: readings for cell, *_, readings in rows}


@cache
def _formats() -> dict[str, list[str]]:
    orders = {"iso": ["%Y-%m-%d"], "year_first": _YEAR_FIRST, "day_first": _DAY_FIRST, "month_first": _MONTH_FIRST}
    in_utc = {order: _with_weekdays_and_times(dates, _IN_UTC) for order, dates in orders.items()}
    with_offset = [form for form in _with_weekdays_and_times(_WITH_OFFSETS, _OFFSETS) if "%z" in form]
    return in_utc | {"with_offset": with_offset}


def _with_weekdays_and_times(dates: list[str], zones: list[str]) -> list[str]:
    days = [weekday + date for weekday, date in product(_WEEKDAYS, dates)]
    day_then_time = map("".join, product(days, ["T", " ", ", "], _TIMES, zones))
    time_then_day = map("".join, product(_TIMES, [" ", ", "], days))
    return [*days, *day_then_time, *time_then_day]
