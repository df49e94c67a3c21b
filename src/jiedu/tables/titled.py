"""What a title's month or week says of the columns, where it has no year and so dates nothing else."""

import re
from dataclasses import replace

from jiedu.language.dates import parse_period
from jiedu.language.mentions import find_periods
from jiedu.language.periods import THIS_YEAR, Period
from jiedu.language.script import fold
from jiedu.language.steps import find_steps
from jiedu.tables.captions import LENGTH_TO
from jiedu.tables.columns import Column
from jiedu.tables.heading import Heading
from jiedu.tables.labels import read_label

_YEAR = re.compile(r"\d{4}年?")
_NOT_A_SPAN = re.compile(
    r"(?:\b(?:to|from|since|at|of|updated|published|prepared):?|截[至止]到?|自) ?(?:\d\d? )?$", re.I
)


def dated_by_title(columns: list[Column], title: str) -> list[Column]:
    """Under a title for September, "Sales" beside "August sales" is September's."""
    label, _ = _split(title)
    names = {column: _split(read_label(column.header).name) for column in columns}
    stamps = {stamp for stamp, _ in names.values()} - {""}
    if not label or not stamps or fold(label) in map(fold, stamps):
        return columns
    recalled = {rest for stamp, rest in names.values() if stamp and rest}
    own = {r: c.header.removeprefix("本月") for c, (stamp, r) in names.items() if not stamp and r in recalled}
    return [
        replace(column, parts=[f"{stamp or label} {own[rest]}"]) if rest in own else column
        for column, (stamp, rest) in names.items()
    ]


def keep_to_title(headings: list[Heading], title: str) -> None:
    """In a report on one week or month, "TY" and "LY" are that part of each year."""
    parts = {
        THIS_YEAR: ("本期", "current period"),
        THIS_YEAR.year_before(): ("上年同期", "same period last year"),
    }
    for heading in headings if _split(title)[0] else ():
        if (period := parse_period(heading.period)) in parts:
            heading.period = parts[period][heading.period.isascii()]


def parts_of_years(found: dict[str, Period], title: str) -> dict[str, Period]:
    """Under "Sales, January to September" or "12 months to June", 2025 and 2026 are those months of each."""
    named = [mention for mention in find_periods(title) if mention.period not in found.values()]
    if len(named) != 1 or named[0].period.calendar != "yearless" or not all(map(_YEAR.fullmatch, found)):
        return found
    start, end, part = named[0]
    if length := LENGTH_TO.search(title, 0, start):
        ended = parse_period(f"{length[0]}{title[start:end]} 2000")
        part = ended or part
    elif _NOT_A_SPAN.search(title, 0, start):
        return found
    return {label: part.in_year(year.end.year) for label, year in found.items()}


def _split(text: str) -> tuple[str, str]:
    """Its one month or week, and the rest of it."""
    months = [
        each for each in find_periods(text) if each.period.calendar == "yearless" and each.period.months == 1
    ]
    found = [(start, end) for start, end, _ in (*months, *find_steps(text))]
    start, end = found[0] if len(found) == 1 else (0, 0)
    return text[start:end], fold(text[:start] + text[end:]).strip().removeprefix("本月")
