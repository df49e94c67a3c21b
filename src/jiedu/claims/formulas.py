"""Indicators that the table lacks, worked out by the formulas in indicators.toml for each of its owners."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from jiedu.claims.labels import merit_of, note_kind
from jiedu.claims.vocabulary import vocabulary
from jiedu.claims.worked import Worked
from jiedu.facts import Facts, Series
from jiedu.language.units import CURRENCIES, PERCENT, TIMES

if TYPE_CHECKING:
    from jiedu.claims.index import Index

_MOST_ROWS = 400


def by_formula(key: str, index: Index) -> list[Series]:
    found: list[Series] = []
    for formula in () if index.is_excerpt else vocabulary("indicators")["formulas"].get(key, ()):
        owners = ((facts, owner) for facts in index.subjects for owner in _owners(index))
        rows = [row for facts, owner in owners if (row := _worked(key, formula, facts, owner, index))]
        for row in rows:
            row.label = rows[-1].label  # The first may be the owners' sum, which names them all.
        index.compare_as_peers([row for row in rows if row.role != "total"])
        found += rows
    return found


def _owners(index: Index) -> list[str | None]:
    """Where one table describes several things together: all of them, as "", and then each."""
    if (
        len(index.subjects) > 1
        or len(index.rows) > _MOST_ROWS
        or not (index.segments or index.entity_count > 1)
    ):
        return [None]
    return [*dict.fromkeys(["", *map(index.owner_of, index.main_rows)])]


def _worked(key: str, formula: str, facts: Facts, owner: str | None, index: Index) -> Worked | None:
    words = ["+", *formula.removesuffix(" %").split()]
    sides: dict[str, list[Series]] = {"+": [], "-": [], "/": []}
    for sign, name in zip(words[::2], words[1::2], strict=True):
        row = _row_of(name, facts, owner, index)
        if row is None:
            return None
        sides[sign].append(row)
    lead, over = sides["+"][0], Worked(sides["/"]) if sides["/"][1:] else next(iter(sides["/"]), None)
    if any(row.unit.name != lead.unit.name for row in (*sides["+"], *sides["-"])):
        return None
    is_price = over and lead.unit.name in CURRENCIES and over.unit.name not in CURRENCIES
    is_price = is_price or (over and bool(over.unit.name) and not lead.unit.name)  # People to a square mile.
    unit = PERCENT if formula.endswith("%") else lead.unit._replace(scale=1) if is_price else TIMES
    worked = Worked(sides["+"], sides["-"], over, unit)
    worked.owner = facts.own if len(index.subjects) > 1 else owner
    worked.role = "total" if owner == "" or lead in index.totals else "item"
    if known := facts.panel.catalogue.indicators.get(key):
        worked.label = known.zh if facts.language == "zh" else known.en
        worked.indicator = replace(worked.indicator, key=key, good=known.good, nature=known.nature)
    elif over:
        worked.indicator = replace(worked.indicator, good=merit_of(key.replace("_", " ")))
    return worked


def _row_of(key: str, facts: Facts, owner: str | None, index: Index) -> Series | None:
    rows = [row for row in index.rows_meant_by(key) if row.facts is facts and not note_kind(row)]
    own = next((row for row in rows if owner in (None, index.owner_of(row))), None)
    column = index.column_of(rows[0]) if rows and owner == "" else []
    return own or (index.sum_of(column) if len(column) > 1 else None)
