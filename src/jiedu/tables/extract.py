"""The records of a block, an entity at a time."""

import re
from collections.abc import Iterator
from functools import cached_property

from jiedu.language.mentions import find_periods
from jiedu.language.notices import notice
from jiedu.language.numbers import is_missing, parse_number, without_bound
from jiedu.language.script import has_han, narrow
from jiedu.language.units import NO_UNIT, Unit
from jiedu.tables.columns import is_prose
from jiedu.tables.grid import Sheet
from jiedu.tables.keys import first_with
from jiedu.tables.labels import Label, outline, read_label, tidy
from jiedu.tables.layout import Layout
from jiedu.tables.lines import Line, read_lines
from jiedu.tables.records import Cell, Record, Remark
from jiedu.tables.slots import Slot, Slots
from jiedu.tables.timeline import crossed
from jiedu.tables.vocabulary import WHOLE_GROUP, measure_kind, role_of

_BLANKS = frozenset(("", "--", "-"))
_UNCHANGED = ("持平", "flat", "unchanged", "no change")  # In a column of growth rates.
_PREFERRED = re.compile(r"1(?:\.0)?|true|a|合并(?:报表|期末)?|consolidated", re.I)
_NO_LINE = Line(Label(""), "", "", NO_UNIT, False)
_new = tuple.__new__  # Half the cost of calling a named tuple, which counts over a million cells.


