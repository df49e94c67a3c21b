"""A fact is a cell, or something worked out from cells. This is also where two of them are compared."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from jiedu.facts.rounding import places_to_show, round_half_away
from jiedu.language.units import PERCENT, POINTS, TIMES, Unit

if TYPE_CHECKING:
    from jiedu.facts.catalogue import Indicator
    from jiedu.facts.series import Series
    from jiedu.language.periods import Period
    from jiedu.tables.records import Cell

Form = Literal["rate", "amount", "points"]
Kind = Literal[
    "value", "rate", "amount", "points", "cagr", "streak", "high", "low", "average", "median",
    "share", "contribution", "rank", "attainment", "multiple",
]  # fmt: skip
State = Literal[
    "", "up", "down", "flat", "turned_positive", "turned_negative", "loss_narrowed", "loss_widened"
]
Against = Literal["", "year", "period", "year_end", "budget"]

_DIRECTIONS = {
    "up": 1, "turned_positive": 1, "loss_narrowed": 1, "down": -1, "turned_negative": -1, "loss_widened": -1,
}  # fmt: skip
_FLAT = 0.05  # Per cent. A smaller change would print as 0.0%.


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Fact:
    kind: Kind
    series: Series
    period: Period | None
    value: float  # Signed and scaled; a percentage is 18.4.
    unit: Unit
    decimals: int = 0  # As the table prints the figure.
    cell: Cell | None = None
    operands: tuple[Fact, ...] = ()  # Of a change: the new figure, then the old.
    base: Period | None = None
    state: State = ""
    against: Against = ""
    count: int = 0  # How many were ranked, or how many periods are covered.
    expression: str = ""  # The arithmetic, with {0}, {1}... for the operands.
    note: Literal["", "period_end", "reported"] = ""

    @property
    def entity(self) -> str:
        return self.series.entity

    @property
    def indicator(self) -> Indicator:
        return self.series.indicator

    @property
    def direction(self) -> int:
        return _DIRECTIONS.get(self.state, 0)

    @property
    def good(self) -> int:
        """1 for a change for the better, -1 for the worse, 0 when that cannot be said."""
        return self.direction * self.series.indicator.good

    @property
    def step(self) -> int:
        """Months from one figure of a streak to the next."""
        if not (self.period and self.base and self.count):
            return 0
        return round((self.period.end - self.base.end).days / 30.44 / self.count)

    @property
    def cells(self) -> list[Cell]:
        if self.cell is not None:
            return [self.cell]
        return cells_of(self.operands)

    def __repr__(self) -> str:
        when = f", {self.period.end}/{self.period.months}" if self.period else ""
        return f"Fact({self.kind} of {self.series.label}{when}: {self.value:g}{self.unit.name} {self.state})"


def cells_of(facts: Iterable[Fact]) -> list[Cell]:
    """The cells that these facts rest on, each once, in order."""
    found: dict[Cell, None] = {}
    waiting = list(facts)[::-1]
    while waiting:
        fact = waiting.pop()
        if fact.cell is None:
            waiting += reversed(fact.operands)
        else:
            found[fact.cell] = None
    return list(found)


def percent_places(fact: Fact) -> int:
    """18.4%, but 1.35%: the second decimal matters in a small rate, or a bank's, if the table has it."""
    is_cell = fact.cell or (fact.kind == "median" and len(fact.operands) == 1)
    is_quoted = is_cell and fact.decimals == 2 and not fact.indicator.known  # A loan's 3.45% is not 3.5%.
    is_fine = abs(fact.value) < (30 if "banking" in fact.indicator.traits else 10 if is_quoted else 3)
    return 2 if is_fine and fact.decimals >= 2 else 1


