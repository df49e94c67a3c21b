"""A verdict from a few ratios: how they stand against their usual bands, and which way they are moving.

The verdict is worked out from the ratios that are printed, so it cannot contradict them.
"""

from __future__ import annotations

from typing import NamedTuple

from jiedu.analyst.changes import base_of, change_of, value_of
from jiedu.analyst.draft import Draft
from jiedu.commentary import Sentence
from jiedu.facts import Fact, Series

# A ratio has moved, rather than wobbled, when it changes by this share of itself or by this many points.
MATERIAL_SHARE = 0.05
MATERIAL_POINTS = 2.0
NOISE_POINTS = 0.1
DISSENT = 0.3  # This much of a material move, the other way, rules out a one-sided verdict.
UNSTEADY = 0.6  # And this much rules out "stable".
ABSURD = 1000  # Per cent.
_GRADES = {"high": 1, "usual": 0, "low": -1}
_STANDING_WEIGHT = {"loss": 3, "poor": 2.5, "good": 0.5}
_TREND_WEIGHT = {"worse": 1.5, "better": 0.7, "mixed": 0.5}


class Reading(NamedTuple):
    standing: str  # good, fair, poor or unrated
    trend: str  # better, worse, steady, mixed or unknown
    values: list[Fact]
    changes: list[Fact]

    @property
    def weight(self) -> float:
        return 0.5 + _STANDING_WEIGHT.get(self.standing, 0) + _TREND_WEIGHT.get(self.trend, 0)

    def clauses(self, draft: Draft) -> list[Sentence | None]:
        changes = {change.series: change for change in self.changes}
        said = []
        for value in self.values if draft.normal else self._decisive():
            change = changes.get(value.series)
            clause = draft.movement(value.series)
            said.append(draft.with_streak(clause, change) if change and is_material(change) else clause)
        return said

    def _decisive(self) -> list[Fact]:
        """For a short commentary: a gauge for each way that the trend cites, and one for the standing."""
        moved = {
            c.good: c.series
            for c in reversed(self.changes)
            if is_material(c, DISSENT if self.trend == "mixed" else 1)
        }
        shown = set(moved.values())
        rated = [value.series for value in self.values if value.series.level() in ("low", "high")]
        if self.standing in ("good", "poor") and not shown.intersection(rated):
            shown.update(rated[:1])
        return [value for value in self.values if value.series in shown] or self.values[:1]

    def verdict(self, draft: Draft, aspect: str) -> Sentence | None:
        """An aspect need not have words for every standing: the trend alone then serves."""
        for standing in (self.standing, "unrated"):
            if (key := f"{aspect}.{standing}.{self.trend}") in draft.phrases:
                return Sentence(draft.phrases.word(key), grounds=(*self.values, *self.changes))
        return None


def usable(draft: Draft, *keys: str) -> Series | None:
    """The first of these indicators that has a figure now and makes sense for this kind of company."""
    series = draft.facts.get(*keys)
    return series if series and series.value() else None


def tell(draft: Draft, *lines: tuple[str, ...], most: int | None = None) -> None:
    """Add the movement of each line that has a figure now and has not been told."""
    found = [series for keys in lines if (series := usable(draft, *keys)) and not draft.is_told(series)]
    draft.add(*map(draft.movement, found[:most]))


def figure(draft: Draft, *keys: str) -> Fact | None:
    """The present figure of the first of these indicators that has one."""
    return value_of(draft.facts.get(*keys))


def bottom_line(draft: Draft) -> Fact | None:
    """A figure whose sign tells a profit from a loss."""
    return value_of(draft.facts.profit) or figure(draft, "net_margin", "eps")


def read(draft: Draft, *gauges: tuple[str, ...]) -> Reading | None:
    """Each gauge lists indicators that measure the same thing, best first."""
    values = [value for keys in gauges if (value := figure(draft, *keys)) and _is_meaningful(value)]
    if not values:
        return None
    changes = [change for value in values if (change := change_of(value.series))]
    grades = {_GRADES[level] * value.indicator.good for value in values if (level := value.series.level())}
    return Reading(_standing(grades), _trend(changes), values, changes)


def _is_meaningful(value: Fact) -> bool:
    """A margin or turnover on next to no revenue is only an artefact of the division."""
    is_part_year = "accrues" in value.indicator.traits and value.period and value.period.months != 12
    if is_part_year and value.series.is_derived and not change_of(value.series):
        return False  # Alone, a return for some months would be taken for a year's.
    if value.indicator.topic == "efficiency":
        return value.value > 0
    return value.indicator.topic != "profitability" or abs(value.value) < ABSURD


def is_material(change: Fact, bar: float = 1) -> bool:
    base = base_of(change)
    if base is None or not change.direction:
        return False
    step = abs(change.operands[0].value - base.value)
    if change.kind == "points" and step >= MATERIAL_POINTS * bar and abs(base.value) < 100:
        return True
    return step >= MATERIAL_SHARE * bar * abs(base.value) and (
        change.kind != "points" or step >= NOISE_POINTS * bar
    )


def _standing(grades: set[int]) -> str:
    if not grades:
        return "unrated"
    if (1 in grades) == (-1 in grades):
        return "fair"
    return "good" if 1 in grades else "poor"


def _trend(changes: list[Fact]) -> str:
    if not changes:
        return "unknown"
    if not any(map(is_material, changes)):
        return "unknown" if any(is_material(change, UNSTEADY) for change in changes) else "steady"
    ways = {change.good for change in changes if is_material(change, DISSENT)}
    return "better" if ways == {1} else "worse" if ways == {-1} else "mixed"
