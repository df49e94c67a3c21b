"""Lines that give another line's budget, share or growth."""

import re
from collections import defaultdict

from jiedu.facts.catalogue import FINANCE_TOPICS
from jiedu.facts.fact import Fact, stated_change
from jiedu.facts.labels import Aspect
from jiedu.facts.rounding import round_half_away
from jiedu.facts.series import Series
from jiedu.language.dates import SO_FAR
from jiedu.language.periods import LAST_PERIOD, THIS_PERIOD, Period
from jiedu.language.units import PERCENT, POINTS
from jiedu.tables.vocabulary import measure_kind

_WIDEST_GAP = 50  # Points.
_SINCE_YEAR_END = re.compile(r"[较比](?:年初|上年末)")
_SUPERSEDED = re.compile(r"prev|prior|last|original", re.I)

Index = dict[tuple[str, str, Aspect], list[Series]]


def index(all_series: list[Series]) -> Index:
    twins: Index = defaultdict(list)
    for series in all_series:
        if series.meaning.aspect != "value":
            twins[series.entity, series.meaning.stem, series.meaning.aspect].append(series)
    return twins


def is_forecast(series: Series) -> bool:
    return measure_kind(series.measure) == "forecast" and not _SUPERSEDED.match(series.measure)


def forecasts(all_series: list[Series]) -> frozenset[Series]:
    """The one forecast column of a table without actuals.

    Beside actuals, a forecast may be for the whole year, for what is left of it, or for the months so far.
    """
    if any(series.meaning.aspect == "value" for series in all_series):
        return frozenset()
    found = list(filter(is_forecast, all_series))
    return frozenset(found if len({series.measure for series in found}) == 1 else ())


def find(twins: Index, series: Series, aspect: Aspect, period: Period | None) -> Series | None:
    found = twins.get((series.entity, series.meaning.stem, aspect))
    if not found:
        return None
    if series.meaning.aspect != "value" and not (aspect == "budget" and series in series.facts.forecasts):
        return None
    beside = [twin for twin in found if (twin.block, twin.parent) == (series.block, series.parent)]
    if beside or series.qualifier:
        found = beside
    is_cumulative = series.meaning.basis == "ytd"
    found = [twin for twin in found if period in twin.records] or found
    if aspect == "budget":  # A revised budget stands after the original.
        found = [twin for twin in found if not _is_anothers(twin, series)]
        found = [twin for twin in found if is_cumulative or twin.meaning.basis != "ytd"]
        found = [twin for twin in found if SO_FAR.search(twin.measure)] or found[::-1]
    return min(found, key=lambda twin: (twin.meaning.basis == "ytd") != is_cumulative, default=None)


def _is_anothers(budget: Series, series: Series) -> bool:
    """Both "Sales" and "Net sales" are revenue, but a budget is for the one whose name it has."""
    actuals = (other for other in series.facts.series if other.meaning.aspect == "value")
    return budget.label != series.label and any(other.label == budget.label for other in actuals)


def growth(series: Series, period: Period | None) -> Fact | None:
    """Outside company accounts the table's own rate wins, as it may be at constant prices."""
    worked = series.on_year(period)
    is_statistic = "累计值" in series.label  # Its rate is on a like-for-like set of firms.
    is_account = series.indicator.topic in FINANCE_TOPICS and not is_statistic
    if worked and (is_account or worked.note or worked.kind != "rate" or worked.operands[1].value < 0):
        return worked
    stated = _stated_growth(series, period)
    places = min(stated.decimals, 1) if stated else 0  # A table's 13% does not contradict 13.4%.
    if worked and (
        not stated or round_half_away(worked.value, places) == round_half_away(stated.value, places)
    ):
        return worked
    # Prices and coverage explain some gap. A wider one shows that the column is not this line's rate.
    return worked if worked and stated and abs(worked.value - stated.value) > _WIDEST_GAP else stated


def _stated_growth(series: Series, period: Period | None) -> Fact | None:
    facts, level = series.facts, series.value(period)
    if level is None or level.value <= 0:
        return None
    span = level.period
    # A bare "growth" beside months or quarters might be on the period before, except in accounts.
    is_on_year = facts.domain == "finance" or series.meaning.basis == "ytd"
    if series.indicator.instant and span and span.end.month != 12:
        is_on_year = False  # It may be since the start of the year.
    if span == THIS_PERIOD and LAST_PERIOD in series.records:
        is_on_year = False  # It is on 上期, which may be a month ago.
    if is_on_year and series.meaning.basis and any(_SINCE_YEAR_END.match(s.measure) for s in facts.series):
        is_on_year = False  # It goes with that change.
    twins = [facts.twin(series, "on_year", span)]
    years = [other for other in series.periods if span and other.months == span.months == 12 and other < span]
    is_gapped = span and years and years[-1].end.year < span.end.year - 1  # As between two censuses.
    if (is_on_year or (span and span.months == 12)) and not is_gapped:
        twins.append(facts.twin(series, "growth", span))
    cell = next(filter(None, (twin.value(span) for twin in twins if twin)), None)
    if cell and "chained" in cell.indicator.traits:
        return stated_change(level, cell)
    if cell is None or cell.unit.name != (POINTS if level.unit == PERCENT else PERCENT).name:
        return None
    # Vendors print rates past 100% for a swing from a loss too.
    is_swing = cell.value <= -100 or (cell.value > 100 and series.indicator.nature in ("profit", "cash"))
    return None if is_swing else stated_change(level, cell)
