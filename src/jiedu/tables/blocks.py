"""Cuts a sheet into blocks: lines of caption, then header rows, then rows of figures, then notes."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from jiedu.language.units import parse_unit
from jiedu.tables.captions import is_caption, read_caption
from jiedu.tables.grid import Sheet
from jiedu.tables.headers import find_header
from jiedu.tables.labels import read_label, tidy
from jiedu.tables.records import Cell
from jiedu.tables.shapes import Shape, runs
from jiedu.tables.vocabulary import GRAND_TOTAL, NOTE, role_of


@dataclass
class Block:
    sheet: Sheet
    above: list[int]
    header: list[int]
    columns: range
    body: list[int] = field(default_factory=list)
    text_rows: set[int] = field(default_factory=set)  # Rows of the body without a figure.
    below: list[int] = field(default_factory=list)

    @cached_property
    def data(self) -> list[int]:
        return [row for row in self.body if row not in self.text_rows]

    @cached_property
    def sample(self) -> list[int]:
        """Rows to judge the columns by. A row of totals is not like the others."""
        grid = self.sheet.rows
        rows = grid.sample(self.data)
        first = [next(filter(str.strip, grid[row][self.columns.start :]), "") for row in rows]
        return [
            row
            for row, cell in zip(rows, first, strict=True)
            if not GRAND_TOTAL.fullmatch(tidy(cell).lower())
        ] or list(rows)

    @property
    def first_text_rows(self) -> list[list[str]]:
        """Where a table puts lines about itself, such as 单位 or 公司类型."""
        return [self.sheet.rows[row] for row in sorted(self.text_rows)[:40]]

    @property
    def top_lines(self) -> str:
        """All the text above the header."""
        return "  ".join(cell.strip() for row in self.above for cell in self.sheet.rows[row] if cell.strip())

    @property
    def notes(self) -> list[str]:
        """The lines of text above the header and after the last figures."""
        last = [row for row in self.body[-8:] if row > self.data[-1]]
        return ["".join(self.sheet.rows[row]).strip() for row in (*self.above, *last, *self.below)]

    def address(self, row: int, column: int) -> str:
        return Cell(self.sheet.name, row, column).address

    @property
    def corner(self) -> str:
        return self.address((self.header or self.body)[0], self.columns.start)


def find_blocks(sheet: Sheet, header_row: int | None = None) -> list[Block]:
    """`header_row` counts from 1. With it, the sheet is one block."""
    blocks: list[Block] = []
    if header_row and header_row < len(sheet.rows):
        blocks.append(Block(sheet, list(range(header_row - 1)), [header_row - 1], range(sheet.rows.width)))
    for between, run in runs(sheet, header_row or 0):
        if run and not header_row:
            previous = [Shape(sheet, number) for number in blocks[-1].header] if blocks else []
            header = find_header(between, [Shape(sheet, number) for number in run[:5]], previous)
            if (
                not header
                and not blocks
                and len(run) > 1
                and role_of(sheet.rows[run[0]][0]) in ("indicator", "year")
            ):
                header = [run.pop(0)]  # A header of codes or months: 项目, 000742 or 年份, 1, 2.
            if header or not blocks:
                between = _start_block(blocks, sheet, between, header)
        if blocks:
            _extend(blocks[-1], between, run)
    return [pane for block in _without_preface(blocks) if block.data for pane in _panes(block)]


def _start_block(blocks: list[Block], sheet: Sheet, between: list[Shape], header: list[int]) -> list[Shape]:
    """Share out the rows between two runs of figures, and return those that open the new block's body."""
    before = [row for row in between if not header or row.number < header[0]]
    if blocks:  # What touches the figures above belongs to them, if a gap follows.
        gap = next((at for at, row in enumerate(before) if not row.cells), 0)
        _extend(blocks[-1], before[:gap], [])
        before = before[gap:]
    blocks.append(Block(sheet, [row.number for row in before if row.cells], header, range(sheet.rows.width)))
    return [row for row in between if header and row.number > header[-1]]


def _extend(block: Block, between: list[Shape], run: list[int]) -> None:
    for row in between:
        if not row.cells:
            continue
        is_footer = not run and (block.below or _is_note(row.label) or _states_scale(row))
        if is_footer and role_of(row.label) != "remark":
            block.below.append(row.number)
        elif len(row.cells) > 1 or not (_is_note(row.label) or (not block.body and _is_only_unit(row))):
            block.body.append(row.number)
            block.text_rows.add(row.number)
        elif not block.body:  # （单位：万元） under the header.
            block.above.append(row.number)
    block.body.extend(run)


def _is_note(text: str) -> bool:
    """注：未经审计 is a note, and 其中：利息费用 is a label."""
    return bool(NOTE.match(text.lower())) or is_caption(read_label(text).name)


def _is_only_unit(row: Shape) -> bool:
    return _states_scale(row) and parse_unit(row.label) is not None


def _states_scale(row: Shape) -> bool:
    """As "All numbers in thousands" does."""
    unit = read_caption([[row.label]]).unit if len(row.cells) == 1 else None
    return unit is not None and unit.scale > 1


def _without_preface(blocks: list[Block]) -> list[Block]:
    """Lines such as "股票代码, 000742" above a table look like a small table, but are its caption."""
    if len(blocks) < 2 or len(blocks[0].body) > 8:
        return blocks
    first, second, *rest = blocks
    rows = [Shape(first.sheet, number) for number in (*first.header, *first.body)]
    has_header = first.header and (rows[0].periods or role_of(rows[0].label) not in (None, "company"))
    if has_header or any(len(row.cells) > 2 and not row.is_caption for row in rows):
        return blocks
    above = [*first.above, *(row.number for row in rows), *first.below, *second.above]
    return [replace(second, above=above), *rest]


def _panes(block: Block) -> list[Block]:
    """Split tables that stand side by side, such as 资产 and 负债, at a second column of labels."""
    if not block.header:
        return [block]
    grid = block.sheet.rows
    headers = [tidy(" ".join(parts)) for parts in zip(*(grid[row] for row in block.header), strict=True)]
    roles = [role_of(header) for header in headers]
    if len(set(headers)) == len(headers) and roles.count("indicator") < 2:
        return [block]
    rows = [Shape(block.sheet, number) for number in grid.sample(block.data)[:40]]
    filled = {at: sum(at in row.cells and at not in row.missing for row in rows) for at in block.columns}
    numeric = {at for at in block.columns if 2 * sum(at in row.figures for row in rows) > filled[at]}
    worded = {at for row in rows for at in row.cells.keys() - row.years - row.figures - row.missing}
    labels = [at for at in block.columns if filled[at] and at not in numeric and (at in worded or roles[at])]
    for at in labels[1:]:
        if roles[at] in ("ignored", "numbering", "remark", "unit"):
            continue
        left = {headers[column] for column in numeric if column < at}
        right = {headers[column] for column in numeric if column > at}
        same_corner = headers[at] == headers[labels[0]] or roles[at] == roles[labels[0]] == "indicator"
        if left and right and (same_corner or left & right):
            other = replace(block, columns=range(at, block.columns.stop))
            return [replace(block, columns=range(block.columns.start, at)), *_panes(other)]
    return [block]
