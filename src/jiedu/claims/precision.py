"""Stage 5: whether a written figure states a fact: in the right unit, and to the precision written."""

from __future__ import annotations

import math
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache

from jiedu.claims.cues import quick
from jiedu.claims.labels import is_count, is_tallied
from jiedu.claims.vocabulary import vocabulary
from jiedu.facts import Fact
from jiedu.language.mentions import NumberMention
from jiedu.language.script import has_han
from jiedu.language.units import CURRENCIES, MEASURE_WORDS, NO_UNIT

TELLING = 3  # Significant digits. A match of fewer may be chance.

_SCALES = (1e3, 1e4, 1e6, 1e8, 1e9)
_DURATIONS = {"年", "个月", "岁", "months", "weeks"}
_DIVISORS = {"t": "tonnes", "pound": "lbs", "lb": "lbs", "bbl": "barrels"}
_LABELLED = ("time", "weight", "energy", "length", "area")
_ABOUT = 0.02  # How far "about" stretches beyond rounding.
NEAR = 1.3  # Times.
_FAR = 99  # Times. A bound so far from the figure is in another scale.
_MOST_TERMS = 50  # Of a longer sum, these stand for the rest.
_EPSILON = 1e-9


@quick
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
    if number.is_bound or not number.value:
        return 1
    steps = round(abs(number.value) / number.step)
    if number.decimals > 1 and number.unit.name in ("%", "points"):
        return max(len(str(steps)), TELLING)  # 0.28% is as unlikely by chance as 1.28%.
    if number.decimals or steps < 100:
        return len(str(steps))
    return max(len(str(steps).removesuffix("000").removesuffix("00")), 2)


def distance(number: NumberMention, fact: Fact) -> float:
    """The larger of the two sizes, as so many times the smaller."""
    low, high = sorted((abs(number.value), abs(fact.value)))
    return high / low if low else math.inf


def fit(number: NumberMention, fact: Fact, sign: int, scales: set[float], counts: bool = False) -> Fit:
    """`sign` is the one that the words give the figure: -1 for a fall or a loss.

    `scales` are those that the table states anywhere. With `counts`, a noun follows the figure.
    """
    factors, verdict = _conversions(number, fact, scales, counts)
    if number.is_bound and len(factors) > 1:  # A bound would hold in some scale by chance.
        factors = [
            min(factors, key=lambda factor: distance(number, replace(fact, value=fact.value * factor)))
        ]
    sign = 1 if number.value < 0 else sign  # "fell -5%" still means a fall.
    # In another currency it may be converted.
    best = Fit.NO if verdict in (Fit.YES, Fit.POINTS) else Fit.APART
    for factor in factors:
        nearness = _signed_nearness(number, fact, factor * sign)
        if nearness is not Fit.NO and (
            verdict is Fit.YES or not number.is_bound or distance(number, fact) <= NEAR
        ):
            best = max(best, min(nearness, Fit.UNIT if verdict is Fit.APART else verdict))
    if not number.is_bound:
        return Fit.UNIT if best <= Fit.NO and _is_rescaled(number, fact, best) else best
    is_far = factors == [1] and number.unit.scale > 1 and _FAR <= distance(number, fact) < math.inf
    return Fit.UNIT if best is Fit.YES and is_far else best


def _signed_nearness(number: NumberMention, fact: Fact, factor: float) -> Fit:
    value, size = fact.value * factor, abs(number.value)
    reach = size / 2 + 5 * number.step + abs(factor) * fact.unit.scale
    if fact.cell and number.bound == "exact" and abs(abs(value) - size) > reach:
        return Fit.NO  # Only for speed.
    is_rough = fact.kind in ("amount", "cagr") or (not fact.cell and digits(number) > TELLING)
    nearness = _nearness(number, value, _uncertainty(fact) * abs(factor), is_rough)
    is_own_amount = fact.cell and number.unit.name != "%" and not fact.series.facts.table.is_pair
    is_blunt = is_own_amount and number.bound == "exact" and abs(abs(value) - size) > size / 10
    if nearness is Fit.YES and is_blunt and digits(number) == 1:
        return Fit.CLOSE  # 2.6 billion rounds to 3, but nobody says so.
    if nearness is Fit.CLOSE and _is_misquoted(number, fact, value):
        return Fit.NO
    if nearness is Fit.NO and fact.kind == "points" and _is_gap_of_rounded(number, fact, factor):
        return Fit.CLOSE
    is_opposite = nearness is Fit.NO and number.bound != "under" and _nearness(number, -value, 0) is Fit.YES
    return Fit.SIGN if is_opposite else nearness


def _is_misquoted(number: NumberMention, fact: Fact, value: float) -> bool:
    """Whoever writes from their own table sees the cell: 63 is not 62 there, nor is 94.7 above 95."""
    if not fact.cell or fact.series.facts.table.is_pair:
        return False
    is_whole_step = abs(abs(value) - abs(number.value)) >= number.step * (1 - _EPSILON)
    is_plain = number.bound == "exact" and _roundness(number) < 100 * number.step
    return number.bound == "over" or (is_plain and is_whole_step)


