"""Excel: a commentary sheet whose figures link to their cells in a copy of the data."""

import io
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.format import Format

from jiedu.commentary import Commentary, Section
from jiedu.errors import OutputError
from jiedu.facts import Fact
from jiedu.report.chart import FONTS, Chart
from jiedu.report.excel_chart import new_chart, write_chart_data, write_text
from jiedu.report.excel_data import DataCopy, link_to, sheet_name
from jiedu.report.labels import LABELS
from jiedu.report.measure import ems
from jiedu.report.view import ILLUSTRATED, Report, figures_in, most_notable_first
from jiedu.tables.records import Cell

_CELL_LINKS = 4
_WIDTHS = (20, 34, 44, *[7] * _CELL_LINKS)  # Figure, meaning, formula, and links to cells.
_CHART_COLUMN = len(_WIDTHS) + 1
_CHART_SIZE = {"width": 440, "height": 250}  # In pixels, of which a point is 4/3.
_LINKS = 65_530  # The most that Excel allows on a sheet.
_REPORT_LINKS = 5000  # With fewer than this left, the next report starts a new sheet.
_CELLS_IN_MEMORY, _REPORTS_IN_MEMORY = 200_000, 500
_ROW_HEIGHT = 409  # Excel's greatest, in points.
_PAGE_HEIGHT = 680  # In points, of A4 turned sideways and shrunk to fit the columns and a chart.
_ACCENT, _MUTED = "#1F4E79", "#5D6877"

_TITLE = {"bold": True, "font_size": 16}
_HEADING = {"bold": True, "font_size": 12, "font_color": _ACCENT, "bottom": 1, "bottom_color": _ACCENT}
_BODY = {"font_size": 10}
_NOTE = {"font_size": 9, "font_color": _MUTED}
_HEADER = {**_NOTE, "bg_color": "#F0F3F7"}
_TRACE = {**_NOTE, "bottom": 1, "bottom_color": "#E1E6EC"}
_LINK = {**_TRACE, "font_color": _ACCENT, "underline": 1}


def render(commentaries: Sequence[Commentary]) -> bytes:
    content = io.BytesIO()
    try:
        with _options(commentaries) as options, xlsxwriter.Workbook(content, options) as workbook:
            _Book(workbook, commentaries).write()
    except (OSError, FileCreateError) as error:
        raise OutputError(
            f"Could not build the workbook in the temporary folder: {error}.", "Check its free space."
        ) from error
    return content.getvalue()


@contextmanager
def _options(commentaries: Sequence[Commentary]) -> Iterator[dict[str, Any]]:
    """A large workbook goes to disk row by row, so every sheet must be written from the top down."""
    grids = {id(grid): grid for c in commentaries for grid in c.facts.table.sheets.values() if grid}
    cells = sum(len(grid) * len(grid[0]) for grid in grids.values())
    if cells <= _CELLS_IN_MEMORY and len(commentaries) <= _REPORTS_IN_MEMORY:
        yield {"in_memory": True}
    else:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            yield {"constant_memory": True, "tmpdir": folder}


