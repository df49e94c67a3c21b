"""The decoder's tokens, which are clauses, and the cursor that decides which may be said next."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from jiedu.edat.grounding.bounds import Bound
from jiedu.edat.grounding.focus import CHANGES, FIGURES, Focus
from jiedu.edat.grounding.overview import table_traits
from jiedu.edat.grounding.scene import Scene
from jiedu.edat.words import size_of
from jiedu.facts import Series

SLOT = re.compile(r"\{([a-z_]+)(?::([^{}]*))?\}")  # {value}, or with a style: {move:rose/fell}

DATES = frozenset({"said:period", "said:periods"})

_SLOT_SIZES = {
    "values": 13,
    "shares": 10,
    "periods": 10,
    "label": 4,
    "largest": 10,
    "value": 3,
    "before": 3,
    "period": 1,
}
_DIMENSIONS = ("entity", "label", "period", "periods")
_OF_THE_TEXT = ("new:title", "new:subject", "said:subject", "undated")
_TURNS = ["+".join(moved) for count in range(4) for moved in combinations(_DIMENSIONS[:3], count)]
_OVERLAPS = ({"new:value", "new:values"}, {"new:share", "new:shares"})
_JUST_POINTED = frozenset({"pointed", "next", *(f"turn:{turn}" for turn in _TURNS)})


@dataclass(frozen=True)
class Clause:
    """Words and slots. One that does not open a sentence starts with the punctuation that joins it."""

    text: str
    opens: bool
    base: str  # What its comparison is with: one of `focus.BASES`.
    needs: frozenset[str]  # The traits that make it true. It uses up those that start with "new:".
    says: frozenset[str]  # The traits that hold once it is said, such as "said:period".

    @cached_property
    def slots(self) -> list[str]:
        return [slot for slot, _ in SLOT.findall(self.text)]

    @cached_property
    def tells(self) -> frozenset[str]:
        return frozenset(need for need in self.needs if need.startswith("new:"))

    @cached_property
    def literal(self) -> str:
        return SLOT.sub(" ", self.text)

    @cached_property
    def size(self) -> int:
        """About how many words it prints, apart from the title's; for Chinese, characters."""
        return size_of(self.literal) + sum(_SLOT_SIZES.get(slot, 2) for slot in self.slots)

    @property
    def is_verdict(self) -> bool:
        return any(need.startswith("table:") for need in self.needs)

    @property
    def has_name(self) -> bool:
        return not {"label", "entity", "subject", "counted", "whole"}.isdisjoint(self.slots)

    @property
    def is_comparison(self) -> bool:
        """It only compares the figure just given."""
        slots = set(self.slots)
        return "stayed" in self.needs and bool(slots) and slots <= {"move", "before", "then", *CHANGES}

    @property
    def can_end(self) -> bool:
        has_open_bracket = any(
            self.text.count(left) > self.text.count(right) for left, right in ("()", "（）")
        )
        return bool(set(self.slots) & set(FIGURES)) and not has_open_bracket

    @cached_property
    def _clears(self) -> frozenset[str]:
        clears = _JUST_POINTED.union(self.tells, *(group for group in _OVERLAPS if group & self.tells))
        if self.says & DATES:
            clears |= {*DATES, "undated", "undated:periods"}
        return clears

    def after(self, traits: frozenset[str]) -> frozenset[str]:
        traits = traits - self._clears | self.says
        # After "…, a share of 12%", a bare "up 5%" would be read as a change in the share.
        return traits - {"said:label"} if "new:share" in self.tells or "new:shares" in self.tells else traits


class Cursor(NamedTuple):
    """Where a text has got to. Training and writing both move it, so both obey the same rules."""

    focus: Focus | None
    traits: frozenset[str]  # Of the table, of the focus, and of what has been said.
    told: frozenset[Hashable]
    given: frozenset[str]  # The traits that hold whatever the focus.
    left: frozenset[Series] = frozenset()  # The rows pointed at so far.

    @classmethod
    def start(cls, scene: Scene, titled: bool, bounds: Sequence[Bound] = ()) -> "Cursor":
        """`titled`: in this house, rows mean little until the title has been given."""
        given = table_traits(scene, titled, bounds)
        return cls(None, given | {"new:title", "new:subject", "stayed", "undated"}, frozenset(), given)

    def allows(self, clause: Clause) -> bool:
        return clause.needs <= self.traits

    def repeats(self, clause: Clause) -> bool:
        """Whether it starts afresh, with date and name, on a comparison that has been made already."""
        slots = set(clause.slots)
        if not (self.focus and clause.opens and {"period", "label"} <= slots and slots & set(CHANGES)):
            return False
        keys = (self.focus.keys.get(f"new:{clause.base}.{form}", ()) for form in CHANGES)
        return not all(map(self.told.isdisjoint, keys))

    def say(self, clause: Clause) -> "Cursor":
        keys = self.focus.keys if self.focus else {}
        told = self.told.union(keys[trait][0] for trait in clause.tells if trait in keys)
        return Cursor(self.focus, clause.after(self.traits), told, self.given, self.left)

    def point(self, focus: Focus) -> "Cursor":
        """What was said of the old focus carries over only along the dimensions that the two share."""
        old = self.focus.place if self.focus else {}
        moved = [name for name, place in focus.place.items() if old.get(name, ()) != place]
        kept = {*_OF_THE_TEXT, *(f"said:{name}" for name in _DIMENSIONS if name not in moved)}
        if "period" in moved:
            kept.discard("said:entity")  # Among several, a new date makes the reader ask whose figure it is.
        traits = {*self.given, *focus.traits, *(kept & self.traits), "pointed"}
        traits.add("turn:" + "+".join(name for name in moved if name != "periods"))
        if focus.series in self.left:
            traits.update(trait for trait, keys in focus.keys.items() if self.told.isdisjoint(keys))
        else:  # Nothing has been told of this row.
            traits.update(focus.keys)
        if {"undated", "latest", "untitled"} <= traits:
            traits.add("said:period")  # With no date given, readers take the latest.
        if "said:periods" not in traits:
            traits.add("undated:periods")
        is_same_row = self.focus is not None and self.focus.series is focus.series
        if not self.told or "said:period" in traits or (is_same_row and "landmark" in traits):
            traits.add("notable")
        if not is_same_row and focus.series in self.left:
            traits.discard("notable")  # A text does not wander back to a row that it has finished with.
        if self.focus:
            traits.update(_of_turn(self.focus, focus))
        return Cursor(focus, frozenset(traits), self.told, self.given, self.left | {focus.series})


def _of_turn(old: Focus, new: Focus) -> Iterator[str]:
    if old.breakdown is new.breakdown and old.period == new.period and 0 < old.rank == new.rank - 1:
        yield "next"
    rows = new.scene.series
    if "dependent" in new.traits and [old.series, new.series] == rows[:2]:
        yield "label"  # "Share of revenue" is clear only straight after the one row that it can be of.
    first, second = old.comparisons.get("last"), new.comparisons.get("last")
    if first and second and (product := first.direction * second.direction):
        yield "likewise" if product > 0 else "opposite"
