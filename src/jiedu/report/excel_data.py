"""The copy of the user's data in an Excel report."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.utility import xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from jiedu import limits
from jiedu.language.numbers import DecimalMark, parse_number
from jiedu.report.excel_chart import write_text
from jiedu.report.excerpts import Grid
from jiedu.report.measure import ems
from jiedu.tables.records import Cell, Table

_ROWS = 1_048_576
# A leading zero marks a code, and Excel keeps only 15 digits of a whole number. Both must stay text.
_PLAIN_NUMBER = re.compile(r"(?!0[0-9]|[0-9]{16})[-(]?[0-9][0-9.,]*%?\)?")
_NOT_IN_NAME = re.compile(r"[\[\]:*?/\\\x00-\x1f]")

_HEADER: dict[str, Any] = {"bold": True, "bottom": 1, "align": "center"}
_CITED = {"bg_color": "#E9F0F8"}


class _Placed(NamedTuple):
    top: int
    grid: Grid
    table: Table
    source: str


def sheet_name(wanted: str, taken: set[str]) -> str:
    """The nearest name that Excel allows and that is not yet in `taken`, to which it is added."""
    stem = _NOT_IN_NAME.sub(" ", wanted)[:31].strip("' ") or "Sheet"
    name, number = stem, 1
    while name.lower() in taken or name.lower() == "history":
        number += 1
        name = f"{stem[:24]} ({number})"
    taken.add(name.lower())
    return name


class DataCopy:
    """Each sheet keeps its name and addresses. The tables of a pairs file stand one below another."""

    def __init__(self, tables: Sequence[Table], default_name: str, taken: set[str]) -> None:
        self.sheets: dict[str, list[_Placed]] = {}
        self.places: dict[int, tuple[str, int]] = {}  # By the grid's identity, as pairs may share one.
        names: dict[str, str] = {}
        for table in tables:
            for source, grid in table.sheets.items():
                if id(grid) not in self.places:
                    if source not in names:
                        names[source] = sheet_name(source or default_name, taken)
                    stack = self.sheets.setdefault(names[source], [])
                    top = stack[-1].top + len(stack[-1].grid) + 1 if stack else 0
                    limits.check(top + len(grid), _ROWS, "rows for Excel", remedy="Choose another format.")
                    stack.append(_Placed(top, grid, table, source))
                    self.places[id(grid)] = (names[source], top)

    def locate(self, table: Table, cell: Cell) -> Cell | None:
        """Where a cell of the table is in the copy."""
        if cell.sheet not in table.sheets:
            return None
        name, top = self.places[id(table.sheets[cell.sheet])]
        return Cell(name, top + cell.row, cell.column)

    def write(self, workbook: Workbook, cited: set[Cell], look: Callable[..., Format]) -> None:
        for name, stack in self.sheets.items():
            sheet = workbook.add_worksheet(name)
            for top, grid, table, source in stack:
                headers = {
                    row for region in table.regions if region.sheet == source for row in region.header_rows
                }
                for row, texts in enumerate(grid):
                    for column, text in enumerate(texts):
                        if text:
                            is_cited = (name, top + row, column) in cited
                            style = _HEADER if row in headers else _CITED if is_cited else {}
                            _write(sheet, top + row, column, text, table.decimal, partial(look, **style))
            _fit_columns(sheet, stack[0].grid)
            sheet.fit_to_pages(1, 0)


def link_to(cell: Cell) -> str:
    sheet = cell.sheet.replace("'", "''")
    return f"internal:'{sheet}'!{xl_rowcol_to_cell(cell.row, cell.column)}"


def _write(
    sheet: Worksheet, row: int, column: int, text: str, decimal: DecimalMark, look: Callable[..., Format]
) -> None:
    """A plain number becomes one that shows as it did. Anything else stays text."""
    number = parse_number(text, decimal) if _PLAIN_NUMBER.fullmatch(text) else None
    if number is None:
        write_text(sheet, row, column, text, look())
        return
    is_grouped, is_percent = ("," if decimal == "." else ".") in text, "%" in text
    shape = f"{'#,##' * is_grouped}0.{'0' * min(number.decimals, 6)}".rstrip(".") + "%" * is_percent
    value = round(number.value / 100, number.decimals + 2) if is_percent else number.value
    sheet.write_number(row, column, value, look(num_format=f"{shape};({shape})" if "(" in text else shape))


def _fit_columns(sheet: Worksheet, grid: Grid) -> None:
    widths: dict[int, float] = {}
    for texts in grid[:200]:
        if sum(map(bool, texts)) > 1:  # A title may spill over its empty neighbours.
            for column, text in enumerate(texts):
                widths[column] = max(widths.get(column, 0), ems(text[:60]))
    for column, width in widths.items():
        sheet.set_column(column, column, min(max(2 * width + 2, 9), 60))
