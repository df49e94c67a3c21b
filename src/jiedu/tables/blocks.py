"""Cuts a sheet into blocks: lines of caption, then header rows, then rows of figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from jiedu.language.dates import length_ended, parse_period
from jiedu.language.numbers import is_missing, parse_number
from jiedu.language.units import parse_unit
from jiedu.tables.captions import is_caption
from jiedu.tables.grid import Sheet
from jiedu.tables.labels import read_label, tidy
from jiedu.tables.timeline import could_be_period
from jiedu.tables.vocabulary import NOTE, measure_kind, role_of

_RULE = re.compile(r"[-=_+|: ]{3,}")


@dataclass
class Block:
    sheet: Sheet
    above: list[int]
    header: list[int]
    columns: range
    body: list[int] = field(default_factory=list)
    text_rows: set[int] = field(default_factory=set)  # Rows of the body without a figure.
    below: list[int] = field(default_factory=list)

    @property
    def data(self) -> list[int]:
        return [row for row in self.body if row not in self.text_rows] if self.text_rows else self.body


class _Row:
    """The filled cells of a row, by what they look like."""

    def __init__(self, sheet: Sheet, number: int) -> None:
        self.number = number
        self.cells = {at: cell.strip() for at, cell in enumerate(sheet.rows[number]) if cell.strip()}
        if all(_RULE.fullmatch(cell) for cell in self.cells.values()):
            self.cells = {}
        self.missing = {at for at, cell in self.cells.items() if is_missing(cell)}
        self.periods = {at for at, cell in self.cells.items() if could_be_period(read_label(cell).name)}
        numbers = {at: parse_number(cell, sheet.decimal) for at, cell in self.cells.items()}
        self.years = {at for at in self.periods if (n := numbers[at]) and not n.unit.name}  # Or figures.
        self.figures = {
            at for at, n in numbers.items() if n and not parse_unit(self.cells[at])
        } - self.periods
        self.first = min(self.cells, default=0)

    @property
    def is_caption(self) -> bool:
        remarks = {at for at, cell in self.cells.items() if is_caption(cell)}
        return bool(remarks) and len(self.periods) < 2 and 2 * len(remarks | self.periods) >= len(self.cells)


def find_blocks(sheet: Sheet, header_row: int | None = None) -> list[Block]:
    """`header_row` counts from 1. With it, the sheet is one block."""
    blocks: list[Block] = []
    for between, run in _runs(sheet, header_row or 0):
        filled = [row for row in between if row.cells]
        if header_row and not blocks:
            blocks.append(_block_at(sheet, header_row - 1))
        elif run and not header_row:
            shape = _figure_columns(sheet, run)
            header = _header(between, shape, blocks[-1] if blocks else None)
            if header or not blocks:
                filled = _start_block(blocks, sheet, between, header, run)
        if not blocks:
            break
        _extend(blocks[-1], filled, run)
    return [pane for block in _without_preface(blocks) if block.data for pane in _panes(block)]


def _block_at(sheet: Sheet, header: int) -> Block:
    return Block(sheet, list(range(header)), [header], range(sheet.rows.width))


def _extend(block: Block, filled: list[_Row], run: list[int]) -> None:
    for row in filled:
        is_note = block.below or NOTE.match(row.cells[row.first].lower()) or is_caption(row.cells[row.first])
        if is_note and (not run or len(row.cells) == 1) and not (role_of(row.cells[row.first]) == "remark"):
            if not run:
                block.below.append(row.number)
        else:
            block.body.append(row.number)
            block.text_rows.add(row.number)
    block.body.extend(run)


def _start_block(
    blocks: list[Block], sheet: Sheet, between: list[_Row], header: list[_Row], run: list[int]
) -> list[_Row]:
    """Share the rows between two runs of figures out, and return those that open the new block's body."""
    numbers = [row.number for row in header]
    if not numbers and role_of(sheet.rows[run[0]][0]) == "indicator" and len(run) > 1:
        numbers = [run.pop(0)]  # A header of codes: 项目, 000742, 600519.
    before = [row for row in between if not numbers or row.number < numbers[0]]
    if blocks:  # What touches the figures above belongs to them, if a gap follows.
        gap = next((at for at, row in enumerate(before) if not row.cells), 0)
        _extend(blocks[-1], before[:gap], [])
        before = before[gap:]
    blocks.append(Block(sheet, [row.number for row in before if row.cells], numbers, range(sheet.rows.width)))
    return [row for row in between if numbers and row.number > numbers[-1] and row.cells]


