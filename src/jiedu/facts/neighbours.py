"""What a line's neighbours show about it, where its own label does not."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import median

from jiedu.facts.catalogue import UNKNOWN, Indicator
from jiedu.facts.labels import INDEX, YEARLY_INDEX, Meaning, chained_index
from jiedu.facts.series import Series
from jiedu.language.periods import Period, span
from jiedu.language.script import fold
from jiedu.language.units import CURRENCIES, NO_UNIT, PERCENT
from jiedu.tables.vocabulary import BRIDGE, WHOLE_YEAR

_WORKING_CAPITAL = ("receivables", "inventory", "payables", "prepayments", "accrued_expenses")
_YEARLY_BUDGET = re.compile(rf"(?:{WHOLE_YEAR}) ?(?:预算|目标|计划|budget|target)", re.I)
_LENDING = re.compile(r"贷|存款|[银分支全总商]行|拨备|息差|资本|资产|逾期|不良余额")
_TENDER = re.compile(r"cards?|eftpos|(?:刷卡|银行卡|微信|支付宝)(?:支付|收款)?", re.I)
_PLANNED = ("计划", "目标", "Planned ", "Target ")
_NEAR = 1.3  # The most by which figures typically miss or beat a target that is for their own period.
_FLOW = re.compile(r"(?:量|额|收入|产值|次数?)$")


def read_in_company(found: list[Series]) -> None:
    _read_plans(found)
    if any(series.meaning.aspect == "budget" for series in found):
        _settle_budgets(found)
        _date_targets(found)
    known = [series for series in found if series.indicator.key]
    if known:
        _settle_revenue(known, found)
        _read_credits(known, found)
        _read_movements(known)
        _read_trade_balance(known, found)
        _read_defects(known, found)
        _read_takings(known, found)
        _read_power(known)
        _read_netted_cash(known)
    _read_bridge(found)
    _read_shares(found)
    _read_share_columns(found)
    _lend_index(found)
    _lend_kinds(found)


def _read_plans(found: list[Series]) -> None:
    """Beside 实际产量, 计划产量 is its budget. Beside plain "Downtime", "Planned downtime" is a part."""
    for plan in (series for series in found if series.label.startswith(_PLANNED)):
        name = fold(plan.label.removeprefix(next(filter(plan.label.startswith, _PLANNED))))
        for actual in (s for s in found if fold(s.label) in (f"实际{name}", f"actual {name}")):
            plan.indicator = actual.indicator.anonymous()
            plan.meaning = Meaning(plan.indicator, actual.meaning.stem, "budget")


def _settle_budgets(found: list[Series]) -> None:
    """With no actual figures beside it, "Budget deficit" or "Advertising budget" is a line like any other."""
    for series in (series for series in found if series.meaning.aspect == "budget"):
        stems = (other.meaning.stem for other in found if other.meaning.aspect == "value")
        if not series.measure and series.meaning.stem not in stems:
            series.meaning, series.indicator = Meaning(UNKNOWN, series.label), UNKNOWN
        elif _YEARLY_BUDGET.search(series.measure or series.label):  # Even under the heading 1-5月.
            series.records = {p and _year_of(p): record for p, record in series.records.items()}


def _date_targets(found: list[Series]) -> None:
    """One target beside several periods is for those of about its size. If none is, it is only a line."""
    actuals = {(s.entity, s.meaning.stem): s for s in found if s.meaning.aspect == "value" and any(s.records)}
    undated = (s for s in found if s.meaning.aspect == "budget" and s.measure and None in s.records)
    pairs = {s: actual for s in undated if (actual := actuals.get((s.entity, s.meaning.stem)))}
    ratios: dict[int, list[float]] = defaultdict(list)  # By the length of the period.
    for target, actual in pairs.items():
        for period, record in actual.records.items():
            if period and record.value and actual.indicator.kind != "rate" and target.largest:
                ratios[period.months].append(abs(record.value) / target.largest)
    alike = [months for months, sizes in ratios.items() if 1 / _NEAR < median(sizes) < _NEAR]
    for target, actual in pairs.items():
        is_rate = actual.indicator.kind == "rate"  # A rate's target holds for a span of any length.
        if periods := [p for p in actual.records if p and (is_rate or alike == [p.months])]:
            target.records = dict.fromkeys(periods, target.records[None])
        else:
            target.meaning = target.meaning._replace(aspect="other")


def _year_of(period: Period) -> Period:
    is_part = period.is_under_a_year and period.calendar != "relative"
    return span(period.end.year, 12, 12, period.calendar) if is_part else period


def _settle_revenue(known: list[Series], found: list[Series]) -> None:
    sales = [series for series in known if series.indicator.key in ("revenue", "total_revenue")]
    totals = {(s.entity, s.measure) for s in sales if s.key == "total_revenue" and s.role == "total"}
    interest = max((s.largest for s in known if s.key == "net_interest_income"), default=0) / 2
    has_total = bool(sales) and any(label.lower() == "total" for label in {s.label for s in found})
    is_one_line = len({series.label for series in known}) == 1
    for series in sales:
        label = fold(series.label)
        # With no other line of the accounts, "Sales" may count cars and 收益 may be any gain.
        is_vague = label in ("收益", "实际收益", "total income") or (
            label in ("sales", "turnover") and series.unit.name not in CURRENCIES
        )
        # In a list with a total, it may be a department.
        is_vague = is_vague or (label == "sales" and has_total)
        # Above "Total revenue", a line called "Sales" is only one of its parts.
        is_part = series.key == "revenue" and label.isascii() and (series.entity, series.measure) in totals
        is_part = is_part or (label == "销售收入" and any(other.label == "销售净额" for other in found))
        is_part = is_part or series.largest < interest  # A bank's filing calls its fees "revenue".
        if is_part or (is_vague and is_one_line):
            series.indicator = series.indicator.anonymous()


def _read_credits(known: list[Series], found: list[Series]) -> None:
    """A ledger shows income as a negative, and a "profit" of -900 is then no loss.

    The signs are turned if the costs and the profit bear that out. Otherwise those lines are not judged.
    """
    sales = next((series for series in known if series.key in ("revenue", "total_revenue")), None)
    if sales is None or len(values := sales.printed_values()) < 2 or max(values) >= 0:
        return
    period = max(filter(None, sales.records), default=None)
    printed = {s: (record.value or 0) if (record := s.records.get(period)) else 0 for s in known}
    spent = sum(printed[s] for s in known if s.indicator.nature == "cost" and s.role == "item")
    profits = [series for series in known if series.indicator.nature == "profit"]
    credits = [*(series for series in known if series.key.endswith("revenue")), *profits]
    is_summed = all(
        printed[s] * (printed[sales] + spent) > 0 and printed[s] > printed[sales] for s in profits
    )
    if 0 < spent < -2 * printed[sales] and is_summed and len({series.entity for series in known}) == 1:
        stems = {series.meaning.stem for series in credits}
        for series in (
            s for s in found if s.meaning.stem in stems and s.meaning.aspect in ("value", "budget")
        ):
            series.factor = -series.factor
    else:
        for series in credits:
            series.indicator = Indicator(kind="flow")


def _read_trade_balance(known: list[Series], found: list[Series]) -> None:
    """Beside exports and imports, "Balance" is for the period, and does not stand at its end."""
    for series in found if {"exports", "imports"} <= {series.key for series in known} else ():
        if fold(series.label) == "balance":
            series.indicator = Indicator(kind="flow")


def _read_defects(known: list[Series], found: list[Series]) -> None:
    """不良率 is a lender's bad loans only where the table speaks of lending. A factory's is its rejects."""
    for series in (series for series in known if series.label == "不良率" and series.key == "npl_ratio"):
        table = series.facts.table
        if not _LENDING.search(" ".join((table.title, series.entity, *{other.label for other in found}))):
            series.indicator = Indicator(kind="rate")


def _read_takings(known: list[Series], found: list[Series]) -> None:
    """Beside "Card", "Cash" is a way to pay and no balance."""
    for series in (series for series in known if series.key.endswith("cash")):
        if any(_TENDER.fullmatch(other.label) for other in found):
            series.indicator = UNKNOWN


def _read_power(known: list[Series]) -> None:
    """用电量 and 发电量 are an economy's only beside its other statistics. Alone they may be one plant's."""
    macro = [series for series in known if series.indicator.topic == "macro"]
    if all(series.key.startswith("electricity_") and "全" not in series.label for series in macro):
        for series in macro:
            series.indicator = series.indicator.anonymous()


def _read_netted_cash(known: list[Series]) -> None:
    """Above a net debt, cash in brackets is taken off the debt, and is no overdraft."""
    debts = [value for series in known if series.key == "net_debt" for value in series.printed_values()]
    for series in (series for series in known if series.key == "cash"):
        if min(debts, default=0) > 0 > max(series.printed_values(), default=0):
            series.factor = -1.0


def _read_movements(found: list[Series]) -> None:
    """Above operating cash flow, a negative "Inventory" shows that such lines are the year's movements."""
    for block in {series.block for series in found if series.key == "operating_cash_flow"}:
        lines = [series for series in found if series.block == block and series.key in _WORKING_CAPITAL]
        is_negative = any(value < 0 for series in lines for value in series.printed_values())
        if is_negative and not any(series.key == "total_assets" for series in found):
            for series in lines:
                series.indicator = Indicator(kind="flow")
                series.qualifier = "现金流影响" if series.facts.language == "zh" else "effect on cash"


