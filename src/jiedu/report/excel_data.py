"""The copy of the user's data in an Excel report."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, Any

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.utility import xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from jiedu import limits
from jiedu.commentary import Commentary
from jiedu.language.numbers import DecimalMark, parse_number
from jiedu.report.excel_chart import write_text
from jiedu.report.excerpts import Grid
from jiedu.report.measure import ems
from jiedu.tables.records import Cell, Table

if TYPE_CHECKING:
    from jiedu.report.excel_original import Original

_Looks = Callable[..., Format]
_ROWS = 1_048_576
# A leading zero marks a code, and Excel keeps only 15 digits of a whole number. Both must stay text.
_PLAIN_NUMBER = re.compile(r"(?!0[0-9]|[0-9]{16})[-(]?([$€£¥]?)[-(]?[0-9][0-9.,]*%?\)?")
_DAY = re.compile(r"((?:19|20)[0-9]{2})([-/年])([0-9]{1,2})([-/月])([0-9]{1,2})(日?)")
_NOT_IN_NAME = re.compile(r"[\[\]:*?/\\\x00-\x1f]")

_LOOKS: dict[str, dict[str, Any]] = {
    "plain": {},
    "header": {"bold": True, "bottom": 1, "align": "center"},
    "cited": {"bg_color": "#E9F0F8"},
}


def sheet_name(wanted: str, taken: set[str]) -> str:
    """The nearest name that Excel allows and that is not yet in `taken`, to which it is added."""
    stem = _NOT_IN_NAME.sub(" ", wanted)[:31].strip("' ") or "Sheet"
    name, number = stem, 1
    while name.lower() in taken or name.lower() == "history":
        number += 1
        name = f"{stem[:24]} ({number})"
    taken.add(name.lower())
    return name


@dataclass
class _Source:
    """A table, and what the report draws from it."""

    table: Table
    entities: set[str] = field(default_factory=set)
    cited: set[Cell] = field(default_factory=set)
    tops: dict[str, int] = field(default_factory=dict)  # Where each of its sheets starts in the copy.

    @property
    def is_whole(self) -> bool:
        return len(self.entities) == len(self.table.by_entity)

    @property
    def sheets(self) -> dict[str, Grid]:
        """A hidden sheet must not come to light in a report that is sent on."""
        return {
            name: grid for name, grid in self.table.sheets.items() if name not in self.table.skipped_sheets
        }

    def cells(self) -> Iterator[tuple[Cell, str, str]]:
        """Each cell to copy, with its text and look. A report on one division must not carry the others'."""
        table, is_whole = self.table, self.is_whole
        own = set() if is_whole else self.cited | {r.cell for e in self.entities for r in table.by_entity[e]}
        own_rows = {cell[:2] for cell in own}
        for sheet, grid in self.sheets.items():
            regions = [region for region in table.regions if region.sheet == sheet]
            headers = {row for region in regions for row in region.header_rows}
            labels = {column for region in regions for column in region.label_columns}
            preamble = min((region.rows.start for region in regions), default=0)
            for row, texts in enumerate(grid):
                is_shared = is_whole or row < preamble or row in headers
                for column, text in enumerate(texts if is_shared or (sheet, row) in own_rows else ()):
                    cell = Cell(sheet, row, column)
                    if is_shared or column in labels or cell in own:
                        name = "header" if row in headers else "cited" if cell in self.cited else "plain"
                        yield cell, text, name


