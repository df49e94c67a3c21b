"""A last period that may not be whole. Set against a whole one, it would give a fall that never happened."""

from __future__ import annotations

import re
from datetime import date
from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING

from jiedu.facts.series import Series
from jiedu.language.periods import Period
from jiedu.language.script import fold
from jiedu.tables.vocabulary import GRAND_TOTAL

if TYPE_CHECKING:
    from jiedu.facts.subject import Facts

# A period's flows as a share of the period before's.
_STEADY = 0.85
_THREE_QUARTERS = 0.8
_HALF = 0.62
# The factor by which a line's share may differ from the main one's. Profit varies more, as do a few days.
_IN_STEP = 1.25
_ROUGHLY = 2
_COUNT_OF_RARE_EVENTS = 20  # A series below this may really run down to zero.
_PEERS = 5
_SAYS_WHOLE = re.compile(r"[度报]|ended|full", re.I)


def last_whole(facts: Facts, period: Period) -> Period:
    """This period or, if it cannot be taken as whole, the last one before it that can."""
    while _is_doubted(facts, period) and (earlier := _before(facts, period)):
        period = earlier
    return period


def _is_doubted(facts: Facts, period: Period) -> bool:
    if not _is_named(facts, period):
        return False
    return any(test(facts, period) for test in (_is_running, _is_blank, _is_cut_short, _awaits_a_part))


def _awaits_a_part(facts: Facts, period: Period) -> bool:
    """A total fell only for want of a line that all earlier periods have, such as a final dividend."""
    totals = [s for s in _flows(facts, period) if s.role == "total" and GRAND_TOTAL.fullmatch(fold(s.label))]
    if len(totals) != 1 or facts.table.is_pair or (_ratio(totals[0], period) or 1) > _HALF:
        return False
    *earlier, now = totals[0].history(period)
    blank = (s for s in facts.series if s.periods == [fact.period for fact in earlier])
    missing = sum(series.values()[-1].value for series in blank)
    return len(earlier) > 1 and now.value + missing > _THREE_QUARTERS * earlier[-1].value


def _is_named(facts: Facts, period: Period) -> bool:
    """Only periods with a name are in doubt. A statement drawn up to a date has reached it."""
    is_span = period.months > 0 and period.calendar in ("calendar", "fiscal", "yearless")
    return is_span and period in facts.table.period_labels


def _before(facts: Facts, period: Period) -> Period | None:
    like = (p for p in facts.table.period_labels if p.end < period.end and p[1:] == period[1:])
    earlier = max(like, default=None)
    return earlier if earlier and any(series.value(earlier) for series in facts.series) else None


def _flows(facts: Facts, period: Period) -> list[Series]:
    """The lines that may add up over the period, the main one first."""
    found = [
        series
        for series in facts.series
        if period in series.records and series.indicator.kind != "rate" and not series.indicator.instant
        if series.meaning.aspect == "value" or (series.meaning.aspect == "other" and series.unit.name != "%")
    ]
    return sorted(found, key=lambda series: (bool(series.indicator.nature), -series.indicator.importance))


def _ratio(series: Series, period: Period) -> float | None:
    """The figure over the one before, if that is above zero."""
    new, old = series.value(period), series.value(period.previous() or period)
    return new.value / old.value if new and old and old.value > 0 else None


def _is_open(period: Period) -> bool:
    return period.calendar != "yearless" and period.end >= date.today()


def _is_running(facts: Facts, period: Period) -> bool:
    """A year that has not ended by the calendar may be a financial year that has, if it did not fall.

    None has closed by January, and a Chinese table's years are calendar years unless it says 财年.
    """
    if not _is_open(period):
        return False
    if period.months < 12:
        return period.calendar == "calendar"
    if date.today().month == 1 or (period.calendar == "calendar" and facts.language == "zh"):
        return True
    return all((_ratio(series, period) or 0) < 1 for series in _flows(facts, period)[:1])


