"""Lines that the diagnosis passed over, and that moved by a material share of the business."""

from __future__ import annotations

import re

from jiedu.analyst.changes import amount_of, value_of
from jiedu.analyst.draft import Draft
from jiedu.facts import Series

SHARP = 20  # Per cent of the line itself.
MATERIAL = 0.03  # A large move, as a share of revenue or of total assets.
# Subtotals, and near twins of lines that the diagnosis covers.
REDUNDANT = {
    "revenue", "total_revenue", "main_revenue", "cost_of_sales", "main_cost", "total_costs", "income_tax",
    "operating_expenses", "comprehensive_income", "total_assets", "current_assets", "non_current_assets",
    "total_liabilities", "current_liabilities", "non_current_liabilities", "equity", "parent_equity",
    "liabilities_and_equity", "working_capital", "retained_earnings",
}  # fmt: skip
_SUBTOTAL = re.compile(r"net ?income|ebit|normali[sz]ed|reconciled|^total|equity$|利润|综合收益|合计", re.I)
_FIELD_CODE = re.compile(r"[A-Z]+(?:_[A-Z]+)+")


def large_moves(draft: Draft) -> None:
    """Only the main statements are searched: the blocks that hold revenue and total assets."""
    assets, revenue = value_of(draft.facts.get("total_assets")), value_of(draft.facts.revenue)
    yardsticks = {
        _statement(figure.series): figure for figure in (assets, revenue) if figure and figure.value > 0
    }
    profit = value_of(draft.facts.profit)
    loss = -profit.value if profit else 0  # A loss that exceeds revenue is the better yardstick.
    found = []
    told = {fact.value for fact in draft.printed()}
    for series in draft.facts.series:
        if _statement(series) not in yardsticks or not _stands_alone(series) or draft.is_told(series):
            continue
        scale = assets if series.indicator.kind == "balance" and assets else yardsticks[_statement(series)]
        change = series.change() if series.unit.name == scale.unit.name and scale.value else None
        if change and change.operands[1].value and (change.kind != "rate" or abs(change.value) >= SHARP):
            size = amount_of(change) / max(abs(scale.value), loss)
            is_news = change.operands[0].value not in told  # Vendors list some figures under two names.
            if is_news and size >= MATERIAL * (0.5 if draft.long else 1):
                found.append((size, change))
    chosen = [change for _, change in sorted(found, key=lambda pair: -pair[0])[: draft.pick(0, 3, 8)]]
    draft.add(*(draft.moved(change) for change in chosen))
    names = [draft.names.of(change.series) for change in chosen[:3]]
    verdict = draft.say("several.large", names=draft.listed(names)) if len(chosen) > 2 else None
    draft.conclude(draft.heading("others"), verdict, 0.3 * len(names))


def _statement(series: Series) -> str:
    """A block without its section."""
    return series.block.partition(" / ")[0]


def _stands_alone(series: Series) -> bool:
    """An amount in its own right, with a name fit to print."""
    indicator = series.indicator
    if series.qualifier or (not series.key and _SUBTOTAL.search(series.label)):
        return False
    if (
        series.meaning.indicator.key in REDUNDANT
        or indicator.kind == "rate"
        or indicator.nature == "profit"
        or indicator.unit
    ):
        return False
    if series.role != "item" or series.meaning.aspect != "value" or series.unit.per:
        return False
    is_code = _FIELD_CODE.fullmatch(series.label) or (series.facts.vendor and series.label.isascii())
    return indicator.topic != "cash_flow" and bool(series.key or not is_code)
