"""Solvency: cover for what falls due soon, and the weight of liabilities overall."""

from __future__ import annotations

from jiedu.analyst.changes import base_of, change_of
from jiedu.analyst.draft import Draft
from jiedu.analyst.rules import gauges
from jiedu.commentary import Sentence

LIQUIDITY = (("current_ratio",), ("quick_ratio",))
LEVERAGE = (("debt_ratio", "debt_to_equity", "equity_ratio", "net_debt_to_ebitda"),)
PRUDENCE = {  # What takes their place for banks and insurers.
    "loan_book": (("npl_ratio",), ("provision_cover",)),
    "capital": (("capital_adequacy", "core_capital_ratio", "solvency_ratio"),),
}
FINANCIAL_SIZE = (("debt_ratio",), ("total_assets",), ("loans",), ("deposits",), ("equity", "parent_equity"))
STAKE = ("equity", "parent_equity", "bvps")
DETAIL = ("cash_ratio", "cash", "short_term_debt", "long_term_debt", "total_liabilities")
_LEANING = {"good": 1, "fair": 0, "unrated": 0, "poor": -1}


def solvency(draft: Draft) -> None:
    if draft.facts.is_financial:
        _financial_firm(draft)
        return
    liquidity = gauges.read(draft, *LIQUIDITY)
    leverage = gauges.read(draft, *LEVERAGE)
    readings = [reading for reading in (liquidity, leverage) if reading]
    if not readings:
        return
    draft.add(*(clause for reading in readings for clause in reading.clauses(draft)))
    short_term = liquidity and liquidity.verdict(draft, "liquidity")
    long_term = leverage and leverage.verdict(draft, "leverage")
    weight = max(reading.weight for reading in readings)
    verdict: Sentence | None
    if deficit := _deficit(draft):
        verdict, weight = deficit, 8
    elif liquidity and leverage and short_term and long_term:
        at_odds = _LEANING[liquidity.standing] * _LEANING[leverage.standing] < 0
        verdict = draft.say("join.however" if at_odds else "join.also", first=short_term, second=long_term)
    else:
        verdict = short_term or long_term
    if draft.normal:
        weight += _interest_cover(draft) + _cash_cover(draft)
    if draft.long:
        gauges.tell(draft, *((key,) for key in DETAIL))
    draft.conclude(draft.heading("solvency"), verdict, weight)


def _deficit(draft: Draft) -> Sentence | None:
    """Add the evidence of negative equity, and return that finding."""
    burden, stake = gauges.figure(draft, "debt_ratio"), gauges.figure(draft, *STAKE)
    if stake and stake.value < 0 and not draft.is_told(stake.series):
        draft.add(draft.movement(stake.series))
    if burden and burden.value > 100:
        return draft.say("leverage.insolvent", value=burden)
    if stake and stake.value < 0:
        return draft.say("leverage.negative_equity", value=stake)
    return None


def _interest_cover(draft: Draft) -> float:
    """A negative cover may mean a loss or net interest income, so it is not judged."""
    cover = gauges.figure(draft, "interest_cover")
    if cover and cover.value > 0 and cover.series.level() == "low":
        draft.add(draft.say("leverage.thin_cover", first=draft.level(cover)))
        return 1
    if cover and cover.value > 0 and draft.long:
        draft.add(draft.level(cover))
    return 0


def _cash_cover(draft: Draft) -> float:
    """Cash that has fallen below short-term debt."""
    cash, debt = (change_of(draft.facts.get(key)) for key in ("cash", "short_term_debt"))
    if not (cash and debt and base_of(cash) and base_of(debt)):
        return 0
    now, before = (held.value - owed.value for held, owed in zip(cash.operands, debt.operands, strict=True))
    if not now < 0 <= before:
        return 0
    draft.add(draft.say("leverage.cash_short", value=cash.operands[0], base=debt.operands[0]))
    draft.add(draft.moved(cash), draft.moved(debt))
    return 1


def _financial_firm(draft: Draft) -> None:
    facts = draft.facts
    readings = {
        aspect: reading for aspect, keys in PRUDENCE.items() if (reading := gauges.read(draft, *keys))
    }
    verdicts = [
        verdict for aspect, reading in readings.items() if (verdict := reading.verdict(draft, aspect))
    ]
    draft.add(*(clause for reading in readings.values() for clause in reading.clauses(draft)))
    clauses = [
        draft.movement(series)
        for keys in FINANCIAL_SIZE[: draft.pick(1, 5, 5)]
        if (series := facts.get(*keys)) and not draft.is_told(series)
    ]
    if not readings and not any(clauses):
        return
    draft.add(*clauses)
    verdict = _deficit(draft) or draft.joined("also", verdicts)
    if not verdict and facts.get("debt_ratio"):
        verdict = draft.say("leverage.financial")
    weight = max((reading.weight for reading in readings.values()), default=0.5)
    draft.conclude(draft.heading("solvency"), verdict, weight)
