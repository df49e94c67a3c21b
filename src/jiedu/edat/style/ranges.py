"""Finds the lines that a verdict keeps within, such as a current ratio from 1 to under 2."""

import math
import re
from collections.abc import Sequence, Set
from functools import cache
from typing import NamedTuple

import numpy as np

from jiedu.edat.grounding.bounds import FIRST_ROW, Bound, measures_of
from jiedu.edat.grounding.overview import table_traits
from jiedu.edat.grounding.scene import Scene

_STRAYS = 0.03  # The share of a verdict's uses that may be slips.
_STRAY_COST = 3  # A use is given up only to shut out more texts than this that lack the verdict.
_CHANCE = 0.01
_MOST_MEASURES = 3
_BY_CHANCE = 0.05
_LOWER = ("over", "above")
_ENOUGH_TO_GUESS = 30  # Texts.
_SHORTLIST = 8
_RULE = 0.9  # The share of the texts within some lines that must use a phrase, for those to be its rule.
_STAND_IN = re.compile(r"table:|level:|positive|negative|.*\.(?:over|under)\d")  # They only hint at a rule.

Mask = np.ndarray  # True or false for each text.


class Range(NamedTuple):
    bounds: list[Bound]
    log_chance: float  # That the uses lie so close together by accident.


class Measured:
    """Some measures of each text's table. One that a table lacks is NaN."""

    def __init__(self, names: Sequence[str], values: np.ndarray) -> None:
        self.names, self.values = names, values
        self._rows = {name: number for number, name in enumerate(names)}

    def within(self, bounds: Sequence[Bound], among: Mask) -> Mask:
        for bound in bounds:
            among = among & bound.admits(self.values[self._rows[bound.measure]])
        return among

    def learn(self, uses: Mask, among: Mask) -> Range:
        """The bounds that set the texts which use a phrase apart from the rest, if any do."""
        found: dict[int, list[Bound]] = {}
        log_chance = 0.0
        for _ in range(_MOST_MEASURES):
            rest = self.within(_flat(found), among)
            ranges = {row: self._range(row, uses, rest) for row in self._shortlist(rest & uses, rest & ~uses)}
            best = min(ranges.values(), key=lambda one: one.log_chance, default=Range([], 0.0))
            if best.log_chance + math.log(len(self.names) or 1) > math.log(_CHANCE):
                break
            log_chance += best.log_chance
            # Of two rows that explain it equally well, either may matter.
            twins = {row: one.bounds for row, one in ranges.items() if one.log_chance == best.log_chance}
            same = {FIRST_ROW, *(bound.row for bound in best.bounds)}
            for row, bounds in twins.items():
                if bounds is best.bounds or all(bound.row not in same for bound in bounds):
                    found[row] = bounds
        # A line shows more sharply once the other conditions hold.
        for row in found if len(found) > 1 else ():
            rest = self.within(_flat(found | {row: []}), among)
            sharper = self._range(row, uses, rest).bounds if (rest & uses).any() else []
            found[row] = list({bound.side in _LOWER: bound for bound in found[row] + sharper}.values())
        return Range(_flat(found), log_chance)

    def _range(self, row: int, uses: Mask, among: Mask) -> Range:
        return _range(self.names[row], self.values[row, among & uses], self.values[row, among & ~uses])

    def _shortlist(self, uses: Mask, others: Mask) -> list[int]:
        """The measures on which fewest other texts lie among the uses."""
        if not (uses.any() and others.any()):
            return []
        used, rest = np.sort(self.values[:, uses], axis=1), self.values[:, others]
        strays = int(_STRAYS * used.shape[1])
        low, high = used[:, strays, None], used[:, -1 - strays, None]
        apart = np.where(np.isnan(high[:, 0]), 0, ((rest < low) | (rest > high)).sum(1))
        return sorted(row for row in np.argsort(-apart, kind="stable")[:_SHORTLIST].tolist() if apart[row])


