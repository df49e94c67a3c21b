"""Which chart fits a section. It shows only what the section's own sentences are about."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from jiedu.facts import Breakdown, Fact, Facts, Formatter, Series
from jiedu.facts.spans import is_daily, months_apart, shortest_gap
from jiedu.language.periods import Period
from jiedu.report.chart import Chart, Plot

_BARS = 10
_COLUMNS = 13  # A year of months with the month before. More than this reads better as a line.
_POINTS = 120
_LIKE_SIZE = 8  # Beyond this ratio, the smaller of two series would lie flat along the axis.
_PART_KINDS = ("rank", "share", "contribution")


class ChartChooser:
    """Chooses for one report's sections in turn, and never repeats a chart."""

    def __init__(self, facts: Facts, formatter: Formatter, say: Mapping[str, str]) -> None:
        self.facts = facts
        self.formatter = formatter
        self.say = say
        self.shown: set[tuple[str, tuple[str, ...]]] = set()

    def choose(self, cited: Sequence[Fact]) -> Chart | None:
        for chart in self._candidates(cited):
            if chart and any(chart.values):
                keys = {(plot.name, tuple(chart.categories)) for plot in chart.plots}
                if not keys <= self.shown:
                    self.shown |= keys
                    return chart
        return None

    def _candidates(self, cited: Sequence[Fact]) -> Iterator[Chart | None]:
        """The most fitting first."""
        by_series: dict[Series, list[Fact]] = {}
        for fact in cited:
            by_series.setdefault(fact.series, []).append(fact)
        if self.facts.is_ranking or any(fact.kind in _PART_KINDS for fact in cited):
            for breakdown in self.facts.breakdowns:
                yield self._ranking(breakdown, cited)
        runs = [run for facts in by_series.values() if len(run := _history(facts)) > 1]
        for number, run in enumerate(runs):
            partner = next((other for other in runs[number + 1 :] if _belong_together(run, other)), None)
            yield self._over_time([run, partner] if partner else [run])
        latest = [value for series in by_series if (value := series.value())]
        for first in latest:
            alike = [value for value in latest if _same_measure(first, value)][:_BARS]
            if len(alike) > 1:
                yield self._bars(self.formatter.when(first) if first.period else "", alike, set())

    def _ranking(self, breakdown: Breakdown, cited: Sequence[Fact]) -> Chart | None:
        named = {fact.series for fact in cited}.intersection(breakdown.parts)
        ranked = breakdown.ranked(None) if named else []
        if len(ranked) < 2:
            return None
        shown = [fact for place, fact in enumerate(ranked) if place < _BARS or fact.series in named]
        subject = breakdown.total if breakdown.total and breakdown.total.role != "total" else None
        if subject is None and len({fact.series.label for fact in ranked}) == 1:
            subject = ranked[0].series
        parts = [
            self._name(subject) if subject else "",
            self.formatter.when(ranked[0]) if ranked[0].period else "",
        ]
        if len(shown) < len(ranked):
            parts.append(self.say["part_of"].format(len(shown), len(ranked)))
        return self._bars(" · ".join(filter(None, parts)), shown, named)

    def _bars(self, title: str, values: list[Fact], marked: set[Series]) -> Chart:
        title = title or self.facts.title
        divisor, unit, decimals = self._scale(values)
        plot = Plot(title, [fact.value / divisor for fact in values], [tuple(fact.cells) for fact in values])
        places = frozenset(place for place, fact in enumerate(values) if fact.series in marked)
        return Chart("bars", title, unit, self._names(values), [plot], decimals, places)

    def _over_time(self, runs: list[list[Fact]]) -> Chart:
        axis = _with_gaps([fact.period for fact in runs[0] if fact.period])
        rows = [list(map({fact.period: fact for fact in run}.get, axis)) for run in runs]
        divisor, unit, decimals = self._scale([fact for row in rows for fact in row if fact])
        names = self._names([run[-1] for run in runs])
        plots = [
            Plot(
                name,
                [f.value / divisor if f else None for f in row],
                [tuple(f.cells) if f else () for f in row],
            )
            for name, row in zip(names, rows, strict=True)
        ]
        is_rate = runs[0][-1].indicator.kind == "rate" or runs[0][-1].unit.name == "%"
        is_line = len(axis) > _COLUMNS or (is_rate and len(axis) > 2)
        title = self.say["and"].join(names)
        labels = self._ticks(axis)
        return Chart(
            "line" if is_line else "columns", title, unit, labels, plots, decimals, frozenset([len(axis) - 1])
        )

    def _scale(self, facts: list[Fact]) -> tuple[float, str, int]:
        """The divisor and name of the chart's unit, and the decimals that tell its values apart."""
        largest = max(abs(fact.value) for fact in facts)
        divisor, unit = self.formatter.scale(largest, facts[0].unit)
        values = [fact.value / divisor for fact in facts]
        if all(value == round(value) for value in values):
            return divisor, unit, 0
        smallest = min(abs(value) for value in values if value)
        decimals = 0 if smallest >= 1000 else 1 if smallest >= 10 or unit == "%" else 2
        return divisor, unit, decimals + (smallest < 10**-decimals)

    def _name(self, series: Series) -> str:
        name = self.formatter.name(series)
        return name[:1].upper() + name[1:]

    def _names(self, facts: list[Fact]) -> list[str]:
        """Whatever tells these series apart: their entities, their indicators, or both."""
        entities, names = [fact.entity for fact in facts], [self._name(fact.series) for fact in facts]
        if len(set(entities)) == 1:
            return names
        if len(set(names)) == 1:
            return entities
        return [f"{entity} {name}".strip() for entity, name in zip(entities, names, strict=True)]

    def _ticks(self, axis: list[Period]) -> list[str]:
        """Short names for the periods along an axis."""
        if axis[0].calendar != "calendar":
            return [self.formatter.period(period).removeprefix("the ") for period in axis]
        if is_daily(axis):
            return [period.end.isoformat() for period in axis]
        if all(period.end.month == 12 and period.months in (0, 12) for period in axis):
            return [str(period.end.year) for period in axis]
        return [self._tick(period) for period in axis]

    def _tick(self, period: Period) -> str:
        year, month, months = period.end.year, period.end.month, period.months
        if months in (3, 6) and not month % months:
            return f"{year} {'Q' if months == 3 else 'H'}{month // months}"
        if months > 1 and period.is_year_to_date:
            return self.say["year_to_date"].format(year=year, months=months)
        return f"{year}-{month:02}"


