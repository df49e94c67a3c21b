"""Texts as words, with slots for what they copy from their table.

The paper gives slots only to Template. Without them the other systems could never print a new table's
figure, so here all have the same ones: a value by its row and age, a label by its row, a year by its age,
and an entity by its place.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from jiedu.facts import Fact, Facts
from jiedu.language.script import has_han

_MOST_RECORDS = 120
_SLOT = re.compile(r"<(?:value|label|year|entity)(?: \d+)+>")
# A word keeps the space before it, so that joining words gives the text back.
_WORD = r"\d+(?:,\d{3})*(?:\.\d+)?|[\u3400-\u9fff]+|[A-Za-z]+|\S"


class Slots:
    def __init__(self, facts: Facts) -> None:
        self._periods = facts.periods[::-1]
        ages = {period.end: age for age, period in enumerate(self._periods)}
        cells = [
            (row, ages.get(fact.period.end, 0) if fact.period else 0, fact)
            for row, series in enumerate(facts.series)
            for fact in reversed(series.values())
            if not (fact.period and facts.period and fact.period.end > facts.period.end)
        ]
        # A large table loses its oldest periods first, then its last rows.
        kept = sorted(cells, key=lambda cell: cell[1])[:_MOST_RECORDS]
        self.cells: list[tuple[int, int, Fact]] = sorted(kept, key=lambda cell: cell[:2])

    @cached_property
    def _fillers(self) -> dict[str, str]:
        years = dict.fromkeys(p.end.year for p in self._periods if p.calendar in ("calendar", "fiscal"))
        entities = dict.fromkeys(fact.entity for _, _, fact in self.cells if len(fact.entity) > 1)
        labels = {fact.series.label: row for row, _, fact in reversed(self.cells)}
        return {
            **{f"<label {row}>": label for label, row in labels.items() if len(label) > 1},
            **{f"<year {age}>": str(year) for age, year in enumerate(years)},
            **{f"<entity {place}>": name for place, name in enumerate(entities)},
            **{f"<value {row} {age}>": f"{abs(printed(f)):,.{f.decimals}f}" for row, age, f in self.cells},
        }

    def words(self, text: str) -> list[str]:
        slots = {filler.replace(",", ""): slot for slot, filler in reversed(self._fillers.items())}
        names = [filler for slot, filler in self._fillers.items() if slot.startswith(("<entity", "<label"))]
        whole = "".join(f"{re.escape(name)}(?![a-z])|" for name in sorted(names, key=len, reverse=True))
        return [
            word
            for space, piece in re.findall(f"( ?)({whole}{_WORD})", " ".join(text.split()))
            for word in _split(space, slots.get(piece.replace(",", ""), piece))
        ]

    def text(self, words: Iterable[str]) -> str:
        """A slot that this table cannot fill is left out."""
        return _SLOT.sub(lambda slot: self._fillers.get(slot[0], ""), "".join(words)).strip()


def printed(fact: Fact) -> float:
    """The figure as its cell shows it, which is what the paper's intervals divide."""
    return fact.value / fact.unit.scale


def _split(space: str, piece: str) -> Iterator[str]:
    import rjieba

    first, *rest = rjieba.cut(piece) if has_han(piece) else [piece]
    yield space + first
    yield from rest
