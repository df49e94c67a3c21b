"""The decoder's tokens, which are clauses, and the cursor that decides which may be said next."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from jiedu.edat.focus import FIGURES, Focus
from jiedu.edat.scene import Scene, identity
from jiedu.language.units import SCALE_WORDS

SLOT = re.compile(r"\{([a-z_]+)(?::([^{}]*))?\}")  # {value}, or with a style: {move:rose/fell}

_DIMENSIONS = ("entity", "label", "period", "periods")
_OF_THE_TEXT = ("new:title", "new:subject", "said:subject", "undated")
_JUST_POINTED = re.compile(r"turn:.*|pointed")
_MOST_SERIES_IN_A_VERDICT = 12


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

    @property
    def can_end(self) -> bool:
        has_open_bracket = any(
            self.text.count(left) > self.text.count(right) for left, right in ("()", "（）")
        )
        return bool(set(self.slots) & set(FIGURES)) and not has_open_bracket

    def after(self, traits: frozenset[str]) -> frozenset[str]:
        if "said:periods" in self.says or "said:period" in self.says:
            traits -= {"said:period", "said:periods", "undated"}
        if "pointed" in traits:
            traits = frozenset(trait for trait in traits if not _JUST_POINTED.fullmatch(trait))
        return traits - self.tells | self.says


class Cursor(NamedTuple):
    """Where a text has got to. Training and writing both move it, so both obey the same rules."""

    focus: Focus | None
    traits: frozenset[str]  # Of the table, of the focus, and of what has been said.
    told: frozenset[Hashable]
    given: frozenset[str]  # The traits that hold whatever the focus.

    @classmethod
    def start(cls, scene: Scene, titled: bool) -> "Cursor":
        """`titled`: in this house, rows mean little until the title has been given."""
        given = frozenset([*_of_table(scene, titled), *_of_title(scene), *_of_trends(scene)])
        return cls(None, given | {"new:title", "new:subject", "stayed", "undated"}, frozenset(), given)

    def allows(self, clause: Clause) -> bool:
        return clause.needs <= self.traits

    def say(self, clause: Clause) -> "Cursor":
        keys = self.focus.keys if self.focus else {}
        told = self.told.union(keys[trait][0] for trait in clause.tells if trait in keys)
        return Cursor(self.focus, clause.after(self.traits), told, self.given)

    def point(self, focus: Focus) -> "Cursor":
        """What was said of the old focus carries over only along the dimensions that the two share."""
        old = self.focus.place if self.focus else {}
        moved = [name for name, place in focus.place.items() if old.get(name, ()) != place]
        kept = {*_OF_THE_TEXT, *(f"said:{name}" for name in _DIMENSIONS if name not in moved)}
        traits = {*self.given, *focus.traits, *(kept & self.traits), "pointed"}
        traits.add("turn:" + "+".join(name for name in moved if name != "periods"))
        traits.update(trait for trait, keys in focus.keys.items() if self.told.isdisjoint(keys))
        if {"undated", "latest", "untitled"} <= traits:
            traits.add("said:period")  # With no date given, readers take the latest.
        if self.focus:
            traits.update(_of_turn(self.focus, focus))
        return Cursor(focus, frozenset(traits), self.told, self.given)


def _of_turn(old: Focus, new: Focus) -> Iterator[str]:
    if old.breakdown is new.breakdown and old.period == new.period and 0 < old.rank == new.rank - 1:
        yield "next"
    first, second = old.comparisons.get("last"), new.comparisons.get("last")
    if first and second and (product := first.direction * second.direction):
        yield "likewise" if product > 0 else "opposite"


def _of_table(scene: Scene, titled: bool) -> Iterator[str]:
    """What a reader need not be told, because the table has only one of it."""
    label_words = {word for series in scene.series[:4] for word in series.label.lower().split()}
    # A scale that could not be read as a unit would be lost without its label.
    keeps_scale = any(len(word) > 4 and word in SCALE_WORDS for word in label_words - set(scene.title_words))
    yield from ["titled"] if titled else ["untitled", "said:subject"]
    if not scene.many_entities:
        yield "said:entity"
    if not scene.many_labels and not keeps_scale and (titled or not label_words):
        yield "said:label"
    if not (scene.many_labels or scene.many_entities or keeps_scale):
        yield "alone"
    if not scene.periods:
        yield "said:period"
    if scene.facts.is_financial:
        yield "bank"
    if scene.is_survey:
        yield "survey"
    yield f"topic:{scene.topic or scene.title.heading}"


def _of_title(scene: Scene) -> Iterator[str]:
    title = scene.title
    yield from (
        part for part in ("whole", "subject", "counted", "question", "heading") if getattr(title, part)
    )
    yield "owned" if title.owner else "unowned"
    if title.when and not scene.periods:
        yield "when"


def _of_trends(scene: Scene) -> Iterator[str]:
    """What a verdict on a small table as a whole may rest on."""
    if len(scene.series) > _MOST_SERIES_IN_A_VERDICT or scene.many_entities:
        return
    directions, goods = set(), set()
    for row, (series, run) in enumerate(scene.runs.items()):
        period = run[-1].period if run else None
        if change := series.change(period):
            word = ("flat", "up", "down")[change.direction]
            yield from (f"table:{identity(series)}:{word}", f"table:row{row}:{word}")
            directions.add(word)
            goods.add(("neutral", "good", "bad")[change.good])
        yield f"table:{identity(series)}:level:{series.level(period)}"
    for found in (directions, goods):
        yield f"table:{'+'.join(sorted(found))}"
