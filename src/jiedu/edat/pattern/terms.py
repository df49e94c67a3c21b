"""Formulas over a table's cells, such as ("rate", ("cell", row, "0"), ("cell", row, "12")).

The same arithmetic runs on one table's numbers when writing, and on arrays over many tables when learning.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from jiedu.edat.pattern.frame import NOW, Frame, Row
from jiedu.edat.pattern.names import HEADS, text_of
from jiedu.edat.pattern.tokens import code_of
from jiedu.facts import Fact, Series, labels
from jiedu.facts.catalogue import UNKNOWN
from jiedu.facts.fact import Kind, state_of
from jiedu.language.periods import Period
from jiedu.language.units import NO_UNIT, PERCENT, POINTS, TIMES, Unit

Term = tuple[Any, ...]  # An operation and its operands, or a leaf such as ("cell", row, lag).

DATES: dict[str, Callable[[Period], int | None]] = {
    "year": lambda period: period.end.year,
    "month": lambda period: period.end.month,
    "quarter": lambda period: (period.end.month + 2) // 3,
    "half": lambda period: (period.end.month + 5) // 6,
    "day": lambda period: period.end.day,
    "first_month": lambda period: period.start.month if period.months else None,
    "yy": lambda period: period.end.year % 100,
    "last_year": lambda period: period.end.year - 1,
    "next_year": lambda period: period.end.year + 1,
}


AS_PRINTED = 0  # As a scale: that of the row's own unit.


class Meaning(NamedTuple):
    term: Term
    scale: float = 1  # The text prints the term's size times this.


class Operation(NamedTuple):
    apply: Callable[..., Any]
    kind: Kind
    expression: str = ""  # With {0}, {1} for the operands, or {all}.
    unit: Unit | None = None  # None: the first operand's.


def _over(top: Any, bottom: Any) -> Any:
    return top / np.where(bottom > 0, bottom, np.nan)


def _rounded_gap(places: int, new: Any, old: Any) -> Any:
    """Many writers subtract the figures as they have printed them."""
    new, old = (np.sign(x) * np.floor(np.abs(x) * 10**places + 0.5 + 1e-9) for x in (new, old))
    return (new - old) / 10**places


def _growth(years: int, new: Any, old: Any) -> Any:
    return (_over(np.where(new > 0, new, np.nan), old) ** (1 / years) - 1) * 100


def _streak(*values: Any) -> Any:
    """How many rises in a row end at the first value; or falls, as a negative number."""
    steps = np.sign(np.diff(np.array(values), axis=0))
    return -steps[0] * np.cumprod(steps == steps[0], axis=0).sum(0) + 0 * steps.sum(0)


def _beaten(sign: int, first: Any, *others: Any) -> Any:
    """How many of the others equal or pass the first, upwards or downwards."""
    return sum(np.heaviside(sign * (other - first), 1) for other in others)


OPERATIONS: dict[str, Operation] = {
    "gap": Operation(np.subtract, "amount", "{0} − {1}"),
    "rate": Operation(lambda a, b: _over(a - b, np.abs(b)) * 100, "rate", "({0} − {1}) ÷ |{1}|", PERCENT),
    "share": Operation(lambda a, b: _over(a, b) * 100, "share", "{0} ÷ {1}", PERCENT),
    "margin": Operation(lambda a, b: _over(a - b, a) * 100, "share", "({0} − {1}) ÷ {0}", PERCENT),
    "ratio": Operation(_over, "multiple", "{0} ÷ {1}", TIMES),
    "product": Operation(np.multiply, "value", "{0} × {1}"),
    "part": Operation(lambda a, b: a * b / 100, "value", "{0} × {1}"),
    "sum": Operation(lambda *values: sum(values), "value", "{all}"),
    "mean": Operation(lambda *values: sum(values) / len(values), "average", "({all}) ÷ {count}"),
    "max": Operation(lambda *values: np.max(values, axis=0), "high"),
    "min": Operation(lambda *values: np.min(values, axis=0), "low"),
    "streak": Operation(_streak, "streak", unit=NO_UNIT),
    "rank": Operation(lambda *values: 1 + _beaten(1, *values), "rank", unit=NO_UNIT),
    "below": Operation(partial(_beaten, -1), "rank", unit=NO_UNIT),
    **{
        f"gap{n}": Operation(partial(_rounded_gap, n), "amount", f"ROUND({{0}}, {n}) − ROUND({{1}}, {n})")
        for n in range(3)
    },
    **{
        f"days{n}": Operation(
            lambda a, b, n=n: _over(a, b) * n, "value", f"{{0}} ÷ {{1}} × {n}", Unit("days")
        )
        for n in (360, 365)
    },
    **{
        f"cagr{n}": Operation(partial(_growth, n), "cagr", f"({{0}} ÷ {{1}})^(1/{n}) − 1", PERCENT)
        for n in range(2, 11)
    },
}


def apply(name: str, operands: list[Any]) -> Any:
    with np.errstate(all="ignore"):
        return OPERATIONS[name].apply(*operands)


def expanded(term: Term, frame: Frame) -> Term:
    """An operation over however many periods or members this table has, spelt out."""
    if term[0] == "periods":
        _, name, row = term
        cells = [cell(row, lag) for lag in frame.lags]
    elif term[0] == "members":
        _, name, (pick, column), lag, with_own = term
        others = (("named", one) for one in frame.members if one != frame.member(pick))
        cells = [cell((one, column), lag) for one in (*[pick] * with_own, *others) if frame.member(pick)]
    else:
        return term
    return (name, *cells) if len(cells) > 1 else cell("")


def value_of(term: Term, frame: Frame) -> float:
    """NaN if the table cannot give it."""
    name, *rest = term = expanded(term, frame)
    if name in OPERATIONS:
        return float(apply(name, [value_of(operand, frame) for operand in rest]))
    found: float | None
    if name == "cell":
        found = fact.value if (fact := frame.figure(*rest)) else None
    elif name in DATES:
        found = DATES[name](period) if (period := _period(rest[0], frame)) else None
    elif name in HEADS:
        found = code_of(text) if (text := text_of(tuple(term), frame)) else None
    else:
        found = _feature(name, rest, frame)
    return math.nan if found is None else float(found)


def _feature(name: str, rest: list[Any], frame: Frame) -> float | None:
    """What else may decide a word. A yes is 1, and a no is -1."""
    if name == "count":
        return len(frame.members if rest[0] == "members" else frame.lags) or None
    if name == "ending":  # Whether it is a county or a city.
        return 2 * frame.facts.entity.endswith(rest[0]) - 1
    if name == "same":
        first, second = map(frame.member, rest)
        return 2 * (first == second) - 1 if first and second else None
    if (series := frame.series(rest[0])) is None:
        return None
    return 2 * (series.unit.name == "%" if name == "percent" else series.indicator.good < 0) - 1


def _period(when: str | Term, frame: Frame) -> Period | None:
    """A lag, or the time of a "max" or "min"."""
    if isinstance(when, str):
        return frame.periods.get(when)
    extreme, (_, *cells) = value_of(when, frame), expanded(when, frame)
    found = [one[2] for one in cells if not math.isnan(extreme) and value_of(one, frame) == extreme]
    return frame.periods.get(found[0]) if len(found) == 1 else None


def cells_in(term: Term) -> Iterator[Term]:
    if term[0] == "cell":
        yield term
    elif term[0] in ("periods", "members"):
        yield cell(term[2])
    elif term[0] in OPERATIONS or (term[0] in DATES and not isinstance(term[1], str)):
        for operand in term[1:]:
            yield from cells_in(operand)


def row_of(term: Term) -> Row | None:
    """What it is chiefly about."""
    return next((cell[1] for cell in cells_in(term)), None)


def scale_of(meaning: Meaning, frame: Frame) -> float:
    if meaning.scale != AS_PRINTED:
        return meaning.scale
    series = frame.series(row_of(meaning.term) or "")
    return 1 / series.unit.scale if series else math.nan


def is_figure(term: Term) -> bool:
    return term[0] in ("cell", "periods", "members") or term[0] in OPERATIONS


def fact_of(term: Term, frame: Frame) -> Fact:
    """For a figure that the table can give."""
    name, *rest = expanded(term, frame)
    if name == "cell":
        fact = frame.figure(*rest)
        assert fact is not None
        return fact
    operands, operation = tuple(fact_of(operand, frame) for operand in rest), OPERATIONS[name]
    first, last, value = operands[0], operands[-1], value_of(term, frame)
    kind, unit, period = operation.kind, operation.unit or first.unit, first.period
    if kind == "amount" and unit.name == "%":
        kind, unit = "points", POINTS
    elif kind == "multiple" and first.unit.name != last.unit.name:
        kind, unit = "value", Unit(first.unit.name)
    elif kind in ("high", "low"):
        period = next(one.period for one in operands if one.value == value)
    every = " + ".join(f"{{{number}}}" for number in range(len(operands)))
    expression = operation.expression.replace("{all}", every).replace("{count}", str(len(operands)))
    decimals = first.decimals if unit == first.unit else 2
    series, is_of_two = first.series, len({one.series for one in operands}) > 1
    if is_of_two and kind not in ("rank", "share"):
        series = _named(expression or every, operands, unit, frame)
    base = last.period if last.period != first.period and not is_of_two else None
    state = state_of(value) if kind in ("rate", "amount", "points", "cagr") else ""
    return Fact(
        kind, series, period, value, unit, decimals, None, operands, base, state, "", len(operands),
        expression,
    )  # fmt: skip


def _named(expression: str, operands: tuple[Fact, ...], unit: Unit, frame: Frame) -> Series:
    """A row for what several make together, so that a report does not give it the name of the first."""
    names = (
        f"{one.entity} {one.series.label}" if frame.has_entities else one.series.label for one in operands
    )
    label = expression.format(*names)
    return Series(frame.facts, operands[0].entity, label, labels.Meaning(UNKNOWN, label), unit)


def cell(row: Row, lag: str = NOW) -> Term:
    return ("cell", row, lag)
