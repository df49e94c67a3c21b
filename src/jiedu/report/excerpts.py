"""The parts of the source sheets that a report cites, with their headers and labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from jiedu.report.measure import ems, shorten
from jiedu.tables.records import Cell, Region, Table

_WHOLE = 60  # A block with no more cells than this is shown whole.
_LABELS = 2
_PART_WIDTH = 28.5  # In ems. A wider excerpt is cut into parts that fit the panel and a printed page.
_LABEL_WIDTH = 7
_HEADING = 6  # A Chinese heading wraps after about this many characters.
_TEXT_WIDTH = 60

Grid = Sequence[Sequence[str]]


class Entry(NamedTuple):
    text: str
    address: str = ""  # Only if it is cited.
    is_label: bool = False
    span: int = 1


class Row(NamedTuple):
    number: int
    is_header: bool
    entries: list[Entry]


class Part(NamedTuple):
    letters: list[str]
    rows: list[Row]


class Excerpt(NamedTuple):
    title: str
    is_trimmed: bool
    parts: list[Part]


def excerpts(table: Table, cited: set[Cell]) -> list[Excerpt]:
    found = []
    is_one_subject = len(table.by_entity) == 1 or table.one_commentary  # Or else it holds others' figures.
    for region in table.regions:
        grid = table.sheets[region.sheet]
        own = {
            c
            for c in cited
            if c.sheet == region.sheet and c.row in region.rows and c.column in region.columns
        }
        if not own:
            continue
        cells = {(cell.row, cell.column) for cell in own}
        is_whole = is_one_subject and len(region.rows) * len(region.columns) <= _WHOLE
        if is_whole:
            others = [column for column in region.columns if column not in region.label_columns]
            cells |= {(row, column) for row in region.rows for column in others if _text(grid, row, column)}
        rows_of: dict[int, set[int]] = defaultdict(set)
        for row, column in cells:
            rows_of[column].add(row)
        labels = _label_columns(grid, region, {row for row, _ in cells})
        parts = [
            _part(grid, region, sorted({row for c in columns for row in rows_of[c]}), labels, columns, own)
            for columns in _side_by_side(grid, region, labels, rows_of)
        ]
        title = " · ".join(filter(None, dict.fromkeys((region.sheet, *_lines_above(table, region)))))
        found.append(Excerpt(title, not is_whole, parts))
    return found


def _lines_above(table: Table, region: Region) -> list[str]:
    """The title and unit lines over a block, without which its figures could be misread."""
    top = min((*region.header_rows, region.rows.start))
    above = [
        other.rows.stop for other in table.regions if other.sheet == region.sheet and other.rows.stop <= top
    ]
    rows = table.sheets[region.sheet][max([0, top - 4, *above]) : top]
    lines = [shorten(" ".join(filter(None, dict.fromkeys(row))), _TEXT_WIDTH) for row in rows]
    return [line for line in lines if line.strip()] or [region.title]


def _text(grid: Grid, row: int, column: int) -> str:
    texts = grid[row] if row < len(grid) else ()
    return texts[column] if column < len(texts) else ""


def _label_columns(grid: Grid, region: Region, rows: set[int]) -> list[int]:
    """Those that tell the rows apart. A company's code, the same on every row, does not."""
    telling = [c for c in region.label_columns if len({_text(grid, row, c) for row in rows}) > 1]
    return list(telling or region.label_columns)[:_LABELS]


def _side_by_side(
    grid: Grid, region: Region, labels: list[int], rows_of: dict[int, set[int]]
) -> Iterator[list[int]]:
    """The columns of figures, in runs that fit beside the labels."""
    room = _PART_WIDTH - _LABEL_WIDTH * len(labels)
    columns: list[int] = []
    used = 0.0
    for column, rows in sorted(rows_of.items()):
        words = [word for row in region.header_rows for word in _text(grid, row, column).split()]
        heading = max((1.1 * ems(word if word.isascii() else word[:_HEADING]) for word in words), default=0)
        width = max(heading, 0.95 * max(ems(_text(grid, row, column)) for row in rows)) + 1.1
        if columns and used + width > room:
            yield columns
            columns, used = [], 0
        columns.append(column)
        used += width
    yield columns


def _part(
    grid: Grid, region: Region, rows: list[int], labels: list[int], columns: list[int], cited: set[Cell]
) -> Part:
    def labels_of(row: int) -> list[Entry]:
        return [Entry(shorten(_text(grid, row, column), _TEXT_WIDTH), is_label=True) for column in labels]

    def heading(row: int, column: int) -> str:
        """A heading over several columns is written in the first of them only."""
        first = column if row == region.header_rows[-1] else max(region.label_columns, default=-1) + 1
        texts = (_text(grid, row, left) for left in range(column, min(first, column) - 1, -1))
        return shorten(next(filter(None, texts), ""), _TEXT_WIDTH)

    def entry(row: int, column: int) -> Entry:
        cell = Cell(region.sheet, row, column)
        return Entry(shorten(_text(grid, row, column), _TEXT_WIDTH), cell.address if cell in cited else "")

    lines = []
    for row in region.header_rows:
        runs = groupby(heading(row, column) for column in columns)
        lines.append(
            Row(row + 1, True, labels_of(row) + [Entry(text, span=len([*run])) for text, run in runs])
        )
    lines += [
        Row(row + 1, False, labels_of(row) + [entry(row, column) for column in columns]) for row in rows
    ]
    return Part([Cell("", 0, column).address[:-1] for column in (*labels, *columns)], lines)
