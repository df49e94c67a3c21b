"""Whether figures are still on their way to a budget, and so have not missed it."""

from __future__ import annotations

import re

from jiedu.facts import Fact, Facts, Series
from jiedu.language.dates import MONTH
from jiedu.language.periods import YEAR_TO_DATE
from jiedu.tables.plans import LEFT_OVER, USED

FAR_SHORT = 80  # Per cent of a target.
HALFWAY = 60  # With every line under this, the period is not over, whatever the table calls it.
_SO_FAR = re.compile(rf"(?<!year.)\bto.date|so far|^已|\bto (?:[qpm]\d|month|period|{MONTH}\b)", re.I)
_INTERIM_TITLE = re.compile(r"\b(?:month|period) \d|\bytd\b|to.date|\bas (?:at|of)\b|截[至止]|进度", re.I)
_YEARLY = re.compile(r"annual|full.?year|全年|(?<!半)年度?(?:预算|目标|计划|任务)", re.I)


def is_running(series: Series) -> bool:
    """By its own label, as "Spend to date" is."""
    done = series.attainment()
    is_accrued = done and series.label.startswith("累计") and done.operands[1].series.measure == "预算"
    is_said = is_accrued or _SO_FAR.search(series.label) or USED.search(series.label)
    return bool((done or not series.periods) and is_said)


def is_period_open(facts: Facts) -> bool:
    """For the whole table: by how far short every line is, and by what its headers and title say."""
    done = [share for series in facts.series if (share := series.attainment())]
    if not done:
        return False
    periods = {share.period for share in done}
    is_to_date = all(p and (p.is_year_to_date or p == YEAR_TO_DATE) and p.months < 12 for p in periods)
    most = max(share.value for share in done)
    if (len(done) > 1 and is_to_date and most < FAR_SHORT) or (len(done) > 2 and 0 < most < HALFWAY):
        return True
    plans = {share.operands[1].series.measure for share in done}
    is_yearly = all(map(_YEARLY.search, plans))
    is_short = len(done) > 1 and most < 100 and not any(map(_SO_FAR.search, plans))
    return (is_yearly or is_short) and _says_interim(facts, done)


def _says_interim(facts: Facts, done: list[Fact]) -> bool:
    """Only a table with no periods of its own needs telling: the others' budgets are dated."""
    if any(share.period and share.period.months for share in done):
        return False
    title = facts.table.title
    return (
        all(share.series.meaning.basis == "ytd" for share in done)
        or any(LEFT_OVER.search(series.measure or series.label) for series in facts.series)
        or bool(_INTERIM_TITLE.search(title) or _SO_FAR.search(title))
    )