class _Book:
    def __init__(self, workbook: xlsxwriter.Workbook, commentaries: Sequence[Commentary]) -> None:
        self.workbook = workbook
        self.reports = [Report(commentary) for commentary in most_notable_first(commentaries)]
        self.say = LABELS[commentaries[0].language]
        self.font = FONTS[commentaries[0].language == "zh"]
        self.look = cache(lambda **properties: workbook.add_format(properties))
        self.names: set[str] = set()
        self.data = DataCopy(commentaries, self.say["data"], self.names)
        self.charts: list[tuple[Any, int, Chart]] = []  # Each with its sheet and row.
        self.row = self.links = 0
        self.height = 0.0  # Of the rows on the current printed page.

    def write(self) -> None:
        contents = self._add_sheet("contents", (7, 30, 90)) if len(self.reports) > 1 else None
        self.sheet = self._add_sheet("commentary", _WIDTHS)
        starts = []
        for number, report in enumerate(self.reports):
            if self.links > _LINKS - _REPORT_LINKS:
                self.sheet = self._add_sheet("commentary", _WIDTHS)
            starts.append(Cell(self.sheet.name, self.row, 0))
            self._report(report, illustrated=number < ILLUSTRATED)
        if contents is not None:
            self.sheet, self.row, self.links = contents, 0, 0
            self._contents(starts)
        self.data.write(self.workbook)
        if self.charts:
            self._draw_charts()

    def _add_sheet(self, label: str, widths: Sequence[int]) -> Any:
        sheet = self.workbook.add_worksheet(sheet_name(self.say[label], self.names))
        for column, width in enumerate([*widths, 2]):
            sheet.set_column(column, column, width)
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.set_margins(0.4, 0.4, 0.4, 0.4)
        sheet.set_paper(9)  # A4
        sheet.fit_to_pages(1, 0)
        self.row = self.links = 0
        return sheet

    def _format(self, look: dict[str, Any]) -> Format:
        # The quote prefix keeps "=1+1" text even after someone edits the cell.
        return self.look(font_name=self.font, text_wrap=True, valign="vcenter", quote_prefix=True, **look)

    def _end_row(self, height: float) -> None:
        self.sheet.set_row(self.row, min(height, _ROW_HEIGHT))
        self.row += 1
        self.height += height

    def _gap(self, height: float) -> None:
        self.sheet.write_blank(self.row, 0, None, self._format(_BODY))  # Or a streamed row loses its height.
        self._end_row(height)

    def _paragraph(self, text: str, look: dict[str, Any]) -> None:
        self.sheet.merge_range(self.row, 0, self.row, len(_WIDTHS) - 1, "", self._format(look))
        write_text(self.sheet, self.row, 0, text, self._format(look))
        self._end_row(_height(text, sum(_WIDTHS), look) + 6)

    def _entry(self, column: int, text: str, look: dict[str, Any], target: Cell | None = None) -> None:
        if target and self.links < _LINKS:
            self.links += 1
            look = _LINK
            self.sheet.write_url(self.row, column, link_to(target), tip=target.address)
        write_text(self.sheet, self.row, column, text, self._format(look))

    def _header(self, *labels: str) -> None:
        for column, label in enumerate(labels):
            self._entry(column, label and self.say[label], _HEADER)
        self._end_row(18)

    def _contents(self, starts: list[Cell]) -> None:
        self._paragraph(self.reports[0].collection_title, _TITLE)
        self._paragraph(self.say["report_count"].format(len(starts)), _NOTE)
        self._header("", "name", "finding")
        self.sheet.freeze_panes(self.row, 0)
        for number, (report, start) in enumerate(zip(self.reports, starts, strict=True), 1):
            name = f"{report.name} {report.code}".strip()
            self.sheet.write_number(self.row, 0, number, self._format({**_TRACE, "align": "left"}))
            self._entry(1, name, _TRACE, start)
            self._entry(2, report.finding, {**_TRACE, "font_color": "#1B2430"})
            self._end_row(max(_height(name, 30, _TRACE), _height(report.finding, 90, _TRACE)) + 4)

    def _report(self, report: Report, *, illustrated: bool) -> None:
        self._paragraph(report.title, _TITLE)
        if report.subtitle:
            self._paragraph(report.subtitle, _NOTE)
        if illustrated and report.verdicts:
            self._paragraph(self.say["summary"], _HEADING)
            for topic, verdict in report.verdicts:
                self._paragraph(topic + self.say["colon"] + verdict.text, _BODY)
            self._gap(12)
        for number, section in enumerate(report.sections):
            self._section(report, section, report.charts[number] if illustrated else None)
        if report.commentary.warnings:
            self._paragraph(self.say["notes"], _HEADING)
            for warning in report.commentary.warnings:
                self._paragraph(warning, _NOTE)
        self._gap(24)

    def _section(self, report: Report, section: Section, chart: Chart | None) -> None:
        top, start = self.row, self.height
        if chart:
            self.charts.append((self.sheet, self.row, chart))
        self._paragraph(section.topic, _HEADING)
        self._paragraph(section.text, _BODY)
        if figures := figures_in(section):
            self._header("figure", "meaning", "formula", "cells", *[""] * (_CELL_LINKS - 1))
        for text, fact in figures:
            self._trace(report, text, fact)
        self._gap(max(12, 0.75 * _CHART_SIZE["height"] + 6 - (self.height - start) if chart else 0))
        if chart and self.height > _PAGE_HEIGHT:  # Printing would cut the chart in two.
            self.sheet.set_h_pagebreaks([*self.sheet.hbreaks, top])
            self.height -= start

    def _trace(self, report: Report, text: str, fact: Fact) -> None:
        """The figure, how it is worked out, and links to its first cells."""
        cells = [self.data.locate(report.facts.table, cell) for cell in fact.cells]
        entries: list[tuple[str, Cell | None]] = [
            (text, cells[0] if cells else None),
            (report.meaning(fact), None),
            (report.formula(fact), None),
            *((cell._replace(sheet="").address, cell) for cell in cells[:_CELL_LINKS]),
        ]
        if cells[_CELL_LINKS:]:
            entries[-1] = (f"+{len(cells) - _CELL_LINKS + 1}", entries[-1][1])
        entries += [("", None)] * (len(_WIDTHS) - len(entries))
        for column, (content, target) in enumerate(entries):
            self._entry(column, content, _TRACE, target)
        heights = (_height(text, width, _TRACE) for (text, _), width in zip(entries, _WIDTHS, strict=True))
        self._end_row(max(heights) + 3)

    def _draw_charts(self) -> None:
        data = self.workbook.add_worksheet(sheet_name(self.say["chart_data"], self.names))
        data.set_column(0, 2, 36, self.look(num_format="#,##0.00", align="right"))
        data.fit_to_pages(1, 0)
        top = 0
        for sheet, row, chart in self.charts:
            write_chart_data(data, top, chart)
            drawn = new_chart(self.workbook, data, top, chart)
            drawn.set_size(_CHART_SIZE)
            sheet.insert_chart(row, _CHART_COLUMN, drawn, {"description": chart.caption})
            top += len(chart.categories) + 2


def _height(text: str, width: int, look: dict[str, Any]) -> float:
    """Excel does not fit a merged row to its text. A unit of column width is 5.25 points."""
    size: int = look["font_size"]
    return max(1, math.ceil(ems(text) * size / (width * 5.25 - size))) * size * 1.4
