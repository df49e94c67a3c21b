"""Stage 4: the rows that a phrase may mean, and how sure that is."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from itertools import islice

from jiedu.claims.cues import NOUNS, Cue
from jiedu.claims.index import Grade, Name
from jiedu.claims.tokens import Token
from jiedu.claims.vocabulary import listed
from jiedu.facts import Series
from jiedu.language.script import has_han

MOST_ROWS = 200


@dataclass(eq=False, slots=True)
class Subject:
    rows: list[Series]  # Likeliest first.
    grade: Grade
    names: list[Name] = field(default_factory=list)
    entity: Name | None = None
    confirmed: set[Series] = field(default_factory=set)  # Rows that a precise figure has tied it to.
    is_line_open: bool = False  # Only the entity is named.
    is_described: bool = False  # Unknown words are taken to be the measure, so it needs a figure.
    guesses: Collection[Series] = ()  # Those of the rows that no word points to, so that only digits can.
    is_sliced: bool = False  # An unknown word narrows it, and so may narrow the next subject too.

    def __post_init__(self) -> None:
        self.grade = self.grade if self.rows else Grade.OTHER  # So that any other grade has a first row.

    @property
    def theme(self) -> str:
        return self.names[-1].theme if self.names else ""

    def capped(self, grade: Grade) -> Subject:
        """The same rows, less surely."""
        sure = Grade.EXACT if self.confirmed else self.grade
        rows = [row for row in self.rows if row in self.confirmed] or self.rows
        if self.confirmed:
            return Subject(rows, min(sure, grade), self.names, self.entity)
        return replace(self, rows=rows, grade=min(sure, grade), confirmed=set(), is_sliced=False)

    def widened(self, pool: Iterable[Series]) -> Subject:
        """With more rows, which a precise figure may yet show to be meant."""
        known = self.rows if self.grade else []
        more = [row for row in islice(pool, MOST_ROWS) if row not in known]
        return replace(self, rows=[*known, *more], grade=Grade.LOOSE, guesses={*self.guesses, *more})


def split(phrase: list[Token]) -> list[list[Token]]:
    """The items of "A, B and C"."""
    items: list[list[Token]] = [[]]
    for token in phrase:
        last = items[-1][-1] if items[-1] else None
        is_next = (
            last
            and token.cue is last.cue is Cue.NAME
            and token.start > last.end + 1
            and token.is_entity == last.is_entity
            and not has_han(token.text)
        )
        if token.cue is Cue.AND or (is_next and any(t.cue is Cue.AND for t in phrase)):
            items.append([])
        if token.cue is not Cue.AND:
            items[-1].append(token)
    items = [item for item in items if any(token.cue in NOUNS for token in item)]
    is_list = len(items) > 1 and any(table_names(item) for item in items)
    return items if is_list else [phrase]


def says_nothing(phrase: list[Token]) -> bool:
    """Whether it leaves the subject to be carried over: it is empty, or "it", "the balance" or a verb."""
    return not phrase or not any(
        token.cue in (Cue.NAME, Cue.SLICE, Cue.TOTAL, Cue.PEERS, Cue.QUALITY)
        or (token.cue is Cue.WORD and not token.is_verb)
        or (token.text in listed("vague_nouns") and phrase[0].cue is not Cue.SAME)
        for token in phrase
    )


def table_names(phrase: list[Token]) -> list[Token]:
    return [token for token in phrase if token.cue is Cue.NAME and token.value.rows]