def _flat(found: dict[int, list[Bound]]) -> list[Bound]:
    return [bound for bounds in found.values() for bound in bounds]


def _range(measure: str, used: np.ndarray, others: np.ndarray) -> Range:
    used, others = (np.sort(values[~np.isnan(values)]) for values in (used, others))
    strays = np.arange(int(_STRAYS * len(used)) + 1)
    first = int(np.argmin(_STRAY_COST * strays - others.searchsorted(used[strays])))
    last = -1 - int(np.argmin(_STRAY_COST * strays + others.searchsorted(used[-1 - strays], "right")))
    below, above = int(others.searchsorted(used[first])), int(others.searchsorted(used[last], "right"))
    inside, total = len(used) + 1 + last - first, len(used) + len(others)
    width = inside + above - below
    # Where the house has other words too, the first few texts without these may lack them by chance.
    doubted = int(math.log(_BY_CHANCE) / math.log(1 - inside / width)) if inside < width else 0
    bounds, draw = [], _roundest if total >= _ENOUGH_TO_GUESS else _nearest
    if below > doubted:
        line = draw(used[first], edge := others[below - 1 - doubted])
        bounds.append(Bound.at(measure, "above" if line == edge else "over", line))
    if above + doubted < len(others):
        line = draw(used[last], others[above + doubted])
        bounds.append(Bound.at(measure, "upto" if line == used[last] else "under", line))
    ways = _log_choose(width, inside) + _log_choose(total - width, len(used) - inside)
    log_chance = ways + math.log(total - width + 1) - _log_choose(total, len(used))
    return Range(bounds, log_chance if bounds else 0.0)


def _nearest(use: float, other: float) -> float:
    """Among few texts the gap is wide, and nothing is said within it."""
    return 0.0 if use * other <= 0 else use


def _roundest(use: float, other: float) -> float:
    """The texts only show that the line is somewhere in a gap, but people draw it at a round number."""
    low, high = sorted((use, other))
    if low <= 0 <= high:
        return 0.0
    power = math.ceil(math.log10(max(-low, high)))
    while True:
        for step in (10.0**power, 10.0**power / 2):
            line = float(f"{round((low + high) / 2 / step) * step:.12g}")
            if low <= line <= high or step < abs(line) * 1e-12:
                return line
        power -= 1


def _log_choose(count: int, chosen: int) -> float:
    return math.lgamma(count + 1) - math.lgamma(chosen + 1) - math.lgamma(count - chosen + 1)


class Lines:
    """The same, for a phrase of the network's."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        self._scenes = scenes
        self._measures = cache(lambda number: measures_of(scenes[number]))
        self._traits = cache(lambda number: table_traits(scenes[number], titled=False))

    def around(self, uses: Set[int], telling: set[str]) -> tuple[set[str], float, bool]:
        """`telling` with the lines that a phrase keeps within, their log chance, and if they are its rule."""
        topics = {self._scenes[number].topic for number in uses}
        texts = [number for number, scene in enumerate(self._scenes) if scene.topic in topics]
        names = list(dict.fromkeys(name for number in sorted(uses)[:3] for name in self._measures(number)))
        values = [[self._measures(number).get(name, math.nan) for number in texts] for name in names]
        measured = Measured(names, np.reshape(values, (len(names), len(texts))))
        used, every = np.isin(texts, list(uses)), np.ones(len(texts), dtype=bool)
        bounds, log_chance = measured.learn(used, every)
        is_rule = bool(bounds) and len(uses) >= _RULE * measured.within(bounds, every).sum()
        if is_rule:
            telling = {trait for trait in telling if not _STAND_IN.match(trait)}
        elif given := {trait for trait in telling if trait.startswith("table:")}:
            bounds, log_chance = measured.learn(used, np.array([given <= self._traits(n) for n in texts]))
        return telling | {bound.trait for bound in bounds}, log_chance, is_rule
