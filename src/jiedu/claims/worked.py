"""Figures that a writer works out from the table: sums over time, and rows added, subtracted or divided."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

from jiedu.claims.labels import is_balance, is_ratio
from jiedu.facts import Fact, Series, add, compare
from jiedu.facts.catalogue import UNKNOWN
from jiedu.facts.fact import quotient
from jiedu.facts.labels import Meaning
from jiedu.language.periods import Period, span
from jiedu.language.units import PERCENT, POINTS, TIMES, Unit
from jiedu.lazy import cached_property

_TIE = 1e-9
_MOST_NAMED = 12  # Terms in a label.


def figure(series: Series, period: Period | None) -> Fact | None:
    """The row's own figure, or the sum of the months or quarters in the period."""
    if fact := series.value(period):
        return fact
    if not series.periods:
        return next(iter(series.values()), None)
    terms = [fact for piece in pieces(series, period) if (fact := series.value(piece))]
    return add(terms, series, period) if terms and not (is_ratio(series) or is_balance(series)) else None


def budget_gap(series: Series, period: Period | None) -> Fact | None:
    """Against the period's own budget, or the sum of those of its months or quarters."""
    if (gap := series.to_budget(period)) or not pieces(series, period):
        return gap
    budget = series.facts.twin(series, "budget", pieces(series, period)[0])
    return compare(figure(series, period), figure(budget, period) if budget else None, None, "budget")


def year_progress(series: Series, period: Period | None) -> Fact | None:
    """The year so far against the whole year's budget, where the months have none of their own."""
    last = series.latest if period is None or period.months == 12 else period
    if last is None or last.end.month == 12 or (period and period.end.year != last.end.year):
        return None
    year = span(last.end.year, 12, 12, last.calendar)
    budget = series.facts.twin(series, "budget", year)
    if not (budget and year in budget.periods):
        return None
    return compare(figure(series, last._replace(months=last.end.month)), budget.value(year), None, "budget")


def attainment(series: Series, period: Period | None, is_for_year: bool = False) -> Fact | None:
    gap = (None if is_for_year else budget_gap(series, period)) or year_progress(series, period)
    return gap and quotient("attainment", *gap.operands)


def pieces(series: Series, period: Period | None) -> list[Period]:
    """The row's shorter periods that make up all of this one."""
    if period is None or period.months < 2:
        return []
    inside = [each for each in series.periods if 0 < each.months < period.months and period.contains(each)]
    is_whole = len({each.months for each in inside}) == 1 and len(inside) * inside[0].months == period.months
    return inside if is_whole else []


def first_row(row: Series) -> Series:
    """The row itself or, if it is worked out, the first that goes into it."""
    return row.terms[0][1] if isinstance(row, Worked) else row


def _is_negative(row: Series) -> bool:
    values = row.printed_values()
    return row.factor > 0 and not row.key and bool(values) and min(values) < 0 >= max(values)