def compare(
    new: Fact | None, old: Fact | None, form: Form | None = None, against: Against = ""
) -> Fact | None:
    """The change from `old` to `new`. None if either is missing or the change has no such form."""
    if new is None:
        return None
    indicator = new.series.indicator
    if "chained" in indicator.traits and against and form in (None, "rate"):
        is_own_base = against == ("period" if "monthly" in indicator.traits else "year")
        return stated_change(new, new, against) if is_own_base else None
    if old is None or not _alike(new.unit, old.unit):
        return None
    if "positive" in indicator.traits and min(new.value, old.value) < 0:
        return None
    is_percent = new.unit.name == "%"
    gap = new.value - old.value
    state: State = "up" if gap > 0 else "down"
    has_rate = old.value > 0 and new.value >= 0 and "growth" not in indicator.traits
    if not is_percent and indicator.kind != "rate" and against != "budget":
        state = _sign_state(new.value, old.value, indicator.nature) or state
        has_rate = has_rate or state in ("loss_narrowed", "loss_widened")

    if is_percent and form != "rate":
        form = "points"
    elif form is None:
        is_level = "price" in indicator.traits or not (indicator.kind == "rate" or new.series.may_be_rate)
        form = "rate" if has_rate and is_level else "amount"
    elif form == "points" or (form == "rate" and not has_rate):
        return None

    decimals = max(new.decimals, old.decimals)
    is_flat = not gap or (old.value != 0 and abs(gap / old.value) * 100 < _FLAT - 1e-9)
    value, unit, expression = gap, new.unit, "{0} − {1}"
    if form == "rate":
        value, unit, expression = gap / abs(old.value) * 100, PERCENT, "({0} − {1}) ÷ |{1}|"
        if old.value > 0:
            expression = "({0} − {1}) ÷ {1}"
    elif form == "points":
        unit = POINTS
        decimals = min(percent_places(new), percent_places(old))
        if new.cell and old.cell and not (new.decimals or old.decimals):
            decimals = 0
        is_flat = not round_half_away(gap, decimals)
    elif indicator.kind == "rate" and indicator.known:
        places = places_to_show(new.value, 1 if indicator.unit in ("days", "index") else 2)
        prints_alike = round_half_away(new.value, places) == round_half_away(old.value, places)
        is_flat = is_flat or prints_alike or not round_half_away(gap, places)
    state = "flat" if is_flat else state
    return Fact(
        form, new.series, new.period, value, unit, decimals, None, (new, old), old.period, state, against, 0,
        expression,
    )  # fmt: skip


def stated_change(level: Fact, cell: Fact, against: Against = "year") -> Fact:
    """The change in `level` as `cell` gives it: a rate, points, or an index on the base period = 100."""
    is_index = "chained" in cell.indicator.traits
    value, expression = (cell.value - 100, "{0} − 100") if is_index else (cell.value, "{0}")
    is_points = cell.unit.name == POINTS.name
    return Fact(
        "points" if is_points else "rate",
        level.series,
        level.period,
        value,
        POINTS if is_points else PERCENT,
        cell.decimals,
        operands=(cell,),
        base=level.period and level.period.shifted(-12 if against == "year" else -1),
        state=state_of(value),
        against=against,
        expression=expression,
        note="reported",
    )


def state_of(rate: float) -> State:
    return "flat" if abs(rate) < _FLAT else "up" if rate > 0 else "down"


def _sign_state(new: float, old: float, nature: str) -> State:
    if old < 0 < new:
        return "turned_positive"
    if new < 0 < old:
        return "turned_negative"
    if new < 0 and old < 0 and nature in ("profit", "cash"):
        return "loss_narrowed" if new > old else "loss_widened"
    return ""


def share(part: Fact | None, whole: Fact | None) -> Fact | None:
    """`part` as a percentage of `whole`, which must be above zero."""
    return quotient("share", part, whole)


def multiple(first: Fact | None, second: Fact | None) -> Fact | None:
    """`first` as so many times `second`, which must be above zero."""
    return quotient("multiple", first, second)


def quotient(kind: Kind, top: Fact | None, bottom: Fact | None) -> Fact | None:
    if top is None or bottom is None or bottom.value <= 0 or not _alike(top.unit, bottom.unit):
        return None
    factor, unit = (1, TIMES) if kind == "multiple" else (100, PERCENT)
    value = top.value / bottom.value * factor
    return Fact(kind, top.series, top.period, value, unit, 2, None, (top, bottom), expression="{0} ÷ {1}")


def add(terms: list[Fact], series: Series, period: Period | None) -> Fact:
    """The sum of some figures, as a figure of `series`."""
    value = sum(term.value for term in terms)
    decimals = max(term.decimals for term in terms)
    expression = " + ".join(f"{{{number}}}" for number in range(len(terms)))
    return Fact(
        "value", series, period, value, series.unit, decimals, None, tuple(terms), expression=expression
    )


def rank(own: Fact, field: list[Fact]) -> Fact:
    """The place of a figure in `field`, which is sorted upwards: 1 is the largest, and ties share a place."""
    place = 1 + len(field) - bisect_right(field, own.value, key=lambda fact: fact.value)
    return Fact("rank", own.series, own.period, place, Unit(), operands=(own,), count=len(field))


def _alike(first: Unit, second: Unit) -> bool:
    """A bare figure may be in dollars, but set against thousands of them it would be out by that scale."""
    if first.name == second.name or (first.name and second.name) or "%" in (first.name, second.name):
        return first.name == second.name
    bare, named = (second, first) if first.name else (first, second)
    return bare.scale > 1 or named.scale == 1