def _read_bridge(found: list[Series]) -> None:
    """Between the two ends of a bridge, "Price" is the effect of prices."""
    if len(found) < 3 or not BRIDGE.search(found[0].facts.table.title):
        return
    found[0].role = found[-1].role = "total"
    for series in found[1:-1]:
        series.indicator, series.qualifier = Indicator(kind="flow"), "effect"


def _read_shares(found: list[Series]) -> None:
    """Figures that come to 100 in every period are shares, though only some of them carry a % sign."""
    if len(found) < 2 or any(
        series.unit not in (NO_UNIT, PERCENT) or series.largest > 100 for series in found
    ):
        return
    wholes = [s for s in found if len(s.records) > 1 and set(s.printed_values()) == {100}]
    is_bare = any(series.unit == NO_UNIT for series in found)
    if len(wholes) == 1 and len(found) > 2 and sum(series.largest for series in found) >= 199:
        for series in found if is_bare else ():
            series.unit, series.indicator = PERCENT, Indicator(kind="rate")
    elif is_bare and _come_to_100(found, least=2):
        for series in found:
            series.indicator = Indicator(kind="rate")


def _read_share_columns(found: list[Series]) -> None:
    """A column headed 占比 with no % sign is in per cent if its rows, or its total, come to 100."""
    columns: dict[tuple[str, str], list[Series]] = defaultdict(list)
    for series in found:
        if series.meaning.aspect == "share" and series.measure and series.unit == NO_UNIT:
            columns[series.block, series.measure].append(series)
    for column in columns.values():
        if any(set(series.printed_values()) == {100} for series in column) or _come_to_100(column, least=1):
            for series in column:
                series.unit = PERCENT


