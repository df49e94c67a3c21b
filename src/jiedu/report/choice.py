"""Which chart fits a section. It shows only what the section's own sentences are about."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from jiedu.facts import Breakdown, Fact, Facts, Formatter, Series
from jiedu.report.chart import Chart, Plot
from jiedu.report.labels import LABELS, capitalised
from jiedu.report.timeline import recent_history, tick_labels, with_gaps

_BARS = 10
_COLUMNS = 14  # More than this reads better as a line.
_BUDGET_LINES = 4
_LIKE_SIZE = 8  # Beyond this ratio, the smaller of two series would lie flat along the axis.
_PART_KINDS = ("rank", "share", "contribution")

Row = Sequence[Fact | None]


class ChartChooser:
    """Chooses for one report's sections in turn, and never repeats a chart."""

    def __init__(self, facts: Facts, formatter: Formatter) -> None:
        self.facts = facts
        self.formatter = formatter
        self.say = LABELS[formatter.language]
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
        yield self._against_budget([f for f in cited if f.against == "budget" or f.kind == "attainment"])
        yield from (self._against_peers(fact) for fact in cited if fact.kind == "median")
        if self.facts.is_ranking or any(fact.kind in _PART_KINDS for fact in cited):
            yield from (self._ranking(breakdown, set(by_series)) for breakdown in self.facts.breakdowns)
        for series, facts in by_series.items():
            if run := recent_history(facts):
                others = (other.history(run[-1].period) for other in by_series if other is not series)
                yield self._over_time(run, next((other for other in others if _belongs(other, run)), None))
        latest = [value for series in by_series if (value := series.value()) and not _is_rate(value)]
        for first in latest:
            alike = [value for value in latest if _same_measure(first, value)][:_BARS]
            if len(alike) > 1:
                yield self._bars(self._title(self.say["comparison"], first), self._names(alike), alike, set())

    def _against_budget(self, gaps: list[Fact]) -> Chart | None:
        pairs = list({gap.series: gap.operands for gap in gaps if len(gap.operands) == 2}.values())
        alike = [pair for pair in pairs if _same_measure(pairs[0][0], pair[0])][:_BUDGET_LINES]
        if not alike:
            return None
        actual, budget = ([pair[side] for pair in alike] for side in (0, 1))
        is_forecast = actual[0].series in self.facts.forecasts or self.facts.table.is_estimate(
            actual[0].period
        )
        own = "forecast" if is_forecast else "actual"
        unit, plots, decimals = self._plots([self.say[own], self.say["budget"]], [actual, budget])
        title = self._title(self.say[f"{own}_against_budget"], actual[0])
        return Chart("bars", title, unit, self._names(actual), plots, decimals)

    def _against_peers(self, median: Fact) -> Chart | None:
        own = median.series.value(median.period)
        if own is None:
            return None
        names = [self.formatter.entity(self.facts), self.say["median"]]
        return self._bars(self._title(self.formatter.name(own.series), own), names, [own, median], {0})

    def _ranking(self, breakdown: Breakdown, cited: set[Series]) -> Chart | None:
        ranked = breakdown.ranked(None) if cited.intersection(breakdown.parts) else []
        if len(ranked) < 2:
            return None
        shown = [fact for place, fact in enumerate(ranked) if place < _BARS or fact.series in cited]
        if len({fact.series.label for fact in ranked}) == 1:
            subject = self.formatter.name(ranked[0].series)
        elif breakdown.total and (breakdown.total.key or breakdown.total.role != "total"):
            subject = self.formatter.name(breakdown.total)
        else:
            subject = self.say["composition" if breakdown.total else "comparison"]
        title = self._title(subject, ranked[0])
        if len(shown) < len(ranked):
            title += f" · {self.say['part_of'].format(len(shown), len(ranked))}"
        marked = {place for place, fact in enumerate(shown) if fact.series in cited}
        return self._bars(title, self._names(shown), shown, marked)

    def _bars(self, title: str, names: list[str], values: list[Fact], marked: set[int]) -> Chart:
        unit, plots, decimals = self._plots([title], [values])
        return Chart("bars", title, unit, names, plots, decimals, frozenset(marked))

    def _over_time(self, run: list[Fact], partner: list[Fact] | None) -> Chart:
        runs = [run, partner] if partner else [run]
        axis = with_gaps([fact.period for fact in run if fact.period])
        rows = [list(map({fact.period: fact for fact in facts}.get, axis)) for facts in runs]
        names = self._names([facts[-1] for facts in runs], capital=False)
        unit, plots, decimals = self._plots(names, rows)
        labels, span = tick_labels(axis, self.formatter)
        is_estimate = self.facts.table.is_estimate
        labels = [label + "E" * is_estimate(period) for label, period in zip(labels, axis, strict=True)]
        title = " · ".join(filter(None, (capitalised(self.say["and"].join(names)), span)))
        is_line = len(axis) * len(runs) > _COLUMNS or (_is_rate(run[-1]) and len(axis) > 2)
        latest = frozenset([len(axis) - 1])
        return Chart("line" if is_line else "columns", title, unit, labels, plots, decimals, latest)

    def _plots(self, names: list[str], rows: Sequence[Row]) -> tuple[str, list[Plot], int]:
        """The chart's unit, its series in that unit, and the decimals that they need."""
        facts = [fact for row in rows for fact in row if fact]
        sizes = sorted(abs(fact.value) for fact in facts)
        # The unit suits the typical value, unless the largest would then run to many digits.
        divisor, unit = self.formatter.scale(max(sizes[len(sizes) // 2], sizes[-1] / 10), facts[0].unit)
        plots = [
            Plot(
                capitalised(name),
                [fact.value / divisor if fact else None for fact in row],
                [tuple(fact.cells) if fact and fact.kind != "median" else () for fact in row],
            )
            for name, row in zip(names, rows, strict=True)
        ]
        return unit, plots, _decimals([size / divisor for size in sizes], unit)

    def _title(self, subject: str, fact: Fact) -> str:
        return capitalised(" · ".join(filter(None, (subject, self.formatter.when(fact)))))

    def _names(self, facts: list[Fact], *, capital: bool = True) -> list[str]:
        """Whatever tells these series apart: their entities, their indicators, or both."""
        entities = [fact.entity for fact in facts]
        names = [self.formatter.name(fact.series) for fact in facts]
        if len(set(entities)) > 1:
            both = [f"{entity} {name}".strip() for entity, name in zip(entities, names, strict=True)]
            return both if len(set(names)) > 1 else entities
        return list(map(capitalised, names)) if capital else names


def _decimals(sizes: list[float], unit: str) -> int:
    """About three digits of the largest value, and one more if the smallest would show as zero."""
    if all(size == round(size) for size in sizes):
        return 0
    largest = max(sizes)
    if largest < 1:
        decimals = 1 - math.floor(math.log10(largest))
    else:
        decimals = 0 if largest >= 1000 else 1 if largest >= 10 or unit == "%" else 2
    return decimals + (min(filter(None, sizes)) < 10**-decimals)


def _is_rate(fact: Fact) -> bool:
    return fact.indicator.kind == "rate" or fact.unit.name == "%"


def _same_measure(first: Fact, second: Fact) -> bool:
    """Figures with no stated unit may be in different ones, unless they are of the same known kind."""
    one, other = first.indicator, second.indicator
    if (first.unit.name, first.unit.per, first.period) != (second.unit.name, second.unit.per, second.period):
        return False
    is_known_alike = one.known and other.known and (one.kind, one.unit) == (other.kind, other.unit)
    return bool(first.unit.name) or is_known_alike or first.series.label == second.series.label


def _belongs(history: list[Fact], run: list[Fact]) -> bool:
    """Whether another series can share an axis with `run`, and would not just lie on top of it."""
    own = {fact.period: fact.value for fact in run}
    shared = [fact for fact in history if fact.period in own]
    if len(shared) < 2 or not _same_measure(run[-1], shared[-1]):
        return False
    small, large = sorted(max(abs(fact.value) for fact in facts) for facts in (run, shared))
    differs = any(abs(fact.value - own[fact.period]) > 0.02 * large for fact in shared)
    return differs and large <= _LIKE_SIZE * small
