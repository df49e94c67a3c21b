"""Stage 5: whether a written figure states a fact: in the right unit, and to the precision written."""

from __future__ import annotations

import math
from enum import IntEnum

from jiedu.facts import Fact
from jiedu.language.mentions import NumberMention
from jiedu.language.units import CURRENCIES, MEASURE_WORDS, NO_UNIT

TELLING = 3  # Significant digits. A match of fewer may be chance.

_SCALES = (1e3, 1e4, 1e6, 1e8, 1e9)
_DOLLARS = {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN"}
_COUNTS = {
    "人",
    "名",
    "人次",
    "个",
    "家",
    "户",
    "台",
    "件",
    "套",
    "辆",
    "units",
    "people",
    "persons",
    "pieces",
}
_DURATIONS = {"年", "个月", "岁", "months", "weeks"}
_ABOUT = 0.02  # How far "about" stretches beyond rounding.
_EPSILON = 1e-9


class Fit(IntEnum):
    """Best last."""

    APART = 0  # Not the same kind of thing: people against yuan.
    NO = 1
    UNIT = 2  # The digits are right, but not the scale or unit.
    POINTS = 3  # Likewise, with percent for points or the reverse.
    SIGN = 4
    CLOSE = 5  # Within what the table's own rounding leaves open.
    YES = 6


def digits(number: NumberMention) -> int:
    """How many significant digits are written."""
    if number.bound in ("over", "under") or not number.value:
        return 1
    steps = round(abs(number.value) / number.step)
    if number.decimals or steps < 100:
        return len(str(steps))
    return max(len(str(steps).removesuffix("000").removesuffix("00")), 2)


def fit(number: NumberMention, fact: Fact, sign: int, scales: set[float], counts: bool = False) -> Fit:
    """`sign` is the one that the words give the figure: -1 for a fall or a loss.

    `scales` are those that the table states anywhere. With `counts`, a noun follows the figure.
    """
    factors, verdict = _conversions(number, fact, scales, counts)
    if number.value < 0:
        sign = 1  # "fell -5%" still means a fall.
    best = (
        Fit.APART if verdict in (Fit.APART, Fit.UNIT) else Fit.NO
    )  # In another currency it may be converted.
    for factor in factors:
        value = fact.value * factor * sign
        nearness = _nearness(number, value, _uncertainty(fact) * factor, fact.kind in ("amount", "cagr"))
        if nearness is Fit.NO and _nearness(number, -value, 0) is Fit.YES and number.bound != "under":
            nearness = Fit.SIGN
        is_bounded = number.bound in ("over", "under")
        if nearness is not Fit.NO and not (is_bounded and verdict is not Fit.YES):
            best = max(best, min(nearness, Fit.UNIT if verdict is Fit.APART else verdict))
    if best is Fit.NO and number.bound not in ("over", "under") and _is_rescaled(number, fact):
        return Fit.UNIT
    return best


def _conversions(
    number: NumberMention, fact: Fact, scales: set[float], counts: bool
) -> tuple[list[float], Fit]:
    """What the fact's value may be multiplied by to reach the text's unit, and the best fit that allows."""
    said, held = number.unit, fact.unit
    is_ratio = fact.series.indicator.kind in ("rate", "") and held == NO_UNIT
    if said.name in ("%", "points"):
        if held.name in ("%", "points"):
            return [1.0], Fit.YES if said.name == held.name else Fit.POINTS
        if is_ratio or held.name == "times":
            is_change = fact.kind == "amount"
            factors = [100.0] if held.name else [1.0, 100.0] if abs(fact.value) < 10 else [1.0]
            if is_change == (said.name == "points"):
                return factors, Fit.YES
            return (factors, Fit.POINTS) if fact.series.indicator.kind == "rate" else ([], Fit.APART)
        return [], Fit.APART
    if held.name in ("%", "points"):
        if said.name == "times":
            return [0.01], Fit.YES
        return (
            ([1.0, 0.01] if held.name == "%" and fact.kind != "rate" else [1.0], Fit.YES)
            if said == NO_UNIT
            else ([], Fit.APART)
        )
    if said == NO_UNIT:  # The figure as printed, unless that would count thousands as ones.
        is_printed = not counts or held.name in CURRENCIES or fact.series.indicator.known
        return [1.0, 1 / held.scale] if is_printed else [1.0], Fit.YES
    factors = [1.0]
    is_account = (
        said.name in CURRENCIES
        and "(in " not in fact.series.facts.table.title
        and (fact.series.facts.domain == "finance" or fact.series.facts.table.is_pair)
    )
    if (
        held.scale == 1
        and not held.per
        and ((said.name and not held.name) or (is_account and held.name != "CNY"))
    ):
        factors += (
            list(scales or _SCALES) if abs(fact.value) < 1e7 else []
        )  # The table does not state its scale.
        factors += [1e3] if said.name == "CNY" and not (held.name or scales) else []
    return factors, _same_measure(said.name, held.name)


def _same_measure(said: str, held: str) -> Fit:
    if not held and said in _DURATIONS:
        return Fit.CLOSE
    if not said or not held or said == held or (" " in held and held not in MEASURE_WORDS):
        return Fit.YES
    names = {said, held}
    if names <= CURRENCIES.keys():
        return Fit.YES if said == "USD" and held in _DOLLARS else Fit.UNIT
    if names & CURRENCIES.keys():
        return Fit.APART
    is_synonym = names <= _COUNTS or names <= {"times", "次"} or said[:3] in held or held[:3] in said
    is_synonym = is_synonym or said.isascii() != held.isascii()
    return Fit.YES if is_synonym else Fit.CLOSE


def _nearness(number: NumberMention, value: float, uncertainty: float, is_amount: bool = False) -> Fit:
    said, half = number.value, number.step / 2 * (1 + _EPSILON)
    gap = abs(value - said)
    if number.bound == "over":
        return (
            Fit.YES
            if value >= said - _EPSILON
            else Fit.CLOSE
            if gap <= min(half, 0.01 * abs(said))
            else Fit.NO
        )
    if number.bound == "under":
        return Fit.YES if value <= said + _EPSILON and (value >= 0 or said <= 0) else Fit.NO
    is_worded = number.step > number.unit.scale  # 两成, a third
    if gap <= (min(half, 0.15 * abs(said)) if is_worded else half) and not (
        is_worded and number.bound == "nearly"
    ):
        return Fit.YES
    if gap > abs(said) / 2 + max(number.step * 5, uncertainty + half):
        return Fit.NO
    roundness = _roundness(number)
    if number.bound == "nearly":
        is_short = 0 <= abs(said) - abs(value) <= min(max(roundness, 2 * number.step), 0.15 * abs(said))
        return Fit.YES if is_short and said * value > 0 else Fit.CLOSE if gap <= 0.04 * abs(said) else Fit.NO
    if number.bound == "about":
        if gap <= min(roundness / 2, 0.1 * abs(said)) or gap <= min(number.step, _ABOUT * abs(said)):
            return Fit.YES
        return Fit.CLOSE if gap <= min(_ABOUT * abs(said), 10 * roundness) or gap < number.step else Fit.NO
    if number.unit.scale < 1 and gap <= min(roundness, 10 * number.step) / 2:  # Basis points go by tens.
        return Fit.YES
    if roundness >= 100 * number.step and gap <= min(roundness / 2, _ABOUT * abs(said)):
        return Fit.YES if roundness >= 1000 * number.step else Fit.CLOSE
    if gap <= half + uncertainty:
        return Fit.YES if gap <= 0.001 * abs(said) else Fit.CLOSE
    is_difference = is_amount and gap <= min(number.step, 0.01 * abs(said))  # Of two figures rounded first.
    return Fit.CLOSE if is_difference or gap <= 1e-6 * abs(said) else Fit.NO


def _roundness(number: NumberMention) -> float:
    """What "4,500" may have been rounded to: 100."""
    steps = str(round(abs(number.value) / number.step))
    return number.step * (1 if number.decimals else 10 ** (len(steps) - len(steps.rstrip("0") or "0")))


def _uncertainty(fact: Fact) -> float:
    """How far the true figure may lie from this one, given that the cells are themselves rounded."""
    if fact.cell:
        is_rounded = fact.decimals > 0 or fact.unit.name == "%" or fact.unit.scale >= 1e6
        return fact.unit.scale * 0.5 / 10**fact.decimals if is_rounded else 0.0
    errors = [_uncertainty(operand) for operand in fact.operands]
    if fact.kind in ("rate", "share", "multiple") and len(errors) == 2 and fact.operands[1].value:
        top, bottom = (abs(operand.value) for operand in fact.operands)
        return (errors[0] + errors[1] * top / bottom) / bottom * (1 if fact.kind == "multiple" else 100)
    return (
        sum(errors)
        if fact.kind in ("amount", "points") or (" + " in fact.expression and "÷" not in fact.expression)
        else 0.0
    )


def _is_rescaled(number: NumberMention, fact: Fact) -> bool:
    """The same digits with the point moved: 4.83万 for 4.83亿."""
    if not (number.value and fact.value) or digits(number) < 2:
        return False
    power = round(math.log10(abs(number.value / fact.value)))
    return bool(power) and abs(abs(fact.value) * 10.0**power - abs(number.value)) <= number.step / 2 * (
        1 + _EPSILON
    )