def _is_blank(facts: Facts, period: Period) -> bool:
    """A sheet laid out for the whole year shows 0 in the months to come."""
    if period.months == 12:
        return False
    flows = _flows(facts, period)
    if not flows or any(series.records[period].value for series in flows):
        return False
    values = flows[0].printed_values()
    filled = [value for value in values if value]
    if len(filled) < 2 or min(filled) < _COUNT_OF_RARE_EVENTS:
        return False
    has_company = len(_flows(facts, period.previous() or period)) > 1
    return has_company or len(values) - len(filled) > 1


def is_taken_as_whole(facts: Facts) -> bool:
    """Whether the year written about is still open, or fell so far, that the reader should be told."""
    period = None if facts.panel.period else facts.period
    if not period or period.months != 12 or not _is_named(facts, period):
        return False
    is_actual = period not in facts.table.estimates and period.calendar == "calendar"
    return (is_actual and _is_open(period)) or (_drop(facts, period) or 1) < _HALF


def _drop(facts: Facts, period: Period) -> float | None:
    """The main flow as a share of the one before, if it fell far and the period's label leaves doubt."""
    flows = [] if _SAYS_WHOLE.search(facts.table.period_labels[period]) else _flows(facts, period)
    share = _ratio(flows[0], period) if flows else None
    return share if share and 0 < share < _THREE_QUARTERS else None


def _is_cut_short(facts: Facts, period: Period) -> bool:
    """In a real slump some lines fall further than others, and profit furthest. Here all fall alike."""
    share = _drop(facts, period)
    if share is None:
        return False
    if [p for p, label in facts.table.period_labels.items() if label.endswith("*")] == [period]:
        return True
    lead, *others = _flows(facts, period)
    known = [s for s in others if s.indicator.importance >= 3 and s.indicator.nature != "cash"]
    shares = {series: ratio for series in known or others if (ratio := _ratio(series, period)) is not None}
    profits = [shares.pop(series) for series in list(shares) if series.indicator.nature == "profit"]
    # Beside a known flow, an unknown line that holds steady may be a level, such as the number of stores.
    rest = [ratio for series, ratio in shares.items() if series.key or not lead.key or ratio < _STEADY]
    is_alike = all(_is_near(ratio, share, _IN_STEP if share > 0.1 else _ROUGHLY) for ratio in rest)
    if not is_alike or not _is_unprecedented(lead, period) or _is_whole_for_peers(facts, period):
        return False
    if share < _HALF:
        return _is_near(median(profits), share, _ROUGHLY) if profits else bool(rest)
    is_borne_out = bool(profits) and len(profits) + len(rest) > 1 and _balances_hold(facts, period)
    return is_borne_out and _is_near(median(profits), share, _IN_STEP)


def _is_whole_for_peers(facts: Facts, period: Period) -> bool:
    """A period that is cut short is so for everyone in the table."""
    others = [peer for peer in facts.peers[:_PEERS] if peer.own != facts.own and _flows(peer, period)]
    return len(others) > 1 and not any(_drop(peer, period) for peer in others)


def _is_near(ratio: float, share: float, factor: float) -> bool:
    return share / factor < ratio < share * factor


def _is_unprecedented(series: Series, period: Period) -> bool:
    """No earlier year fell like it. Months have seasons, so one must drop at once below all the others."""
    *earlier, last = (fact.value for fact in series.history(period))
    if period.months < 12:
        is_sudden = len(earlier) > 2 and earlier[-1] > _THREE_QUARTERS * earlier[-2]
        return is_sudden and last < _HALF * min(earlier[-12:])
    steps = list(pairwise(earlier[-4:]))
    is_steady = all(new > _THREE_QUARTERS * old for old, new in steps)
    return is_steady and (bool(steps) or _balances_hold(series.facts, period))


def _balances_hold(facts: Facts, period: Period) -> bool:
    balances = (s for s in facts.series if s.indicator.kind == "balance")
    shares = [ratio for series in balances if (ratio := _ratio(series, period))]
    return bool(shares) and median(shares) > _STEADY
