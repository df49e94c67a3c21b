"""A sheet as rows of text."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any, overload

from jiedu import limits
from jiedu.language.numbers import DecimalMark, decimal_evidence

_SEPARATOR = "\x1f"
_SAMPLE_CELLS = 20_000


class Rows(Sequence[list[str]]):
    """Rows of equal length. Each is kept as one string, which takes a tenth of the memory of its cells."""

    def __init__(self, lines: list[str], separator: str) -> None:
        self.lines = lines
        self.separator = separator
        self.width = max((line.count(separator) for line in lines), default=-1) + 1

    @classmethod
    def of(cls, rows: Iterable[Sequence[str]]) -> Rows:
        lines = []
        for row in rows:
            line = _SEPARATOR.join(row)
            if line.count(_SEPARATOR) >= len(row):
                line = _SEPARATOR.join(cell.replace(_SEPARATOR, " ") for cell in row)
            lines.append(line)
        return cls(lines, _SEPARATOR)

    def __len__(self) -> int:
        return len(self.lines)

    @overload
    def __getitem__(self, row: int) -> list[str]: ...
    @overload
    def __getitem__(self, row: slice) -> list[list[str]]: ...
    def __getitem__(self, row: int | slice) -> list[str] | list[list[str]]:
        if isinstance(row, slice):
            return [self[at] for at in range(len(self))[row]]
        cells = self.lines[row].split(self.separator)
        return cells if len(cells) == self.width else cells + [""] * (self.width - len(cells))

    def column(self, column: int, rows: Iterable[int]) -> list[str]:
        lines, separator = self.lines, self.separator
        parts = (lines[row].split(separator, column + 1) for row in rows)
        return [cells[column] if column < len(cells) else "" for cells in parts]

    def sample(self, rows: Sequence[int]) -> Sequence[int]:
        """All of a small table's rows; of a large one the first and last, and others spread between."""
        most = max(_SAMPLE_CELLS // max(self.width, 1), 30)
        if len(rows) <= most:
            return rows
        return sorted({*rows[: most // 2], *rows[:: 2 * len(rows) // most], *rows[-5:]})

    def check_size(self, file: str) -> None:
        limits.check(self.width, limits.COLUMNS, "columns", file)
        limits.check(self.width * len(self), limits.CELLS, "cells", file)
        if max(map(len, self.lines), default=0) > limits.CELL_CHARACTERS:
            long = (line for line in self.lines if len(line) > limits.CELL_CHARACTERS)
            longest = max(len(cell) for line in long for cell in line.split(self.separator))
            limits.check(longest, limits.CELL_CHARACTERS, "characters in one cell", file)


@dataclass
class Sheet:
    name: str
    rows: Rows
    decimal: DecimalMark = "."
    spans: dict[tuple[int, int], int] = field(default_factory=dict)  # A merged cell to its last column.

    skipped: str = ""  # Why it is not read: "hidden" or "not chosen".
    is_delimited: bool = False

    UNCALCULATED = "#UNCALCULATED"  # Stands for a formula with no stored result.


def decimal_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The mark that most of the telling cells use, if any cell tells."""
    evidence = decimal_evidence(cells)
    if not any(evidence.values()):
        return None
    return "," if len(evidence[","]) > len(evidence["."]) else "."


def as_text(value: Any, decimal: DecimalMark = ".", shift: int = 0) -> str:
    """A stored value as a spreadsheet shows it, to 15 digits. `shift` moves the decimal point right."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or value is None:
        return "" if value is None else str(value)
    if isinstance(value, int | float | Decimal):
        if not math.isfinite(value):
            return ""
        text = str(value) if isinstance(value, int) else f"{float(value):.15g}"
        if shift or "e" in text:
            text = f"{Decimal(text).scaleb(shift).normalize():f}"
        return text if decimal == "." else text.replace(".", ",")
    if isinstance(value, datetime):
        value = value.date()
    return value.isoformat() if isinstance(value, date) else str(value)


def text_mark(rows: Sequence[Sequence[Any]]) -> DecimalMark:
    """The decimal mark of the numbers that a workbook or frame holds as text."""
    return decimal_mark(cell for row in rows[:500] for cell in row[:100] if isinstance(cell, str)) or "."
