"""Efficiency: how fast assets turn over, and whether receivables and inventory outrun sales."""

from __future__ import annotations

from jiedu.analyst.draft import Draft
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
    if reading:
        draft.add(*reading.clauses)
        verdict, weight = reading.verdict(draft, "turnover"), reading.weight
    if building := tensions.outrunning(draft, tensions.WORKING_CAPITAL):
        tensions.tell_outrunning(draft, building)
        names = draft.listed([draft.names.of(change.series) for change in building])
        doubt = draft.say("turnover.building", names=names, change=building[0])
        joint = "join.then" if reading and reading.trend in ("worse", "mixed") else "join.but"
        verdict = draft.say(joint, first=verdict, second=doubt) if verdict else doubt
        weight += 2.5
    if reading and draft.long:
        draft.add(draft.movement(gauges.usable(draft, "cash_cycle")))
    draft.conclude(draft.heading("efficiency"), verdict, weight)
