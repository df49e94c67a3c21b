"""Indicators that the user's settings define or change, and that no other rule has covered."""

from __future__ import annotations

from jiedu.analyst.changes import change_of
from jiedu.analyst.draft import Draft
from jiedu.analyst.rules.gauges import is_material
from jiedu.facts.catalogue import built_in

WORTH_SAYING = 3  # The importance that a new indicator has unless the user lowers it.
_RULE_OF = {"macro": "economy", "": "ranking"}  # Those with no topic come just before the remainder.


def watched(draft: Draft, topic: str) -> None:
    """Those of one topic, at the end of its section."""
    standard = built_in()
    if draft.facts.panel.catalogue is standard:
        return
    for series in draft.facts.series:
        indicator = series.indicator
        if not series.key or _RULE_OF.get(indicator.topic, indicator.topic) != topic or draft.is_told(series):
            continue
        usual = standard.indicators.get(series.key)
        is_wanted = indicator.importance >= WORTH_SAYING or (usual and indicator.band != usual.band)
        if indicator == usual or indicator.growth_of or not is_wanted or not series.value():
            continue
        change, level = change_of(series), series.level()
        clause = draft.movement(series)
        draft.add(draft.say(f"watched.{level}", first=clause) if level else clause)
        verdict = None
        if change and change.good and is_material(change):
            key = "watched.better" if change.good > 0 else "watched.worse"
            verdict = draft.say(key, name=draft.names.of(series), change=change)
        draft.conclude(
            draft.heading("watched" if topic == "ranking" else topic),
            verdict,
            2 if level in ("low", "high") else 1,
        )
