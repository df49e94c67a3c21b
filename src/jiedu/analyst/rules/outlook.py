"""Forecast and budget columns for periods after the one written about. They are given, and not judged."""

from __future__ import annotations

from jiedu.analyst.draft import Draft
from jiedu.analyst.rules.budget import plan_word
from jiedu.facts import Fact, Facts, Series
from jiedu.facts.twins import is_forecast

LINES = 2


def outlook(draft: Draft) -> None:
    facts = draft.facts
    if not (draft.normal and draft.sections and facts.period) or facts.table.is_pair:
        return
    plans = [series for series in facts.series if is_forecast(series) or series.meaning.aspect == "budget"]
    leads = _leads(facts) if plans else []
    for is_budget in (False, True):
        for lead in leads:
            own = [plan for plan in plans if _is_for(plan, lead) and is_forecast(plan) != is_budget]
            if len(own) == 1 and (value := _next_figure(own[0])):
                key, word = "outlook.budget" if is_budget else "outlook.forecast", plan_word(draft, own)
                name, when = draft.names.whole(lead), draft.when(value)
                draft.add(draft.say(key, name=name, other=word, when=when, value=value))
    draft.conclude(draft.heading("outlook"), None, 0.5)


def _leads(facts: Facts) -> list[Series]:
    headlines = [line for line in (facts.revenue, facts.profit) if line]
    actuals = [series for series in facts.series if series.meaning.aspect == "value"]
    totals = [series for series in actuals if series.role == "total" or len(actuals) == 1]
    return list(dict.fromkeys([*headlines, *totals]))[:LINES]


def _is_for(plan: Series, lead: Series) -> bool:
    return (plan.entity, plan.label, plan.block) == (lead.entity, lead.label, lead.block)


def _next_figure(plan: Series) -> Fact | None:
    """For the first period that starts after the one in focus has ended."""
    now = plan.facts.period
    later = (
        p for p in plan.periods if now and p.calendar == now.calendar != "relative" and p.start > now.end
    )
    first = next(later, None)
    return plan.value(first) if first else None
