"""Air traffic: demand against capacity, the load factor, and home against international routes."""

from __future__ import annotations

from jiedu.analyst.changes import change_of, rate_of, value_of
from jiedu.analyst.draft import Draft
from jiedu.analyst.rules.gauges import usable
from jiedu.analyst.rules.growth import over_other_span
from jiedu.commentary import Sentence
from jiedu.facts import Fact

DEMAND = ("rpk", "rpm")
CAPACITY = ("ask", "asm")
VOLUMES = (("passengers", "airport_passengers"), ("flights", "movements"), ("cargo", "airport_cargo", "ctk"))
SHORTEST_FLIGHT = 50  # Miles or kilometres.
IN_STEP = 0.5  # Points between two growth rates that count as none.
ROUTES_APART = 3


def traffic(draft: Draft) -> None:
    passengers, flights, cargo = (usable(draft, *keys) for keys in VOLUMES)
    load = usable(draft, "load_factor")
    demand, capacity = usable(draft, *DEMAND), usable(draft, *CAPACITY)
    if not (demand or capacity or load or (passengers and (flights or cargo))):
        return
    is_unscaled = _withhold_unscaled(draft, value_of(demand), value_of(passengers))
    draft.add(draft.movement(demand), draft.movement(capacity))
    filled = change_of(load)
    draft.add(draft.movement(load))
    draft.add(draft.movement(passengers), draft.movement(flights) if draft.normal else None)
    if draft.normal:
        draft.add(draft.movement(cargo))
        draft.add(*(over_other_span(draft, line) for line in (None if is_unscaled else demand, passengers)))
    if is_unscaled:
        draft.add(draft.say("traffic.unscaled"))
    carried = change_of(demand or passengers)
    verdict = _verdict(draft, carried, change_of(capacity) if demand else None, filled)
    draft.conclude(draft.heading("traffic"), verdict, 4 + (filled is not None and filled.direction < 0))
    if draft.normal:
        _routes(draft)
    draft.mark_told(*(s for s in draft.facts.series if s.key.startswith(("domestic_", "international_"))))


def _withhold_unscaled(draft: Draft, demand: Fact | None, passengers: Fact | None) -> bool:
    """Distances that make the average flight impossibly short are in a multiple that the table omits."""
    if not (demand and passengers and demand.value < SHORTEST_FLIGHT * passengers.value):
        return False
    for series in draft.facts.series:
        if series.key.endswith((*DEMAND, *CAPACITY)) and (value := series.value()):
            draft.withhold(value)
    return True


def _verdict(
    draft: Draft, carried: Fact | None, offered: Fact | None, filled: Fact | None
) -> Sentence | None:
    if carried and offered and (balance := _balance(carried, offered, filled)):
        return draft.say(f"traffic.{carried.state}.{balance}", change=carried, base=offered)
    parts = [
        draft.say(f"traffic.{subject}.{change.state}", change=change)
        for subject, change in (("demand", carried), ("load", filled))
        if change and change.state in ("up", "down", "flat")
    ]
    at_odds = carried and filled and carried.direction * filled.direction < 0
    return draft.joined("but" if at_odds else "and", parts)


def _balance(carried: Fact, offered: Fact, filled: Fact | None) -> str:
    """How demand moved against capacity; "" if that is unclear, or the load factor says otherwise."""
    if rate_of(carried) is None or rate_of(offered) is None or not carried.direction:
        return ""
    gap = carried.value - offered.value
    same_way = carried.direction == offered.direction
    if abs(gap) < IN_STEP:
        return "in_step" if same_way else ""
    if filled and filled.direction * gap <= 0:
        return ""
    return "apart" if not same_way else "ahead" if gap > 0 else "behind"


def _routes(draft: Draft) -> None:
    for key in (*DEMAND, *VOLUMES[0]):
        home, abroad = (change_of(usable(draft, f"{side}_{key}")) for side in ("domestic", "international"))
        if home and abroad and rate_of(home) is not None and rate_of(abroad) is not None:
            break
    else:
        return
    gap = abroad.value - home.value
    ordered = (abroad, home) if gap > 0 else (home, abroad)
    draft.add(*(draft.moved(change) for change in ordered))
    sides = ("international", "domestic") if gap > 0 else ("domestic", "international")
    for measure in ("load_factor", "passengers", *CAPACITY)[: draft.pick(1, 1, 4)]:
        found = (usable(draft, f"{side}_{measure}") for side in sides)
        draft.add(*(draft.movement(series) for series in found if series and not draft.is_told(series)))
    for breakdown in draft.facts.breakdowns:
        if breakdown.total and breakdown.total.key in VOLUMES[0] and breakdown.ranked():
            largest = breakdown.ranked()[0].series
            if part := breakdown.share(largest):
                draft.add(draft.say("routes.share", name=draft.names.of(largest), share=part))
    shape = "alike" if abs(gap) < ROUTES_APART else sides[0]
    draft.conclude(draft.heading("routes"), draft.say(f"routes.{shape}", change=abroad, base=home), 2)