def _come_to_100(found: list[Series], least: int) -> bool:
    sums: dict[Period | None, float] = defaultdict(float)
    for series in found:
        for period, record in series.records.items():
            sums[period] += record.value or 0
    return len(sums) >= least and all(abs(total - 100) < 0.25 for total in sums.values())


def _lend_index(found: list[Series]) -> None:
    """A bare 96.9 is an index on last year = 100 beside another such, or beside its own change of -3.1."""
    bare = [series for series in found if series.unit == NO_UNIT]
    has_pmi = any(series.key.endswith("pmi") for series in found)  # Its parts stand around 50.
    for series in bare:  # With no base stated, it may be such an index, and so gets no rate.
        is_index = series.label.lower().endswith(("指数", "index")) and has_pmi
        if not series.key and (is_index or (series.label.endswith("指数") and _is_near_100(series))):
            series.indicator = INDEX
    unknown = [series for series in bare if not series.indicator.kind]
    if not unknown:
        return
    texts = (unknown[0].facts.table.title, *(series.label for series in found))
    indices = set(filter(None, map(chained_index, map(fold, texts))))
    rates = {(s.entity, s.meaning.stem): s for s in found if s.meaning.aspect == "on_year"}
    for series in unknown:
        if _is_index_of(series, rates.get((series.entity, series.meaning.stem))):
            series.indicator = YEARLY_INDEX
        elif indices and "100" not in series.label and _is_near_100(series):
            series.indicator = next(iter(indices)) if len(indices) == 1 else INDEX


def _is_near_100(series: Series) -> bool:
    return all(60 < value < 160 for value in series.printed_values())


def _is_index_of(series: Series, rate: Series | None) -> bool:
    rates = {period: record.value for period, record in rate.records.items()} if rate else {}
    pairs = [(record.value, rates.get(period)) for period, record in series.records.items()]
    gaps = [level - change - 100 for level, change in pairs if level and change is not None]
    return len(gaps) > 1 and all(abs(gap) < 0.06 for gap in gaps)


def _lend_kinds(all_series: list[Series]) -> None:
    """An unknown line among nothing but balances is a balance, and likewise for flows."""
    unknown = [s for s in all_series if not s.indicator.kind or "guessed" in s.indicator.traits]
    if not unknown:
        return
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    for series in {(s.block, s.label): s for s in all_series}.values():  # One column of funds is one line.
        if series.indicator.known and series.indicator.kind != "rate" and series.key != "closing_cash":
            kinds[series.block][series.indicator.kind] += 1
    # Chinese tables head flows with a span and balances with a date, unless they use dates for both.
    dates_mean_balances = unknown[0].facts.language == "zh" and not any(
        (series.key or series.indicator.kind == "flow") and not series.indicator.instant and _is_dated(series)
        for series in all_series
    )
    for series in unknown:
        indicator, company = series.indicator, kinds[series.block]
        stands = company["balance"] >= max(4, 9 * company["flow"]) or (
            dates_mean_balances
            and not indicator.nature
            and _is_dated(series)
            and not _FLOW.search(series.label)
        )
        if stands:
            traits = indicator.traits | {"instant"}
            series.indicator = replace(indicator, kind=indicator.kind or "balance", traits=traits)
        elif not indicator.kind and company["flow"] >= max(4, 9 * company["balance"]):
            series.indicator = replace(indicator, kind="flow")


def _is_dated(series: Series) -> bool:
    return all(p and not p.months and not p.end.month % 3 and p.end.day >= 30 for p in series.records)
