"""Growth: revenue and profit, their pace, and whether they move together."""

from __future__ import annotations

from jiedu.analyst.changes import (
    LEAP,
    PACE,
    change_of,
    pace_of,
    previous_growth,
    rate_of,
    short_step,
    value_of,
)
from jiedu.analyst.draft import Draft
from jiedu.analyst.rules.gauges import is_material
from jiedu.commentary import Sentence
from jiedu.facts import Fact, Series
from jiedu.language.steps import STEPS

FAST = 20  # Growth (%) that counts as rapid, and a fall that counts as sharp.
SLIGHT = 3
IN_STEP = 1.5  # Times. Rates further apart are not alike, however few the points between them.
TRANSFORMED = 80  # Compound growth (%) this fast comes of a merger or a start from nothing, and is no trend.
OTHER_PROFITS = (
    "operating_profit",
    "pretax_profit",
    "recurring_net_profit",
    "adjusted_operating_profit",
    "ebit",
)
REPORTED_REVENUE = ("revenue_growth", "total_revenue_growth", "main_revenue_growth")
REPORTED_PROFIT = ("parent_net_profit_growth", "net_profit_growth")


def growth(draft: Draft) -> None:
    facts = draft.facts
    revenue, profit = facts.revenue, facts.profit
    sales = change_of(revenue) or _reported(draft, revenue, REPORTED_REVENUE)
    earnings = change_of(profit) or _reported(draft, profit, REPORTED_PROFIT)
    if not (profit or earnings):
        profit = facts.get(*OTHER_PROFITS)
        earnings = change_of(profit)
    if not (sales or earnings):
        _without_comparison(draft, revenue, profit)
        return
    draft.add(_line(draft, revenue, sales, is_lead=True), _line(draft, profit, earnings, is_lead=not sales))
    lines = [series for series in (revenue, profit) if series]
    draft.add(None if earnings else _doubtful_rate(draft))
    if draft.normal:
        draft.add(_operating_contrast(draft, earnings))
        _latest_stretch(draft, lines)
        _beyond(draft, lines)
    if draft.long:
        _long_view(draft, lines)
    verdict = _verdict(draft, sales, earnings)
    is_echo = not (sales and earnings) and _only_repeats(draft, verdict, sales or earnings)
    is_fit = not is_echo and not _is_overnight(sales or earnings)
    lead = sales or earnings
    if lead and lead.against == "period" and lead.period and lead.period.is_under_a_year:
        # It may be the season, so the verdict must not pass for one on the year.
        verdict = draft.say("growth.on_period", against=draft.formatter.against(lead), first=verdict)
    draft.conclude(draft.heading("growth"), verdict if is_fit else None, _weight(sales, earnings))


def _is_overnight(change: Fact | None) -> bool:
    """From a Monday to a Tuesday, sales move and the business does not grow."""
    if not (change and change.period and change.base) or change.period.calendar in STEPS:
        return False
    return not change.period.months and (change.period.end - change.base.end).days < 7


def _only_repeats(draft: Draft, verdict: Sentence, change: Fact | None) -> bool:
    """As "Revenue grew" does before "Revenue rose 5%"."""
    if change is None or draft.facts.table.is_pair or _state(change) not in ("up", "down", "flat"):
        return False
    return not _degree(_rate(change)) or verdict.text.startswith(draft.names.of(change.series))


def _reported(draft: Draft, level: Series | None, keys: tuple[str, ...]) -> Fact | None:
    """A growth rate that the table gives without the amount behind it.

    Vendors print rates for a swing between profit and loss too, and those cannot be read as growth.
    """
    rate = None if level and level.on_year() else value_of(draft.facts.get(*keys))
    if rate is None or rate.unit.name != "%" or rate.value <= -100:
        return None
    if keys is REPORTED_PROFIT:
        series = draft.facts.profit or draft.facts.get("net_margin", "eps")
        periods = (rate.period, rate.period.year_before()) if rate.period else (None,)
        figures = [figure for period in periods if series and (figure := series.value(period))]
        if any(figure.value <= 0 for figure in figures) or (rate.value > 100 and len(figures) < 2):
            return None
    return rate


def _doubtful_rate(draft: Draft) -> Sentence | None:
    rate = value_of(draft.facts.get(*REPORTED_PROFIT))
    return draft.say("growth.swing", first=draft.level(rate)) if rate and rate.unit.name == "%" else None


def _operating_contrast(draft: Draft, earnings: Fact | None) -> Sentence | None:
    """Tax or a one-off item can send the bottom line the other way from the business."""
    change = change_of(draft.facts.get("operating_profit"))
    if not (change and earnings) or change.direction * _sign(earnings) >= 0 or not is_material(change):
        return None
    return draft.say("growth.contrast", first=draft.moved(change))


