"""Beam search ends a text too soon, which BLEU punishes. So a system may be made to go on."""

import numpy as np

from jiedu.edat.inputs import END, UNKNOWN


class AtLeast:
    """Rules for the search, whose position is the number of the next word."""

    start = 1

    def __init__(self, words: int, tokens: int) -> None:
        self._least = words
        self._words = np.arange(UNKNOWN + 1, tokens)
        self._all = np.append(self._words, END)

    def options(self, position: int) -> tuple[np.ndarray, np.ndarray]:
        return self._all if position > self._least else self._words, np.zeros(1)

    def after(self, position: int, token: int) -> int:
        return position + 1


def at_least(words: int, tokens: int) -> AtLeast | None:
    return AtLeast(words, tokens) if words else None
