"""Rows that are a segment's line, as in "Snacks net sales", or "Motor" under the heading "Premiums"."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from jiedu.claims.vocabulary import expression
from jiedu.facts import Series

_MOST_ROWS = 300
_DASH = re.compile(r" [-–—] |: |：|(?<=[\u3400-\u9fff])[-—]+")
_JOINT = re.compile(r" |(?<=[\u3400-\u9fff]{2})(?=[\u3400-\u9fff]{2})")


def segments(rows: Iterable[Series]) -> dict[Series, tuple[str, str]]:
    """Each row's segment and line, where two or more segments share two or more lines."""
    unknown = [row for row in rows if not row.indicator.known and row.role != "total"][:_MOST_ROWS]
    cuts = {row: _cuts(row) for row in unknown}
    owners: dict[str, set[str]] = defaultdict(set)
    for owner, line in (cut for found in cuts.values() for cut in found):
        owners[line].add(owner)
    shared = Counter(owner for found in owners.values() if len(found) > 1 for owner in found)
    return {
        row: (owner, line)
        for row, found in cuts.items()
        for owner, line in found[::-1]  # The shortest wins.
        if shared[owner] > 1 and len(owners[line]) > 1
    }


def _cuts(row: Series) -> list[tuple[str, str]]:
    if row.qualifier:
        return [(row.label, row.qualifier)]
    if len(halves := _DASH.split(row.label)) == 2:  # "Revenue - Snacks", or the reverse.
        first, second = halves
        return [(second, first) if expression("line_first").search(first.lower()) else (first, second)]
    return [(row.label[: joint.start()], row.label[joint.end() :]) for joint in _JOINT.finditer(row.label)]
