"""The numbers that a choice of words may hang on, for each past table. A bound names one by its place."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from jiedu.edat.grounding.bounds import DIGITS, Bound
from jiedu.edat.pattern.library import Library
from jiedu.edat.pattern.terms import Term, cells_in
from jiedu.edat.style.ranges import Mask, Measured

SLIPS = 0.03  # The share of past texts that may be mistaken.


class Measures:
    def __init__(self, library: Library, printed: list[Term]) -> None:
        self.library, self.printed = library, printed
        self._names: dict[Term, str] = {}
        self.tiers = []  # Each holds the one before it.
        for tier in library.measures(printed):
            for term in tier:
                self._names.setdefault(term, str(len(self._names)))
            self.tiers.append(self._measured(list(self._names)))
        self._terms = list(self._names)
        self.within = self.tiers[-1].within
        self.without_amounts = self._measured([term for term in self._terms if not library.is_amount(term)])
        self.directions = list(map(self.known, library.directions(printed)))
        self.directions.append(list(dict.fromkeys(chain(*self.directions))))

    def _measured(self, terms: list[Term]) -> Measured:
        values = np.reshape(list(map(self.library.values, terms)), (len(terms), len(self.library.frames)))
        return Measured([self._names[term] for term in terms], values.round(DIGITS))

    def known(self, terms: Iterable[Term]) -> list[Term]:
        return [term for term in dict.fromkeys(terms) if term in self._names]

    def term(self, bound: Bound) -> Term:
        return self._terms[int(bound.measure)]

    def bound(self, term: Term, side: str, line: float) -> Bound:
        return Bound.at(self._names[term], side, line)

    def signs(self, terms: Sequence[Term], among: Mask, strays: float = SLIPS) -> list[Bound]:
        """Those of the terms and their cells that hardly vary here. A rise from a loss is no "rise"."""
        figures = self.known([*terms, *(cell for term in terms for cell in cells_in(term))])
        bounds = (self.bound(term, side, 0) for term in figures for side in ("over", "upto"))
        least = among.sum() - round(strays * among.sum())
        return [bound for bound in bounds if self.within([bound], among).sum() >= least]
