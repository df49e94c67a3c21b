"""Each topic's words (eq. 13), and the topic that a table belongs to."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from jiedu.edat.inputs import Vocabulary
from jiedu.lexicon import Lexicon

_UNLABELLED_TOPICS = 50
_CENTRE_WORDS = 15


@dataclass
class Themes:
    """Plain data: `Themes(**vars(themes))` makes it again."""

    words: Lexicon  # How often each topic's texts use its commonest words.
    cues: dict[str, dict[str, float]]  # For each word of a title, how strongly it suggests each topic.
    centre: list[str]  # The mined topics' leading words, which topic consistency is scored on (eq. 22).

    @classmethod
    def learn(
        cls,
        labels: Sequence[str | None],
        titles: Sequence[Sequence[str]],
        texts: Sequence[Sequence[str]],
        size: int,
        mined: Lexicon | None = None,
        split: Callable[[str], list[str]] = str.split,
    ) -> "Themes":
        """From each pair's topic label, title words and text words.

        A mined topic keeps its own words, which `split` cuts up as the texts were.
        """
        in_texts: dict[str, Counter[str]] = defaultdict(Counter)
        in_titles: dict[str, Counter[str]] = defaultdict(Counter)
        for name, title, text in zip(_names(labels, titles), titles, texts, strict=True):
            in_texts[name].update(dict.fromkeys(text, 1))
            in_titles[name].update(dict.fromkeys(title, 1))
        words = _distinctive(in_texts, size)
        centre = []
        for name, weights in (mined or {}).items():
            centre += list(weights)[:_CENTRE_WORDS]
            if name in words:
                words[name] = {piece: weights[word] for word in list(weights)[:size] for piece in split(word)}
        cues: dict[str, dict[str, float]] = {}
        for name, weights in _distinctive(in_titles, size).items():
            for word, weight in weights.items():
                cues.setdefault(word, {})[name] = weight
        return cls(words, cues, list(dict.fromkeys(centre)))

    def number(self, label: str | None, title: Iterable[str]) -> int:
        """The topic with this label or, failing that, the one whose titles are nearest."""
        if label in self.words:
            return list(self.words).index(label)
        nearness: Counter[str] = Counter()
        for word in title:
            nearness.update(self.cues.get(word, ()))
        return list(self.words).index(max(nearness, key=nearness.__getitem__)) if nearness else 0

    def arrays(self, vocabulary: Vocabulary) -> tuple[np.ndarray, np.ndarray]:
        """Word ids, and weights that sum to one for each topic: both [topics, L_t]."""
        ids = np.zeros((len(self.words), max(1, *map(len, self.words.values()))), dtype=np.int64)
        weights = np.zeros(ids.shape, dtype=np.float32)
        for row, words in enumerate(self.words.values()):
            ids[row, : len(words)] = vocabulary.ids(words)
            weights[row, : len(words)] = list(words.values())
        return ids, weights / weights.sum(1, keepdims=True).clip(min=1e-9)


def _names(labels: Sequence[str | None], titles: Sequence[Sequence[str]]) -> list[str]:
    """A pair without a label is filed under the first word of its title, if that is a common one."""
    firsts = ["".join(title[:1]) for title in titles]
    common = dict(Counter(firsts).most_common(_UNLABELLED_TOPICS))
    return [label or (first if first in common else "") for label, first in zip(labels, firsts, strict=True)]


def _distinctive(counts: dict[str, Counter[str]], size: int) -> Lexicon:
    """Each topic's commonest words, as unit vectors in which a word common to all topics counts less."""
    commonest = {name: dict(words.most_common(size)) for name, words in counts.items()}
    spread = Counter(word for words in commonest.values() for word in words)
    lexicon = {}
    for name, words in commonest.items():
        weights = {word: count * math.log(1 + len(counts) / spread[word]) for word, count in words.items()}
        length = math.hypot(*weights.values())
        lexicon[name] = {word: round(weight / length, 5) for word, weight in weights.items()}
    return lexicon