class Worked(Series):
    """The sum of some rows, less some others, perhaps divided by one more."""

    is_derived = True
    owner: str | None = None  # The entity or segment that a formula was worked out for.

    def __init__(
        self,
        added: Sequence[Series],
        less: Sequence[Series] = (),
        over: Series | None = None,
        unit: Unit = TIMES,
        is_mean: bool = False,
    ) -> None:
        lead = added[0]
        self.terms = [*((1, row) for row in added), *((-1, row) for row in less)]
        if any(
            row.factor < 0 for _, row in self.terms
        ):  # One outlay has lost its minus sign, and so must the rest.
            self.terms = [(-sign if _is_negative(row) else sign, row) for sign, row in self.terms]
        self._over, self._is_mean = over, is_mean
        self._results: dict[Period | None, Fact | None] = {}
        is_one_line = len({row.label for _, row in self.terms}) == 1 < len(self.terms)
        names = [
            f"{'+' if sign > 0 else '−'} {row.entity if is_one_line else row.label}"
            for sign, row in self.terms[:_MOST_NAMED]
        ]
        names[_MOST_NAMED:] = ["+ …"] * (len(self.terms) > _MOST_NAMED)
        label = " ".join(names)[2:] + (f" ÷ {over.label}" if over else "")
        indicator = replace(UNKNOWN, kind="rate" if over else lead.indicator.kind)
        indicator = indicator if over or less else lead.indicator.anonymous()
        label = f"{lead.label} ({label})" if is_one_line else label
        is_one_subject = all(row.facts is lead.facts for _, row in self.terms)
        entity = (lead.facts.own or "") * is_one_subject if is_one_line else lead.entity
        is_gap = less and lead.unit == PERCENT and not lead.facts.table.is_pair
        unit = unit if over else POINTS if is_gap else lead.unit
        super().__init__(lead.facts, entity, label, Meaning(indicator, label), unit)

    @property
    def quotient(self) -> tuple[Series, Series] | None:
        """Its two rows, if it is one divided by another."""
        return (self.terms[0][1], self._over) if self._over and len(self.terms) == 1 else None

    @cached_property
    def periods(self) -> list[Period]:
        return [period for period in self.terms[0][1].periods if self._stored(period)]

    def _budget(self, period: Period | None) -> Fact | None:
        gaps = [row.to_budget(period) for sign, row in self.terms if sign > 0]
        budgets = [gap.operands[1] for gap in gaps if gap]
        return add(budgets, self, period) if len(budgets) == len(self.terms) and not self._over else None

    def _found_otherwise(self, period: Period) -> Fact | None:
        return None

    def _stored(self, period: Period | None) -> Fact | None:
        if period not in self._results:
            self._results[period] = self._result(period)
        return self._results[period]

    def _result(self, period: Period | None) -> Fact | None:
        found = [(sign, fact) for sign, row in self.terms if (fact := figure(row, period))]
        is_sum = all(sign > 0 for sign, _ in self.terms)  # A blank cell adds nothing.
        if not found or (len(found) < len(self.terms) and not is_sum):
            return None
        result = add([fact for _, fact in found], self, found[0][1].period)
        result.value = sum(sign * fact.value for sign, fact in found)
        signs = (f"{'+' if sign > 0 else '−'} {{{number}}}" for number, (sign, _) in enumerate(found))
        result.expression = " ".join(signs)[2:]
        result.unit = POINTS if self.unit == POINTS else result.unit
        if self._is_mean:
            expression = f"({result.expression}) ÷ {len(found)}"
            return replace(result, kind="average", value=result.value / len(found), expression=expression)
        if self._over is None:
            return result
        bottom = figure(self._over, period)
        if bottom is None or bottom.value <= 0:
            return None
        value = result.value / bottom.value * (100 if self.unit == PERCENT else 1)
        return Fact(
            "value", self, result.period, value, self.unit, 2, None, (result, bottom), expression="{0} ÷ {1}"
        )


class Spread(Worked):
    """The largest of some rows less the smallest, whichever they are in each period."""

    def __init__(self, rows: Sequence[Series]) -> None:
        self._rows = rows
        high, low = self._ends(rows[0].latest)
        super().__init__([high], [low])

    def _ends(self, period: Period | None) -> tuple[Series, Series]:
        ranked = sorted(filter(None, (figure(row, period) for row in self._rows)), key=lambda f: f.value)
        return (ranked[-1].series, ranked[0].series) if ranked else (self._rows[0], self._rows[-1])

    def _result(self, period: Period | None) -> Fact | None:
        high, low = self._ends(period)
        fact = Worked([high], [low])._result(period)
        return fact and replace(fact, series=self)


class Product(Worked):
    """So many per cent of an amount."""

    def __init__(self, rate: Series, amount: Series) -> None:
        super().__init__([amount])
        self._rate, self.label = rate, f"{amount.label} × {rate.label}"

    def _result(self, period: Period | None) -> Fact | None:
        amount, rate = figure(self.terms[0][1], period), figure(self._rate, period)
        if not (amount and rate):
            return None
        value = amount.value * rate.value / 100
        return Fact(
            "value", self, amount.period, value, self.unit, 2, None, (amount, rate), expression="{0} × {1}"
        )


class Ranking:
    """Figures in order. With a `sign` of -1, the smallest is first."""

    def __init__(self, facts: Iterable[Fact | None], sign: int) -> None:
        self.of = {fact.series: fact for fact in facts if fact}
        self.ordered = sorted(self.of.values(), key=lambda fact: -sign * fact.value)
        self._sign = sign

    def places(self, own: Fact) -> range:
        """Those that it shares with its equals."""
        size, key = -self._sign * own.value, lambda fact: -self._sign * fact.value
        first = bisect_left(self.ordered, size - _TIE, key=key)
        return range(first + 1, bisect_right(self.ordered, size + _TIE, key=key) + 1)
