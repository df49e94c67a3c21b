"""Items that should keep step with revenue, and did not."""

from __future__ import annotations

from typing import NamedTuple

from jiedu.analyst.changes import base_of, change_of, rate_of
from jiedu.analyst.draft import Draft
from jiedu.facts import Fact


class Outrun(NamedTuple):
    """`key` grew at least `by` points faster than revenue, and the excess is `share` of revenue or more."""

    key: str
    by: float
    share: float


COSTS = (
    Outrun("cost_of_sales", 1.5, 0.01),
    Outrun("selling_expenses", 8, 0.004),
    Outrun("admin_expenses", 8, 0.004),
    Outrun("sga", 8, 0.004),
    Outrun("operating_expenses", 8, 0.02),
    Outrun("rd_expenses", 8, 0.004),
    Outrun("finance_expenses", 8, 0.004),
)
WORKING_CAPITAL = (Outrun("receivables", 12, 0.015), Outrun("inventory", 12, 0.015))


def outrunning(draft: Draft, rules: tuple[Outrun, ...]) -> list[Fact]:
    """The changes of the items that outran revenue, largest excess first."""
    sales = change_of(draft.facts.revenue)
    pace = rate_of(sales)
    if sales is None or pace is None or base_of(sales) is None or draft.facts.is_financial:
        return []
    found = []
    for rule in rules:
        series = draft.facts.get(rule.key)
        change = series and not series.is_derived and series.change()
        if not change or change.against != sales.against or change.direction <= 0:
            continue
        rate, base = rate_of(change), base_of(change)
        if rate is not None and base is not None and rate - pace >= rule.by:
            excess = base.value * (rate - pace) / 100
            if excess >= rule.share * sales.operands[0].value:
                found.append((excess, change))
    return [change for _, change in sorted(found, key=lambda pair: -pair[0])]


def tell_outrunning(draft: Draft, changes: list[Fact]) -> None:
    """Each item's movement, and that it outran revenue."""
    sales = change_of(draft.facts.revenue)
    for number, change in enumerate(changes):
        key = "too" if number else "growing" if sales and sales.direction > 0 else "shrinking"
        draft.add(draft.say(f"outrun.{key}", first=draft.moved(change), sales=sales))
