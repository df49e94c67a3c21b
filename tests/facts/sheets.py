"""Small invented tables, built from records so that these tests do not depend on the file readers."""

from jiedu.facts import Formatter, subjects
from jiedu.language.dates import parse_period
from jiedu.language.script import language_of
from jiedu.language.units import NO_UNIT, parse_unit
from jiedu.tables.records import Cell, Record, Table

ZH, EN = Formatter("zh"), Formatter("en")


def records(periods, rows, entity="", first_row=1):
    """Each row is (label, values) or (label, values, fields of the record); `unit` is given as text."""
    found = []
    for number, (label, values, *extra) in enumerate(rows, first_row):
        fields = dict(*extra)
        unit = parse_unit(fields.pop("unit")) if "unit" in fields else NO_UNIT
        for column, (period, value) in enumerate(zip(periods.split(), values, strict=True), 1):
            scaled = None if value is None else value * unit.scale
            decimals = len(str(value).partition(".")[2])
            when = None if period == "-" else parse_period(period)
            found.append(
                Record(entity, label, when, scaled, unit, Cell("", number, column), decimals, **fields)
            )
    return found


def table_of(all_records, **fields):
    by_entity = {}
    for record in all_records:
        by_entity.setdefault(record.entity, []).append(record)
    return Table("test", "", language_of(" ".join(r.indicator for r in all_records)), by_entity, **fields)


def subject(periods, *rows, settings=None, period=None, **fields):
    (facts,) = subjects(table_of(records(periods, rows), **fields), settings, period=period)
    return facts


def line(periods, label, values, **fields):
    return subject(periods, (label, values, fields)).series[0]


def addresses(fact):
    return [cell.address for cell in fact.cells]
