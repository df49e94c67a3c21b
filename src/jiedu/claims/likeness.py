"""Stage 4: the rows whose labels share most words with a phrase that names none."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from jiedu.claims.atoms import plain, terms
from jiedu.claims.cues import Cue
from jiedu.claims.labels import note_kind, trimmed
from jiedu.claims.vocabulary import cue_words
from jiedu.facts import Series
from jiedu.language.script import has_han
from jiedu.lazy import cached_property
from jiedu.tables.vocabulary import measure_kind

_MOST_ALIKE = 18
_NEARLY = 0.8  # The part of their characters that two spellings of a name share.
_GRAMMAR = (Cue.FILLER, Cue.OF, Cue.IN, Cue.AND, Cue.TO, Cue.IS)


class Likeness:
    def __init__(self, rows: list[Series]) -> None:
        self.rows = rows

    def alike(self, words: str, among: Iterable[Series] | None = None) -> list[tuple[float, Series]]:
        """The rows whose own words best match, each with the part of its words that match."""
        if len(self.rows) == 1 or not (wanted := _loose_terms(words)) or wanted.isdisjoint(self._terms):
            return []
        postings, weights, sizes = self._postings
        allowed = None if among is None else set(among)
        scores: dict[Series, float] = defaultdict(float)
        for term in sorted(wanted & postings.keys()):
            rows = postings[term] if allowed is None or len(postings[term]) < len(allowed) else allowed
            for series in rows:
                if series in postings[term] and (allowed is None or series in allowed):
                    scores[series] += weights[term]
        ranked = sorted(scores, key=lambda s: (-scores[s] * (1 + scores[s] / sizes[s]), self._order[s]))
        best = scores[ranked[0]] if ranked else 0
        return [(scores[s] / sizes[s], s) for s in ranked[:_MOST_ALIKE] if scores[s] >= 0.7 * best]

    def paraphrased(self, words: str) -> Series | None:
        """The one row whose label is nearly these words, as 非经常损益 is nearly 非经常性损益合计."""
        rows = [
            row
            for _, row in self.alike(words)
            if row.entity == row.facts.own and not (row.measure and note_kind(row))
        ]
        names = [trimmed(row.label) for row in rows]
        close = get_close_matches(words, names, 2, _NEARLY) if len(words) > 4 else []
        return rows[names.index(close[0])] if len(close) == 1 else None

    @cached_property
    def _terms(self) -> frozenset[str]:
        return _loose_terms(" ".join({name for s in self.rows for name in (s.entity, s.label, s.measure)}))

    @cached_property
    def _order(self) -> dict[Series, int]:
        return {series: number for number, series in enumerate(self.rows)}

    @cached_property
    def _postings(self) -> tuple[dict[str, set[Series]], dict[str, float], dict[Series, float]]:
        postings: dict[str, set[Series]] = defaultdict(set)
        for series in self.rows:
            measure = "" if measure_kind(series.measure) else series.measure
            for term in _loose_terms(f"{series.entity} {series.label} {measure}"):
                postings[term].add(series)
        # A word that every row has tells none of them apart.
        telling = {term: rows for term, rows in postings.items() if len(rows) < len(self.rows)}
        weights = {term: math.log(1 + len(self.rows) / len(rows)) for term, rows in telling.items()}
        sizes: dict[Series, float] = defaultdict(float)
        for term, rows in telling.items():
            for series in rows:
                sizes[series] += weights[term]
        return telling, weights, sizes


@lru_cache(maxsize=8192)
def _loose_terms(words: str) -> frozenset[str]:
    known = cue_words().values
    found = frozenset(term for term in terms(words) if known.get((term,)) not in _GRAMMAR or has_han(term))
    return found.union(filter(has_han, plain(words))) if has_han(words) else found
