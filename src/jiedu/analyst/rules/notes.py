"""What the reader should know about the data: what is missing, and what was assumed."""

from __future__ import annotations

import re

from jiedu.analyst.draft import Draft
from jiedu.commentary import Sentence
from jiedu.facts import Fact
from jiedu.facts.unfinished import is_taken_as_whole

OUTPUT = (
    "gdp",
    "regional_gdp",
    "gdp_per_capita",
    "primary_industry",
    "secondary_industry",
    "tertiary_industry",
)
_PROVISIONAL = re.compile(r"prelim|provisional|初步|\d{4}p$", re.I)
DIAGNOSIS = ("growth", "profitability", "solvency", "efficiency", "cash_flow")


def notes(draft: Draft, asked: list[str]) -> None:
    facts = draft.facts
    _missing_values(draft)
    _unfinished(draft)
    if (
        facts.period
        and _PROVISIONAL.search(facts.table.period_labels.get(facts.period, ""))
        and draft.sections
    ):
        draft.add(draft.say("notes.provisional", when=draft.formatter.period(facts.period)))
    written = {section.topic for section in draft.sections}
    is_diagnosis = draft.normal and not facts.table.is_pair and not facts.is_financial
    is_diagnosis = is_diagnosis and draft.heading("budget") not in written
    if not asked and is_diagnosis and sum(draft.heading(topic) in written for topic in DIAGNOSIS) >= 2:
        known = sum(series.meaning.indicator.known for series in facts.series)
        asked = list(DIAGNOSIS) if known > 5 else []  # Nobody looks for solvency among operating figures.
    if missing := [draft.heading(topic).lower() for topic in asked if draft.heading(topic) not in written]:
        draft.add(draft.say("notes.missing_topics", names=draft.listed(missing)))
    elif not draft.sections:
        draft.add(draft.say("notes.nothing"))
    if draft.sections and (basis := draft.formatter.basis(facts)):
        draft.add(Sentence(basis.rstrip(".。")))
    printed = draft.printed() if draft.normal else []
    if closing := [fact for fact in printed if fact.note == "period_end"]:
        draft.add(draft.say("notes.closing_balances", names=_listed(draft, closing)))
    if draft.heading("budget") in written:
        draft.add(_which_budget(draft, printed))
    if facts.domain == "macro":
        draft.add(_nominal_growth(draft, printed))
    draft.conclude(draft.heading("notes"), None, 0)


def _which_budget(draft: Draft, printed: list[Fact]) -> Sentence | None:
    """Where the table gives both the original budget and the revised one, or one for several periods."""
    plan = next((fact.operands[1].series for fact in printed if _is_to_budget(fact)), None)
    if plan is None or not plan.measure:
        return None
    if len({record.cell for record in plan.records.values()}) < len(plan.records):
        return draft.say("notes.one_target", name=plan.measure)
    budgets = (s for s in draft.facts.series if (s.meaning.aspect, s.label) == ("budget", plan.label))
    rivals = {series.measure for series in budgets if series.records.keys() & plan.records}
    return draft.say("notes.budget", name=plan.measure) if len(rivals) > 1 else None


def _is_to_budget(fact: Fact) -> bool:
    return fact.against == "budget" or fact.kind == "attainment"


def _nominal_growth(draft: Draft, printed: list[Fact]) -> Sentence | None:
    """Readers take growth in output to be real. A rate worked out from levels may not be."""
    worked = [f for f in printed if f.kind == "rate" and f.note != "reported" and f.series.key in OUTPUT]
    if not worked or draft.facts.table.is_pair:
        return None
    if any(fact.note == "reported" for fact in printed):
        return draft.say("notes.some_prices", names=_listed(draft, worked))
    return draft.say("notes.prices")


def _listed(draft: Draft, facts: list[Fact]) -> Sentence:
    return draft.listed(list(dict.fromkeys(draft.names.of(fact.series) for fact in facts)))


def _unfinished(draft: Draft) -> None:
    """Figures that were set aside are given, and not compared. A sudden drop states what it assumes."""
    facts = draft.facts
    if facts.latest == facts.period:
        if draft.sections and not facts.table.is_pair and is_taken_as_whole(facts):
            draft.add(draft.say("notes.taken_as_whole", when=draft.formatter.period(facts.period)))
        return
    lines = [line for line in (facts.revenue, facts.profit) if line]
    actuals = (series for series in facts.series if series.meaning.aspect != "budget")
    lines = lines or sorted(actuals, key=lambda series: series.role != "total")[:1]
    values = [value for series in lines if (value := series.value(facts.latest)) and value.value]
    items = [draft.say("notes.figure", name=draft.names.whole(v.series), value=v) for v in values]
    when = draft.formatter.period(facts.latest)
    if items:
        draft.add(draft.say("notes.unfinished", when=when, first=draft.joined("and", items)))


def _missing_values(draft: Draft) -> None:
    facts = draft.facts
    absent = [series for series in (facts.revenue, facts.profit) if series and series.value() is None]
    if absent and facts.period and not facts.is_ranking:
        names = draft.listed([draft.names.of(series) for series in absent])
        draft.add(draft.say("notes.missing_values", names=names, when=draft.formatter.period(facts.period)))
