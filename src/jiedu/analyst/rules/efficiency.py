"""Efficiency: how fast assets turn over, and whether receivables and inventory outrun sales."""

from __future__ import annotations

from jiedu.analyst.draft import Draft, change_of
from jiedu.analyst.rules import gauges, tensions

GAUGES = (
    ("receivables_days", "receivables_turnover"),
    ("inventory_days", "inventory_turnover"),
    ("asset_turnover", "current_asset_turnover"),
)


def efficiency(draft: Draft) -> None:
    if draft.facts.is_financial:
        return
    reading = gauges.read(draft, *GAUGES)
    verdict, weight = None, 0.0
    if reading and reading.trend == "unknown" and not draft.long:
        # With no change and no band to judge it by, a ratio that the table did not even give says nothing.
        is_given = any(not fact.series.is_derived for fact in reading.facts)
        if not is_given:
            draft.discard()
            return
    if reading:
        draft.add(*reading.clauses)
        verdict, weight = reading.verdict(draft, "turnover"), reading.weight
    if building := tensions.outrunning(draft, tensions.WORKING_CAPITAL):
        draft.add(*(draft.movement(change.series, change) for change in building))
        names = draft.listed([draft.names.of(change.series) for change in building])
        doubt = draft.say("turnover.building", names=names, change=building[0], sales=change_of(draft.facts.revenue))
        is_hopeful = verdict and reading and reading.trend in ("better", "steady")
        verdict = draft.say("join.but", first=verdict, second=doubt) if is_hopeful else doubt
        weight += 2.5
    if reading and draft.long:
        draft.add(draft.movement(gauges.usable(draft, "cash_cycle")))
    draft.conclude(draft.heading("efficiency"), verdict, weight)
