"""Pairs files: one table to a line of JSON, each given a small grid so that its cells have addresses."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from jiedu.errors import JieduError, NoDataError, UnreadableError
from jiedu.files import json_lines
from jiedu.language.dates import parse_period
from jiedu.language.notices import notice
from jiedu.language.numbers import is_missing, parse_number
from jiedu.language.periods import Period
from jiedu.language.script import has_han, language_of
from jiedu.language.units import NO_UNIT, Unit, parse_unit, split_unit, stated_unit
from jiedu.tables.labels import (
    Label,
    completed,
    inherited,
    outline,
    read_label,
    signed_currency,
    tidy,
)
from jiedu.tables.options import ReadOptions
from jiedu.tables.records import Cell, Record, Region, Table
from jiedu.tables.timeline import crossed, estimates, read_periods
from jiedu.tables.vocabulary import RATES, measure_kind

_SHAPE = 'Each line needs "records": [{"entity", "attribute", "period", "value", "unit"}, ...].'
_FIELDS = ("entity", "attribute", "period", "value", "unit")


@dataclass(slots=True)
class _Entry:
    entity: str
    attribute: str
    period: str
    value: str
    unit: str


def read_pairs(text: str, name: str, options: ReadOptions) -> list[Table]:
    tables = []
    for number, (line, pair) in enumerate(json_lines(text, name), 1):
        try:
            tables.append(_table(_keyed(pair), str(number), options))
        except JieduError as error:
            error.file, error.place, error.remedy = name, f"line {line}", error.remedy or _SHAPE
            raise
    if not any(record.value is not None for table in tables for record in table.records):
        cause = next((warning for table in tables for warning in table.warnings), _SHAPE)
        raise NoDataError("There are no figures in this file.", cause, file=name)
    return tables


def _keyed(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise UnreadableError(f"Expected an object, and found {str(value)[:40]!r}.")
    return {key.strip().lower(): item for key, item in value.items()}


def _text(value: Any) -> str:
    if isinstance(value, dict | list):
        raise UnreadableError(f"Expected a string or a number, and found {str(value)[:40]}.")
    if isinstance(value, float):
        return f"{value:.15g}" if math.isfinite(value) else ""
    # JSON can hold half of a surrogate pair, which no file or console accepts.
    return "" if value is None else str(value).encode(errors="replace").decode().strip()


def _entry(record: Any) -> _Entry:
    fields = _keyed(record)
    if "value" not in fields:
        raise UnreadableError('A record has no "value".')
    return _Entry(*(_text(fields.get(name)) for name in _FIELDS))


def _table(pair: dict[str, Any], number: str, options: ReadOptions) -> Table:
    if not isinstance(pair.get("records"), list):
        raise UnreadableError('This line has no list of "records".')
    entries = [_entry(record) for record in pair["records"]]
    texts = pair.get("texts") or []
    title = _text(pair.get("title"))
    periods = _periods(entries, options)
    words = " ".join([title, *dict.fromkeys(entry.attribute + " " + entry.entity for entry in entries)])
    table = Table(
        id=_text(pair.get("id")) or number,
        title=title,
        language=language_of(words),
        by_entity={},
        topic=_text(pair.get("topic")) or None,
        is_pair=True,
        texts=tuple(filter(None, map(_text, texts if isinstance(texts, list) else [texts]))),
        period_labels={period: label for label, period in reversed(periods.items())},
        estimates=estimates(periods, title),
        basis=options.basis,
        decimal=options.decimal or ".",
    )
    cells = _lay_out(entries, table)
    _join_months(entries, periods, table)
    for entry in entries:
        if entry.period and entry.period not in periods:  # "Week 3" names a row as an entity would.
            entry.entity = f"{entry.entity} {entry.period}".strip()
    table.by_entity = _records(entries, cells, periods, table, options)
    return table


def _periods(entries: list[_Entry], options: ReadOptions) -> dict[str, Period]:
    """The period of each label. If one is not a period, none is: they are then the rows' names."""
    labels = list(dict.fromkeys(entry.period for entry in entries if entry.period))
    found = read_periods(labels, options.date_order, options.period)
    return found if len(found) == len(labels) else {}