def over_other_span(draft: Draft, series: Series | None) -> Sentence | None:
    """A monthly report gives the year to date beside the month."""
    span = series.other_span() if series else None
    if series is None or span is None or (value := series.value(span)) is None:
        return None
    change = draft.facts.growth(series, span)
    return draft.moved(change) if change else draft.level(value)


def _line(draft: Draft, series: Series | None, change: Fact | None, is_lead: bool) -> Sentence | None:
    """The movement, with a change of pace or else a long streak."""
    if change and change.kind == "value":
        draft.add(draft.movement(series))
        return _reported_line(draft, change)
    clause = draft.movement(series)
    before = previous_growth(change) if change and is_lead and draft.normal else None
    if clause and change and before and (pace := pace_of(change, before)):
        return draft.say(f"pace.{pace}", first=clause, before=before, earlier=draft.earlier(before, change))
    return draft.with_streak(clause, change)


def _reported_line(draft: Draft, rate: Fact) -> Sentence:
    draft.mark_told(rate.series)
    name = draft.names.grown(rate.series)
    clause = draft.say(f"growth.reported.{_state(rate)}", name=name, when=draft.when(rate), value=rate)
    gap = rate.series.on_year()
    if not draft.normal or gap is None or abs(gap.value) < 1:
        return clause
    before = gap.operands[1]
    if not 0 < min(rate.value, before.value) <= max(rate.value, before.value) < LEAP:
        return clause
    key = "pace.faster" if gap.value > 0 else "pace.slower"
    return draft.say(key, first=clause, before=before, earlier=draft.earlier(before, gap))


def _latest_stretch(draft: Draft, lines: list[Series]) -> None:
    """The last quarter or month: taken out of a year-to-date figure, or set against the one before."""
    cumulative = lines if draft.facts.basis else []
    singles = [single for series in cumulative if (single := series.single()) and single != series.value()]
    if not singles:
        steps = (short_step(change) for series in lines if (change := change_of(series)))
        draft.add(*(_step_clause(draft, step) for step in steps if step))
        draft.add(*(over_other_span(draft, series) for series in lines))
        return
    changes = [draft.facts.growth(s.series, s.period) or s.series.on_period(s.period) for s in singles]
    if not (lead := next(filter(None, changes), None)):
        return
    when = draft.turn_to(lead)
    first = draft.moved(lead)
    clauses = [with_step(draft, first, lead) or first]  # Before the next, which then restates its own base.
    clauses += [draft.moved(change) for change in changes if change and change is not lead]
    draft.add(draft.say("growth.stretch", when=when, first=draft.joined("then", clauses)))


def _step_clause(draft: Draft, step: Fact) -> Sentence:
    return draft.say("move.step", name=draft.names.of(step.series), against=draft.against(step), change=step)


def with_step(draft: Draft, clause: Sentence | None, change: Fact) -> Sentence | None:
    step = short_step(change) if change.state in ("up", "down") else None
    if clause is None or step is None:
        return clause
    key = "move.and_step" if step.direction == change.direction else "move.but_step"
    return draft.say(key, first=clause, against=draft.against(step), change=step)


def _beyond(draft: Draft, lines: list[Series]) -> None:
    """Later figures that the table sets apart: the trailing twelve months, or its first forecast."""
    focus, is_estimate = draft.facts.period, draft.facts.table.is_estimate
    for period in lines[0].periods if lines else ():
        key = "trailing" if period.calendar == "trailing" else "projected" if is_estimate(period) else ""
        if key and focus and period.end > focus.end:
            values = [value for series in lines if (value := series.value(period))]
            items = [draft.say("growth.figure", name=draft.names.of(v.series), value=v) for v in values]
            when = draft.formatter.period(period)
            draft.add(draft.say(f"growth.{key}", when=when, first=draft.joined("and", items)))
            return


def _long_view(draft: Draft, lines: list[Series]) -> None:
    draft.add(*(compound_growth(draft, series, 3, draft.names.of(series)) for series in lines))
    for keys in (("eps", "diluted_eps"), ("total_assets",)):
        if change := change_of(draft.facts.get(*keys)):
            draft.add(draft.moved(change))


def compound_growth(draft: Draft, series: Series, years: int, name: str) -> Sentence | None:
    rate = series.cagr(None, years)
    if rate is None or not rate.direction or rate.value >= TRANSFORMED:
        return None
    key = "long_run.growth" if rate.direction > 0 else "long_run.decline"
    return draft.say(key, name=name, rate=rate)


