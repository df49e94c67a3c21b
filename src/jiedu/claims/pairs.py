"""A text about a file of many tables: each paragraph is checked against the table that it speaks of."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from jiedu.claims.atoms import terms
from jiedu.claims.linker import Linker
from jiedu.claims.plans import with_plans
from jiedu.claims.results import Claim
from jiedu.facts import Facts
from jiedu.language.mentions import find_numbers
from jiedu.language.script import Language
from jiedu.tables.records import Table

_COMMON = 200  # Tables. A word or figure that more of them share points to none.


def claims_by_table(
    text: str, tables: Sequence[Sequence[Facts]], language: Language | None
) -> Iterator[tuple[Table, list[Claim]]]:
    """For each run of paragraphs, its table and its claims. `tables` holds the subjects of each."""
    lines = text.splitlines(keepends=True)
    choices = (
        _choices(lines, [subjects[0].table for subjects in tables]) if len(tables) > 1 else [0] * len(lines)
    )
    offset = 0
    for choice, run in groupby(zip(choices, lines, strict=True), key=lambda pair: pair[0]):
        passage = "".join(line for _, line in run)
        claims = Linker(with_plans(tables[choice]), language).link(passage).claims
        yield (
            tables[choice][0].table,
            [replace(c, start=c.start + offset, end=c.end + offset) for c in claims],
        )
        offset += len(passage)


def _choices(lines: list[str], tables: list[Table]) -> list[int]:
    """By the rare words and figures that a paragraph shares with a table. In doubt, the table before."""
    holders: dict[str, list[int]] = defaultdict(list)
    for number, table in enumerate(tables):
        records = table.records
        labels = {table.title, table.id, *(r.entity for r in records), *(r.indicator for r in records)}
        values = {_rounded(record.value) for record in records if record.value}
        for mark in values.union(*map(terms, labels)):
            holders[mark].append(number)
    choices = [0]
    for line in lines:
        scores: Counter[int] = Counter()
        figures = {_rounded(number.value) for number in find_numbers(line)}
        for mark in sorted(figures | terms(line)):
            found = holders.get(mark, [])
            for number in found if len(found) <= _COMMON else ():
                scores[number] += round(
                    (300 if mark in figures else 100) * math.log(len(tables) / len(found))
                )
        best = max(scores, key=scores.__getitem__, default=choices[-1])
        choices.append(best if scores[best] > 1.2 * scores[choices[-1]] else choices[-1])
    return choices[1:]


def _rounded(value: float) -> str:
    """The first three digits, whatever the scale."""
    return "=" + f"{abs(value):.2e}"[:4]
