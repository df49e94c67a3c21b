"""Macro series: the headline, surveys that divide expansion from contraction, and series read in pairs."""

from __future__ import annotations

import re

from jiedu.analyst.changes import change_of, rate_of
from jiedu.analyst.draft import Draft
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
        step, again = survey.on_period(), draft.phrases.word("names.again")
        draft.add(
            draft.with_streak(draft.moved(step, again), step) if step else draft.movement(survey, again)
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
    draft.add(*(draft.moved(c) for c in (first, second) if not draft.is_told(c.series)))
    name, other = (_short(draft.names.of(change.series)) for change in (ahead, behind))
    verdict = draft.say(
        f"economy.{ahead.state}_{behind.state}", name=name, other=other, change=ahead, base=behind
    )
    draft.conclude(draft.heading("economy"), verdict, 2)


def _short(name: str) -> str:
    """广义货币（M2） is M2 in a verdict."""
    abbreviation = re.search(r"[（(](\w+)[)）]$", name)
    return abbreviation[1] if abbreviation else name
