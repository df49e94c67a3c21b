"""Efficiency: how fast assets turn over, and whether receivables and inventory outrun sales."""

from __future__ import annotations

from jiedu.analyst.changes import change_of
from jiedu.analyst.draft import Draft
from jiedu.analyst.rules import gauges, tensions
from jiedu.commentary import Sentence

GAUGES = {
    "receivables": ("receivables_days", "receivables_turnover"),
    "inventory": ("inventory_days", "inventory_turnover"),
    "assets": ("asset_turnover", "current_asset_turnover"),
}
_ASSET_OF = {key: asset for asset, keys in GAUGES.items() for key in keys}


def efficiency(draft: Draft) -> None:
    reading = gauges.read(draft, *GAUGES.values())
    building = tensions.outrunning(draft, tensions.WORKING_CAPITAL)
    draft.add(*map(draft.moved, building))
    verdict, weight = None, 0.0
    # With no change and no band to judge it by, a ratio that the table did not even give says nothing.
    if reading and (reading.changes or draft.long or not all(v.series.is_derived for v in reading.values)):
        draft.add(*reading.clauses(draft))
        verdict = _split(draft, reading) if reading.trend == "mixed" else reading.verdict(draft, "turnover")
        if len(reading.changes) == 1 and reading.trend in ("better", "worse"):  # Of one kind of asset.
            (change,) = reading.changes
            verdict = draft.say(f"turnover.{_ASSET_OF[change.series.key]}.{reading.trend}", change=change)
        weight = reading.weight
    if building:
        names = draft.listed([draft.names.of(change.series) for change in building])
        sales = change_of(draft.facts.revenue)
        doubt = draft.say("turnover.building", names=names, change=building[0], sales=sales)
        is_hopeful = verdict and reading and reading.trend in ("better", "steady")
        verdict = draft.say("join.but", first=verdict, second=doubt) if is_hopeful else doubt
        weight += 2.5
    if reading and draft.long:
        gauges.tell(draft, ("cash_cycle",))
    draft.conclude(draft.heading("efficiency"), verdict, weight)


def _split(draft: Draft, reading: gauges.Reading) -> Sentence:
    """What sped up most, and what slowed most."""
    ordered = sorted(reading.changes, key=lambda c: c.good * abs(c.value) / (abs(c.operands[1].value) or 1))
    first, second = (
        draft.say(f"turnover.{_ASSET_OF[change.series.key]}.{way}", change=change)
        for change, way in ((ordered[-1], "better"), (ordered[0], "worse"))
    )
    return draft.say("join.but", first=first, second=second)
