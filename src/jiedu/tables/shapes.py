"""What a row looks like, before anything is known about the table: data, or something else."""

import re
from collections.abc import Iterator
from itertools import pairwise

from jiedu.language.dates import parse_period
from jiedu.language.numbers import is_missing, parse_number
from jiedu.language.script import fold
from jiedu.language.units import parse_unit
from jiedu.tables.captions import is_caption
from jiedu.tables.grid import Sheet
from jiedu.tables.labels import read_label
from jiedu.tables.timeline import could_be_period
from jiedu.tables.vocabulary import TIME_ROLES, WINDOW, role_of

_RULED_LINE = re.compile(r"[-=_+|: ]{3,}|```\w*")
_TOP = 6  # Rows.
_DECADE = 3700  # Days.


class Shape:
    """The filled cells of a row, and the columns in which it has each kind of cell."""

    def __init__(self, sheet: Sheet, number: int) -> None:
        self.number = number
        self.cells = {at: cell.strip() for at, cell in enumerate(sheet.rows[number]) if cell.strip()}
        if all(_RULED_LINE.fullmatch(cell) for cell in self.cells.values()):
            self.cells = {}
        self.first = min(self.cells, default=0)
        self.label = self.cells.get(self.first, "")
        self.missing = {at for at, cell in self.cells.items() if is_missing(cell)}
        self.periods = {at for at, cell in self.cells.items() if could_be_period(read_label(cell).name)}
        parsed = {at: parse_number(cell, sheet.decimal) for at, cell in self.cells.items()}
        numbers = {at: number for at, number in parsed.items() if number and not parse_unit(self.cells[at])}
        self.figures = numbers.keys() - self.periods
        # 2020 and 202406 may be periods or figures.
        self.years = {at for at in self.periods & numbers.keys() if not numbers[at].unit.name}

    def cells_from(self, column: int) -> list[str]:
        return [cell for at, cell in self.cells.items() if at >= column]

    @property
    def has_figures(self) -> bool:
        """A transposed export's "ORG_CODE, 10009, 10009" has none."""
        rest = self.cells_from(self.first + 1)
        is_code = len(rest) > 1 and len(set(rest)) == 1 and role_of(self.label) in ("code", "ignored")
        return bool(self.figures) and not is_code

    @property
    def is_caption(self) -> bool:
        remarks = {at for at, cell in self.cells.items() if is_caption(cell)}
        return bool(remarks) and len(self.periods) < 2 and 2 * len(remarks | self.periods) >= len(self.cells)


def runs(sheet: Sheet, start: int) -> Iterator[tuple[list[Shape], list[int]]]:
    """Each run of data rows from row `start`, with the other rows before it. The last run is empty."""
    gap = re.escape(sheet.rows.separator)
    digits = r"[\d.]*" if sheet.rows.separator == "," else r"[\d,.]*"
    # Most rows show at once that they are data, by a number that does not begin like a year or a date.
    plain = re.compile(rf"{gap}[-($]*(?!1[5-9]\d\d|2[01]\d\d|\d\d?\.\d\d?\.)\d{digits}[%)万亿元]*(?:{gap}|$)")
    between: list[Shape] = []
    run: list[int] = []
    for number in range(start, len(sheet.rows)):
        row = None if run and plain.search(sheet.rows.lines[number]) else Shape(sheet, number)
        if row and not run and number < start + _TOP and _heads_windows(row, between):
            between.append(row)
            continue
        if row is None or row.has_figures or _is_data(row, between, run, sheet) or _opens(row, start):
            run.append(number)
            continue
        if run:
            yield between, run
            between, run = [], []
        if row.cells or not between or between[-1].cells:  # One blank row says as much as many.
            between.append(row)
    if run:
        yield between, run
        between = []
    yield between, []


def _heads_windows(row: Shape, above: list[Shape]) -> bool:
    """With no header above it, "Fund, 1 month, 3 years" is one, and no row of durations."""
    is_first = all(len(other.cells) < 2 or other.is_caption for other in above)
    return is_first and bool(row.figures) and all(WINDOW.fullmatch(fold(row.cells[at])) for at in row.figures)


def _opens(row: Shape, start: int) -> bool:
    """Right under a header that the user named, what looks like years is figures."""
    return row.number == start > 0 and bool(row.years)


def _is_data(row: Shape, between: list[Shape], run: list[int], sheet: Sheet) -> bool:
    """For a row with no plain figure: one of dashes, one with only its period, or one like 2010, 2020."""
    if not row.periods:
        return bool(row.missing - {row.first}) and (bool(run) or Sheet.UNCALCULATED in row.cells.values())
    above = Shape(sheet, run[-1]) if run else next((other for other in between[::-1] if other.cells), None)
    if above is None or len(row.cells) == 1 or row.is_caption:
        return False
    first = min(row.periods)
    spelt_out = row.periods - row.years
    if role_of(above.cells.get(first, "")) in TIME_ROLES and len(above.cells) > 1:
        return first == row.first or len(spelt_out) <= 1
    same_column = first in above.periods and (first == row.first or first not in above.years)
    if run and same_column and not role_of(row.label):
        return True
    if spelt_out:
        return first == row.first and bool(row.years) and len(above.cells) > 1 and first not in above.years
    if not _step_like_years([row.cells[at] for at in sorted(row.periods)]):
        return True
    if role_of(row.label) or first == row.first > 0:  # 项目, or an empty corner.
        return False
    under_header = len(above.cells) > 1 and row.periods <= above.cells.keys() and not above.is_caption
    tops = [above.cells.get(at) for at in row.periods]  # A header that repeats its names needs a lower tier.
    return bool(run) or (under_header and len(set(tops)) == len(tops))


def _step_like_years(labels: list[str]) -> bool:
    ends = [period.end for label in dict.fromkeys(labels) if (period := parse_period(label))]
    if not ends or ends[-1].year < 1900:
        return False
    steps = [(later - earlier).days for earlier, later in pairwise(ends)]
    in_order = all(0 < step < _DECADE for step in steps) or all(0 < -step < _DECADE for step in steps)
    return in_order or (max(ends) - min(ends)).days < 370 * len(ends)