def _is_gap_of_rounded(number: NumberMention, fact: Fact, factor: float) -> bool:
    """From 73.54% to 75.48% is 1.9 points, but a writer who prints 73.5% and 75.5% says 2.0."""
    if len(fact.operands) != 2 or not number.decimals:
        return False
    new, old = (round(operand.value, number.decimals) for operand in fact.operands)
    return math.isclose((new - old) * factor, number.value)


def _conversions(
    number: NumberMention, fact: Fact, scales: set[float], counts: bool
) -> tuple[list[float], Fit]:
    """What the fact's value may be multiplied by to reach the text's unit, and the best fit that allows."""
    said, held = number.unit, fact.unit
    if said.name and not held.name:  # "Overtime hours"
        held = held._replace(name=_unit_in(fact.series.label, said.name) or _unit_in(_title(fact), said.name))
    is_ratio = fact.series.indicator.kind in ("rate", "") and held == NO_UNIT
    is_per_measure = said.per and held.per and "share" not in (said.per, held.per)
    size = _ratio(_plural(held.per), _plural(said.per)) if is_per_measure else None
    if size not in (None, 1):
        return [size or 1.0], _same_measure(said.name, held.name)
    if is_per_measure and size is None and _same_measure(_plural(said.per), _plural(held.per)) is Fit.UNIT:
        return [1.0], Fit.UNIT  # A price for a tonne is none for a barrel.
    if said.name in ("%", "points"):
        if held.name == "‰":
            return [0.1], Fit.YES
        if held.name in ("%", "points"):
            is_fee = said.scale < 1 and fact.cell and not fact.series.facts.table.is_pair  # "40 basis points"
            return [1.0], Fit.YES if said.name == held.name or is_fee else Fit.POINTS
        if is_ratio or held.name == "times":
            is_change = fact.kind == "amount"
            is_small = abs(fact.value) < 10
            is_multiple = held.name or (is_small and fact.series.indicator.is_multiple and not is_change)
            factors = [100.0] if is_multiple else [1.0, 100.0] if is_small else [1.0]
            if is_change == (said.name == "points"):
                return factors, Fit.YES
            return (factors, Fit.POINTS) if fact.series.indicator.kind == "rate" else ([], Fit.APART)
        return [], Fit.APART
    if held.name in ("%", "points"):
        if said.name == "times":
            return [0.01], Fit.YES
        if said != NO_UNIT or fact.kind == "rate":
            return [], Fit.APART
        return [1.0, 0.01] if held.name == "%" else [1.0], Fit.YES
    if said == NO_UNIT:  # The figure as printed, unless that would count thousands as ones.
        is_printed = not counts or held.name in CURRENCIES or fact.series.indicator.known
        return [1.0, 1 / held.scale] if is_printed else [1.0], Fit.YES
    if said.name in CURRENCIES and held == NO_UNIT and is_count(fact.series):
        return [], Fit.APART
    if said.name in CURRENCIES and (doubted := fact.series.doubted_unit).name in CURRENCIES:
        return [doubted.scale, *[1.0] * (said.scale == 1)], _same_measure(said.name, doubted.name)
    if said.name != held.name and (ratio := _ratio(said.name, held.name)):
        return [ratio], Fit.YES
    factors, table = [1.0], fact.series.facts.table
    is_account = said.name in CURRENCIES and "(in " not in table.title and table.is_pair
    is_unscaled = (said.name and not held.name) or (is_account and held.name != "CNY")
    if is_unscaled and held.scale == 1 and not held.per:
        # The table does not state its scale.
        most = 1e7 if said.name in CURRENCIES or table.is_pair else 1e4
        is_tally = not (table.is_pair or fact.decimals or said.name in CURRENCIES) and is_tallied(fact.series)
        if abs(fact.value) < most and not is_tally:
            factors += _SCALES if "(" in fact.series.label else scales or _SCALES
        factors += [1e3] if said.name == "CNY" and not (held.name or scales) else []
    return factors, _same_measure(said.name, held.name)


@lru_cache(maxsize=4096)
def _unit_in(label: str, said: str) -> str:
    """A unit in the label that measures the same thing as the one said."""
    groups = (sizes for name, sizes in vocabulary("indicators")["units"].items() if name in _LABELLED)
    words = label if has_han(label) else label.lower().replace("_", " ").split()
    if f"{said}数" in label:  # 成交套数
        return said
    return next(
        (unit for sizes in groups if said in sizes for unit in sizes if unit.ljust(2, "数") in words), ""
    )


def _title(fact: Fact) -> str:
    """The end of the title, which may give the unit: "Generation by source, GWh"."""
    table = fact.series.facts.table
    return "" if table.is_pair or "," not in table.title else table.title.rpartition(",")[2]


def _plural(unit: str) -> str:
    return _DIVISORS.get(unit) or unit + "s" * (len(unit) > 2 and unit.isascii() and unit[-1] not in "sz")


