"""Cash flow: whether the profit arrives as cash."""

from __future__ import annotations

from jiedu.analyst.changes import change_of, rate_of, value_of
from jiedu.analyst.draft import Draft
from jiedu.analyst.rules import gauges
from jiedu.facts import Fact, multiple

TINY_PROFIT = 10  # Past this multiple, the figure says more about the profit than about the cash.
SHARP = 20  # Per cent.
WEIGHTS = {"outflow_profit": 5, "outflow_loss": 4, "outflow": 3.5, "thin": 3.5, "inflow_loss": 1.5}


def cash_flow(draft: Draft) -> None:
    facts = draft.facts
    cash, profit = gauges.usable(draft, "operating_cash_flow"), facts.profit
    if cash is None:
        cash, profit = gauges.usable(draft, "ocf_per_share"), facts.get("eps", "diluted_eps")
    if cash is None or (inflow := cash.value()) is None:
        _from_ratios(draft)
        return
    if facts.is_financial:
        if draft.long or not draft.sections:
            draft.add(draft.movement(cash))
            draft.conclude(draft.heading("cash_flow"), draft.say("cash.financial"), 0.3)
        return
    change, earned = change_of(cash), value_of(profit)
    clause = draft.movement(cash)
    cover = multiple(inflow, earned) if earned and min(inflow.value, earned.value) > 0 else None
    state = _cover(draft, cover.value if cover else None) or _flow(inflow, earned, change)
    if profit and cover and 0.005 < cover.value < TINY_PROFIT:
        key = "cash.low_multiple" if state == "thin" else "cash.multiple"
        clause = draft.say(key, first=clause, cover=cover, other=draft.names.of(profit))
    draft.add(clause)
    verdict = draft.say(f"cash.{state}", value=inflow, base=earned, cover=cover)
    weight = WEIGHTS.get(state, 1)
    growth = change_of(profit)
    if cover and change and growth and growth.direction > 0 > change.direction and gauges.is_material(change):
        doubt = draft.say("cash.diverging", change=change, base=growth)
        verdict = draft.say("join.but", first=verdict, second=doubt)
        if state == "thin":
            verdict = draft.say("cash.thin_and_falling", change=change, base=growth, cover=cover)
        weight += 2
    elif state in ("full", "fair") and (rate_of(change) or 0) <= -SHARP:
        verdict = draft.say("join.but", first=verdict, second=draft.say("cash.falling", change=change))
    if draft.normal:
        _uses_of_cash(draft, inflow)
    draft.conclude(draft.heading("cash_flow"), draft.qualified(verdict, cash), weight)


def _cover(draft: Draft, times_profit: float | None) -> str:
    band = draft.facts.panel.catalogue.indicators["cash_to_profit"].band
    if band is None or times_profit is None:
        return ""
    return "thin" if times_profit < band.low else "full" if times_profit >= 1 else "fair"


def _flow(inflow: Fact, earned: Fact | None, change: Fact | None) -> str:
    way = "inflow" if inflow.value > 0 else "outflow" if inflow.value < 0 else "nil"
    if inflow.value and earned and earned.value and min(inflow.value, earned.value) < 0:
        return f"{way}_{'profit' if earned.value > 0 else 'loss'}"
    if way == "inflow" and change and gauges.is_material(change):
        return "stronger" if change.direction > 0 else "weaker"
    return way


def _uses_of_cash(draft: Draft, inflow: Fact) -> None:
    if free := gauges.figure(draft, "free_cash_flow"):
        clause = draft.movement(free.series)
        draft.add(draft.say("cash.overspent", first=clause) if free.value < 0 < inflow.value else clause)
    gauges.tell(draft, ("investing_cash_flow",), ("financing_cash_flow",))
    if draft.long or not draft.facts.revenue:  # A cash flow statement on its own has room for more.
        gauges.tell(draft, ("capex",), ("closing_cash",), ("net_cash_change",), most=2)


def _from_ratios(draft: Draft) -> None:
    """The table gives cash flow only as ratios. A ratio to a loss has the opposite sign to the cash."""
    other = gauges.usable(draft, "cash_to_revenue", "cash_to_current_liabilities", "cash_to_liabilities")
    ratio, earned, inflow = gauges.figure(draft, "cash_to_profit"), gauges.bottom_line(draft), value_of(other)
    if ratio and ratio.value > 0 and earned and earned.value > 0:
        draft.add(draft.level(ratio), draft.movement(other) if draft.normal else None)
        state = _cover(draft, ratio.value / (100 if ratio.unit.name == "%" else 1)) or "inflow"
    elif inflow:
        draft.add(draft.movement(other))
        state = _flow(inflow, earned, None)
    else:
        gauges.tell(draft, ("free_cash_flow",))
        draft.conclude(draft.heading("cash_flow"), None, 1)
        return
    draft.conclude(draft.heading("cash_flow"), draft.say(f"cash.{state}"), WEIGHTS.get(state, 1))
