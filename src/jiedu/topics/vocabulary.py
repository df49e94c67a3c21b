"""Which words the model counts."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from jiedu.language.script import has_han
from jiedu.topics.tokens import Tokens, plural

MOST_WORDS = 20_000
_NOT_PLURAL = re.compile(
    "news|goods|futures|windows|securities|earnings|savings|customs|arms|rights|means|economics|politics|sales"
)


@dataclass
class Vocabulary:
    words: list[str]
    aliases: dict[str, str]  # A singular or plural, to the commoner form that it is counted as.

    @cached_property
    def index(self) -> dict[str, int]:
        index = {word: number for number, word in enumerate(self.words)}
        return index | {alias: index[word] for alias, word in self.aliases.items()}

    def encode(self, tokens: Tokens) -> Tokens:
        """The tokens that are in this vocabulary, under its ids."""
        table = np.array([self.index.get(word, -1) for word in tokens.words], np.int32)
        ids = table[tokens.ids]
        return Tokens(self.words, ids, tokens.offsets).keep(ids >= 0)

    def extended(self, other: "Vocabulary") -> "Vocabulary":
        """These words under the same ids, and then the other's new ones."""
        met = {word for form, word in other.aliases.items() if form in self.index}
        new = [word for word in other.words if word not in self.index and word not in met]
        added = set(new)
        return Vocabulary(
            self.words + new, self.aliases | {a: w for a, w in other.aliases.items() if w in added}
        )

    def matches(self, seed: str) -> list[int]:
        """The seed's own id, if it occurs; for a Chinese seed, also the longer words that hold it."""
        own = [self.index[seed]] if seed in self.index else []
        if has_han(seed):
            own += [number for number, word in enumerate(self.words) if seed in word and word != seed]
        return own


def count_matrix(tokens: Tokens) -> sparse.csr_array:
    """Texts by words."""
    shape = (len(tokens.offsets) - 1, len(tokens.words))
    ones = np.ones(len(tokens.ids), np.float32)
    counts = sparse.csr_array((ones, tokens.ids.copy(), tokens.offsets.astype(np.int32)), shape=shape)
    counts.sum_duplicates()
    return counts


def choose(
    tokens: Tokens, seeds: Collection[str], terms: Collection[str], stop: Collection[str]
) -> Vocabulary:
    """Content words that are not rare. A seed that occurs at all is always kept."""
    totals = np.bincount(tokens.ids, minlength=len(tokens.words)).tolist()
    found = {
        word: total
        for word, total in zip(tokens.words, totals, strict=True)
        if total and (word in seeds or (word not in stop and (word in terms or is_content(word))))
    }
    aliases = _number_forms(found | {seed: 0 for seed in seeds if seed not in found})
    candidates = Vocabulary(sorted(found.keys() - aliases.keys()), aliases)
    spread = np.bincount(count_matrix(candidates.encode(tokens)).indices, minlength=len(candidates.words))

    texts = len(tokens.offsets) - 1
    least = int(np.clip(texts // 400, 2, 5)) if texts >= 20 else 1
    ranked = np.argsort(-spread, kind="stable")
    usual = ranked[spread[ranked] >= least][:MOST_WORDS]
    kept = {*usual.tolist(), *(candidates.index[seed] for seed in seeds if seed in candidates.index)}
    for seed in seeds:
        if kept.isdisjoint(matches := candidates.matches(seed)):
            kept.update(matches)
    words = [candidates.words[number] for number in ranked.tolist() if number in kept]
    chosen = set(words)
    return Vocabulary(words, {alias: word for alias, word in sorted(aliases.items()) if word in chosen})


def is_content(word: str) -> bool:
    if word.isascii():
        return 3 <= len(word) <= 40 and word[0].isalpha()
    return 2 <= len(word) <= 40 and word.isalpha()


def _number_forms(totals: dict[str, int]) -> dict[str, str]:
    """Count an English singular and its plural as whichever is commoner."""
    aliases: dict[str, str] = {}
    for word in sorted(word for word in totals if word.isascii() and len(word) >= 3):
        other = plural(word)
        if other in totals and not _NOT_PLURAL.fullmatch(other) and word not in aliases:
            rare, common = (other, word) if totals[other] <= totals[word] else (word, other)
            if totals[common]:
                aliases[rare] = common
    return {rare: common for rare, common in aliases.items() if common not in aliases}
