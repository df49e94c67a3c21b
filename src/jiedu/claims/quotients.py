"""Stages 4 and 5: what two of an owner's columns give, for its peers and for all of them together."""

from __future__ import annotations

import math
from itertools import permutations
from typing import TYPE_CHECKING

from jiedu.claims.index import Grade
from jiedu.claims.labels import is_ratio
from jiedu.claims.subjects import Subject
from jiedu.claims.worked import Worked, figure
from jiedu.facts import Series

if TYPE_CHECKING:
    from jiedu.claims.index import Index

_MOST_ROWS = 60
_MOST_LINES = 10


def column_of(row: Series, index: Index) -> list[Series]:
    """The same quotient for each of the owners. It holds `row` itself."""
    if not (isinstance(row, Worked) and row.quotient and index.owner_of(row)):
        return []
    tops, bottoms = ({index.owner_of(each): each for each in index.peers_of(side)} for side in row.quotient)
    owners = [owner for owner in tops if owner in bottoms][:_MOST_ROWS]
    return [
        row if owner == index.owner_of(row) else Worked([tops[owner]], over=bottoms[owner], unit=row.unit)
        for owner in owners
    ]


def for_another(subject: Subject, before: Subject, index: Index) -> Subject:
    """After one store's sales per head, another store's bare figure is per head too."""
    rows = [each for row in before.confirmed for each in column_of(row, index)] if subject.entity else []
    own = [row for row in rows if subject.rows and index.owner_of(row) == index.owner_of(subject.rows[0])]
    return Subject(own, Grade.LIKELY) if own else subject


def blended(row: Series, index: Index) -> Series | None:
    """A ratio for all the owners, where its figures show it to be one of their columns over another."""
    peers = index.peers_of(row) if is_ratio(row) or not row.unit.name else []
    lines = [line for line in index.lines_of(row) if not is_ratio(line)][:_MOST_LINES]
    unit = row.unit._replace(scale=1)
    for top, bottom in permutations(lines if 2 < len(peers) <= _MOST_ROWS and row is peers[0] else (), 2):
        worked = column_of(Worked([top], over=bottom, unit=unit), index)
        if len(worked) == len(peers) and all(map(_agree, worked, peers)):
            total, whole = (index.sum_of(index.peers_of(side)) for side in (top, bottom))
            return Worked([total], over=whole, unit=unit)
    return None


def _agree(worked: Series, printed: Series) -> bool:
    first, second = (figure(row, printed.latest) for row in (worked, printed))
    return bool(
        first and second and math.isclose(first.value, second.value, abs_tol=0.6 / 10**second.decimals)
    )
