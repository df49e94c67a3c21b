"""A survey's table: answers down the side, and across the top all who were asked and some groups of them."""

from __future__ import annotations

from typing import NamedTuple

from jiedu.claims.atoms import plain
from jiedu.claims.bands import ranges_of
from jiedu.claims.vocabulary import expression
from jiedu.facts import Series
from jiedu.facts.catalogue import UNKNOWN
from jiedu.facts.labels import Meaning
from jiedu.language.numbers import parse_number
from jiedu.language.units import NO_UNIT
from jiedu.tables.records import Table
from jiedu.tables.vocabulary import SAMPLE


class Poll(NamedTuple):
    overall: str  # The label of the column for everyone, if there is one.
    groups: list[str]
    ages: list[str]  # Those of the groups that are ranges, youngest first.
    samples: dict[str, Series]  # How many were asked, by column.


def poll_of(rows: list[Series], table: Table) -> Poll | None:
    columns = {row.label: row for row in rows[::-1] if row.unit.name == "%"}
    if len(table.by_entity) < 2 or not columns:
        return None
    ranges = ranges_of(columns)
    are_ages = any(expression("band_age").search(plain(label)) for label in ranges)
    ages = sorted(ranges, key=ranges.__getitem__) if are_ages else []
    samples = _samples(columns, table)
    if not (ages or samples or expression("polled").search(plain(" ".join([table.title, *columns])))):
        return None
    groups = [*ages, *(label for label in columns if expression("some_asked").fullmatch(plain(label)))]
    others = [label for label in columns if label not in groups]
    named = [label for label in others if expression("all_asked").fullmatch(plain(label))]
    dated = [label for label in others if columns[label].periods[1:]]
    overall = named or dated or others
    return Poll(overall[0] if len(overall) == 1 else "", groups, ages, samples)


def _samples(columns: dict[str, Series], table: Table) -> dict[str, Series]:
    """The reader leaves out the row of sample sizes, which is in none of the columns' units."""
    region = table.regions[0]
    grid = table.sheets[region.sheet]
    at = next((at for at in region.rows if SAMPLE.fullmatch(grid[at][0].strip())), None)
    if at is None or table.regions[1:]:
        return {}
    found = {}
    for label, row in columns.items():
        name = grid[at][0].strip()
        sample = found[label] = Series(row.facts, name, label, Meaning(UNKNOWN, name), NO_UNIT)
        for period, record in row.records.items():
            if number := parse_number(grid[at][record.cell.column], table.decimal):
                cell = record.cell._replace(row=at)
                sample.records[period] = record._replace(
                    value=number.value, unit=NO_UNIT, cell=cell, decimals=0
                )
    return found