def _join_months(entries: list[_Entry], periods: dict[str, Period], table: Table) -> None:
    """Months down and years across, or the reverse, are one series."""
    for field in ("entity", "attribute"):
        if not periods or not parse_period(getattr(entries[0], field)):
            continue
        others = {text: parse_period(text) for text in {getattr(entry, field) for entry in entries}}
        calendars = [{p and p.calendar for p in found.values()} for found in (others, periods)]
        if calendars not in ([{"yearless"}, {"calendar"}], [{"calendar"}, {"yearless"}]):
            continue
        own = dict(periods)
        periods.clear()
        for entry in entries:
            text = getattr(entry, field)
            if (part := others[text]) and entry.period and (whole := crossed(own[entry.period], part)):
                entry.period = f"{text} {entry.period}"
                periods[entry.period] = whole
                setattr(entry, field, "")
        table.period_labels = {period: label for label, period in periods.items()}


def _lay_out(entries: list[_Entry], table: Table) -> list[Cell]:
    """Put the values in a grid as a person would: periods across, unless there is only one series."""
    series = dict.fromkeys((entry.entity, entry.attribute) for entry in entries)
    dated = any(entry.period for entry in entries)
    across = dated and (len(series) > 1 or not all(entry.period for entry in entries))
    several = len({entry.entity for entry in entries}) > 1
    rows: dict[tuple[str, int], int] = {}
    columns: dict[str, int] = {}
    seen: Counter[tuple[str, str]] = Counter()
    cells = []
    for entry in entries:
        if across:
            row = " / ".join(filter(None, (entry.entity if several else "", entry.attribute))) or entry.entity
            column = entry.period
        else:
            row, column = entry.period or entry.entity, entry.attribute
        seen[row, column] += 1
        at = rows.setdefault((row, seen[row, column]), len(rows) + 1)
        cells.append(Cell("", at, columns.setdefault(column, len(columns) + 1)))
    grid = [["", *columns], *([label, *[""] * len(columns)] for label, _ in rows)]
    for entry, cell in zip(entries, cells, strict=True):
        grid[cell.row][cell.column] = entry.value
    layout = "periods across" if across else "periods down" if dated else "no periods"
    roles = {0: "labels"} | dict.fromkeys(columns.values(), "figures")
    table.sheets = {"": grid}
    table.regions = [Region("", table.title, layout, (0,), (0,), range(1, len(grid)), roles)]
    return cells


def _split(attributes: list[str]) -> dict[str, tuple[str, str, str]]:
    """Each "group / row / sub-column" as those three. A slash may also be part of a name."""
    parts = {attribute: attribute.split(" / ") for attribute in attributes}
    lasts = Counter(found[-1] for found in parts.values() if len(found) > 1)
    has_measures = any(measure_kind(read_label(last).name) for last in lasts)
    split = {}
    for attribute, found in parts.items():
        measure = found.pop() if len(found) > 1 and (has_measures or lasts[found[-1]] > 1) else ""
        group = found.pop(0) if len(found) > 1 and has_han(attribute) else ""
        split[attribute] = (group, " / ".join(found), measure)
    return split


def _outlined(texts: list[str], entries: list[_Entry]) -> dict[str, Label]:
    """The label of each distinct text, judged by the first figure under it."""
    first: dict[str, float | None] = {}
    for text, entry in zip(texts, entries, strict=True):
        if text not in first:
            number = parse_number(entry.value)
            first[text] = number.value if number else None
    return dict(zip(first, outline(list(first), list(first.values())), strict=True))


