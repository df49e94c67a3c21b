"""Ratios and amounts worked out from statement items, by the formulas in data/formulas.csv."""

from __future__ import annotations

from typing import TYPE_CHECKING

from jiedu.facts.catalogue import OWN_UNITS, Formula
from jiedu.facts.fact import Fact, add
from jiedu.facts.labels import Meaning
from jiedu.facts.series import Series
from jiedu.language.periods import Period
from jiedu.language.units import NO_UNIT, PERCENT
from jiedu.lazy import cached_property

if TYPE_CHECKING:
    from jiedu.facts.subject import Facts

Terms = list[tuple[int, Series]]


def derive(facts: Facts, key: str) -> Series | None:
    """By the first formula whose items the table has, all in one unit."""
    for formula in facts.panel.catalogue.formulas.get(key, ()):
        sides = _sides(facts, formula)
        if sides:
            return Derived(facts, key, *sides)
    return None


def _sides(facts: Facts, formula: Formula) -> tuple[Terms, Terms] | None:
    sides: tuple[Terms, Terms] = ([], [])
    for terms, side in zip(formula, sides, strict=True):
        for sign, key in terms:
            series = facts.revenue if key == "sales" else facts.get(key)
            if series is None:
                return None
            side.append((sign, series))
    units = {series.unit.name or series.unit == NO_UNIT for side in sides for _, series in side}
    return sides if len(units) == 1 else None


class Derived(Series):
    is_derived = True

    def __init__(self, facts: Facts, key: str, numerator: Terms, denominator: Terms) -> None:
        indicator = facts.panel.catalogue.indicators[key]
        lead = numerator[0][1]
        unit = (OWN_UNITS | {"%": PERCENT}).get(indicator.unit, NO_UNIT) if denominator else lead.unit
        label = indicator.zh if facts.language == "zh" else indicator.en
        super().__init__(facts, lead.entity, label, Meaning(indicator, key), unit)
        self._numerator, self._denominator = numerator, denominator
        items = [series for _, series in (*numerator, *denominator)]
        self._flows = [series for series in items if not series.indicator.instant]
        self._balances = [series for series in items if series.indicator.instant]
        self._known: dict[Period | None, Fact | None] = {}

    @cached_property
    def periods(self) -> list[Period]:
        return [period for period in self._timeline if self._stored(period)]

    @property
    def _timeline(self) -> list[Period]:
        return (self._flows or self._balances)[0].periods

    @cached_property
    def _averages(self) -> bool:
        """Average balances only if this year and the last both can, so that the two compare."""
        flow = self._flows[0].value() if self._flows and self._balances else None
        if flow is None or flow.period is None or flow.period.calendar == "relative":
            return False
        earlier = flow.period.year_before()
        needed = [flow.period, earlier] if self._flows[0].value(earlier) else [flow.period]
        return all(series.value(_opening(period)) for series in self._balances for period in needed)

    def _found_otherwise(self, period: Period) -> Fact | None:
        flow = self._flows[0].value(period) if self._flows else None
        return self._stored(flow.period) if flow and flow.period != period else None

    def _stored(self, period: Period | None) -> Fact | None:
        if period not in self._known:
            self._known[period] = self._work_out(period)
        return self._known[period]

    def _work_out(self, period: Period | None) -> Fact | None:
        operands: list[Fact] = []
        top = self._side(self._numerator, period, operands)
        if top is None:
            return None
        value, expression = top
        decimals = operands[0].decimals
        if self._denominator:
            bottom = self._side(self._denominator, period, operands)
            if bottom is None or bottom[0] <= 0:
                return None
            value, decimals = value / bottom[0], 2
            expression = f"{_bracket(expression)} ÷ {_bracket(bottom[1])}"
            if self.indicator.unit == "%":
                value *= 100
            elif self.indicator.unit == "days":
                if period is None or period.calendar == "relative" or not period.months:
                    return None
                days = round((360 if self.facts.language == "zh" else 365) * period.months / 12)
                value, expression = value * days, f"{expression} × {days}"
        fact = Fact("value", self, period, value, self.unit, decimals, None, tuple(operands))
        fact.expression = expression
        if self._flows and self._balances and not self._averages:
            fact.note = "period_end"
        return fact

    def _side(self, terms: Terms, period: Period | None, operands: list[Fact]) -> tuple[float, str] | None:
        total, expression = 0.0, ""
        for sign, series in terms:
            fact = series.value(period)
            if fact is None or (fact.period != period and not series.indicator.instant):
                return None
            if fact.value < 0 and series.indicator.is_sure_cost:
                return None
            if series.indicator.instant and self._averages:
                fact = _average(series.value(_opening(period)) if period and period.months else None, fact)
                if fact is None:
                    return None
            total += sign * fact.value
            expression += f"{'' if not expression else ' + ' if sign > 0 else ' − '}{{{len(operands)}}}"
            operands.append(fact)
        return total, expression


def _opening(period: Period) -> Period:
    return period.shifted(-period.months)._replace(months=0)


def _average(opening: Fact | None, closing: Fact) -> Fact | None:
    # An average that straddles negative equity is no base for a ratio either.
    if opening is None or min(opening.value, closing.value) < 0:
        return None
    fact = add([opening, closing], closing.series, closing.period)
    fact.kind, fact.value, fact.expression = "average", fact.value / 2, f"({fact.expression}) ÷ 2"
    fact.base, fact.count = opening.period, 2
    return fact


def _bracket(expression: str) -> str:
    return f"({expression})" if " " in expression else expression
