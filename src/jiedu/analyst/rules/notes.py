"""What the reader should know about the data: what is missing, and what was assumed."""

from __future__ import annotations

from jiedu.analyst.changes import change_of
from jiedu.analyst.draft import Draft
from jiedu.commentary import Sentence

DIAGNOSIS = ("growth", "profitability", "solvency", "efficiency", "cash_flow")


def notes(draft: Draft, asked: list[str]) -> None:
    facts = draft.facts
    _missing_values(draft)
    written = {section.topic for section in draft.sections}
    is_diagnosis = draft.normal and not facts.table.is_pair and not facts.is_financial
    is_diagnosis = is_diagnosis and draft.heading("budget") not in written
    if not asked and is_diagnosis and sum(draft.heading(topic) in written for topic in DIAGNOSIS) >= 2:
        asked = list(DIAGNOSIS) if len(facts.series) > 5 else []
    if missing := [draft.heading(topic).lower() for topic in asked if draft.heading(topic) not in written]:
        draft.add(draft.say("notes.missing_topics", names=draft.listed(missing)))
    elif not draft.sections:
        draft.add(draft.say("notes.nothing"))
    if draft.sections and facts.basis_assumed and (basis := draft.formatter.basis(facts)):
        draft.add(Sentence(basis.rstrip(".。")))
    if draft.normal and (closing := _on_closing_balances(draft)):
        draft.add(draft.say("notes.closing_balances", names=draft.listed(closing)))
    if draft.normal and _has_nominal_growth(draft):
        draft.add(draft.say("notes.prices"))
    draft.conclude(draft.heading("notes"), None, 0)


def _on_closing_balances(draft: Draft) -> list[str]:
    """Ratios that are normally taken on average balances, where the table lacks the opening ones."""
    printed = (figure.fact for section in draft.sections for s in section.sentences for figure in s.figures)
    return list(dict.fromkeys(draft.names.of(fact.series) for fact in printed if fact.note == "period_end"))


def _has_nominal_growth(draft: Draft) -> bool:
    """Readers take GDP growth to be real. A rate worked out from levels may not be."""
    change = change_of(draft.facts.get("gdp", "regional_gdp")) if draft.facts.domain == "macro" else None
    return change is not None and change.note != "reported" and not draft.facts.table.is_pair


def _missing_values(draft: Draft) -> None:
    facts = draft.facts
    absent = [series for series in (facts.revenue, facts.profit) if series and series.value() is None]
    if absent and facts.period and not facts.is_ranking:
        names = draft.listed([draft.names.of(series) for series in absent])
        draft.add(draft.say("notes.missing_values", names=names, when=draft.formatter.period(facts.period)))
