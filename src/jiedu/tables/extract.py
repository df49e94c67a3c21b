"""The records of a block, an entity at a time."""

from collections.abc import Iterator
from functools import cached_property
from math import log10
from typing import NamedTuple

from jiedu.language.mentions import find_periods
from jiedu.language.numbers import is_missing, parse_number
from jiedu.language.periods import Period
from jiedu.language.units import CURRENCIES, NO_UNIT, Unit, parse_unit
from jiedu.tables.columns import is_prose
from jiedu.tables.grid import Sheet
from jiedu.tables.headings import Heading
from jiedu.tables.keys import first_with
from jiedu.tables.labels import (
    Label,
    completed,
    inherited,
    is_per_share,
    outline,
    read_label,
    signed_currency,
    tidy,
)
from jiedu.tables.layout import Layout
from jiedu.tables.lines import Line, read_lines, units_row
from jiedu.tables.records import Cell, Record, Remark, Role
from jiedu.tables.timeline import crossed
from jiedu.tables.vocabulary import measure_kind, role_of

_BLANKS = frozenset(("", "--", "-"))
_NO_LINE = Line(Label(""), "", "", NO_UNIT, False)
_new = tuple.__new__  # Half the cost of calling a named tuple, which counts over a million cells.


class _Slot(NamedTuple):
    """All of a record but its figure and its row."""

    column: int
    indicator: str
    period: Period | None
    unit: Unit
    exponent: str  # Appended to the digits to scale them exactly.
    role: Role
    parent: str
    measure: str
    block: str


