"""One entity's indicator over time, and every fact that follows from it alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from jiedu.facts import spans
from jiedu.facts.catalogue import FINANCE_TOPICS
from jiedu.facts.fact import Against, Fact, Form, Kind, State, add, compare, quotient, state_of
from jiedu.language.periods import THIS_PERIOD, Period
from jiedu.language.units import NO_UNIT, PERCENT, Unit
from jiedu.lazy import cached_property

if TYPE_CHECKING:
    from jiedu.facts.labels import Meaning
    from jiedu.facts.subject import Facts
    from jiedu.tables.records import Record

_EXTREME_AMONG = 4  # Being the highest of three says little.
_RATE_CODE = re.compile(r"(?:PCH?|PT|RT)(?:_|$)")  # Statistical offices' units, such as PC_GDP.


class Series:
    """Methods take the subject's focus period by default, and give None where no true answer exists."""

    is_derived = borrows_unit = False
    doubted_unit = NO_UNIT  # The table's own, where it may not hold for this row.
    role: str = "item"
    block = parent = measure = ""
    qualifier = ""  # The heading that tells this row from another with the same label.
    factor = 1.0  # Turns a cost shown as a negative, or a percentage stored as a fraction, the usual way.
    # Writers ask for these two again and again. An empty tuple means not yet worked out.
    _at_focus: tuple[Fact | None, ...] = ()
    _on_year: tuple[Fact | None, ...] = ()

    def __init__(self, facts: Facts, entity: str, label: str, meaning: Meaning, unit: Unit) -> None:
        self.facts = facts
        self.entity = entity
        self.label = label
        self.meaning = meaning
        self.indicator = meaning.indicator
        self.unit = unit
        self.records: dict[Period | None, Record] = {}  # Usable figures only, under their real spans.

    def __repr__(self) -> str:
        return f"Series({self.entity!r}, {self.label!r}, key={self.key!r})"

    @property
    def key(self) -> str:
        return self.indicator.key

    @property
    def applies(self) -> bool:
        """A bank has no meaningful current ratio; negative interest cover may only mean interest earned."""
        if (
            "positive" in self.indicator.traits
            and not self.is_derived
            and (now := self.value())
            and now.value < 0
        ):
            return False
        return "industrial" not in self.indicator.traits or not self.facts.is_financial

    @cached_property
    def may_be_rate(self) -> bool:
        """Small bare figures under a label that says nothing. From 5.1 to 3.7 may be 1.4 points, not 27%."""
        if self.indicator.topic == "macro" and self.indicator.kind == "flow":  # "GDP" may head its growth.
            return self.unit == NO_UNIT and self.largest < 15
        if self.indicator.known or self.indicator.kind or self.facts.has_total:
            return False
        if self.unit != NO_UNIT:
            return _RATE_CODE.match(self.unit.name) is not None
        values = self.printed_values()
        limit = 200 if any(value % 1 for value in values) else 100
        return all(abs(value) < limit for value in values)

    @cached_property
    def periods(self) -> list[Period]:
        return sorted(filter(None, self.records))

    @property
    def latest(self) -> Period | None:
        return self.periods[-1] if self.periods else None

    def printed_values(self) -> list[float]:
        return [record.value for record in self.records.values() if record.value is not None]

    @property
    def largest(self) -> float:
        return max(map(abs, self.printed_values()), default=0)

    # Figures

    def value(self, period: Period | None = None) -> Fact | None:
        if period is None:
            if not self._at_focus:
                self._at_focus = (self._focus_value(),)
            return self._at_focus[0]
        if self.indicator.instant and period.calendar != "relative":
            return self._stored(Period(period.end, 0, period.calendar) if period.months else period)
        return self._stored(period) or self._found_otherwise(period)

    def values(self) -> list[Fact]:
        periods: list[Period | None] = [*self.periods] or [None]
        return [fact for period in periods if (fact := self._stored(period))]

    def single(self, period: Period | None = None) -> Fact | None:
        """The last quarter or month of a year-to-date figure."""
        whole = self.value(period)
        if whole is None or whole.period is None or not self._grain:
            return None
        return self.value(whole.period._replace(months=self._grain))

    def other_span(self) -> Period | None:
        """The year to date that the table gives beside the month in focus, or the month beside that."""
        now = self.value()
        ending = self._ending(now.period) if now and now.period else []
        return next((period for period in ending if now and period.months and period != now.period), None)

    def history(self, period: Period | None = None) -> list[Fact]:
        """The figures for spans of the same length, oldest first, up to this one."""
        last = self.value(period)
        if last is None or last.period is None:
            return []
        return [last, *self._like_before(last.period)][::-1]

    def _like_before(self, period: Period) -> Iterator[Fact]:
        """Newest first."""
        like = (p for p in reversed(self._timeline) if p.end < period.end and p[1:] == period[1:])
        return filter(None, map(self._stored, like))

    def level(self, period: Period | None = None) -> Literal["low", "usual", "high"] | None:
        """Where the figure lies against the usual band."""
        band, fact = self.indicator.band, self.value(period)
        if band is None or fact is None:
            return None
        if self.key == "debt_ratio" and self.facts.is_financial:
            return None
        accrues = "accrues" in self.indicator.traits
        if not self.applies or (accrues and fact.period and fact.period.months != 12):
            return None
        if self.indicator.unit == "%" and self.unit.name != "%":
            return None
        value = fact.value / 100 if self.unit.name == "%" and self.indicator.is_multiple else fact.value
        return "low" if value < band.low else "high" if value > band.high else "usual"

    # Changes

    def change(self, period: Period | None = None, form: Form | None = None) -> Fact | None:
        """The most telling change that the table allows."""
        found = self.on_year(period, form)
        if not found and not (
            self._grain == 1 and self.facts.language == "en"
        ):  # Its year may end in any month.
            found = self.since_year_end(period, form)
        return found or self.on_period(period, form) or self._since_last_balance(period, form)

    def _since_last_balance(self, period: Period | None, form: Form | None) -> Fact | None:
        """An interim balance sheet stands beside the last year end's, in whatever month that fell."""
        run = self.history(period)[-2:] if self.indicator.instant else []
        dates = [fact.period for fact in run if fact.period and fact.period.calendar == "calendar"]
        return compare(run[1], run[0], form) if dates[1:] and spans.months_apart(*dates) < 12 else None

    def on_year(self, period: Period | None = None, form: Form | None = None) -> Fact | None:
        if period or form:
            return self._since(self.value(period), 12, form, "year")
        if not self._on_year:
            self._on_year = (self._since(self.value(), 12, None, "year"),)
        return self._on_year[0]

    def on_period(self, period: Period | None = None, form: Form | None = None) -> Fact | None:
        """Against the quarter, month or day before. A year-to-date flow is taken apart first."""
        new = self.value(period)
        if new is None or new.period is None:
            return None
        if new.period.calendar == "relative":  # 本期 and 上期, 期末 and 期初: their months are nominal.
            months = new.period.months or THIS_PERIOD.months
            return self._since(new, months, form, "period") if months <= 3 else None
        if not new.period.months and spans.is_daily(self._timeline):
            return compare(new, next(self._like_before(new.period), None), form)
        if new.period.months:
            is_to_date = new.period.is_year_to_date or self.facts.basis == "ytd"
            if is_to_date and self.indicator.additive and self._is_cumulative:
                new = self.single(period)
            elif self.facts.basis == "ytd" and not self.indicator.additive:
                return None
            months = new.period.months if new and new.period else 12
            if months == 1 and self.indicator.unit == "days":  # Under Mar, Jun and Sep.
                months = min(spans.shortest_gap(self._timeline), 3)
        else:
            months = min(spans.shortest_gap(self._timeline), 3)
        return self._since(new, months, form, "period") if months in (1, 3, 6) else None

    def since_year_end(self, period: Period | None = None, form: Form | None = None) -> Fact | None:
        """For a balance part of the way through a year."""
        new = self.value(period)
        if new is None or new.period is None or new.period.months or not self.indicator.instant:
            return None
        if new.period.end.day < 24 and spans.is_daily(self._timeline):
            return None  # 15 December is three months before 15 March, but ends no year.
        return self._since(new, new.period.end.month, form, "year_end")

    def between(self, period: Period | None, base: Period, form: Form | None = None) -> Fact | None:
        """Spans of different length are never compared."""
        new, old = self.value(period), self.value(base)
        if not (new and old and new.period and old.period) or new.period.months != old.period.months:
            return None
        is_year_apart = new.period.calendar != "relative" and self._before(new.period, 12) == old
        is_vague = (
            self.indicator.additive and self.indicator.topic in FINANCE_TOPICS and not new.period.months
        )
        if is_vague and new.period.end.month != old.period.end.month and not spans.is_daily(self._timeline):
            return None  # One may be a year's and the other a half's.
        return compare(new, old, form, "year" if is_year_apart else "")

    def to_budget(self, period: Period | None = None, form: Form | None = None) -> Fact | None:
        return compare(self.value(period), self._budget(period), form, "budget")

    def attainment(self, period: Period | None = None) -> Fact | None:
        if self.indicator.kind == "rate":
            return None
        return quotient("attainment", self.value(period), self._budget(period))

    # The longer view

    def streak(self, period: Period | None = None) -> Fact | None:
        """Two or more rises, or falls, in a row, ending at this period."""
        run: list[Fact] = []
        state: State = ""
        for new, old in pairwise(self._backwards(period)):
            step = compare(new, old)
            # A narrowing loss is not a run of growth.
            if step is None or step.state not in ("up", "down") or (step.kind == "amount" and old.value <= 0):
                break
            if state and step.state != state:
                break
            state = step.state
            run += [old] if run else [new, old]
        if len(run) < 3:
            return None
        streak = self._summary("streak", run[0].period, len(run) - 1, run[::-1], NO_UNIT)
        streak.state, streak.count = state, len(run) - 1
        return streak

    def highest(self, period: Period | None = None) -> Fact | None:
        return self._peak("high", self.history(period))

    def lowest(self, period: Period | None = None) -> Fact | None:
        return self._peak("low", self.history(period))

    def extreme(self, period: Period | None = None) -> Fact | None:
        """If this period's figure is above, or below, all that lead up to it without a gap."""
        run: list[Fact] = []
        for fact in self._backwards(period):
            if (
                run
                and (fact.value - run[0].value) * ((run[1] if run[1:] else fact).value - run[0].value) <= 0
            ):
                return None
            run.append(fact)
        if len(run) < _EXTREME_AMONG:
            return None
        return self._peak("high" if run[0].value > run[1].value else "low", run[::-1])

    def cagr(self, period: Period | None = None, years: int | None = None) -> Fact | None:
        """Compound annual growth over `years`, or from the earliest like period."""
        new = self.value(period)
        if new is None or new.period is None or self.indicator.kind == "rate" or self.may_be_rate:
            return None
        longest = new.period.end.year - self.periods[0].end.year
        for length in [years] if years else range(longest, 1, -1):
            old = self._before(new.period, 12 * length)
            if old is None:
                continue
            if old.value <= 0 or new.value <= 0:
                return None
            rate = ((new.value / old.value) ** (1 / length) - 1) * 100
            fact = self._summary("cagr", new.period, rate, [new, old], PERCENT)
            fact.state = state_of(rate)
            fact.base, fact.count, fact.expression = old.period, length, f"({{0}} ÷ {{1}})^(1/{length}) − 1"
            return fact
        return None

    def average(self, period: Period | None = None) -> Fact | None:
        run = self.history(period)
        if len(run) < 2:
            return None
        total = add(run, self, run[-1].period)
        fact = self._summary("average", total.period, total.value / len(run), run, self.unit)
        fact.expression = f"({total.expression}) ÷ {len(run)}"
        return fact

    # Finding figures

    def _focus_value(self) -> Fact | None:
        period = self.facts.period
        if period is None or None in self.records:
            return self._stored(None)
        # Beside monthly lines, a cumulative one keeps its own span.
        return self.value(period._replace(months=0) if self.meaning.basis == "ytd" else period)

    def _stored(self, period: Period | None) -> Fact | None:
        record = self.records.get(period)
        if record is None or record.value is None:
            return None
        decimals = max(record.decimals - 2, 0) if self.factor == 100 else record.decimals
        unit = self.unit
        if record.unit.scale not in (unit.scale, 1.0):
            unit = unit._replace(scale=record.unit.scale)
        return Fact("value", self, period, record.value * self.factor + 0.0, unit, decimals, record.cell)

    def _found_otherwise(self, period: Period) -> Fact | None:
        """A span asked for by its last day, a date asked for by its span, or a flow pieced together."""
        end, months, calendar = period
        if not months:
            ending = self._ending(period)
            return self._stored(ending[-1]) if ending else None
        dated = self._stored(Period(end, 0, calendar))
        if dated or not self.indicator.additive or calendar == "relative":
            return dated
        for whole in self._ending(period):
            part = self._stored(Period(period.shifted(-months).end, whole.months - months, calendar))
            if whole.months > months and (rest := compare(self._stored(whole), part, "amount")):
                return replace(rest, kind="value", period=period, base=None, state="")
        grain = self._grain
        if grain and grain < months and not months % grain:
            last = period._replace(months=grain)
            pieces = [self._stored(last.shifted(-back)) for back in range(months - grain, -1, -grain)]
            if all(pieces):
                return add([piece for piece in pieces if piece], self, period)
        return None

    def _ending(self, period: Period) -> list[Period]:
        """The table's spans that end with this one, shortest first."""
        return [p for p in self.periods if p.end == period.end and p.calendar == period.calendar]

    def _before(self, period: Period, months: int) -> Fact | None:
        if period.end.year - months // 12 < 2:
            return None
        target = period.shifted(-months)
        if period.months:
            found = self._stored(target) or self._found_otherwise(target)
            if found and found.period and found.period.months == period.months:
                return found
        return self._stored(target) or self._stored(spans.nearest(target, self._timeline) or target)

    def _since(self, new: Fact | None, months: int, form: Form | None, against: Against) -> Fact | None:
        if new is None or new.period is None:
            return None
        return compare(new, self._before(new.period, months), form, against)

    def _budget(self, period: Period | None) -> Fact | None:
        budget = self.facts.twin(self, "budget", period or self.facts.period)
        return budget.value(period if budget.periods else None) if budget else None

    @cached_property
    def _grain(self) -> int:
        """The months between figures, where there are several to a year; otherwise 0."""
        gap = min([spans.shortest_gap(self.periods), *(p.months or 12 for p in self.periods)])
        return gap if gap in (1, 3, 6) else 0

    @property
    def _is_cumulative(self) -> bool:
        return any(p.months > self._grain for p in self.periods)

    def _backwards(self, period: Period | None) -> Iterator[Fact]:
        """This figure and the like ones before it, newest first, for as long as they are evenly spaced."""
        last = self.value(period)
        if last is None or last.period is None:
            return
        yield last
        for earlier in spans.run_before(last.period, self._timeline):
            fact = self._stored(earlier)
            if fact is None:
                return
            yield fact

    @property
    def _timeline(self) -> list[Period]:
        """Every period that may have a figure."""
        return self.periods

    def _peak(self, kind: Kind, run: list[Fact]) -> Fact | None:
        if len(run) < 2:
            return None
        peak = (max if kind == "high" else min)(reversed(run), key=lambda fact: fact.value)
        fact = self._summary(kind, peak.period, peak.value, run, peak.unit)
        fact.decimals = peak.decimals
        return fact

    def _summary(self, kind: Kind, period: Period | None, value: float, run: list[Fact], unit: Unit) -> Fact:
        return Fact(
            kind, self, period, value, unit, run[-1].decimals, None, tuple(run), run[0].period, count=len(run)
        )
