"""The slots of one clause, as stage 3 fills them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from jiedu.claims.clauses import Clause
from jiedu.claims.cues import Cue
from jiedu.claims.tokens import Token
from jiedu.claims.vocabulary import expression
from jiedu.language.units import NO_UNIT

Role = Literal["level", "base", "change"]


@dataclass(slots=True)
class Group:
    """A figure, or a list of them, and what it may be: the level now, the level before, or the change."""

    figures: list[Token]
    roles: tuple[Role, ...]  # Empty when nothing in the clause says.
    stray: bool = False  # No verb leads up to it, as in "IFRS 16".
    counts: bool = False  # A noun follows it, as in "54 viewers".

    @property
    def unit(self) -> str:
        return self.figures[0].value.unit.name

    @property
    def is_bound(self) -> bool:
        return self.figures[0].value.is_bound


@dataclass(slots=True)
class Statement:
    clause: Clause
    head: list[Token] = field(default_factory=list)  # The words before the predicate.
    tail: list[Token] = field(default_factory=list)  # The nouns after it.
    whole: list[Token] = field(default_factory=list)  # What a share is a share of.
    rival: list[Token] = field(default_factory=list)  # What the subject is compared with.
    less: list[Token] = field(default_factory=list)  # What is left out of it.
    counted: list[Token] = field(default_factory=list)  # The names that a later clause gives for its count.
    when: list[Token] = field(default_factory=list)
    base: list[Token] = field(default_factory=list)
    skipped: list[Token] = field(default_factory=list)  # The periods that it leaves out.
    is_range: bool = False  # `when` holds the two ends.
    since: Token | None = None
    groups: list[Group] = field(default_factory=list)
    move: Token | None = None
    extreme: Token | None = None
    marks: dict[Cue, Token] = field(default_factory=dict)  # Every other cue in the clause.

    @property
    def lines(self) -> list[Token]:
        """The names in its subject that are not an entity's."""
        return [token for token in (*self.head, *self.tail) if token.cue is Cue.NAME and not token.is_entity]

    @property
    def has_only_bounds(self) -> bool:
        """True too where it has no figure."""
        return all(group.is_bound for group in self.groups)

    @property
    def is_part_of_year(self) -> bool:
        """Whether it gives a share of the whole year's figure."""
        return bool(self.whole or self.has(Cue.SHARE, Cue.CONTRIBUTION)) and self.says("of_year")

    def says(self, name: str) -> bool:
        """Whether its words match the vocabulary's expression of that name."""
        return bool(expression(name).search(self.clause.words))

    def has(self, *cues: Cue) -> bool:
        return not self.marks.keys().isdisjoint(cues)


def share_divisor(groups: list[Group], given: list[Group]) -> None:
    """After 每公斤3.59元, 3.55元 is for a kilogram too."""
    units = [figure.value.unit for group in given for figure in group.figures]
    for figure in (figure for group in groups for figure in group.figures):
        own = figure.value.unit
        per = next(
            (unit.per for unit in units if unit.name == own.name and unit.per not in ("", "share")), ""
        )
        if per and not own.per and own.scale == 1:
            figure.value = figure.value._replace(unit=own._replace(per=per))


def share_unit(figures: list[Token]) -> None:
    """In "5, 6 and 7 million" the unit belongs to all."""
    unit = figures[-1].value.unit
    for figure in figures[:-1]:
        number = figure.value
        if number.unit == NO_UNIT or (number.unit.name == "个" and unit.name == "points"):
            figure.value = number._replace(
                value=number.value * unit.scale, step=number.step * unit.scale, unit=unit
            )
