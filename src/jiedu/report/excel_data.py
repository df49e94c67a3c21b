"""The copy of the user's data in an Excel report."""

import re
from collections.abc import Callable, Sequence

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.utility import xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from jiedu import limits
from jiedu.report.excel_chart import write_text
from jiedu.report.measure import ems
from jiedu.tables.records import Cell, Table

_ROWS = 1_048_576
# A leading zero marks a code, which must stay text.
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14}|[1-9][0-9]{0,2}(,[0-9]{3}){1,4})(?:\.([0-9]+))?(%?)")
_NOT_IN_NAME = re.compile(r"[\[\]:*?/\\\x00-\x1f]")

Grid = Sequence[Sequence[str]]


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
        self.sheets: dict[str, list[tuple[int, Grid]]] = {}
        self.places: dict[int, tuple[str, int]] = {}  # By the grid's identity, as pairs may share one.
        names: dict[str, str] = {}
        for table in tables:
            for source, grid in table.sheets.items():
                if id(grid) not in self.places:
                    if source not in names:
                        names[source] = sheet_name(source or default_name, taken)
                    stack = self.sheets.setdefault(names[source], [])
                    top = stack[-1][0] + len(stack[-1][1]) + 1 if stack else 0
                    limits.check(top + len(grid), _ROWS, "rows for Excel", remedy="Choose another format.")
                    stack.append((top, grid))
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
            for top, grid in stack:
                for row, texts in enumerate(grid, top):
                    for column, text in enumerate(texts):
                        if text:
                            tint = {"bg_color": "#E9F0F8"} if (name, row, column) in cited else {}
                            _write(sheet, row, column, text, look, tint)
            _fit_columns(sheet, stack[0][1])
            sheet.fit_to_pages(1, 0)


def link_to(cell: Cell) -> str:
    sheet = cell.sheet.replace("'", "''")
    return f"internal:'{sheet}'!{xl_rowcol_to_cell(cell.row, cell.column)}"


def _write(
    sheet: Worksheet, row: int, column: int, text: str, look: Callable[..., Format], tint: dict[str, str]
) -> None:
    """A plain number becomes one that shows as it did. Anything else stays text."""
    number = _PLAIN_NUMBER.fullmatch(text)
    if number is None:
        write_text(sheet, row, column, text, look(**tint))
        return
    thousands, decimals, percent = number.groups("")
    shape = f"{'#,##' if thousands else ''}0.{'0' * min(len(decimals), 6)}".rstrip(".") + percent
    value = float(text.replace(",", "").replace("%", "e-2"))
    sheet.write_number(row, column, value, look(num_format=shape, **tint))


def _fit_columns(sheet: Worksheet, grid: Grid) -> None:
    widths: dict[int, float] = {}
    for texts in grid[:200]:
        if sum(map(bool, texts)) > 1:  # A title may spill over its empty neighbours.
            for column, text in enumerate(texts):
                widths[column] = max(widths.get(column, 0), ems(text[:60]))
    for column, width in widths.items():
        sheet.set_column(column, column, min(max(2 * width + 2, 9), 60))
