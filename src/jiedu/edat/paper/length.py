"""Beam search ends a text too soon, which BLEU punishes. So a system may be made to go on."""

from collections.abc import Sequence

import numpy as np

from jiedu.edat.inputs import END, Array, Source
from jiedu.edat.network import AS_GIVEN, Grid, Memory, Network


class AtLeast(Network):
    """Cannot end before `least` words. The search encodes a batch, then scores once for each word."""

    least = 0

    def encode(self, sources: Sequence[Source]) -> Memory:
        self._written = 0
        return super().encode(sources)

    def scores(self, memory: Memory, states: Array, grid: Grid = AS_GIVEN) -> Array:
        scores = super().scores(memory, states, grid)
        if self._written < self.least:
            scores[..., END] = -np.inf
        self._written += 1
        return scores
