"""The one place where a fact becomes words. A new language is a module like english.py, added to _WORDS."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from jiedu.facts import spans
from jiedu.facts.catalogue import FINANCE_TOPICS
from jiedu.facts.fact import percent_places
from jiedu.facts.formatter.chinese import Chinese
from jiedu.facts.formatter.english import English
from jiedu.facts.formatter.words import SYMBOLS, Words
from jiedu.facts.labels import without_actual, without_base, without_basis
from jiedu.facts.rounding import digits, places_to_show, round_half_away
from jiedu.language.periods import (
    LAST_PERIOD,
    NO_YEAR,
    THIS_MONTH,
    THIS_PERIOD,
    THIS_YEAR,
    YEAR_START,
    Period,
    relative_name,
    span,
)
from jiedu.language.script import Language, fold
from jiedu.language.steps import STEPS, step_name
from jiedu.language.units import CURRENCIES, POINTS, SMALL_CHANGE, Unit
from jiedu.tables.vocabulary import SCOPE, UNNAMED

if TYPE_CHECKING:
    from jiedu.facts.fact import Fact
    from jiedu.facts.series import Series
    from jiedu.facts.subject import Facts

_WORDS: dict[Language, Words] = {"zh": Chinese(), "en": English()}
_AT_END = re.compile(r"^[期年季月]末(?=\w{2})")
_CHANGES = ("rate", "amount", "points", "cagr")
_LAST_YEAR = {  # Beside months that name no year.
    span(NO_YEAR - 1, 12, 12, "yearless"): THIS_YEAR.year_before(),
    span(NO_YEAR - 1, 12, 0, "yearless"): YEAR_START,
}


@lru_cache(maxsize=4096)
def _period_name(words: Words, period: Period, instant: bool) -> str:
    return words.end(period) if instant or not period.months else words.span(period)


class Formatter:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._words = _WORDS[language]

    # Names

    def name(self, series: Series) -> str:
        """As it would stand in the middle of a sentence."""
        if series.indicator.key:
            aliases = series.facts.panel.catalogue.aliases.get(series.indicator.key, [])
            label = without_basis(series.label) if series.meaning.basis else series.label
            label = "" if "renamed" in series.indicator.traits else label
            return self._words.name(series.indicator, label, aliases)
        is_plain = series.meaning.aspect == "value" or series.label.endswith(series.measure)
        label = without_base(series.label) if _needs_no_base(series) else series.label
        if series.meaning.basis == "single" or (series.meaning.basis and series.indicator.kind == "flow"):
            label = without_basis(label)  # The period says so, and a single month may be taken out of it.
        if is_plain and series.latest and not series.latest.months and not series.facts.table.is_pair:
            label = _AT_END.sub("", label)  # The period says so.
        if is_plain and series.facts.twin(series, "budget"):
            label = without_actual(label)
        if not is_plain and label in UNNAMED.values():
            return series.measure
        if not is_plain and SCOPE.fullmatch(fold(series.measure)):
            return self._words.label(label, "", series.measure)
        return self._words.label(label, "" if is_plain else series.measure, series.qualifier)

    def entity(self, facts: Facts) -> str:
        return facts.entity or (self._words.phrases["company"] if facts.domain == "finance" else "")

    def topic(self, key: str) -> str:
        return self._words.topics.get(key, key)

    # Figures

    def figure(self, fact: Fact, exact: bool = False) -> str:
        """The number with its unit. A change has no sign, since its verb carries that.

        With `exact`, it keeps the table's own scale and decimals.
        """
        kind, unit = fact.kind, fact.unit
        value = abs(fact.value) if kind in _CHANGES else fact.value
        if kind in ("rank", "streak"):
            return self._words.ordinal(int(value)) if kind == "rank" else str(int(value))
        if unit.name == "%":
            is_level = kind in ("value", "high", "low", "average", "median")
            places = percent_places(fact) if is_level else 1
            if exact:
                places = min(fact.decimals, 2) if is_level else 2
            elif is_level and not fact.decimals and fact.cell and not fact.series.meaning.code:
                places = 0
            if fact.note == "reported" and not fact.decimals and not fact.operands[0].series.meaning.code:
                places = 0
            return digits(value, places if kind in _CHANGES else places_to_show(value, places)) + "%"
        if unit.name == POINTS.name:
            places = 2 if exact else fact.decimals + 2 * (unit.scale < 1)  # Basis points are hundredths.
            return self._words.points(digits(value, places))
        indicator = fact.series.indicator
        if kind == "multiple" or (indicator.unit and indicator.unit != "head") or unit.per == "share":
            places = 1 if indicator.unit in ("days", "index") and kind != "multiple" else 2
            if fact.cell and (indicator.unit in ("days", "times") or unit.name in SMALL_CHANGE):
                places = min(places, fact.decimals)  # 58 days is not known to be 58.0.
            return self._with_unit(digits(value, places_to_show(value, places)), "", unit)
        is_fine = fact.decimals > 2 and abs(value) < 10 and unit.scale == 1  # 0.996 is not "1".
        if exact or (is_fine and kind in ("value", "high", "low")):
            scale = unit.scale if unit.scale in self._words.multiples else 1.0
            places = min(fact.decimals, 4) if scale == unit.scale else 0
            return self._with_unit(digits(value / scale, places), self._words.multiples.get(scale, ""), unit)
        return self.amount(value, unit)

    def amount(self, value: float, unit: Unit) -> str:
        """In the multiple that reads best: 1.14亿元, CNY 3.6 billion."""
        if unit.name == "%":
            return digits(value, 1) + "%"
        scale = self._multiple(value, unit)
        size = value / scale
        places = places_to_show(size, self._words.places(abs(size), scale), significant=2)
        number = digits(size, places)
        if places:
            number = number.rstrip("0").rstrip(".")
        return self._with_unit(number, self._words.multiples.get(scale, ""), unit)

    def scale(self, largest: float, unit: Unit) -> tuple[float, str]:
        """For a chart's axis: what to divide by, and the name of the resulting unit."""
        scale = self._multiple(largest, unit)
        multiple = self._words.multiples.get(scale, "")
        return scale, "%" if unit.name == "%" else self._words.axis(multiple, unit)

    def _multiple(self, value: float, unit: Unit) -> float:
        # A figure with no unit may already be in thousands or 亿, so only a very long one gets a multiple.
        if unit.name == "%" or (not unit.name and unit.scale == 1 and abs(value) < self._words.plain_below):
            return 1.0
        for scale, finer in self._words.ladder:
            if abs(value) >= scale or round_half_away(abs(value) / finer, 1) * finer >= scale:
                return scale
        return 1.0

    def _with_unit(self, number: str, multiple: str, unit: Unit) -> str:
        words = self._words.money if unit.name in CURRENCIES else self._words.quantity
        is_understood = unit.per in ("", "share", "人", "capita")  # The indicator's name says so.
        return words(number, multiple, unit.name) + (
            "" if is_understood else f"/{SYMBOLS.get(unit.per, unit.per)}"
        )

    # Changes

    def verb(self, fact: Fact) -> str:
        """增长, 亏损收窄, 扭亏为盈; "rose", "was broadly flat". Empty for a fact that is not a change."""
        indicator, verbs = fact.series.indicator, self._words.verbs
        if fact.against == "budget":
            manner = "budget"
        elif fact.state not in ("up", "down"):
            manner = indicator.nature
        elif indicator.kind == "rate" and indicator.unit != "days":
            manner = "quote" if indicator.topic == "market" else "level"
        else:
            manner = fact.kind
        return verbs.get(f"{fact.state} {manner}") or verbs.get(fact.state, "")

    def change(self, fact: Fact) -> str:
        """The verb with its figure, where the change has one."""
        if fact.state in ("flat", "turned_positive", "turned_negative"):
            return self.verb(fact)
        return self._words.space.join((self.verb(fact), self.figure(fact)))

    def against(self, fact: Fact) -> str:
        """What a change is measured against: 同比, 较上年末, "year on year"."""
        phrases, base = self._words.phrases, fact.base
        if fact.against == "budget":
            return phrases["budget"]
        if base is None:
            return phrases["year"] if fact.against == "year" else ""
        # "CPI rose 0.1 year on year" would be taken for inflation, so an index names its base.
        is_rate_of_change = fact.indicator.unit == "index" or "growth" in fact.indicator.traits
        if base.calendar != "relative" and (fact.note == "reported" or not is_rate_of_change):
            is_year_end = (base.end.month, base.end.day, base.calendar) == (12, 31, "calendar")
            if fact.against == "year" and fact.series.indicator.instant and is_year_end:
                return phrases["year_end"]
            if fact.against == "period":
                return phrases[f"period {spans.months_apart(base, fact.period or base)}"]
            if fact.against and (fact.against == "year" or base.calendar == "calendar"):
                return phrases[fact.against]
        if base == THIS_MONTH.year_before() and self.language == "en" and not is_rate_of_change:
            return phrases["year"]  # Not "from the same period last year this month".
        return phrases["since"].format(self._period_of(fact.series, base))

    # Periods

    def period(self, period: Period | None, instant: bool = False) -> str:
        """2024年前三季度, "the first half of 2024"; with `instant`, its last day: 2024年末."""
        if period is None:
            return ""
        period = _LAST_YEAR.get(period, period)
        if period.calendar == "relative":
            return relative_name(period, self.language)
        if period.calendar in STEPS:
            return step_name(period, self.language)
        if period.calendar == "trailing":
            return self._words.phrases["trailing" if period.months and not instant else "latest"]
        return _period_name(self._words, period, instant)

    def when(self, fact: Fact) -> str:
        """A fact's period, worded as suits its series."""
        return self._period_of(fact.series, fact.period)

    def during(self, fact: Fact) -> str:
        """The same as an adverb: "in 2024", "at the end of 2024"."""
        return self._words.during(self.when(fact), fact.period) if fact.period else ""

    def _period_of(self, series: Series, period: Period | None) -> str:
        if period is None:
            return ""
        text, week = self.period(period), series.facts.table.week
        is_day = not period.months and period.calendar in ("calendar", "yearless")
        if week == "current" and period in (THIS_PERIOD, LAST_PERIOD):
            text = self._words.phrases["this week" if period == THIS_PERIOD else "last week"]
        elif period in series.facts.table.open_starts:
            text = self._words.phrases["so far"].format(self.period(period._replace(months=1)))
        elif period.months == 3 and period.calendar == "calendar" and _has_own_year(series):
            text = self._words.phrases["quarter ended"].format(self._words.day(period.end))
        elif is_day and week in ("ending", "starting"):
            text = self._words.phrases[f"week {week}"].format(self._words.day(period.end))
        elif is_day:
            is_daily = not series.is_derived and spans.is_daily(series.periods[-3:])
            if is_daily or (not series.indicator.instant and period.end.month != 12):
                text = self._words.day(period.end)
            is_interim = series.indicator.topic in FINANCE_TOPICS and period.end.month != 12
            if not is_daily and (
                series.indicator.kind == "flow" or (is_interim and not series.indicator.instant)
            ):
                text = self._words.phrases["ended"].format(self._words.day(period.end))
        if series.facts.table.is_estimate(period):
            return self._words.phrases["estimate"].format(text)
        return text

    def basis(self, facts: Facts) -> str:
        """A sentence on the basis that was assumed, or "" if the table states it."""
        return self._words.phrases[facts.basis] if facts.basis_assumed else ""

    # Working

    def formula(self, fact: Fact) -> str:
        """How the figure was reached, with the table's own numbers; for a cell, its address."""
        if fact.cell:
            return fact.cell.address
        if not fact.expression:
            return self._words.phrases[fact.kind].format(fact.count)
        text = fact.expression.format(*(self._term(fact, operand) for operand in fact.operands))
        return self._words.phrases[fact.note].format(text) if fact.note else text

    def _term(self, fact: Fact, operand: Fact) -> str:
        figure = self.figure(operand, exact=True)
        if operand.value < 0:
            figure = f"(-{figure.lstrip('-')})"
        if operand.series is fact.series or (
            operand.kind != "average" and operand.series.label == fact.series.label
        ):
            return figure
        name = self.name(operand.series)
        if operand.kind == "average":
            name = self._words.phrases["average of"].format(name)
        return f"{name} {figure}"


def _has_own_year(series: Series) -> bool:
    """Beside a year that ends in March, "the first quarter" would be taken for April to June."""
    periods = () if series.facts.table.is_pair else series.facts.periods
    return any(p.months == 12 and p.end.month != 12 and p.calendar == "calendar" for p in periods)


def _needs_no_base(series: Series) -> bool:
    """An index is given with its change, which shows the base unless a namesake's change reads alike."""
    if "chained" not in series.indicator.traits or not series.periods:
        return False
    name = without_base(series.label)
    alike = (s for s in series.facts.series if (s.entity, s.indicator) == (series.entity, series.indicator))
    return sum(without_base(other.label) == name for other in alike) < 2