class DataCopy:
    """Each sheet keeps its name and addresses. The tables of a pairs file stand one below another."""

    def __init__(self, commentaries: Sequence[Commentary], default_name: str, taken: set[str]) -> None:
        self.sources: dict[int, _Source] = {}
        for commentary in commentaries:
            source = self.sources.setdefault(id(commentary.facts.table), _Source(commentary.facts.table))
            source.entities.update(commentary.facts.entities)
            source.cited.update(*(s.cells for section in commentary.sections for s in section.sentences))
        self.names: dict[str, str] = {}
        heights: Counter[str] = Counter()
        for source in self.sources.values():
            for sheet, grid in source.sheets.items():
                if sheet not in self.names:
                    self.names[sheet] = sheet_name(sheet or default_name, taken)
                source.tops[sheet] = heights[sheet]
                limits.check(
                    heights[sheet] + len(grid), _ROWS, "rows for Excel", remedy="Choose another format."
                )
                heights[sheet] += len(grid) + 1

    def locate(self, table: Table, cell: Cell) -> Cell:
        """Where a cell of the table is in the copy."""
        return Cell(self.names[cell.sheet], self.sources[id(table)].tops[cell.sheet] + cell.row, cell.column)

    def write(self, workbook: Workbook) -> None:
        look = cache(lambda **properties: workbook.add_format(properties))
        sheets = {sheet: workbook.add_worksheet(name) for sheet, name in self.names.items()}
        for source in self.sources.values():
            for sheet, grid in source.sheets.items():
                if not source.tops[sheet]:
                    _fit_columns(sheets[sheet], grid)
            if source.table.workbook and not workbook.constant_memory:
                from jiedu.report.excel_original import open_original

                original = open_original(source.table.workbook)
                if original and set(sheets) <= set(original.results.sheetnames):
                    _copy_original(source, original, sheets, look)
                    continue
            _copy_text(source, sheets, look)


def _copy_original(source: _Source, original: Original, sheets: dict[str, Worksheet], look: _Looks) -> None:
    whole = [name for name, sheet in sheets.items() if source.is_whole and sheet.name == name]
    for name, sheet in sheets.items():
        original.lay_out(name, sheet, look())
    for cell, _, _ in source.cells():
        original.write(*cell, sheets[cell.sheet], look(**original.look(*cell)), whole)


def _copy_text(source: _Source, sheets: dict[str, Worksheet], look: _Looks) -> None:
    for (sheet, row, column), text, name in source.cells():
        row += source.tops[sheet]
        if typed := _date(text) or _number(text, source.table.decimal):
            sheets[sheet].write(row, column, typed[0], look(num_format=typed[1], **_LOOKS[name]))
        elif text:
            write_text(sheets[sheet], row, column, text, look(**_LOOKS[name]))


def link_to(cell: Cell) -> str:
    sheet = cell.sheet.replace("'", "''")
    return f"internal:'{sheet}'!{xl_rowcol_to_cell(cell.row, cell.column)}"


def _date(text: str) -> tuple[date, str] | None:
    """A day that is written year first, and its format. Excel has no dates before 1900."""
    if found := _DAY.fullmatch(text):
        with suppress(ValueError):
            day = date(int(found[1]), int(found[3]), int(found[5]))
            month, days = "m" * len(found[3]), "d" * len(found[5])
            return day, f'yyyy"{found[2]}"{month}"{found[4]}"{days}' + '"日"' * len(found[6])
    return None


def _number(text: str, decimal: DecimalMark) -> tuple[float, str] | None:
    """A plain number's value, and the number format that shows it as it was. Anything else stays text."""
    plain = _PLAIN_NUMBER.fullmatch(text)
    if plain is None or (number := parse_number(text, decimal)) is None:
        return None
    is_grouped, is_percent = ("," if decimal == "." else ".") in text, "%" in text
    shape = f"{'#,##' * is_grouped}0.{'0' * min(number.decimals, 6)}".rstrip(".") + "%" * is_percent
    shape = f'"{plain[1]}"{shape}' if plain[1] else shape
    value = round(number.value / 100, number.decimals + 2) if is_percent else number.value
    return value, f"{shape};({shape})" if "(" in text else shape


def _fit_columns(sheet: Worksheet, grid: Grid) -> None:
    widths: dict[int, float] = {}
    for texts in grid[:200]:
        if sum(map(bool, texts)) > 1:  # A title may spill over its empty neighbours.
            for column, text in enumerate(texts):
                widths[column] = max(widths.get(column, 0), ems(text[:60]))
    for column, width in widths.items():
        sheet.set_column(column, column, min(max(2 * width + 4, 9), 60))
    sheet.fit_to_pages(1, 0)