def _runs(sheet: Sheet, start: int) -> Iterator[tuple[list[_Row], list[int]]]:
    """Each run of data rows, with the other rows before it. The last run is empty."""
    gap = re.escape(sheet.rows.separator)
    # Most rows show at once that they are data, by a number that cannot be a period.
    plain = re.compile(rf"{gap}-?(?:\d{{1,3}}(?:\.\d+)?|\d{{5}}|\d{{7}}|\d+\.\d{{3,}})(?:{gap}|$)").search
    between: list[_Row] = []
    run: list[int] = []
    for number in range(start, len(sheet.rows)):
        line = sheet.rows.lines[number]
        if not plain(line):
            row = _Row(sheet, number)
            if not row.figures and not _is_data(row, between, run, sheet, forced=number == start > 0):
                if run:
                    yield between, run
                    between, run = [], []
                if row.cells or not between or between[-1].cells:  # One blank row says as much as many.
                    between.append(row)
                continue
        run.append(number)
    if run:
        yield between, run
        between = []
    yield between, []


def _is_data(row: _Row, between: list[_Row], run: list[int], sheet: Sheet, *, forced: bool) -> bool:
    """For a row with no plain figure. The hard case is 2010, 2020: a header, or two figures?"""
    label = row.cells.get(row.first, "")
    if not row.periods:
        return bool(row.missing - {row.first}) and (bool(run) or Sheet.UNCALCULATED in row.cells.values())
    if len(row.cells) == 1 or forced:
        return len(row.cells) > 1
    filled = [other for other in between if other.cells]
    above = _Row(sheet, run[-1]) if run else filled[-1] if filled else None
    if above is None or row.is_caption:
        return False
    first = min(row.periods)
    if role_of(above.cells.get(first, "")) in ("period", "year", "quarter", "month") and len(above.cells) > 1:
        return first == row.first or len(row.periods - row.years) <= 1
    dated = first in above.periods - above.years or (first == row.first and first in above.periods)
    if run and dated and not role_of(label):
        return True
    if row.periods - row.years:
        return first == row.first and bool(row.years) and len(above.cells) > 1 and first not in above.years
    if not _regular([row.cells[at] for at in sorted(row.periods)]):
        return True
    if role_of(label) or (row.first in row.periods and row.first > 0):
        return False
    return bool(run) or (len(above.cells) > 1 and row.periods <= above.cells.keys() and not above.is_caption)


def _regular(labels: list[str]) -> bool:
    """Whether numbers that look like years step as a header's years do."""
    ends = [period.end for label in dict.fromkeys(labels) if (period := parse_period(label))]
    steps = [(later - earlier).days for earlier, later in pairwise(ends)]
    return all(end.year >= 1900 for end in ends[-1:]) and (
        all(0 < step < 3700 for step in steps) or all(-3700 < step < 0 for step in steps)
        or (len(ends) > 1 and (max(ends) - min(ends)).days < 370 * len(ends))
    )  # fmt: skip


def _figure_columns(sheet: Sheet, run: list[int]) -> set[int]:
    rows = [_Row(sheet, number) for number in run[:5]]
    return {
        at
        for row in rows
        for at in row.figures | row.years | row.missing
        if at > row.first or len(row.cells) == 1
    }


def _header(between: list[_Row], figures: set[int], previous: Block | None) -> list[_Row]:
    """The header rows among the rows above a run of figures, if there are any."""
    start = min(figures, default=1)
    rows = [row for row in between if any(at >= start and at not in row.missing for at in row.cells)]
    candidates = [row for row in rows if not row.is_caption] or [row for row in rows if row.periods]
    full = [row for row in candidates if 2 * len(figures & row.cells.keys()) > len(figures)]
    dated = [row for row in candidates if len(row.periods) > 1 or (row.periods and row in full[-1:])]
    if dated:
        main = max(reversed(dated), key=lambda row: len(row.periods))
        if len(main.periods) == 2 and full and len(full[-1].cells) > 2 * len(main.cells) + 2:
            main = full[-1]  # "From, 2023-01-01, to, 2023-12-31" above the real header.
    elif full or (candidates and not previous):
        varied = [row for row in full if len(set(row.cells.values())) > 2]  # Not "Ticker, ACME, ACME".
        main = (varied or full or candidates)[-1]
        if previous and not _starts_anew(main, between, previous):
            return []
    else:
        return []
    header = [main]
    by_number = {row.number: row for row in candidates}
    while (upper := by_number.get(header[0].number - 1)) and _stacks(upper, header[0], start):
        header.insert(0, upper)
    while (lower := by_number.get(header[-1].number + 1)) and _stacks(header[-1], lower, start):
        header.append(lower)
    return header