def _ratio(said: str, held: str) -> float | None:
    """How many of the text's unit make one of the table's, if both measure one thing."""
    for sizes in vocabulary("indicators")["units"].values():
        if said in sizes and held in sizes and not (said in CURRENCIES and held in CURRENCIES):
            return sizes[held] / sizes[said]
    return None


def measures_alike(said: str, held: str) -> bool:
    return _ratio(said, held) is not None


def is_convertible(said: str, held: str) -> bool:
    return held != "%" and (bool(_ratio(said, held)) or _same_measure(said, held) is Fit.YES)


def _same_measure(said: str, held: str) -> Fit:
    if not held and said in _DURATIONS:
        return Fit.CLOSE
    if not said or held in ("", "count", "number", said) or (" " in held and held not in MEASURE_WORDS):
        return Fit.YES
    names = {said, held}
    if names <= CURRENCIES.keys():
        return Fit.UNIT
    if names & CURRENCIES.keys():
        return Fit.APART
    if all(any(name in sizes for sizes in vocabulary("indicators")["units"].values()) for name in names):
        return Fit.UNIT
    is_synonym = said[:3] in held or held[:3] in said or said.isascii() != held.isascii()
    return Fit.YES if is_synonym else Fit.CLOSE


def _nearness(number: NumberMention, value: float, uncertainty: float, is_rough: bool = False) -> Fit:
    said, half = number.value, number.step / 2 * (1 + _EPSILON)
    gap = abs(value - said)
    if number.bound == "over":
        if value >= said - _EPSILON:
            return Fit.YES
        return Fit.CLOSE if gap <= min(half, 0.01 * abs(said)) else Fit.NO
    if number.bound == "under":
        return Fit.YES if value <= said + _EPSILON and (value >= 0 or said <= 0) else Fit.NO
    is_worded = number.step > number.unit.scale  # 两成, a third
    is_past = number.bound == "nearly" and (is_worded or abs(value) > abs(said) * 1.005)
    if gap <= (min(half, 0.15 * abs(said)) if is_worded else half) and not is_past:
        return Fit.YES
    if gap > abs(said) / 2 + max(number.step * 5, uncertainty + half):
        return Fit.NO
    roundness = _roundness(number)
    if number.bound == "nearly":
        reach = (
            max(number.step / 2, 4)
            if is_worded and number.unit.name == "%"
            else max(roundness, min(2 * number.step, 0.08 * abs(said)))
        )
        is_short = 0 <= abs(said) - abs(value) <= min(reach, (0.15 if is_worded else 0.1) * abs(said))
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
    is_rounded_first = is_rough and gap <= min(1.5 * number.step, 0.01 * abs(said))  # And then worked on.
    return Fit.CLOSE if is_rounded_first or gap <= 1e-6 * abs(said) else Fit.NO


def _roundness(number: NumberMention) -> float:
    """What "4,500" may have been rounded to: 100."""
    steps = str(round(abs(number.value) / number.step))
    return number.step * (1 if number.decimals else 10 ** (len(steps) - len(steps.rstrip("0") or "0")))


def _uncertainty(fact: Fact) -> float:
    """How far the true figure may lie from this one, given that the cells are themselves rounded."""
    if fact.cell:
        is_rounded = fact.decimals > 0 or fact.unit.name == "%" or fact.unit.scale >= 1e6
        return fact.unit.scale * 0.5 / 10**fact.decimals if is_rounded else 0.0
    errors = [_uncertainty(operand) for operand in fact.operands[:_MOST_TERMS]]
    if fact.kind in ("rate", "share", "multiple") and len(errors) == 2 and fact.operands[1].value:
        top, bottom = (abs(operand.value) for operand in fact.operands)
        return (errors[0] + errors[1] * top / bottom) / bottom * (1 if fact.kind == "multiple" else 100)
    is_sum = fact.kind in ("amount", "points") or (" + " in fact.expression and "÷" not in fact.expression)
    return sum(errors) * max(len(fact.operands) / _MOST_TERMS, 1) if is_sum else 0.0


def _is_rescaled(number: NumberMention, fact: Fact, found: Fit) -> bool:
    """The same digits with the point moved, or with another unit: 4.83万 for 4.83亿, 27天 for 27小时."""
    if not (number.value and fact.value):
        return False
    if _ratio(_plural(number.unit.per), _plural(fact.unit.per)) not in (None, 1):  # 元/斤 for 元/公斤
        return found is Fit.NO and abs(abs(number.value) - abs(fact.value)) <= number.step / 2
    power = round(math.log10(abs(number.value / fact.value)))
    if found is Fit.APART and (power or fact.unit.name not in ("times", "%") or digits(number) < TELLING):
        return False
    if fact.unit.name == "%" and abs(power) > 2:
        return False
    if digits(number) < 2 and not (abs(power) > 1 and fact.kind != "rate"):
        return False
    is_other = power or (number.unit.name != fact.unit.name and number.unit.name and fact.unit.name)
    return bool(is_other) and abs(abs(fact.value) * 10.0**power - abs(number.value)) <= number.step / 2 * (
        1 + _EPSILON
    )
