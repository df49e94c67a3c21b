"""The subject of one commentary, and all that can be said about it. Nothing is worked out until asked for."""

from __future__ import annotations

import re
from collections import Counter
from itertools import chain
from typing import TYPE_CHECKING

from jiedu.facts import basis as bases
from jiedu.facts import focus, sector, twins, unfinished
from jiedu.facts.borrowed import withdraw_doubtful_units
from jiedu.facts.breakdown import Breakdown, find_breakdowns, is_member, is_remainder
from jiedu.facts.catalogue import FINANCE_TOPICS
from jiedu.facts.cleaning import clean, drop_ratios_without_base, drop_unfinished_years
from jiedu.facts.derived import derive
from jiedu.facts.fact import Fact, rank
from jiedu.facts.labels import Aspect, without_base
from jiedu.facts.lines import read_lines, settle_rivals
from jiedu.facts.neighbours import read_in_company
from jiedu.facts.retitled import read_under_title
from jiedu.facts.series import Series
from jiedu.language.notices import notice
from jiedu.language.periods import Period
from jiedu.language.script import fold
from jiedu.lazy import cached_property
from jiedu.tables.vocabulary import GRAND_TOTAL, name_quantities

if TYPE_CHECKING:
    from jiedu.facts.panel import Panel

_ISSUER = re.compile(r"本公司|发行人|公司|本集团|本行|我司|(?:the|our) (?:company|group)")