def _history(cited: list[Fact]) -> list[Fact]:
    """The recent figures of one series, back at least as far as the text goes."""
    series = cited[0].series
    dated = [fact for fact in cited if fact.period]
    own = [fact.period for fact in dated if fact.kind not in ("high", "low")]
    run = series.history(own[0] if own and series.value() is None else None)
    periods = [fact.period for fact in run if fact.period]
    if len(periods) < 2:
        return []
    # Five years, nine quarters or thirteen months: enough to see the same period a year before.
    months = {1: 12, 3: 24}.get(shortest_gap(periods), 48)
    starts = [period.end for fact in dated for period in (fact.period, fact.base) if period]
    start = min([periods[-1].shifted(-months).end, *starts])
    recent = [fact for fact in run if fact.period and fact.period.end >= start]
    return recent[-_POINTS:] if len(recent) > 2 else run[-5:]


def _same_measure(first: Fact, second: Fact) -> bool:
    """Figures with no stated unit may be in different ones, unless they are of the same known kind."""
    one, other = first.indicator, second.indicator
    if (first.unit.name, first.unit.per, first.period) != (second.unit.name, second.unit.per, second.period):
        return False
    is_known_alike = one.known and other.known and (one.kind, one.unit) == (other.kind, other.unit)
    return bool(first.unit.name) or is_known_alike or first.series.label == second.series.label


def _belong_together(first: list[Fact], second: list[Fact]) -> bool:
    small, large = sorted(max(abs(fact.value) for fact in run) for run in (first, second))
    return _same_measure(first[-1], second[-1]) and large <= _LIKE_SIZE * small


def _with_gaps(periods: list[Period]) -> list[Period]:
    """The periods with those missing between them, so that equal distances mean equal times."""
    step = shortest_gap(periods)
    if is_daily(periods) or periods[0].calendar == "relative" or not step:
        return periods
    axis = periods[:1]
    for period in periods[1:]:
        last = axis[-1]
        axis += [last.shifted(months) for months in range(step, months_apart(last, period) - step + 1, step)]
        axis.append(period)
    return axis if len(axis) <= 2 * _POINTS else periods
