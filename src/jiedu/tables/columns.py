"""What each column of a block holds, judged by its header and its cells."""

import re
from dataclasses import dataclass
from typing import Literal

from jiedu.language.dates import parse_period
from jiedu.language.numbers import DecimalMark, is_missing, parse_number
from jiedu.language.script import has_han
from jiedu.language.units import parse_unit
from jiedu.tables.blocks import Block
from jiedu.tables.labels import read_label, tidy
from jiedu.tables.timeline import could_be_period, from_serial
from jiedu.tables.vocabulary import COMPANY, TOTAL, ColumnRole, measure_kind, role_of

Role = ColumnRole | Literal["figures", "label", "empty"]
TIME_ROLES = ("period", "year", "quarter", "month")

_CODE = re.compile(r"0\d{4,5}|\d{4,6}\.(?:S[HZS]|BJ|HK|TW)|(?:s[hz]|bj)\.?\d{6}", re.I)
_SENTENCE = re.compile(r"[。；！？]|[.!?](?: |$)")


@dataclass
class Column:
    index: int
    parts: list[str]  # The header, top tier first.
    cells: list[str]  # A sample, without blanks and marks for a missing figure.
    role: Role = "empty"

    @property
    def header(self) -> str:
        return " ".join(self.parts)


def read_columns(block: Block) -> list[Column]:
    grid = block.sheet.rows
    sample = [grid[row] for row in grid.sample(block.data)]
    columns = []
    for at in block.columns:
        cells = [cell for row in sample if (cell := row[at].strip())]
        parts = list(dict.fromkeys(filter(None, (tidy(grid[row][at]) for row in block.header))))
        cells = [cell for cell in cells[:: len(cells) // 60 + 1] if not is_missing(cell)]
        column = Column(at, parts, cells)
        leading = not any(other.role == "figures" and other.cells for other in columns)
        column.role = _role(column, block.sheet.decimal, leading=leading)
        columns.append(column)
    labelled = any(
        column.role in ("label", "indicator", "company", "name", "dimension", "code") for column in columns
    )
    for column in columns:
        if column.role == "remark" and not labelled and column is columns[0]:
            column.role = "label"
    _spread_header(block, [column for column in columns if column.role in ("figures", "empty")])
    return columns


def is_prose(texts: list[str]) -> bool:
    """Whether cells hold sentences rather than names."""
    sizes = [len(text) * (2 if has_han(text) else 1) for text in texts]
    ended = sum(bool(_SENTENCE.search(text)) for text in texts)
    return bool(texts) and sum(sizes) / len(sizes) > (30 if 2 * ended > len(texts) else 110)


def _role(column: Column, decimal: DecimalMark, *, leading: bool) -> Role:
    """`leading` says that no figures stand to the left of the column."""
    named = next(
        (role for part in reversed(column.parts) if (role := role_of(read_label(part).name or part))), None
    )
    if len(column.parts) > 1 and measure_kind(column.parts[-1]):  # "Month" over "Actual".
        named = None
    cells = [cell for cell in column.cells if not TOTAL.fullmatch(cell.lower())] or column.cells
    dated_header = (
        any(could_be_period(read_label(part).name) for part in column.parts) and named not in TIME_ROLES
    )
    if not cells:
        return "ignored" if named and not dated_header else "figures" if column.parts else "empty"
    numbers = [number for cell in cells if (number := parse_number(cell, decimal))]
    numeric = 2 * len(numbers) >= len(cells)
    whole = numeric and all(number.value.is_integer() and not number.unit.name for number in numbers)
    periods = sum(map(could_be_period, cells)) >= 0.6 * len(cells)
    if numeric and dated_header and not (periods and leading and not whole):
        return "figures"
    if named in TIME_ROLES:
        counted = whole and all(1 <= number.value <= 12 for number in numbers)
        if periods or (named == "period" and whole and all(map(from_serial, cells))):
            return named
        if counted and named != "year":
            return "month" if named == "period" else named
        named = None if numeric and not leading else "dimension" if numeric else None
    if named in ("flag", "ignored") or (named == "code" and (numeric or not periods)):
        return named
    if named == "numbering" and (whole or not leading or len(max(cells, key=len)) < 8) and not periods:
        return (
            "remark"
            if is_prose(cells)
            else "figures"
            if numeric and column.header.lower() == "index" and not leading
            else "ignored"
        )
    if periods and (
        not numeric or not whole and numbers[0].unit.name or (leading and _are_years(column, cells))
    ):
        return "period"
    if 2 * sum(bool(_CODE.fullmatch(cell)) for cell in cells) > len(cells) and not measure_kind(
        column.header or "?"
    ):
        return "code"
    if numeric:
        if leading and whole and named in ("company", "dimension", "name"):
            return named
        return "ignored" if leading and whole and not column.parts and column.index == 0 else "figures"
    if named == "remark" or (is_prose(cells) and named != "indicator"):
        return "remark"
    if named == "unit" and leading and column.index == 0 and not any(map(parse_unit, cells)):
        return "dimension"  # 单位 also means a branch.
    if named and named != "numbering":
        return named
    if dated_header and not leading:
        return "figures"
    if all(measure_kind(cell) for cell in cells):
        return "measure"
    return "company" if 2 * sum(bool(COMPANY.search(cell)) for cell in cells) > len(cells) else "label"


def _are_years(column: Column, cells: list[str]) -> bool:
    """Bare numbers in a first column are periods if they lie close together, as figures seldom do."""
    ends = sorted({period.end for cell in cells if (period := parse_period(cell))})
    if not column.parts:
        return bool(ends)
    return len(ends) > 1 and column.index == 0 and (ends[-1] - ends[0]).days <= 3660 * (len(ends) - 1)


def _spread_header(block: Block, columns: list[Column]) -> None:
    """Carry each upper header cell over the columns that it was merged across."""
    grid, spans = block.sheet.rows, block.sheet.spans
    tiers = [[tidy(cell) for cell in grid[row]] for row in block.header]
    wanted = {column.index for column in columns}
    for depth, (row, tier) in enumerate(zip(block.header[:-1], tiers, strict=False)):
        starts = [at for at in block.columns if tier[at] and at in wanted]
        merged = any(place[0] in block.header for place in spans)
        # In a csv the merges are lost. A last group is then no wider than the widest before it.
        widest = max((b - a for a, b in zip(starts, starts[1:], strict=False)), default=grid.width)
        for at, following in zip(starts, [*starts[1:], block.columns.stop], strict=False):
            last = spans.get((row, at), at) if merged else at + widest - 1
            if not merged and not any(lower[at] for lower in tiers[depth + 1 :]):
                continue
            for other in range(at + 1, min(last + 1, following)):
                tier[other] = tier[at]
    for column in columns:
        column.parts = list(dict.fromkeys(tier[column.index] for tier in tiers if tier[column.index]))