class Facts:
    vendor = ""  # Whose field codes the table uses, if anyone's.

    def __init__(self, panel: Panel, entities: list[str], period: Period | None = None) -> None:
        self.panel = panel
        self.table = table = panel.table
        self.language = table.language
        self.entities = entities
        self.own = entities[0] if len(entities) == 1 else next(filter(_is_issuer, entities), None)
        self.attributes = table.attributes.get(self.own or "", {})
        self.entity = self.attributes.get("name") or self.own or ""
        is_one_of_many = len(entities) < len(table.by_entity)
        self.id = (self.attributes.get("code") or self.own or table.id) if is_one_of_many else table.id
        self.title = (self.entity if is_one_of_many else table.title or self.entity) or self.id
        self._asked = period
        self._warnings: list[str] = []
        self._found: dict[str, Series | None] = {}
        self._basis = ""

    def __repr__(self) -> str:
        return f"Facts({self.id!r})"

    def forget(self) -> None:
        """Free what has been worked out, unless peers are being ranked against it."""
        if not self.panel.has_ranks:
            for series in (*vars(self).get("series", ()), *filter(None, self._found.values())):
                vars(series).clear()  # Its facts point back at it, and a search for such cycles is slow.
            for name in [name for name in vars(self) if isinstance(vars(Facts).get(name), cached_property)]:
                delattr(self, name)
            self._found, self._warnings = {}, []

    # What the table holds

    def printed_series(self) -> list[Series]:
        """The lines before their spans are settled or anything is cleaned."""
        records = chain.from_iterable(self.table.by_entity[entity] for entity in self.entities)
        found = read_lines(self, records, self._warnings)
        withdraw_doubtful_units(found)
        read_under_title(found)
        read_in_company(found)
        return found

    @cached_property
    def series(self) -> list[Series]:
        """As reported, in the table's order."""
        found = self.printed_series()
        bases.read_as_months(found)
        witnesses = bases.witnesses(found)
        last_month = bases.year_end(witnesses) if witnesses else 12
        if witnesses:
            self._basis = self.table.basis or ("ytd" if last_month != 12 else self.panel.basis(witnesses))
        is_statement = sum(s.indicator.topic in FINANCE_TOPICS for s in found) >= 3
        bases.set_spans(found, self._basis or self.table.basis or "", last_month, is_statement)
        bases.pair_year_ago(found)
        drop_unfinished_years(found)
        clean(found, self._warnings)
        settle_rivals(found, self._warnings)
        drop_ratios_without_base(found)
        return found

    @cached_property
    def warnings(self) -> list[str]:
        """About this subject's figures. Those about the file as a whole are the table's."""
        mislabelled = [s.label for s in self.series if s.meaning.code and s.meaning.code.mislabelled]
        found = [warning for entity in self.entities for warning in self.table.warnings_of(entity)]
        if mislabelled:
            found.append(notice("mislabelled", name="、".join(mislabelled)))
        if self.latest and self.period != self.latest:
            found.append(notice("unfinished", name=self.table.period_labels[self.latest]))
        return found + self._warnings

    @cached_property
    def _by_key(self) -> dict[str, Series]:
        return {
            s.indicator.key: s for s in self.series if s.indicator.key and s.records and s.entity == self.own
        }

    def reported(self, key: str) -> Series | None:
        """The table's own series for an indicator, if it has any figures."""
        return self._by_key.get(key)

    def get(self, *keys: str) -> Series | None:
        """The first of these that applies and has a figure for the focus period, or else for any."""
        fallback = None
        for key in keys:
            if key not in self._found:
                self._found[key] = self._find(key)
            series = self._found[key]
            if series and (len(keys) == 1 or series.value()):
                return series
            fallback = fallback or series
        return fallback

    def _find(self, key: str) -> Series | None:
        series = self._by_key.get(key)
        if key in self.panel.catalogue.formulas and not (series and series.value()):
            has_variant = key == "roe" and (weighted := self.reported("weighted_roe")) and weighted.value()
            derived = None if has_variant else derive(self, key)
            if derived and (derived.value() or (not series and derived.periods)):
                series = derived
        return series if series and series.applies else None

    @cached_property
    def derived(self) -> list[Series]:
        found = (self.get(key) for key in self.panel.catalogue.formulas)
        return [series for series in found if series and series.is_derived]

    @cached_property
    def revenue(self) -> Series | None:
        return self.get("revenue", "total_revenue", "main_revenue")

    @cached_property
    def profit(self) -> Series | None:
        return self.get("parent_net_profit", "net_profit", "profit")

    @cached_property
    def has_total(self) -> bool:
        """Lines that someone has added up are amounts, unless the total is a percentage."""
        amounts = (series for series in self.series if series.unit.name != "%")
        return any(GRAND_TOTAL.fullmatch(fold(name)) for s in amounts for name in (s.label, s.entity))

    @cached_property
    def breakdowns(self) -> list[Breakdown]:
        return find_breakdowns(self)

    @cached_property
    def _twins(self) -> twins.Index:
        return twins.index(self.series)

    def twin(self, series: Series, aspect: Aspect, period: Period | None = None) -> Series | None:
        """The line that gives this one's budget, growth or share."""
        return twins.find(self._twins, series, aspect, period)

    @cached_property
    def forecasts(self) -> frozenset[Series]:
        """The lines that are set against the budget in place of actuals."""
        return twins.forecasts(self.series)

    def growth(self, series: Series, period: Period | None = None) -> Fact | None:
        """The change on the year: from the figures, or from the table's own growth rate."""
        return twins.growth(series, period)

    # When

    @cached_property
    def periods(self) -> list[Period]:
        return sorted({period for series in self.series for period in series.records if period})

    @cached_property
    def latest(self) -> Period | None:
        """The one asked for, or the latest that the main lines reach: not a forecast, nor a stray date."""
        return focus.choose(self, self._asked)

    @cached_property
    def period(self) -> Period | None:
        """The one to write about: the latest, unless it may be incomplete and was not asked for."""
        if self._asked or self.latest is None:
            return self.latest
        return unfinished.last_whole(self, self.latest)

    @cached_property
    def basis(self) -> str:
        """For flows within a year: "ytd" or "single". Otherwise ""."""
        spanning = (s for s in self.series if bases.accumulates(s) or (self._basis and s.key))
        periods = {period for series in spanning for period in series.periods}
        within = [p for p in periods if p.is_under_a_year and p.calendar != "relative"]
        if not within:
            return ""
        return self._basis or ("ytd" if all(period.is_year_to_date for period in within) else "single")

    @property
    def basis_assumed(self) -> bool:
        """Whether the table left it open, so that the reader should be told. Plain months need no note."""
        if not self.basis or not self._basis or self.table.basis or any(s.other_span() for s in self.series):
            return False
        return self.basis == "ytd" or any(period.months > 1 for period in self.periods)

    # What kind of subject

    @cached_property
    def domain(self) -> str:
        weights: Counter[str] = Counter()
        for series in self.series:
            if series.indicator.topic and series.records:
                topic = series.indicator.topic
                weights["finance" if topic in FINANCE_TOPICS else topic] += series.indicator.importance
        return max(sorted(weights), key=weights.__getitem__, default="")

    @cached_property
    def is_ranking(self) -> bool:
        if len(self.entities) > 1:
            return self.own is None
        rows = [series for series in self.series if series.records]
        if len(rows) < 3 or len(self.periods) > 1 or any(series.key for series in rows):
            return False
        if not rows[0].unit.name and name_quantities([series.label for series in rows]):
            return False
        index_bases = {series.label.removeprefix(without_base(series.label)) for series in rows}
        return len(index_bases) == len({(series.unit, series.measure, series.block) for series in rows}) == 1

    @cached_property
    def is_financial(self) -> bool:
        """A bank, insurer or broker: by its industry if given, else by its name or its lines."""
        return sector.is_financial(self)

    # Among others

    @property
    def peer_count(self) -> int:
        return len(self.panel.peer_names(self.own)) if len(self.entities) == 1 else 1

    @property
    def peers(self) -> list[Facts]:
        """Itself and the other entities of its industry, or of the whole table if that is not given."""
        if self.peer_count == 1:
            return [self]
        return [self.panel.facts_of(name) for name in self.panel.peer_names(self.own)]

    def rank(self, series: Series, period: Period | None = None) -> Fact | None:
        own = series.value(period)
        field = self._field(own)
        return rank(own, field) if own and len(field) > 1 and not is_remainder(series) else None

    def median(self, series: Series, period: Period | None = None) -> Fact | None:
        own = series.value(period)
        field = self._field(own)
        if own is None or len(field) < 3:
            return None
        middle = tuple(field[(len(field) - 1) // 2 : len(field) // 2 + 1])
        value = (middle[0].value + middle[-1].value) / 2
        return Fact(
            "median", series, own.period, value, own.unit, own.decimals, None, middle, count=len(field)
        )

    def _field(self, own: Fact | None) -> list[Fact]:
        """The same figure for every peer that has it, smallest first."""
        if own is None or not is_member(own.series):
            return []
        if len(self.entities) == 1:
            return self.panel.field(self, own)
        return next((b.ranked(own.period)[::-1] for b in self.breakdowns if own.series in b.parts), [])


def _is_issuer(entity: str) -> bool:
    return _ISSUER.fullmatch(fold(entity)) is not None