class Extractor:
    """`title` is what its records give as their block, and `measure` that of a sheet such as 预算."""

    def __init__(self, layout: Layout, title: str, measure: str = "") -> None:
        self.layout, self.title, self.measure = layout, title, measure
        self.sheet = layout.block.sheet
        self.units = [column.index for column in layout.columns if column.role == "unit"]
        self.measures = first_with(layout.columns, "measure")
        self.column_units = units_row(layout)
        self.currency = signed_currency(
            cell for c in layout.columns if c.role == "figures" for cell in c.cells
        )
        self._slots: dict[tuple[object, ...], list[_Slot]] = {}

    def records(self, key: str, entity: str, warnings: list[str], *, as_line: bool = False) -> list[Record]:
        """The records under `key` of the layout's entities. `as_line` makes it a line of `entity` instead."""
        layout = self.layout
        rows = self._current(layout.rows_of[key])
        lines = read_lines(layout, rows) if layout.keys.indicator else None
        member = self._members[key] if key and not layout.are_companies else Label(key)
        records: list[Record] = []
        for row in rows:
            line = _NO_LINE if lines is None else lines.get(row)
            if line is None:
                continue
            cells = self.sheet.rows[row]
            stated = tuple(cells[at] for at in self.units)
            measure = tidy(cells[self.measures.index]) if self.measures else ""
            shape = (
                line,
                stated,
                measure,
                as_line,
                member if as_line or layout.entities_across else member[1:],
            )
            if (slots := self._slots.get(shape)) is None:
                headings = [h for h in layout.headings if not layout.entities_across or h.name.name == key]
                line = line._replace(measure=measure or line.measure or self.measure)
                slots = self._slots[shape] = [self._slot(h, line, member, stated, as_line) for h in headings]
            self._read_row(row, cells, slots, entity, records, warnings)
        return records

    def _read_row(
        self,
        row: int,
        cells: list[str],
        slots: list[_Slot],
        entity: str,
        into: list[Record],
        warnings: list[str],
    ) -> None:
        sheet, plain = self.sheet.name, self.sheet.decimal == "."
        own = self.layout.row_periods.get(row)
        for column, name, period, unit, exponent, role, parent, measure, block in slots:
            text = cells[column]
            value, decimals = None, 0
            if text not in _BLANKS:
                try:
                    value = float(text + exponent) if plain and len(text) < 40 else float("")
                    point = text.find(".")
                    decimals = len(text) - point - 1 if point >= 0 else 0
                except ValueError:
                    value, unit, decimals = self._figure(text, unit, Cell(sheet, row, column), warnings)
            when = period if own is None else own if period is None else crossed(own, period)
            cell = _new(Cell, (sheet, row, column))
            into.append(
                _new(Record, (entity, name, when, value, unit, cell, decimals, role, parent, measure, block))
            )

    def _figure(
        self, text: str, unit: Unit, cell: Cell, warnings: list[str]
    ) -> tuple[float | None, Unit, int]:
        if number := parse_number(text, self.sheet.decimal, unit):
            return number
        if text == Sheet.UNCALCULATED:
            warnings.append(
                f"{cell.address}: This formula is uncalculated, and counts as missing. "
                "Open the file in a spreadsheet program and save it again."
            )
        elif not is_missing(text):
            warnings.append(f"{cell.address}: {tidy(text)[:40]!r} is not a figure, and counts as missing.")
        return None, unit, 0

    def _current(self, rows: list[int]) -> list[int]:
        """Without the rows that a later filing, marked by its update flag, has replaced."""
        flag = first_with(self.layout.columns, "flag")
        if flag is None:
            return rows
        grid, indicator = self.sheet.rows, self.layout.keys.indicator
        names = grid.column(indicator.index, rows) if indicator else [""] * len(rows)
        keys = [(self.layout.row_periods.get(row), name) for row, name in zip(rows, names, strict=True)]
        flags = [cell.strip().lower() in ("1", "1.0", "true") for cell in grid.column(flag.index, rows)]
        updated = {key for key, is_update in zip(keys, flags, strict=True) if is_update}
        return [row for row, key, new in zip(rows, keys, flags, strict=True) if new or key not in updated]

    @cached_property
    def _members(self) -> dict[str, Label]:
        """The entities of a breakdown, among which some are totals and parts."""
        first = self.layout.headings[0].column
        numbers = (
            parse_number(self.sheet.rows[rows[0]][first], self.sheet.decimal)
            for rows in self.layout.rows_of.values()
        )
        names = list(self.layout.rows_of)
        return dict(zip(names, outline(names, [n.value if n else None for n in numbers]), strict=True))

    def _slot(
        self, heading: Heading, line: Line, member: Label, stated: tuple[str, ...], as_line: bool
    ) -> _Slot:
        layout = self.layout
        named = Label("") if layout.entities_across else heading.name
        measure = (
            heading.measure if measure_kind(line.measure) == "value" and heading.measure else line.measure
        )
        section = line.section or named.parent
        label = line.label if line.label.name else member if as_line else named
        if label is not named and named.name:
            measure = f"{named.name} {measure if measure_kind(measure) != 'value' else ''}".strip()
        if not label.name:
            label = Label(
                layout.caption.subject
                or (heading.measure if measure_kind(heading.measure) == "value" else "")
            )
        if as_line and label is not member:
            section = member.name
        placed = label if label.role != "item" and (label is not named or member.role == "item") else member
        # A quantity over the column, such as 毛利率, says more about the unit than the row's product does.
        quantity = named.name or (
            f"{line.section} {label.name}" if is_per_share(line.section) else label.name
        )
        unit = self._unit(heading, line, quantity, measure, stated)
        period = layout.column_periods.get(heading.column) or (None if layout.keys.time else layout.anchor)
        block = " / ".join(filter(None, (self.title, section)))
        exponent = f"e{round(log10(unit.scale))}"
        parent = placed.parent if placed.role == "part" else ""
        measure = "" if measure_kind(measure) == "value" else measure
        return _Slot(heading.column, label.name, period, unit, exponent, placed.role, parent, measure, block)

    def _unit(
        self, heading: Heading, line: Line, quantity: str, measure: str, stated: tuple[str, ...]
    ) -> Unit:
        """The nearest statement wins: the row's, the column's, the section's, then the caption's."""
        caption, options = self.layout.caption, self.layout.options
        kind = measure_kind(line.measure) if line.measure else measure_kind(heading.measure)
        column = heading.unit if heading.unit != NO_UNIT else self.column_units.get(heading.column, NO_UNIT)
        if kind in ("share", "growth", "attainment"):
            percents = [
                u
                for u in (column, line.label.unit if line.measure else NO_UNIT, line.section_unit)
                if u.name in ("%", "points")
            ]
            if percents or measure.lower() != "change":
                return percents[0] if percents else NO_UNIT
        wide = options.stated_unit if options.unit else caption.unit or NO_UNIT
        if not wide.name and self.layout.keys.indicator and not heading.name.name:
            wide = wide._replace(name=self.currency)
        wide = line.section_unit if line.section_unit != NO_UNIT else wide
        in_row = parse_unit(" ".join(stated)) or Unit(
            tidy(stated[0]) if stated and not is_missing(stated[0]) else ""
        )
        own = line.label.unit
        if (
            own == NO_UNIT
            and len({h.name.name for h in self.layout.headings}) == 1
            and not _is_currency_only(in_row)
        ):
            own = in_row
        elif in_row != NO_UNIT:
            wide = completed(in_row, wide)
        if column != NO_UNIT and (own == NO_UNIT or (heading.name.name and not self.layout.entities_across)):
            own = column if heading.name.name else inherited(quantity, column, line.small)
            return completed(own, wide)
        if caption.share_scale and (
            own.name == "shares" or (own == NO_UNIT and "shares" in quantity.lower())
        ):
            return Unit("shares", caption.share_scale)
        return completed(own, inherited(quantity, wide, line.small))

    def remarks(self, key: str, entity: str) -> Iterator[Remark]:
        """The prose in a commentary column, or in a commentary row under the periods."""
        layout, grid = self.layout, self.sheet.rows
        for column in (column for column in layout.columns if column.role == "remark"):
            named = find_periods(column.header)
            period = named[0].period if named else None if layout.column_periods else layout.anchor
            for row in layout.rows_of[key]:
                if not is_missing(text := grid[row][column.index].strip()):
                    cell = Cell(self.sheet.name, row, column.index)
                    yield Remark(entity, layout.row_periods.get(row, period), text, cell, column.header)
        if layout.keys.indicator and not layout.keys.time:
            for row in (row for row in layout.rows_of[key] if row in layout.block.text_rows):
                label = read_label(grid[row][layout.keys.indicator.index]).name
                texts = {
                    h.column: text
                    for h in layout.headings
                    if not is_missing(text := grid[row][h.column].strip())
                }
                if role_of(label) == "remark" or is_prose(list(texts.values())):
                    for at, text in texts.items():
                        yield Remark(
                            entity, layout.column_periods.get(at), text, Cell(self.sheet.name, row, at), label
                        )


def _is_currency_only(unit: Unit) -> bool:
    return unit.name in CURRENCIES and unit.scale == 1 and not unit.per
