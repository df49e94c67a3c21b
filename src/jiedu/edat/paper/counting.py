"""The two comparison systems that only count words: Template and Kneser-Ney."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median_low

import numpy as np

from jiedu.edat.inputs import END, PAD
from jiedu.edat.search import Beam

Text = Sequence[int]  # Token ids, without END.

_ORDER = 5
_USUAL_DISCOUNTS = (0.5, 1.0, 1.5)  # KenLM's, for a corpus too small to estimate them from.


def template(texts: Sequence[Text], least: int = 0) -> list[int]:
    """The commonest word at each position, for as many positions as the median text has, or `least`."""
    length = min(max(least, median_low(map(len, texts))), max(map(len, texts)))
    return [
        Counter(text[place] for text in texts if place < len(text)).most_common(1)[0][0]
        for place in range(length)
    ]


class KneserNey:
    """An unpruned, interpolated, modified Kneser-Ney 5-gram model (Chen and Goodman), as KenLM builds."""

    def __init__(self, texts: Sequence[Text], tokens: int) -> None:
        self._tokens = tokens
        # What follows each context. Only the longest contexts count occurrences; a shorter one counts
        # the different longer ones that it continues. PAD stands for the start of a text.
        self._next: list[dict[tuple[int, ...], Counter[int]]] = [defaultdict(Counter) for _ in range(_ORDER)]
        for text in texts:
            words = (PAD, *text, END)
            for place in range(1, len(words)):
                context = words[max(0, place - _ORDER + 1) : place]
                self._next[len(context)][context][words[place]] += 1
        for size in reversed(range(1, _ORDER)):
            for context, following in self._next[size].items():
                self._next[size - 1][context[1:]].update(following.keys())
        self._discounts = [_discounts(contexts) for contexts in self._next]

    def probabilities(self, text: Text) -> np.ndarray:
        """Of each token, after the start of a text."""
        words = (PAD, *text)
        chances = np.full(self._tokens, 1 / self._tokens)
        for size in range(min(_ORDER, len(words) + 1)):
            following = self._next[size].get(words[len(words) - size :])
            if not following:
                break
            counts = np.array(list(following.values()))
            discounts = self._discounts[size][counts.clip(max=3) - 1]
            chances *= discounts.sum() / counts.sum()
            chances[list(following)] += (counts - discounts) / counts.sum()
        return chances

    def likeliest(self, width: int, length: int, least: int = 0) -> list[int]:
        """By beam search. The model sees no table, so it has one text for all."""
        beam = Beam(width, None)
        for written in range(length):
            if beam.live:
                scores = np.log([self.probabilities(candidate.tokens) for candidate in beam.live])
                scores[:, END] -= np.inf if written < least else 0
                beam.extend(scores)
        return list(beam.ranked()[0].tokens)


def _discounts(contexts: dict[tuple[int, ...], Counter[int]]) -> np.ndarray:
    """What to take from a count of one, of two, and of more."""
    seen = Counter(count for following in contexts.values() for count in following.values())
    if all(seen[count] for count in (1, 2, 3)):
        y = seen[1] / (seen[1] + 2 * seen[2])
        estimates = np.array([k - (k + 1) * y * seen[k + 1] / seen[k] for k in (1, 2, 3)])
        if (estimates > 0).all():
            return estimates
    return np.array(_USUAL_DISCOUNTS)
