"""What each column of a block holds, judged by its header and its cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from jiedu.language.dates import parse_period
from jiedu.language.numbers import DecimalMark, Number, is_missing, parse_number, without_bound
from jiedu.language.relative_words import RELATIVE_WORDS
from jiedu.language.script import has_han
from jiedu.language.steps import read_steps
from jiedu.language.units import parse_unit
from jiedu.tables.blocks import Block
from jiedu.tables.identifiers import NAMING_ROLES, settle_identifiers
from jiedu.tables.labels import read_label, tidy
from jiedu.tables.timeline import could_be_period, from_serial
from jiedu.tables.vocabulary import COMPANY, TIME_ROLES, TOTAL, ColumnRole, measure_kind, role_of

Role = ColumnRole | Literal["figures", "label", "empty"]

_CODE = re.compile(r"0\d{4,5}|\d{4,6}\.(?:S[HZS]|BJ|HK|TW)|(?:s[hz]|bj)\.?\d{6}", re.I)
_OVER_TERMS = re.compile(r"|(?:academic )?term|season|季节", re.I)
_NAMED_THINGS = re.compile(r"line|sku|part|item|stock|货号", re.I)  # In words, these name their rows.
_COHORT = re.compile(  # It is named for the month in which it began.
    r"(?:\w+ )?(?:cohort|vintage)(?: month| year)?|sign-?up (?:month|week)|(?:start|intake|entry) year"
    r"|同期群|(?:注册|获客)月份?|入学年[份度]",
    re.I,
)
_TENORS = ("年", "个月", "天", "years", "months", "days")
_SENTENCE = re.compile(r"[。；！？]|[.!?](?: |$)")


@dataclass(eq=False)
class Column:
    index: int
    parts: list[str]  # The header, top tier first.
    cells: list[str]  # A sample, without blanks and marks for a missing figure.
    role: Role = "empty"

    @property
    def header(self) -> str:
        return " ".join(self.parts)

    @property
    def size(self) -> float:
        """Its largest figure, as printed."""
        return max((abs(number.value) for number in map(parse_number, self.cells) if number), default=0)


def read_columns(block: Block) -> list[Column]:
    grid = block.sheet.rows
    sample = [grid[row] for row in block.sample]
    tiers = [[tidy(cell) for cell in grid[row]] for row in block.header]
    columns, leading = [], True
    for at in block.columns:
        cells = [cell for row in sample if (cell := row[at].strip()) and not is_missing(cell)]
        column = Column(at, _parts(tiers, at), cells[:: len(cells) // 60 + 1])
        if column.parts and measure_kind(read_label(column.parts[-1]).name) == "budget":
            column.cells = list(map(without_bound, column.cells))
        column.role = _role(column, block.sheet.decimal, leading=leading)
        leading = leading and not (column.role == "figures" and cells)
        columns.append(column)
    settle_identifiers(columns)
    if columns[0].role == "remark" and not any(column.role in NAMING_ROLES for column in columns):
        columns[0].role = "label"  # Long labels, such as a survey's answers.
    # A merged heading may start over a column that is not used, such as 名次.
    spread = [c for c in columns if c.role in ("figures", "empty") or (c.role == "ignored" and c.parts[1:])]
    _spread(tiers, block, {column.index for column in spread})
    for column in spread:
        column.parts = _parts(tiers, column.index)
    return columns


def _parts(tiers: list[list[str]], column: int) -> list[str]:
    return list(dict.fromkeys(tier[column] for tier in tiers if tier[column]))


def is_prose(texts: list[str]) -> bool:
    """Whether cells hold sentences rather than names."""
    sizes = [len(text) * (2 if has_han(text) else 1) for text in texts]
    ended = sum(bool(_SENTENCE.search(text)) for text in texts)
    return bool(texts) and sum(sizes) / len(sizes) > (30 if 2 * ended > len(texts) else 110)


def _role(column: Column, decimal: DecimalMark, *, leading: bool) -> Role:
    """`leading` says that no figures stand to the left of the column."""
    said = _header_role(column)
    dated = said not in TIME_ROLES and any(could_be_period(read_label(part).name) for part in column.parts)
    cells = [cell for cell in column.cells if not TOTAL.fullmatch(cell.lower())] or column.cells
    if not cells:
        return "ignored" if said and not dated else "figures" if column.parts else "empty"
    numbers = [number for cell in cells if (number := parse_number(cell, decimal))]
    numeric = 2 * len(numbers) >= len(cells)
    periods = sum(map(could_be_period, cells)) >= 0.6 * len(cells)
    spelt_out = periods and (not numeric or bool(numbers[0].unit.name))  # 2024年, but not 2024.
    if said in ("flag", "span", "ignored"):
        return said
    if leading and _COHORT.fullmatch(column.header) and periods:
        return "label"
    if leading and (said in TIME_ROLES or _OVER_TERMS.fullmatch(column.header)) and read_steps(cells):
        return "period"
    if periods and leading and len(cells) > 2 and len(set(cells)) == 1 and _is_relative(column.header):
        return "ignored"  # "This period" over 2023, 2023, 2023 names the period, and is no figure.
    if spelt_out and (leading or not dated):
        return said if said in TIME_ROLES else "period"
    if numeric and dated:
        return "figures"
    if said in TIME_ROLES and (periods or all(map(from_serial, cells))):
        return said
    if said == "code" or (
        _mostly(_CODE.fullmatch, cells) and not (column.parts and measure_kind(column.header))
    ):
        return "code"
    if not numeric:
        return "figures" if dated and not leading and not is_prose(cells) else _text_role(column, said, cells)
    if periods and leading and _are_years(column, cells):
        return "period"
    return _number_role(column, said, numbers, leading=leading)


def _is_relative(header: str) -> bool:
    return header.lower().replace("_", " ") in RELATIVE_WORDS


def _header_role(column: Column) -> ColumnRole | None:
    if len(column.parts) > 1 and (measure_kind(column.parts[-1]) or _is_relative(column.parts[-1])):
        return None  # "Month" over "Actual", or "Week" over "LY".
    words = (word for part in column.parts[::-1] for word in (read_label(part).name or part, part))
    return next(filter(None, map(role_of, words)), None)


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _number_role(column: Column, said: ColumnRole | None, numbers: list[Number], *, leading: bool) -> Role:
    """Whole numbers may count months, or name rows and stores."""
    whole = all(number.value.is_integer() and not number.unit.name for number in numbers)
    values = {number.value for number in numbers}
    if said in ("period", "quarter", "month") and whole and values <= set(range(1, 13)):
        return "quarter" if said == "quarter" else "month"
    if said == "week" and whole and max(values) <= 53 and any(value % 52 + 1 in values for value in values):
        return said
    if column.index == 0 and (said == "measure" or all(number.unit.name in _TENORS for number in numbers)):
        return "label"  # Versions, or 1年, 3年, 5年 beside their rates.
    if said == "numbering":  # "Index" may be a price index.
        return (
            "figures" if column.header.lower() == "index" and not (whole and column.index == 0) else "ignored"
        )
    if column.index == 0 and whole and said == "unit":
        return "dimension"  # Flat 101.
    if leading and whole and said in ("company", "dimension", "name"):
        return said
    return "ignored" if whole and column.index == 0 and not column.parts else "figures"


def _text_role(column: Column, said: ColumnRole | None, cells: list[str]) -> Role:
    if said == "remark" or (is_prose(cells) and said != "indicator"):
        return "remark"
    if said == "numbering" and _NAMED_THINGS.match(column.header) and not _mostly(str.isdecimal, cells):
        return "label"
    if said == "numbering" and (column.index > 0 or not _mostly(lambda cell: len(cell) > 3, cells)):
        return "ignored"  # References to notes, such as 五、1.
    if column.header.lower() == "units" and column.index > 0:
        return "unit"
    if said == "unit" and column.index == 0 and not any(map(parse_unit, cells)):
        return "dimension"  # 单位 also means a branch.
    if said == "measure" and column.index == 0 and len(set(cells)) == len(cells) > 1:
        return said if any(map(measure_kind, cells)) else "label"  # Downside, Base and Upside.
    if said and said not in ("numbering", *TIME_ROLES):
        return said
    if all(map(measure_kind, cells)) and len(set(cells)) < len(cells):
        return "measure"
    return "company" if _mostly(COMPANY.search, cells) else "label"


def _are_years(column: Column, cells: list[str]) -> bool:
    """Bare numbers in a first column are periods if they lie close together, as figures seldom do."""
    ends = sorted({period.end for cell in cells if (period := parse_period(cell))})
    if not column.parts:
        return bool(ends)
    return len(ends) > 1 and column.index == 0 and (ends[-1] - ends[0]).days <= 3660 * (len(ends) - 1)


def _spread(tiers: list[list[str]], block: Block, columns: set[int]) -> None:
    """Carry each upper header cell over the columns that it was merged across."""
    spans = block.sheet.spans
    merges_known = any(row in block.header for row, _ in spans)
    for depth, (row, tier) in enumerate(zip(block.header[:-1], tiers, strict=False)):
        starts = [at for at in sorted(columns) if tier[at]]
        # In a csv the merges are lost. A last group is then no wider than the widest before it.
        widest = max((after - at for at, after in pairwise(starts)), default=len(tier))
        for at, following in pairwise([*starts, block.columns.stop]):
            heads_others = any(lower[at] for lower in tiers[depth + 1 :])
            end = spans.get((row, at), at) + 1 if merges_known else at + widest if heads_others else at
            for other in range(at + 1, min(end, following)):
                tier[other] = tier[at]
