"""The subject of one commentary, and all that can be said about it. Nothing is worked out until asked for."""

from __future__ import annotations

import re
import statistics
from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

from jiedu.facts import basis as bases
from jiedu.facts.breakdown import Breakdown, find_breakdowns, is_member
from jiedu.facts.catalogue import FINANCE_TOPICS
from jiedu.facts.cleaning import clean
from jiedu.facts.derived import derive
from jiedu.facts.fact import Fact, State, rank
from jiedu.facts.labels import Aspect
from jiedu.facts.lines import lend_kinds, read_lines, settle_rivals
from jiedu.facts.rounding import round_half_away
from jiedu.facts.series import Series
from jiedu.language.periods import Period
from jiedu.language.script import fold

if TYPE_CHECKING:
    from jiedu.facts.panel import Panel

_ISSUER = re.compile(r"本公司|发行人|公司|本集团|本行|我司|(?:the|our) (?:company|group)")
_FINANCIAL_INDUSTRY = re.compile(r"银行|保险|证券|券商|信托|金融(?!科技|信息)|bank|insur|brokerage")
_FINANCIAL_NAME = re.compile(
    r"银行|农商行|保险|人寿|人保|太保|证券|信托|\b(?:bank|bancorp|bancshares|insurance)\b"
)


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

    # What the table holds

    def printed_series(self) -> list[Series]:
        """The lines before their spans are settled or anything is cleaned."""
        found = read_lines(
            self, [r for entity in self.entities for r in self.table.by_entity[entity]], self._warnings
        )
        lend_kinds(found)
        return found

    @cached_property
    def series(self) -> list[Series]:
        """As reported, in the table's order."""
        found = self.printed_series()
        witnesses = bases.witnesses(found)
        if witnesses:
            self._basis = self.table.basis or self.panel.basis(witnesses)
        is_statement = sum(s.indicator.topic in FINANCE_TOPICS for s in found) >= 3
        bases.set_spans(found, self._basis or self.table.basis or "", is_statement)
        clean(found, self._warnings)
        settle_rivals(found, self._warnings)
        return found

    @cached_property
    def warnings(self) -> list[str]:
        """About this subject's figures. Those about the file as a whole are the table's."""
        mislabelled = [s.label for s in self.series if s.meaning.code and s.meaning.code.mislabelled]
        found = [warning for entity in self.entities for warning in self.table.warnings_of(entity)]
        if mislabelled:
            found.append(
                f"This vendor heads {'、'.join(mislabelled)} with % but gives plain ratios: read as ratios."
            )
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
    def breakdowns(self) -> list[Breakdown]:
        return find_breakdowns(self)

    @cached_property
    def _twins(self) -> dict[tuple[object, ...], list[Series]]:
        twins: dict[tuple[object, ...], list[Series]] = {}
        for series in self.series:
            if series.meaning.aspect != "value":
                twins.setdefault((series.entity, series.meaning.stem, series.meaning.aspect), []).append(
                    series
                )
        return twins

    def twin(self, series: Series, aspect: Aspect) -> Series | None:
        """The line that gives this one's budget, growth or share."""
        found = self._twins.get((series.entity, series.meaning.stem, aspect))
        if not found or series.meaning.aspect != "value":
            return None
        if series.qualifier or len(found) > 1:
            place = (series.block, series.parent)
            found = [twin for twin in found if (twin.block, twin.parent) == place] or found[
                : not series.qualifier
            ]
        is_cumulative = series.meaning.basis == "ytd"
        return min(found, key=lambda twin: (twin.meaning.basis == "ytd") != is_cumulative, default=None)

    def growth(self, series: Series, period: Period | None = None) -> Fact | None:
        """The change on the year: from the figures, or from the table's own growth rate.

        Outside company accounts the table's rate wins where the two differ, as it may be at constant prices
        or on a comparable basis.
        """
        worked = series.on_year(period)
        is_account = series.indicator.topic in FINANCE_TOPICS
        if worked and (is_account or worked.kind != "rate" or worked.operands[1].value < 0):
            return worked
        stated = self._stated_growth(series, period)
        if worked and (not stated or round_half_away(worked.value, 1) == round_half_away(stated.value, 1)):
            return worked
        return stated

    def _stated_growth(self, series: Series, period: Period | None) -> Fact | None:
        twin = self.twin(series, "on_year")
        level = series.value(period) if twin or self._twins else None
        if level is None or level.value <= 0:
            return None
        if not twin and level.period and (level.period.months == 12 or self.domain == "finance"):
            twin = self.twin(series, "growth")
        cell = twin.value(level.period) if twin else None
        if cell is None or cell.unit.name != "%" or cell.value <= -100:
            return None
        if cell.value > 100 and series.indicator.nature in ("profit", "cash"):
            return None  # Vendors print such rates for a swing from a loss too.
        state: State = "flat" if abs(cell.value) < 0.05 else "up" if cell.value > 0 else "down"
        fact = Fact("rate", series, level.period, cell.value, cell.unit, cell.decimals, None, (cell,))
        fact.base = level.period and level.period.year_before()
        fact.state, fact.against, fact.note, fact.expression = state, "year", "reported", "{0}"
        return fact

    # When

    @cached_property
    def periods(self) -> list[Period]:
        return sorted({period for series in self.series for period in series.records if period})

    @cached_property
    def period(self) -> Period | None:
        """The one asked for, or the latest that the main lines reach: not a forecast, nor a stray date."""
        lines = [s for s in self.series if s.periods and s.meaning.aspect != "budget"]
        lines = lines or [s for s in self.series if s.periods]
        main = [s for s in lines if s.indicator.importance >= 4 and s.entity == self.own] or lines
        if self._asked:
            return self._span_at(self._asked, main) or self._span_at(self._asked, lines) or self._asked
        estimates = {period.end for period in self.table.estimates}
        lasts = Counter(
            next(
                (p for p in reversed(s.periods) if p.calendar != "trailing" and p.end not in estimates),
                s.periods[0 if estimates else -1],
            )._replace(months=0)
            for s in main
        )
        enough = [last for last, count in lasts.items() if count >= 0.2 * lasts.total()]
        return self._span_at(max(enough or lasts), main) if lasts else None

    def _span_at(self, asked: Period, lines: list[Series]) -> Period | None:
        """The table's own span for a period: 2024Q3 is nine months where the figures are cumulative."""
        end, months, calendar = asked
        ending = {
            p for series in lines for p in series.periods[::-1] if p.end == end and p.calendar == calendar
        }
        if not ending and months == 12:  # "2024" also names a financial year that ends during 2024.
            ending = {p for s in lines for p in s.periods if p.end.year == end.year and p.months == 12}
            ending = {p for p in ending if p.calendar != "trailing"}
        if (months and asked in ending) or (months > 3 and ending and months > max(ending).months > 0):
            return asked
        earlier = (
            {p[1:] for series in lines for p in series.periods if p.end < end} if len(ending) > 1 else ()
        )
        return max(ending, key=lambda period: (period[1:] in earlier, period), default=None)

    @cached_property
    def basis(self) -> str:
        """For flows within a year: "ytd" or "single". Otherwise ""."""
        flows = [s for s in self.series if bases.accumulates(s) and s.periods]
        within = {
            p for series in flows for p in series.periods if 0 < p.months < 12 and p.calendar != "relative"
        }
        if not within:
            return ""
        return self._basis or ("ytd" if all(period.is_year_to_date for period in within) else "single")

    @property
    def basis_assumed(self) -> bool:
        """Whether the table left that open, so that the reader should be told. A month is taken as a month."""
        if not self.basis or not self._basis or self.table.basis:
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
        return len({(series.unit, series.measure, series.block) for series in rows}) == 1

    @cached_property
    def is_financial(self) -> bool:
        """A bank, insurer or broker: by its industry if given, else by its name or its lines."""
        industry = self.attributes.get("industry")
        if industry:
            return bool(_FINANCIAL_INDUSTRY.search(fold(industry)))
        if _FINANCIAL_NAME.search(fold(self.entity or self.table.title)):
            return True
        if any("banking" in series.indicator.traits for series in self._by_key.values()):
            return True
        revenue = max(map(self._now, ("revenue", "total_revenue", "main_revenue")))
        assets = self._now("total_assets")
        if max(map(self._now, ("net_interest_income", "earned_premium"))) > 0.3 * revenue:
            return not self._now("cost_of_sales") > 0.5 * revenue
        if assets and self._now("deposits") > 0.4 * assets:
            return True
        recent = self._by_key["total_assets"].periods[-3:] if assets else []
        # Their balance sheets have no current section, so a standard export leaves those lines empty.
        unclassified = any(s.key == "current_assets" and not any(map(s.value, recent)) for s in self.series)
        return unclassified and self._now("total_liabilities") > 0.5 * assets > 0

    def _now(self, key: str) -> float:
        fact = self._by_key[key].value() if key in self._by_key else None
        return fact.value if fact else 0.0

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
        return rank(own, [fact.value for fact in field]) if own and len(field) > 1 else None

    def median(self, series: Series, period: Period | None = None) -> Fact | None:
        own = series.value(period)
        field = self._field(own)
        if own is None or len(field) < 3:
            return None
        middle = tuple(field[(len(field) - 1) // 2 : len(field) // 2 + 1])
        value = statistics.fmean(fact.value for fact in middle)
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
