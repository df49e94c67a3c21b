"""Next year's budget is the only figure that a table has for that year, so a text treats it as the row's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from jiedu.facts import Facts
from jiedu.facts.panel import Panel
from jiedu.tables.records import Record
from jiedu.tables.vocabulary import measure_kind


def with_plans(subjects: Sequence[Facts]) -> Sequence[Facts]:
    """The same subjects, with the budgets that follow their actuals filed with those, as estimates."""
    panel, table = subjects[0].panel, subjects[0].table
    if table.is_pair or not _ahead(table.by_entity[subjects[0].entities[0]]):
        return subjects
    moved = {old: new for records in table.by_entity.values() for old, new in _ahead(records).items()}
    years = {record.period for record in moved if record.period}
    by_entity = {entity: [moved.get(r, r) for r in records] for entity, records in table.by_entity.items()}
    table = replace(table, by_entity=by_entity, estimates=table.estimates | years)
    panel = Panel(table, panel.catalogue, panel.period)
    return [Facts(panel, facts.entities, panel.period) for facts in subjects]


def _ahead(records: Sequence[Record]) -> dict[Record, Record]:
    """Each budget that is to be filed so. Where the actual years have budgets too, those are a row apart."""
    actuals = [r for r in records if r.period and r.value is not None and measure_kind(r.measure) == "value"]
    measures = {(record.indicator, record.parent, record.block): record.measure for record in actuals}
    last = max((record.period.end for record in actuals if record.period), default=None)
    plans = [record for record in records if measure_kind(record.measure) in ("budget", "forecast")]
    if not (last and all(p.period and p.period.months == 12 and p.period.start > last for p in plans)):
        return {}
    rows = [(plan.indicator, plan.parent, plan.block) for plan in plans]
    if len({(row, plan.period) for row, plan in zip(rows, plans, strict=True)}) < len(plans):
        return {}  # A year has both a budget and a forecast.
    pairs = zip(plans, rows, strict=True)
    return {plan: plan._replace(measure=measures[row]) for plan, row in pairs if row in measures}
