"""Profitability: margins and returns, what squeezes them, and how much of the profit will recur."""

from __future__ import annotations

from jiedu.analyst.changes import change_of, value_of
from jiedu.analyst.draft import Draft
from jiedu.analyst.rules import gauges, tensions
from jiedu.commentary import Sentence
from jiedu.facts import Fact, Series, share
from jiedu.language.units import NO_UNIT

MARGINS = ("gross_margin", "main_gross_margin")
RETURNS = ("weighted_roe", "roe", "diluted_roe", "roa")
GAUGES = (MARGINS, ("net_margin", "operating_margin", "parent_net_margin", "ebitda_margin"), RETURNS)
FINANCIAL_GAUGES = (RETURNS, ("net_interest_margin", "combined_ratio", "net_margin"), ("cost_income_ratio",))
FINANCIAL_LINES = (
    ("net_interest_income", "written_premium", "earned_premium"),
    ("fee_income", "non_interest_income"),
    ("credit_impairment",),
)
RECURRING_SHARE = 0.7  # Below this share of profit, the rest is worth a warning.
INVESTMENT_SHARE = 0.4


def profitability(draft: Draft) -> None:
    facts = draft.facts
    profit = facts.profit
    if profit and not draft.is_told(profit):
        draft.add(draft.movement(profit))
    reading = gauges.read(draft, *(FINANCIAL_GAUGES if facts.is_financial else GAUGES))
    if reading:
        draft.add(*reading.clauses(draft))
    weakness = _quality(draft, profit) or _underwriting(draft)
    if facts.is_financial and draft.normal:
        gauges.tell(draft, *FINANCIAL_LINES)
    verdict, weight = _years_of_loss(draft) if reading or profit else None, 1.0
    if reading:
        reading = reading._replace(standing=_standing(draft, reading, is_doubted=weakness is not None))
        verdict = verdict or (None if _is_partial(reading) else reading.verdict(draft, "returns"))
        weight = reading.weight
    elif not verdict and (margin := gauges.figure(draft, "net_margin")) and margin.value < 0:
        verdict = draft.say("returns.loss.unknown", value=margin)  # The loss dwarfs revenue.
    verdict = draft.qualified(verdict, profit)
    if doubt := weakness or _squeeze(draft):
        is_hopeful = (
            reading and reading.standing in ("good", "fair") and reading.trend not in ("worse", "mixed")
        )
        joint = "join.but" if is_hopeful else "join.then"
        verdict = draft.say(joint, first=verdict, second=doubt) if verdict else doubt
        weight += 2
    if draft.normal and reading:
        tensions.tell_outrunning(draft, tensions.outrunning(draft, tensions.COSTS)[: draft.pick(0, 2, 4)])
    if draft.normal and (verdict or reading):
        _investment_income(draft)
    if draft.long:
        gauges.tell(draft, ("operating_profit",), ("recurring_net_profit",))
    draft.conclude(draft.heading("profitability"), verdict, weight)


def _is_partial(reading: gauges.Reading) -> bool:
    """A steady gross margin alone does not show that the costs below it held too."""
    is_gross = all(value.series.key in MARGINS for value in reading.values)
    return is_gross and reading.trend == "steady" and reading.standing != "loss"


def _standing(draft: Draft, reading: gauges.Reading, is_doubted: bool) -> str:
    """Margins differ too much between industries to decide alone, so the return on equity must agree."""
    if (earned := gauges.bottom_line(draft)) and earned.value < 0:
        return "loss"
    if is_doubted and reading.standing == "good":
        return "fair"
    returns = next((value for value in reading.values if value.series.key in RETURNS), None)
    band = returns.indicator.band if returns else None
    if returns is None or band is None or reading.standing not in ("good", "poor"):
        return reading.standing
    yearly = returns.value * 12 / (returns.period.months or 12) if returns.period else returns.value
    agrees = yearly > band.high if reading.standing == "good" else yearly < band.low
    return reading.standing if agrees else "fair"


def _years_of_loss(draft: Draft) -> Sentence | None:
    loss = gauges.bottom_line(draft)
    if loss is None or loss.value >= 0 or loss.period is None or loss.period.months != 12:
        return None
    run = [loss]
    while (change := loss.series.on_year(run[-1].period)) and change.operands[1].value < 0:
        run.append(change.operands[1])
    if len(run) < 2:
        return None
    signs = ", ".join(f"{{{number}}} < 0" for number in range(len(run)))
    years = Fact("streak", loss.series, loss.period, len(run), NO_UNIT, count=len(run), expression=signs)
    years.operands = tuple(reversed(run))
    return draft.say("returns.losses", streak=years)


def _quality(draft: Draft, profit: Series | None) -> Sentence | None:
    """Add the evidence that profit rests on non-recurring items, and return that finding."""
    series = draft.facts.get("recurring_net_profit")
    recurring, reported = value_of(series), value_of(profit)
    if series is None or profit is None or not recurring or not reported or reported.value <= 0:
        return None
    if recurring.value == 0 or draft.is_told(series):  # Vendors write 0 for a figure that they lack.
        return None
    change, headline = change_of(series), change_of(profit)
    if recurring.value < 0:
        draft.add(draft.level(recurring))
        return draft.say("quality.underlying_loss", value=recurring, base=reported)
    if recurring.value < RECURRING_SHARE * reported.value and (part := share(recurring, reported)):
        clause = draft.level(recurring)
        draft.add(draft.say("quality.share", first=clause, share=part, other=draft.names.of(profit)))
        return draft.say("quality.dependent", value=part)
    if change and headline and headline.direction > 0 > change.direction and gauges.is_material(change):
        draft.add(draft.moved(change))
        return draft.say("quality.underlying_fall", change=change, base=headline)
    return None


def _underwriting(draft: Draft) -> Sentence | None:
    ratio = gauges.figure(draft, "combined_ratio")
    return draft.say("quality.underwriting", value=ratio) if ratio and ratio.value > 100 else None


def _squeeze(draft: Draft) -> Sentence | None:
    sales = change_of(draft.facts.revenue)
    change = change_of(draft.facts.get(*MARGINS))
    if sales and change and sales.direction > 0 and change.value <= -1 and gauges.is_material(change):
        return draft.say("quality.squeezed", sales=sales, change=change)
    return None


def _investment_income(draft: Draft) -> None:
    income, pretax = (gauges.figure(draft, key) for key in ("investment_income", "pretax_profit"))
    if draft.facts.is_financial or not income or not pretax or pretax.value <= 0:
        return
    if income.value > pretax.value:
        key, part = "quality.investment_exceeds", None
    elif income.value >= INVESTMENT_SHARE * pretax.value:
        key, part = "quality.investment", share(income, pretax)
    else:
        return
    other = draft.names.of(pretax.series)
    draft.add(draft.say(key, first=draft.level(income), share=part, base=pretax, other=other))
