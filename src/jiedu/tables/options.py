"""Corrections to how a table is read. Every command that reads a table takes the same ones."""

from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from jiedu.errors import OptionError
from jiedu.language.dates import DateOrder, parse_period
from jiedu.language.numbers import DecimalMark
from jiedu.language.periods import Period
from jiedu.language.units import NO_UNIT, Unit, parse_unit
from jiedu.tables.records import Basis

Layout = Literal["across", "down", "ranking", "panel"]

CHOICES: dict[str, tuple[str, ...]] = {
    "layout": get_args(Layout),
    "date_order": get_args(DateOrder),
    "decimal": get_args(DecimalMark),
    "basis": get_args(Basis),
}
HELP = {
    "sheet": "Read only this sheet: its name, or its number from 1.",
    "header_row": "The number of the header row, from 1.",
    "layout": "Periods run 'across' or 'down'; or the rows are one 'ranking', or a 'panel' of entities.",
    "unit": "The unit of amounts whose label and cell state none, such as 万元 or 'USD million'.",
    "default_period": "The period of a table that states none, or that 本期 stands for, such as 2024Q3.",
    "date_order": "How to read 01/02/2024: 'dmy' or 'mdy'.",
    "decimal": "The decimal mark: '.' or ','.",
    "encoding": "The encoding of a text file, such as gb18030 or big5.",
    "basis": "Whether quarters and months are 'single' or 'ytd' (year to date).",
}


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a matter to jiedu. `HELP` describes each option."""

    sheet: str | int | None = None
    header_row: int | None = None
    layout: Layout | None = None
    unit: str | None = None
    default_period: str | None = None
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    encoding: str | None = None
    basis: Basis | None = None

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                raise OptionError(
                    f"{value!r} is not a choice for --{name.replace('_', '-')}.",
                    f"Use {' or '.join(map(repr, choices))}.",
                )
        if self.header_row is not None and (not isinstance(self.header_row, int) or self.header_row < 1):
            raise OptionError(f"{self.header_row!r} is not a row.", "--header-row counts from 1.")
        if self.default_period is not None and self.period is None:
            raise OptionError(
                f"{self.default_period!r} is not a period.",
                "Write it as 2024, 2024Q3, 2024-06 or 2024-06-30.",
            )
        if self.unit is not None and self.stated_unit == NO_UNIT:
            raise OptionError(
                f"{self.unit!r} is not a unit that jiedu knows.", "Try 万元, 吨 or 'USD million'."
            )
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError) as error:
            raise OptionError(f"{self.encoding!r} is not an encoding.", "Try gb18030 or big5.") from error

    @property
    def period(self) -> Period | None:
        return parse_period(str(self.default_period or ""), self.date_order)

    @property
    def stated_unit(self) -> Unit:
        return parse_unit(self.unit or "") or NO_UNIT

    def given(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) is not None}