def _records(
    entries: list[_Entry], cells: list[Cell], periods: dict[str, Period], table: Table, options: ReadOptions
) -> dict[str, list[Record]]:
    parts = _split(list(dict.fromkeys(entry.attribute for entry in entries)))
    indicators = _outlined([parts[entry.attribute][1] for entry in entries], entries)
    entities = _outlined([entry.entity for entry in entries], entries)
    titled = split_unit(table.title)[1]
    wide = options.stated_unit if options.unit else titled
    signed = signed_currency(entry.value for entry in entries)
    # A change column has no period of its own. Between two periods it can only be the later one's.
    known = set(periods.values())
    undated = max(known) if len(known) == 2 else None if known else options.period
    has_scales = any((parse_unit(text) or NO_UNIT).scale > 1 for text in {entry.unit for entry in entries})
    shared = _shared_units(entries)
    is_disputed = _disputes_scale(list(indicators.values()), titled)
    if is_disputed:
        table.warnings.append(notice("two_scales", name=entries[0].attribute))
    by_entity = defaultdict(list)
    for entry, cell in zip(entries, cells, strict=True):
        group, row, sub_column = parts[entry.attribute]
        label, measure, entity = indicators[row], read_label(sub_column), entities[entry.entity]
        unit = _unit(entry, label, measure, entity, wide, entry.unit in shared)
        if signed and not unit.name and measure_kind(measure.name) in ("value", "change"):
            unit = unit._replace(name=inherited(label.name, Unit(signed)).name)
        number = parse_number(entry.value, table.decimal, unit)
        if number is None and not is_missing(entry.value):
            table.warnings.append(notice("not_a_figure", place=cell.address, text=entry.value[:40]))
        period = periods.get(entry.period, undated if not known or measure.name else None)
        value, unit, decimals = number if number and not is_disputed else (None, unit, 0)
        if has_scales and not (entry.unit or sub_column) and unit == Unit(signed) and _takes_scale(label):
            unit = NO_UNIT  # Among records in millions, $128.4 has lost its scale.
        placed = entity if label.role == "item" else label
        name = entity.name if entity.role == "part" else tidy(entry.entity)
        by_entity[name].append(
            Record(
                name, label.name, period, value, unit, cell, decimals,
                placed.role, placed.parent, measure.name or sub_column, group,
            )
        )  # fmt: skip
    return dict(by_entity)


def _shared_units(entries: list[_Entry]) -> set[str]:
    """Those that may be the whole table's, copied to every record, ratios and counts included."""
    rows = Counter(unit for unit, _ in {(entry.unit, entry.attribute) for entry in entries} if unit != "%")
    return {unit for unit, count in rows.items() if count > max(1, rows.total() / 2)}


def _takes_scale(label: Label) -> bool:
    return label.unit == NO_UNIT and inherited(label.name, Unit("USD", 1e3)).scale > 1


def _disputes_scale(labels: list[Label], title: Unit) -> bool:
    """The title's unit can only be that of a table's one column. If they differ, one is a misprint."""
    return len(labels) == 1 and 1 != labels[0].unit.scale != title.scale != 1


def _unit(entry: _Entry, label: Label, measure: Label, entity: Label, wide: Unit, is_shared: bool) -> Unit:
    """The nearest statement wins: the sub-column's, the label's, the record's, then the title's."""
    stated = parse_unit(entry.unit) or stated_unit("" if is_missing(entry.unit) else entry.unit)
    if stated.name == "%" or measure.unit != NO_UNIT:
        return measure.unit if measure.unit != NO_UNIT else stated
    if measure_kind(measure.name) in RATES and measure.name.lower() != "change":
        return NO_UNIT
    own = label.unit if label.unit != NO_UNIT else entity.unit if not label.name else NO_UNIT
    if own != NO_UNIT:
        return completed(own, wide)
    if stated == NO_UNIT and not has_han(label.name):
        return wide  # Under an English title with a unit, the columns are kinds of that one quantity.
    if stated != NO_UNIT and (stated.per or not is_shared):
        return completed(stated, wide)
    named = measure.name if measure_kind(measure.name) is None else label.name
    return inherited(named, completed(stated, wide))
