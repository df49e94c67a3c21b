"""Stage 1: in a table of one week's days, "Friday" and 周五 are periods."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from jiedu.claims.atoms import plain
from jiedu.language.dates import WEEKDAY
from jiedu.language.mentions import PeriodMention
from jiedu.language.periods import Period
from jiedu.tables.records import Table

_WEEK = list(zip(("mon", "tue", "wed", "thu", "fri", "sat", "sun"), "一二三四五六日", strict=True))
_PRINTED = re.compile(rf"(?<![a-z]){WEEKDAY}")
_SPOKEN = re.compile(rf"(?<![a-z]){WEEKDAY}(?:(?<=day)|(?<![a-z]))")  # In prose "sat" is a verb.
_FIRST_ROWS = 20


def days_of_week(periods: Sequence[Period], table: Table) -> dict[str, Period]:
    """Each day by the start of its English name and the end of its Chinese, if all fit in a week."""
    days = [period for period in periods if not period.months]
    if len(days) < 3 or (days[-1].end - days[0].end).days >= len(_WEEK):
        return {}
    first = days[0].end.weekday()
    if days[0].calendar != "calendar":  # With no year, only the first that the table prints can tell.
        cells = (plain(cell) for grid in table.sheets.values() for row in grid[:_FIRST_ROWS] for cell in row)
        printed = next(filter(None, map(_PRINTED.search, cells)), None)
        if printed is None:
            return {}
        first = next(place for place, names in enumerate(_WEEK) if _key(printed[0]) in names)
    return {name: day for day in days for name in _WEEK[(first + (day.end - days[0].end).days) % len(_WEEK)]}


def weekdays_in(spelled: str, days: Mapping[str, Period]) -> Iterator[PeriodMention]:
    for found in _SPOKEN.finditer(spelled) if days else ():
        if day := days.get(_key(found[0])):
            yield PeriodMention(*found.span(), day)


def _key(word: str) -> str:
    return word[:3] if word.isascii() else word[-1]
