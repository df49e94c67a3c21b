"""What reading a table gives: records, each with the cell that it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from jiedu.language.numbers import DecimalMark
from jiedu.language.periods import Period
from jiedu.language.script import Language
from jiedu.language.units import Unit


class Cell(NamedTuple):
    """A place in a sheet, counted from 0. `sheet` is "" for a file that has only one grid, such as a csv."""

    sheet: str
    row: int
    column: int

    @property
    def address(self) -> str:
        """As a spreadsheet shows it: "B3", or "利润表!B3"."""
        letters, rest = "", self.column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(65 + letter) + letters
        return f"{self.sheet}{'!' if self.sheet else ''}{letters}{self.row + 1}"


Role = Literal["item", "total", "part"]


class Record(NamedTuple):
    """One figure."""

    entity: str  # "" when the table does not name one.
    indicator: str  # The label, without its unit, numbering or 其中 prefix.
    period: Period | None
    value: float | None  # Scaled: 9500万 is 95,000,000, and 18.4% is 18.4. None when missing.
    unit: Unit
    cell: Cell
    decimals: int = 0  # As printed, before scaling.
    role: Role = "item"  # "total" for 合计, "part" for 其中.
    parent: str = ""  # The label that a part belongs to.
    measure: str = ""  # A sub-column under the period: 金额, 占比, 预算.
    block: str = ""  # The heading of the sheet, block or section.
    borrows_unit: bool = False  # The unit is the whole table's, and nothing nearer bears it out.


def addresses(records: Sequence[Record]) -> str:
    """The first few cells, for a warning."""
    return ", ".join(record.cell.address for record in records[:5]) + "…" * (len(records) > 5)


class Remark(NamedTuple):
    """Prose in a table, such as a commentary column."""

    entity: str
    period: Period | None
    text: str
    cell: Cell
    header: str


class Region(NamedTuple):
    """One block of figures, and how it was understood. Rows and columns count from 0."""

    sheet: str
    title: str
    layout: str  # "periods across", "periods down" or "no periods".
    header_rows: tuple[int, ...]
    label_columns: tuple[int, ...]  # Those that name a row's entity, indicator or period.
    rows: range
    columns: Mapping[int, str]  # What each column was taken for: "period", "figures", "ignored"...


Basis = Literal["single", "ytd"]


@dataclass
class Table:
    """One file, or one pair of a pairs file."""

    id: str
    title: str
    language: Language
    by_entity: Mapping[str, Sequence[Record]]  # In input order. A large panel fills it on demand.
    topic: str | None = None
    is_pair: bool = False  # A pair gets one commentary, however many entities it has.
    texts: tuple[str, ...] = ()  # Past commentary on this table.
    period_labels: Mapping[Period, str] = field(default_factory=dict)  # As printed.
    attributes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # Entity to code, industry...
    sheets: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)  # The cells, as text.
    warnings: list[str] = field(default_factory=list)  # About the whole file.
    entity_warnings: dict[str, list[str]] = field(default_factory=dict)  # Filled as entities are read.
    is_ranking: bool = False  # The entities are the rows of one ranking or breakdown.
    basis: Basis | None = None  # Set when an option or the table's title says 累计 or 单季.
    week: str = ""  # "ending" or "starting" where its dates stand for weeks, "current" under 本周.
    estimates: frozenset[Period] = frozenset()  # Periods marked as forecasts: 2025E.
    open_starts: frozenset[Period] = frozenset()  # Years to date whose first month is not known.
    remarks: Sequence[Remark] = ()
    regions: Sequence[Region] = ()
    decimal: DecimalMark = "."  # The decimal mark in `sheets`.
    skipped_sheets: frozenset[str] = frozenset()  # Hidden, or not chosen.
    workbook: bytes = field(default=b"", repr=False)  # The file itself, if it is one.

    @property
    def one_commentary(self) -> bool:
        return self.is_pair or self.is_ranking

    def is_estimate(self, period: Period | None) -> bool:
        """By its last day, so that a forecast year's closing balances count too."""
        return period is not None and any(period.end == estimate.end for estimate in self.estimates)

    def warnings_of(self, entity: str) -> list[str]:
        """Warnings about one entity's cells. They are known once `by_entity[entity]` has been read."""
        return self.entity_warnings.get(entity, [])

    @property
    def records(self) -> list[Record]:
        return [record for records in self.by_entity.values() for record in records]
