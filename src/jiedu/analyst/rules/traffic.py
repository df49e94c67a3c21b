"""Air traffic: demand against capacity, the load factor, and home against international routes."""

from __future__ import annotations

from jiedu.analyst.draft import Draft, change_of, rate_of
from jiedu.analyst.rules.gauges import usable
from jiedu.commentary import Sentence
from jiedu.facts import Fact

DEMAND = ("rpk", "rpm")
CAPACITY = ("ask", "asm")
IN_STEP = 0.5  # Points between two growth rates that count as none.
ROUTES_APART = 3


def traffic(draft: Draft) -> None:
    passengers, load = usable(draft, "passengers"), usable(draft, "load_factor")
    demand, capacity = usable(draft, *DEMAND), usable(draft, *CAPACITY)
    if not (demand or capacity or load or (passengers and usable(draft, "flights"))):
        return
    draft.add(draft.movement(demand), draft.movement(capacity))
    filled = load and load.change()
    draft.add(draft.movement(load, filled))
    if draft.normal or not demand:
        draft.add(draft.movement(passengers), draft.movement(usable(draft, "flights")))
    if draft.normal:
        draft.add(draft.movement(usable(draft, "cargo")))
    carried = change_of(demand or passengers)
    verdict = _verdict(draft, carried, change_of(capacity) if demand else None, filled)
    draft.conclude(draft.heading("traffic"), verdict, 4 + (filled is not None and filled.direction < 0))
    if draft.normal:
        _routes(draft)


def _verdict(draft: Draft, carried: Fact | None, offered: Fact | None, filled: Fact | None) -> Sentence | None:
    demand, capacity = rate_of(carried), rate_of(offered)
    if carried and offered and demand is not None and capacity is not None and carried.direction:
        gap = demand - capacity
        balance = "in_step" if abs(gap) < IN_STEP else "ahead" if gap > 0 else "behind"
        # A load factor that is reported on another basis has the last word.
        if not (filled and balance != "in_step" and filled.direction * gap <= 0):
            same_way = offered.direction == carried.direction
            shape = balance if same_way else "apart" if balance != "in_step" else ""
            if shape and (shape == "apart" or balance != "ahead" or carried.direction > 0 or same_way):
                key = f"traffic.{carried.state}.{shape}"
                if shape != "apart" or (gap > 0) == (carried.direction > 0):
                    return draft.say(key, change=carried, base=offered)
    parts = [
        draft.say(f"traffic.{subject}.{change.state}", change=change)
        for subject, change in (("demand", carried), ("load", filled))
        if change and change.state in ("up", "down", "flat")
    ]
    if len(parts) == 2 and carried and filled:
        joint = "join.but" if carried.direction * filled.direction < 0 else "join.and"
        return draft.say(joint, first=parts[0], second=parts[1])
    return parts[0] if parts else None


def _routes(draft: Draft) -> None:
    for key in (*DEMAND, "passengers"):
        home, abroad = (change_of(usable(draft, f"{side}_{key}")) for side in ("domestic", "international"))
        if home and abroad and rate_of(home) is not None and rate_of(abroad) is not None:
            break
    else:
        return
    gap = abroad.value - home.value
    ordered = (abroad, home) if gap > 0 else (home, abroad)
    draft.add(*(draft.movement(change.series, change) for change in ordered))
    sides = ("international", "domestic") if gap > 0 else ("domestic", "international")
    for measure in ("load_factor", "passengers", *CAPACITY)[: draft.pick(1, 1, 4)]:
        found = (usable(draft, f"{side}_{measure}") for side in sides)
        draft.add(*(draft.movement(series) for series in found if series and not draft.is_told(series)))
    shape = "alike" if abs(gap) < ROUTES_APART else sides[0]
    draft.conclude(draft.heading("routes"), draft.say(f"routes.{shape}", change=abroad, base=home), 2)
