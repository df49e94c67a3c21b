"""Web pages and Excel 2003 XML, which many systems export under the name .xls."""

from html.parser import HTMLParser

from jiedu import limits
from jiedu.language.numbers import parse_number
from jiedu.tables.grid import Rows, Sheet, as_text, text_mark
from jiedu.tables.options import ReadOptions

_ROWS, _CELLS = ("tr", "row"), ("td", "th", "cell")
_LINES = ("p", "div", "caption", "h1", "h2", "h3", "h4", "table")
_HIDDEN = ("script", "style", "title", "xml", "documentproperties", "excelworkbook", "worksheetoptions")


def read_markup(text: str, name: str, options: ReadOptions) -> list[Sheet]:
    parser = _Parser(name)
    # Without a prefix, Excel's Style elements would be skipped as CSS.
    parser.feed(text.replace("<Style ss:", "<ss:Style ss:").replace("</Style>", "</ss:Style>"))
    parser.close()
    sheets = []
    for title, rows, spans in parser.sheets:
        if rows:
            sheets.append(Sheet(title, Rows.of(rows), options.decimal or text_mark(rows), spans))
            sheets[-1].rows.check_size(name)
    return sheets


class _Parser(HTMLParser):
    """Lays a page out as Excel does: its tables one below another, and other text as lines between them."""

    def __init__(self, file: str) -> None:
        super().__init__()
        self.file = file
        self.sheets: list[tuple[str, list[list[str]], dict[tuple[int, int], int]]] = []
        self.text: list[str] = []
        self.in_cell = self.hidden = False
        self.cells = 0
        self.percent_styles: set[str] = set()
        self.style = ""
        self._start_sheet("")

    def _start_sheet(self, name: str) -> None:
        self.rows: list[list[str]] = []
        self.spans: dict[tuple[int, int], int] = {}
        self.covered: dict[int, int] = {}  # A column to the last row that a cell above takes up in it.
        self.sheets.append((name, self.rows, self.spans))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = tag.rpartition(":")[2]
        given = {key.rpartition(":")[2]: value or "" for key, value in attrs}
        if tag in _HIDDEN:
            self.hidden, self.style = True, given.get("id", "")
        elif tag == "numberformat" and ("%" in given.get("format", "") or given.get("format") == "Percent"):
            self.percent_styles.add(self.style)
        elif tag == "worksheet":
            self._start_sheet(given.get("name", ""))
        elif tag == "br":
            self.text.append(" ")
        elif tag in _ROWS:
            self._flush()
            self.hidden = False
            self.rows.extend([] for _ in range(max(self._number(given, "index") - len(self.rows), 1)))
        elif tag in _CELLS and self.rows:
            self._flush()
            self._start_cell(given)
        elif tag in _LINES and not self.in_cell:
            self._flush()

    def _number(self, given: dict[str, str], key: str) -> int:
        value = given.get(key, "")
        number = int(value[:9]) if value.isdecimal() else 0
        self.cells += number
        limits.check(self.cells, limits.CELLS, "cells", self.file)
        return number

    def _start_cell(self, given: dict[str, str]) -> None:
        row, cells = len(self.rows) - 1, self.rows[-1]
        column = max(len(cells), self._number(given, "index") - 1)
        while self.covered.get(column, -1) >= row:
            column += 1
        width = max(self._number(given, "colspan"), self._number(given, "mergeacross") + 1)
        height = max(self._number(given, "rowspan"), self._number(given, "mergedown") + 1)
        limits.check(column + width, limits.COLUMNS, "columns", self.file)
        cells.extend([""] * (column + width - len(cells)))
        if width > 1 or height > 1:
            self.spans[row, column] = column + width - 1
            self.covered |= dict.fromkeys(range(column, column + width), row + height - 1)
        self.in_cell, self.column, self.style = True, column, given.get("styleid", "")

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag in _CELLS or tag == "table" or (tag in _LINES and not self.in_cell):
            self._flush()
        elif tag in _HIDDEN:
            self.hidden = False

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.text.append(data)

    def _flush(self) -> None:
        text = "".join(self.text).strip(" \t\r\n")
        if self.in_cell:
            if self.style in self.percent_styles and (number := parse_number(text)) and not number.unit.name:
                text = as_text(number.value, shift=2) + "%"
            self.rows[-1][self.column] = text
        elif text.strip():
            self.rows.append([text])
        self.text, self.in_cell = [], False
