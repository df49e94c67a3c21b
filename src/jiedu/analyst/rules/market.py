"""Quoted prices: the last close, its change over the year or the table, and its range."""

from __future__ import annotations

from jiedu.analyst.draft import Draft
from jiedu.analyst.rules.gauges import usable
from jiedu.analyst.rules.trend import degree
from jiedu.facts import Fact, Series, compare

YEAR = 366  # Days.


def market(draft: Draft) -> None:
    close = usable(draft, "close", "adjusted_close")
    run = _last_year(close) if close else []
    if close is None or len(run) < 2:
        return
    # Only adjusted prices compare across a split or a dividend.
    longer = _last_year(usable(draft, "adjusted_close") or close)
    latest, overall = compare(run[-1], run[-2]), compare(longer[-1], longer[0])
    if latest is None or overall is None:
        return
    draft.add(draft.moved(latest))
    verdict = None
    if len(longer) > 2 and overall.kind == "rate":
        name, start = draft.names.of(overall.series), longer[0]
        since = draft.formatter.when(start)
        verdict = draft.say(f"market.{degree(overall)}", earlier=since, change=overall)
        draft.add(
            draft.say("market.overall", name=name, earlier=draft.during(start), change=overall, base=start)
        )
        if draft.normal:
            high, low = (pick(reversed(longer), key=lambda fact: fact.value) for pick in (max, min))
            draft.add(
                draft.say(
                    "market.range",
                    name=name,
                    high=high,
                    earlier=draft.during(high),
                    low=low,
                    when=draft.during(low),
                )
            )
    if not draft.long:  # The open, high and low of one day add little to its close.
        draft.mark_told(*draft.facts.series)
    draft.conclude(draft.heading("market"), verdict, 4)


def _last_year(series: Series) -> list[Fact]:
    run = series.history()
    ends = [fact.period.end for fact in run if fact.period]
    return run[min(sum((ends[-1] - end).days > YEAR for end in ends), max(len(run) - 2, 0)) :]