def _without_comparison(draft: Draft, revenue: Series | None, profit: Series | None) -> None:
    """The latest figures have nothing like them a year before, so judge the last change that there is."""
    lines = [series for series in (revenue, profit) if series]
    values = [value for series in lines if (value := series.value())]
    earlier = _last_comparable(draft, lines)
    if not earlier and all(draft.is_told(value.series) for value in values):
        return
    draft.add(*map(draft.moved, earlier))
    draft.add(*map(draft.level, values))
    _latest_stretch(draft, lines)
    verdict = None
    if changes := earlier or [step for series in lines if (step := series.on_period())]:
        sales, earnings = (next((c for c in changes if c.series is line), None) for line in (revenue, profit))
        verdict = draft.say(
            "growth.as_of", when=draft.during(changes[0]), first=_verdict(draft, sales, earnings)
        )
    is_one_of_cases = not draft.facts.periods and draft.facts.peer_count > 1  # Its peers may be its years.
    if values and (verdict or not draft.facts.table.is_pair) and not is_one_of_cases:
        draft.add(_doubtful_rate(draft) or draft.say("growth.no_comparison"))
    draft.conclude(draft.heading("growth"), verdict, 3)


def _last_comparable(draft: Draft, lines: list[Series]) -> list[Fact]:
    focus = draft.facts.period
    recent = [period for period in lines[0].periods if period.end < focus.end][-2:] if lines and focus else []
    for period in reversed(recent):
        if changes := [change for series in lines if (change := series.on_year(period))]:
            return changes
    return []


def _state(change: Fact | None) -> str:
    if change is None:
        return ""
    if change.kind == "value":
        return "flat" if abs(change.value) < 0.05 else "up" if change.value > 0 else "down"
    if change.state == "flat" and change.operands[0].value < 0:
        return "loss_flat"
    return change.state


def _rate(change: Fact | None) -> float | None:
    return change.value if change and change.kind == "value" else rate_of(change)


def _verdict(draft: Draft, sales: Fact | None, earnings: Fact | None) -> Sentence:
    top, bottom = _state(sales), _state(earnings)
    if top not in ("up", "down", "flat"):  # Negative revenue is a correction, not a trend.
        top = ""
    top_rate, bottom_rate = _rate(sales), _rate(earnings)
    shape = f"{top}_{bottom}"
    if top == bottom and top_rate is not None and bottom_rate is not None and top != "flat":
        gap = abs(bottom_rate) - abs(top_rate)
        if gap >= PACE and (top == "up" or abs(bottom_rate) >= 1.5 * abs(top_rate)):
            shape += "_profit_leads"
        elif gap <= -PACE:
            shape += "_profit_lags"
        elif min(abs(top_rate), abs(bottom_rate)) >= FAST:
            shape += "_fast"
    if sales and shape == "up_up" and draft.normal:
        pace = pace_of(sales, previous_growth(sales))
        shape += f"_{pace}" if pace in ("faster", "slower") else ""
    if (
        shape.startswith("up_up")
        and top_rate
        and bottom_rate
        and "profit" not in shape
        and "fast" not in shape.split("_")
    ):
        shape = shape if 1 / IN_STEP < bottom_rate / top_rate < IN_STEP else "up_up_apart"
    if f"growth.both.{shape}" in draft.phrases:
        return draft.say(f"growth.both.{shape}", sales=sales, earnings=earnings)
    parts = [
        draft.say(f"growth.{line}.{state}{_degree(rate)}", change=change)
        for line, state, rate, change in (
            ("revenue", top, top_rate, sales),
            ("profit", bottom, bottom_rate, earnings),
        )
        if state
    ]
    at_odds = sales and earnings and _sign(sales) * _sign(earnings) < 0
    return draft.joined("but" if at_odds else "and", parts) or draft.say("growth.unclear")


def _sign(change: Fact) -> float:
    return change.value if change.kind == "value" else change.direction


def _degree(rate: float | None) -> str:
    if rate is None or abs(rate) < 0.05:
        return ""
    return "_fast" if abs(rate) >= FAST else "_slight" if abs(rate) < SLIGHT else ""


def _weight(sales: Fact | None, earnings: Fact | None) -> float:
    """Always high enough to stay in a short commentary; higher the larger the swing."""
    swing = sum(min(abs(rate), 100) / 50 for change in (sales, earnings) if (rate := _rate(change)))
    turn = {"turned_negative": 5, "loss_widened": 4, "turned_positive": 3, "loss_narrowed": 2}
    return 3 + swing + turn.get(_state(earnings), 0)
