"""Where a house draws its lines. A table whose latest ROE is 15 or more has the trait "table:roe:over15"."""

import re
from collections.abc import Callable, Iterable, Iterator
from operator import ge, gt, le, lt
from typing import Any, NamedTuple

from jiedu.edat.grounding.scene import Scene, identity
from jiedu.facts import Fact
from jiedu.language.units import CURRENCIES

MOST_SERIES = 12  # In a table that a verdict may rest on.
FIRST_ROW = "row0"  # Its second name, for a house whose tables start with different indicators.

_SIDES: dict[str, Callable[[Any, float], Any]] = {"over": ge, "above": gt, "under": lt, "upto": le}
_BOUND = re.compile(rf"table:(.+):({'|'.join(_SIDES)})(-?\d[\d.e+-]*)")
DIGITS = 9  # So that a change of exactly 10% is not 9.999…


class Bound(NamedTuple):
    trait: str
    measure: str
    side: str
    line: float

    @classmethod
    def at(cls, measure: str, side: str, line: float) -> "Bound":
        return cls(f"table:{measure}:{side}{line:.12g}", measure, side, float(line))

    @property
    def row(self) -> str:
        return self.measure.partition(":")[0]

    def admits(self, value: Any) -> Any:
        """Of a number, or of each in an array."""
        return _SIDES[self.side](value, self.line)

    def holds(self, measures: dict[str, float]) -> bool:
        return self.measure in measures and self.admits(measures[self.measure])


def bounds_in(traits: Iterable[str]) -> list[Bound]:
    found = filter(None, map(_BOUND.fullmatch, set(traits)))
    return [Bound(one[0], one[1], one[2], float(one[3])) for one in found]


def measures_of(scene: Scene) -> dict[str, float]:
    """Each row's latest level and change."""
    if len(scene.series) > MOST_SERIES or scene.many_entities:
        return {}
    rows = [(identity(series), run[-1]) for series, run in scene.runs.items() if run]
    rows += [(FIRST_ROW, last) for _, last in rows[:1]]
    return {name + kind: round(value, DIGITS) for name, last in rows for kind, value in _measures(last)}


def _measures(last: Fact) -> Iterator[tuple[str, float]]:
    series = last.series
    # An amount's level tells companies and years apart, so that it would seem to predict their news.
    is_amount = series.indicator.kind in ("flow", "balance") or last.unit.name in CURRENCIES
    has_level = series.indicator.kind == "rate" or not is_amount
    if has_level:
        yield "", last.value
    if change := series.change(last.period):
        new, old = (fact.value for fact in change.operands)
        if old:
            yield ":change", (new - old) / abs(old) * 100
        if old > 0:
            yield ":moved", abs(new / old - 1) * 100
        if has_level:
            yield ":gap", new - old