class Extractor:
    def __init__(self, layout: Layout, unnamed: str) -> None:
        self.layout = layout
        self.sheet = layout.block.sheet
        self.slots = Slots(layout, unnamed)
        self.unit_columns = [column.index for column in layout.columns if column.role == "unit"]
        self.measure_column = first_with(layout.columns, "measure")
        self.measure = self.sheet.name if measure_kind(self.sheet.name) in ("budget", "forecast") else ""
        self._known: dict[tuple[object, ...], list[Slot]] = {}  # The rows of a panel are nearly all alike.

    def records(self, key: str, entity: str, warnings: list[str], *, as_line: bool) -> list[Record]:
        """The records under `key` of the layout's entities. `as_line` makes it a line of `entity` instead."""
        layout = self.layout
        rows = self._current(layout.rows_of[key])
        lines = read_lines(layout, rows) if layout.keys.indicator else dict.fromkeys(rows, _NO_LINE)
        is_all = WHOLE_GROUP.fullmatch(key.lower()) or (
            key == "Total" and key == next(reversed(layout.rows_of))
        )
        member = (
            Label(key, role="total" if is_all else "item") if layout.are_companies else self._members[key]
        )
        member = member if as_line else member._replace(name="")
        owner = key if layout.entity_of_column else ""
        records: list[Record] = []
        for row, line in lines.items():
            cells = self.sheet.rows[row]
            units = tuple(cells[at] for at in self.unit_columns)
            measure = tidy(cells[self.measure_column.index]) if self.measure_column else ""
            slots = self._known.get(kind := (line, member, owner, units, measure))
            if slots is None:
                line = line._replace(measure=measure or line.measure or self.measure)
                slots = self._known[kind] = [
                    self.slots.at(h, line, member, units) for h in layout.headings_of(key)
                ]
            records += self._row(entity, row, cells, slots, warnings)
        if (yen := self._yen) is None:
            return records
        warnings += [] if yen else [notice("yen_or_yuan")]
        return [r._replace(unit=r.unit._replace(name=yen)) if r.unit.name == "CNY" else r for r in records]

    @cached_property
    def _yen(self) -> str | None:
        """What ¥ stands for outside a Chinese table: "JPY", or "" if nothing says. None for yuan."""
        block, options = self.layout.block, self.layout.options
        rows = (*block.above, *block.header, *block.body[:40], *block.below)
        text = narrow(" ".join((*(self.sheet.rows.lines[row] for row in rows), options.unit or "")))
        if "¥" not in text or has_han(text) or re.search(r"yuan|rmb|cny|cn¥|renminbi", text, re.I):
            return None
        return "JPY" if re.search(r"\byen\b|jpy", text, re.I) else ""

    def _row(
        self, entity: str, row: int, cells: list[str], slots: list[Slot], warnings: list[str]
    ) -> list[Record]:
        sheet, has_points = self.sheet.name, self.sheet.decimal == "."
        own = self.layout.axes.of_row.get(row)
        records = []
        for column, name, period, unit, exponent, role, parent, measure, block, borrows in slots:
            text, cell = cells[column], _new(Cell, (sheet, row, column))
            value, decimals = None, 0
            if text in _BLANKS:
                pass
            elif has_points and len(text) < 40 and text.removeprefix("-").replace(".", "", 1).isdecimal():
                value, decimals = float(text + exponent), len(text.partition(".")[2])
            else:
                text = without_bound(text) if measure_kind(measure) == "budget" else text
                text = "0%" if text in _UNCHANGED and measure_kind(measure) == "growth" else text
                value, own_unit, decimals = self._figure(text, unit, cell, warnings)
                unit, borrows = own_unit, borrows and own_unit is unit
            when = period if own is None else own if period is None else crossed(own, period)
            fields = (entity, name, when, value, unit, cell, decimals, role, parent, measure, block, borrows)
            records.append(_new(Record, fields))
        return records

    def _figure(
        self, text: str, unit: Unit, cell: Cell, warnings: list[str]
    ) -> tuple[float | None, Unit, int]:
        if number := parse_number(text, self.sheet.decimal, unit):
            return number
        if text == Sheet.UNCALCULATED:
            warnings.append(notice("uncalculated", place=cell.address))
        elif not is_missing(text):
            warnings.append(notice("not_a_figure", place=cell.address, text=tidy(text)[:40]))
        return None, unit, 0

    def _current(self, rows: list[int]) -> list[int]:
        """Without the rows that give way to a flagged one: to an update, or to the consolidated accounts."""
        grid, indicator = self.sheet.rows, self.layout.keys.indicator
        for flag in (column for column in self.layout.columns if column.role == "flag"):
            names = grid.column(indicator.index, rows) if indicator else [""] * len(rows)
            keys = [(self.layout.axes.of_row.get(row), name) for row, name in zip(rows, names, strict=True)]
            flags = [_PREFERRED.fullmatch(cell.strip()) for cell in grid.column(flag.index, rows)]
            taken = {key for key, is_flagged in zip(keys, flags, strict=True) if is_flagged}
            rows = [row for row, key, kept in zip(rows, keys, flags, strict=True) if kept or key not in taken]
        return rows

    @cached_property
    def _members(self) -> dict[str, Label]:
        """The entities of a breakdown, among which some are totals and parts."""
        rows_of, column = self.layout.rows_of, self.layout.headings[0].column
        firsts = [self.sheet.rows[rows[0]][column] if rows else "" for rows in rows_of.values()]
        numbers = [parse_number(text, self.sheet.decimal) for text in firsts]
        labels = outline(list(rows_of), [number.value if number else None for number in numbers])
        return dict(zip(rows_of, labels, strict=True))

    def remarks(self, key: str, entity: str) -> Iterator[Remark]:
        """The prose in a commentary column, or in a commentary row under the periods."""
        layout, axes, grid = self.layout, self.layout.axes, self.sheet.rows
        for column in (column for column in layout.columns if column.role == "remark"):
            named = find_periods(column.header)
            period = named[0].period if named else None if axes.of_column else axes.anchor
            for row in layout.rows_of[key]:
                if not is_missing(text := grid[row][column.index].strip()):
                    cell = Cell(self.sheet.name, row, column.index)
                    yield Remark(entity, axes.of_row.get(row, period), text, cell, column.header)
        if not layout.keys.indicator or axes.time:
            return
        for row in sorted(layout.block.text_rows.intersection(layout.rows_of[key])):
            label = read_label(grid[row][layout.keys.indicator.index]).name
            texts = {heading.column: grid[row][heading.column].strip() for heading in layout.headings_of(key)}
            texts = {at: text for at, text in texts.items() if not is_missing(text)}
            if role_of(label) == "remark" or is_prose(list(texts.values())):
                for at, text in texts.items():
                    yield Remark(entity, axes.of_column.get(at), text, Cell(self.sheet.name, row, at), label)