def _starts_anew(row: _Row, between: list[_Row], previous: Block) -> bool:
    """Whether a row of words amid figures is a new header, rather than a line such as 审计意见."""
    if not previous.header:
        return True
    old = [_Row(previous.sheet, number) for number in previous.header]
    if any(row.cells == other.cells for other in old):
        return True
    words = [cell for at, cell in row.cells.items() if at > row.first or at > 0]
    if len(set(words)) < len(words) or row.first in row.periods or any(len(word) > 40 for word in words):
        return False
    apart = any(len(other.cells) < 2 for other in between if other.number < row.number)
    return apart or bool(role_of(row.cells[row.first]) not in (None, "remark", "unit", "ignored", "industry"))


def _stacks(upper: _Row, lower: _Row, start: int) -> bool:
    """Whether two rows are tiers of one header. `start` is the first column of figures."""
    tops = [cell for at, cell in upper.cells.items() if at >= start]
    words = [cell for at, cell in lower.cells.items() if at >= start]
    if all(parse_unit(word) or measure_kind(read_label(word).name) for word in words):
        return len(upper.cells) > 1 and (
            bool(upper.periods) or all(map(parse_unit, words)) or lower.first >= start or upper.first >= start
        )
    if len(upper.cells) == 1:  # A title, unless it says how long the periods below are.
        return bool(length_ended(tops[0]) or parse_period(f"{tops[0]} {words[0]}") and not upper.periods)
    grouped = len(set(tops)) < len(words) or upper.cells.keys() - lower.cells.keys() - {upper.first}
    if not lower.periods and (len(set(words)) == 1 < len(words) or (upper.periods and not grouped)):
        return False  # A line of words under the header, such as 报表类型.
    same_label = upper.cells.get(upper.first) == lower.cells.get(lower.first)
    return (
        lower.first >= start
        or upper.first >= start
        or same_label
        or (len(upper.periods) > 1 < len(lower.periods))
    )


def _without_preface(blocks: list[Block]) -> list[Block]:
    """Lines such as "股票代码, 600519" above a table look like a small table, but are its caption."""
    if len(blocks) < 2 or len(blocks[0].body) > 8:
        return blocks
    first, second, *rest = blocks
    rows = [_Row(first.sheet, number) for number in (*first.header, *first.body)]
    is_table = first.header and (
        rows[0].periods or role_of(rows[0].cells[rows[0].first]) not in (None, "company")
    )
    if is_table or any(len(row.cells) > 2 and not row.is_caption for row in rows):
        return blocks
    return [
        replace(second, above=[*first.above, *(row.number for row in rows), *first.below, *second.above]),
        *rest,
    ]


def _panes(block: Block) -> list[Block]:
    """Split tables that stand side by side, such as 资产 and 负债."""
    if not block.header:
        return [block]
    grid = block.sheet.rows
    headers = [tidy(" ".join(parts)) for parts in zip(*(grid[row] for row in block.header), strict=True)]
    labelling = [at for at in block.columns if role_of(headers[at]) or not headers[at]]
    if len(labelling) < 2 and len(set(headers)) == len(headers):
        return [block]
    rows = [_Row(block.sheet, number) for number in grid.sample(block.data)[:40]]
    filled = {at: sum(at in row.cells and at not in row.missing for row in rows) for at in block.columns}
    numeric = {at for at in block.columns if 2 * sum(at in row.figures for row in rows) > filled[at]}
    labels = [at for at in block.columns if filled[at] and at not in numeric]
    labels = [at for at in labels if not all(at in row.years for row in rows) or role_of(headers[at])]
    for at in labels[1:]:
        left, right = ({headers[c] for c in numeric if (c < at) == side} for side in (True, False))
        twin = (
            headers[at] == headers[labels[0]]
            or role_of(headers[at]) == role_of(headers[labels[0]]) == "indicator"
        )
        if (
            left
            and right
            and (twin or left & right)
            and role_of(headers[at]) not in ("ignored", "numbering", "remark", "unit")
        ):
            other = replace(block, columns=range(at, block.columns.stop))
            return [replace(block, columns=range(block.columns.start, at)), *_panes(other)]
    return [block]
