"""Macro series: the headline, surveys that divide expansion from contraction, and series read in pairs."""

from __future__ import annotations

from jiedu.analyst.draft import Draft, change_of, rate_of
from jiedu.analyst.rules.gauges import usable
from jiedu.analyst.rules.remainder import lead_of, untold
from jiedu.analyst.rules.trend import describe

SURVEYS = ("manufacturing_pmi", "pmi")
PAIRS = (("m1", "m2"), ("exports", "imports"), ("fiscal_revenue", "fiscal_spending"))
APART = 1.0  # Points between two growth rates.


def economy(draft: Draft) -> None:
    if draft.facts.domain != "macro":
        return
    if (survey := usable(draft, *SURVEYS)) and (level := survey.level()):
        draft.add(
            draft.with_streak(draft.movement(survey, step := survey.on_period() or survey.change()), step)
        )
        verdict = draft.say(f"economy.survey.{level}", name=draft.names.of(survey), value=survey.value())
        draft.conclude(draft.heading("economy"), verdict, 3)
    elif lead := lead_of([s for s in untold(draft) if s.indicator.topic == "macro"]):
        describe(draft, lead, "economy")
    for keys in PAIRS:
        _pair(draft, keys)


def _pair(draft: Draft, keys: tuple[str, str]) -> None:
    first, second = (change_of(usable(draft, key)) for key in keys)
    if not (first and second) or rate_of(first) is None or rate_of(second) is None:
        return
    if abs(first.value - second.value) < APART or first.against != second.against:
        return
    ahead, behind = sorted((first, second), key=lambda change: -change.value)
    if not (ahead.direction and behind.direction):
        return
    draft.add(*(draft.movement(c.series, c) for c in (first, second) if not draft.is_told(c.series)))
    name, other = draft.names.of(ahead.series), draft.names.of(behind.series)
    key = f"economy.{ahead.state}_{behind.state}"
    draft.conclude(
        draft.heading("economy"), draft.say(key, name=name, other=other, change=ahead, base=behind), 2
    )
