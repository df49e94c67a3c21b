"""Stage 1: where the rows are ranges, as in an ageing table, "over a year" names several of them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from jiedu.claims.atoms import plain
from jiedu.claims.vocabulary import count_of, expression

_COUNT = r"\d+|[一二两三四五六七八九十]"
_RANGE = re.compile(rf"(?<![\d.])({_COUNT}) ?(?:年|个?月|天|岁)? ?(?:[-–—~至到]|to) ?({_COUNT})(?![\d.])")
_EDGE = re.compile(rf"(?<![\d.])({_COUNT})(?![\d.])")


def ranges_of(labels: Iterable[str]) -> dict[str, tuple[float, float]]:
    """The two ends of each label that is a range, if enough of them are."""
    ranges = {label: edges for label in labels if (edges := _edges(label))}
    is_closed = any(-math.inf < low and high < math.inf for low, high in ranges.values())
    are_ages = len(ranges) == 2 and all(expression("band_age").search(plain(label)) for label in ranges)
    return ranges if is_closed and (len(ranges) > 2 or are_ages) else {}


def bands_named(spelled: str, labels: Iterable[str]) -> Iterator[tuple[int, int, list[str]]]:
    """Each phrase that opens or closes at the edge of a range, with the labels that it takes in."""
    labels = list(labels)
    ranges = ranges_of(labels)
    for found in expression("band_between").finditer(spelled) if ranges else ():
        edges = tuple(map(int, re.findall(r"\d+", found[0])))
        if same := [label for label in ranges if ranges[label] == edges]:
            yield *found.span(), same
    for found in () if ranges else expression("band_above").finditer(spelled):  # A lone column, "Aged 65+".
        ages = [(float(edge), math.inf) for edge in re.findall(r"\d+", found[0])]
        if expression("band_age").search(found[0]) and (same := [x for x in labels if _edges(x) in ages]):
            yield *found.span(), same
    current = (
        [label for label in labels if expression("not_overdue").fullmatch(plain(label))] if ranges else []
    )
    for found in expression("overdue").finditer(spelled) if current else ():
        yield *found.span(), [label for label in ranges if label not in current]
    for name, is_upwards in (("band_above", True), ("band_below", False)) if ranges else ():
        for found in expression(name).finditer(spelled):
            said = found[0].replace(" a ", " one ")
            edge = next(filter(None, map(count_of, re.findall(rf"{_COUNT}|[a-z]+", said))), 0)
            unit = expression("band_unit").search(said)
            # "31-60" starts where "0-30" ends, and "under 35" is "25-34" and those before.
            inside = {
                label
                for label, (low, high) in ranges.items()
                if (low >= edge if is_upwards else high <= edge)
            }
            ends = [ranges[label][0 if is_upwards else 1] for label in inside]
            is_at_edge = ends and abs((min(ends) if is_upwards else max(ends)) - edge) <= 1
            is_alike = any(unit[0] in plain(label) for label in ranges) if unit else False
            is_age = not any(map(expression("band_unit").search, map(plain, ranges)))
            if is_at_edge and (is_alike or (is_age and expression("band_age").search(said))):
                yield *found.span(), [label for label in ranges if label in inside]


@lru_cache(maxsize=4096)
def _edges(label: str) -> tuple[float, float] | None:
    words = plain(label)
    if found := _RANGE.search(words):
        return count_of(found[1]), count_of(found[2])
    if not (found := _EDGE.search(words)):
        return None
    if expression("label_above").search(words):
        return count_of(found[1]), math.inf
    return (-math.inf, count_of(found[1])) if expression("label_below").search(words) else None
