"""A table as a set pattern addresses it: rows by name or by role, and periods by how far back they lie."""

import math
import re
from collections.abc import Iterable
from datetime import date
from typing import Any, Literal

from jiedu.edat.grounding.scene import identity
from jiedu.facts import Fact, Facts, Series
from jiedu.facts.breakdown import is_member
from jiedu.facts.spans import is_daily, months_apart
from jiedu.language.periods import Period
from jiedu.language.script import fold
from jiedu.lazy import cached_property

NOW = "0"

# Which member, such as a segment or a store: ("named", "North"), ("order", 0), ("titled", 0), or its place
# in a column by ("level", "rate" or "gap", place, column, lag). Place -1 is the last.
Pick = tuple[Any, ...]
Row = str | tuple[Pick, str]  # A row's key, or a member and a column.
# A house may word any indicator alike. Each row is then a member, in table order or biggest move first.
Listing = Literal["", "table", "move"]


class Frame:
    def __init__(self, facts: Facts, by_position: Listing = "") -> None:
        self.facts, self.by_position = facts, by_position
        filled = [series for series in facts.series if series.records]
        self.has_entities = len({series.entity for series in filled}) > 1
        self.rows: dict[str, Series] = {}
        for series in filled:
            whose = series.entity if self.has_entities and series.entity != facts.own else ""
            self.rows.setdefault(f"{whose}|{_kind(series)}", series)
        self.period = max(facts.periods, default=None) if facts.table.is_pair else facts.period
        self._figures: dict[Series, dict[str, Fact]] = {}
        self._picked: dict[Pick, str] = {}

    @cached_property
    def plain_title(self) -> str:
        """Without its owner and its dates."""
        return re.sub(r"\d+", "", self.facts.table.title.replace(self.facts.entity, ""))

    @property
    def owner(self) -> str:
        """A file's name is no title."""
        return self.facts.entity or self.plain_title * (self.facts.table.title != self.facts.table.id)

    def shape(self, rows: Iterable[Row], with_month: bool) -> str:
        """What words such as "full-year", 年末 and "was" take for granted, of these rows."""
        if self.period is None:
            return ""
        latest = (self.figure(row, NOW) for row in rows)
        months = min(
            (one.period.months for one in latest if one and one.period and one.period.months), default=0
        )
        table, end = self.facts.table, self.period.end
        is_starred = any(one.end == end and "*" in label for one, label in table.period_labels.items())
        is_unsure = is_starred or any(one.end == end for one in table.estimates)
        is_year = self.period.calendar == "fiscal" and months in (0, 12)
        calendar = "calendar" if is_year else self.period.calendar
        month = end.month if with_month else end.month % 3 if months == 3 else 0
        return f"{calendar} {months} {month}{' unsure' * is_unsure}"

    def with_ratios(self) -> dict[str, Series]:
        """The rows that may be asked for by key."""
        ratios = {f"|{_kind(series)}": series for series in self.facts.derived}
        return {} if self.by_position else ratios | self.rows

    def series(self, row: Row) -> Series | None:
        if not isinstance(row, str):
            return self.columns.get(row[1], {}).get(self.member(row[0]))
        if row in self.rows or self.facts.own is None:
            return self.rows.get(row)
        key = row.partition("|")[2].partition("|")[0]
        ratio = self.facts.get(key) if key in self.facts.panel.catalogue.formulas else None
        return ratio if ratio and f"|{_kind(ratio)}" == row else None

    def figure(self, row: Row, lag: str) -> Fact | None:
        series = self.series(row)
        return self.figures(series).get(lag) if series else None

    def figures(self, series: Series) -> dict[str, Fact]:
        """By lag: "12" is twelve months back, "7d" a week, and "12~" a span unlike the latest.

        Some also come as "previous", "first" and "start", which is the last year's end.
        """
        if series not in self._figures:
            self._figures[series] = dict(self._by_lag(series))
        return self._figures[series]

    def _by_lag(self, series: Series) -> list[tuple[str, Fact]]:
        if self.period is None or None in series.records:
            return [(NOW, fact) for fact in series.values() if fact.period is None]
        dated = [(fact.period, fact) for fact in series.values() if fact.period]
        dated = [(period, fact) for period, fact in dated if period.end <= self.period.end]
        span = min((p.months for p, _ in dated if p.end == dated[-1][0].end), default=0)
        earlier = [(p, fact) for p, fact in dated if p.months == span and p.end < self.period.end]
        year_end = date(self.period.end.year - 1, 12, 31)
        return [
            *((self._lag(period) + "~" * (period.months != span), fact) for period, fact in dated),
            *(("previous", fact) for _, fact in earlier[-1:]),
            *(("first", fact) for _, fact in earlier[:1]),
            *(("start", fact) for period, fact in earlier if period.end == year_end),
        ]

    def _lag(self, period: Period) -> str:
        assert self.period is not None
        days = (self.period.end - period.end).days
        return f"{days}d" if days and self._is_daily else str(months_apart(period, self.period))

    @cached_property
    def _is_daily(self) -> bool:
        return is_daily(self.facts.periods)

    @cached_property
    def periods(self) -> dict[str, Period]:
        dated = (item for series in self.rows.values() for item in self.figures(series).items())
        periods = [(lag, fact.period) for lag, fact in dated if fact.period]
        return dict(sorted(periods, key=lambda one: bool(one[1].months)))  # A span, where a row has one.

    @cached_property
    def lags(self) -> list[str]:
        """Each of the table's like periods once, latest first."""
        return sorted((lag for lag in self.periods if lag.rstrip("d").isdigit()), key=age_of)

    @cached_property
    def columns(self) -> dict[str, dict[str, Series]]:
        """The parts of the table's first breakdown, by name, under each thing that is measured of them."""
        if self.by_position:
            rows = (series for series in self.rows.values() if not self.has_entities)
            rows = (series for series in rows if series.meaning.aspect == "value")
            ordered = sorted(rows, key=self._move, reverse=True) if self.by_position == "move" else rows
            return {"": {series.label: series for series in ordered}}
        if not self.facts.breakdowns:
            return {}
        first = self.facts.breakdowns[0]
        names = {self._name(part) for part in first.parts}
        whole = identity(first.total) if first.total else ""
        found: dict[str, dict[str, Series]] = {}
        for series in (*first.parts, *self.rows.values()):
            if self._name(series) in names and is_member(series):
                column = _kind(series) if self.has_entities else f"{whole}|{series.measure}|{_unit(series)}"
                found.setdefault(column, {}).setdefault(self._name(series), series)
        return found

    def _move(self, series: Series) -> float:
        rate = self._size("rate", series, "previous")
        return 0 if math.isnan(rate) else abs(rate - 1)

    @property
    def totals(self) -> list[str]:
        """The rows that members may be shares of."""
        wholes = [breakdown.total for breakdown in self.facts.breakdowns]
        return [row for row, series in self.rows.items() if series.role == "total" or series in wholes]

    def _name(self, series: Series) -> str:
        return series.entity if self.has_entities else series.label

    @cached_property
    def members(self) -> list[str]:
        return list(next(iter(self.columns.values()), ()))

    def member(self, pick: Pick) -> str:
        """Empty if there is none, or if two tie."""
        if pick not in self._picked:
            self._picked[pick] = self._member(*pick)
        return self._picked[pick]

    def _member(self, how: str, place: Any, column: str = "", lag: str = NOW) -> str:
        if how == "named":
            return place if place in self.members else ""
        if how == "titled":
            named = [name for name in self.members if name in self.facts.table.title]
            return named[0] if len(named) == 1 else ""
        if how == "order":
            return self.members[place] if place < len(self.members) else ""
        sizes = {name: self._size(how, one, lag) for name, one in self.columns.get(column, {}).items()}
        ranked = sorted(sizes, key=sizes.__getitem__, reverse=True)
        if (
            place >= len(ranked)
            or len(ranked) < max(2, len(self.members))
            or any(map(math.isnan, sizes.values()))
        ):
            return ""
        return ranked[place] if list(sizes.values()).count(sizes[ranked[place]]) == 1 else ""

    def _size(self, how: str, series: Series, lag: str) -> float:
        new, old = (fact.value if (fact := self.figures(series).get(at)) else math.nan for at in (NOW, lag))
        if how == "rate":
            return new / old if old > 0 else math.nan
        return old if how == "level" else new - old


def age_of(lag: str) -> float:
    return int(number) if (number := lag.rstrip("d~")).isdigit() else math.inf


def _kind(series: Series) -> str:
    """A pattern's words give the unit, so a row in another unit is another row."""
    name = identity(series) if series.meaning.aspect == "value" else fold(series.label + series.measure)
    return f"{name}{series.qualifier}|{_unit(series)}"


def _unit(series: Series) -> str:
    unit = series.unit
    return "" if series.key and unit.name in ("times", "次") else f"{unit.name}/{unit.per}".strip("/")
