"""Stage 1: writers seldom quote a long label. They use a piece of it (预制菜, "starts") or its initials."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from jiedu.claims.atoms import key_of, stem
from jiedu.claims.cues import Cue
from jiedu.claims.vocabulary import cue_words, listed
from jiedu.language.script import has_han

_JOINTS = (Cue.FILLER, Cue.OF, Cue.IN, Cue.AND, Cue.TO, Cue.FROM, Cue.BUT, Cue.IS, Cue.WITH, Cue.COMMA)
_NOUNS = (Cue.SOFT, Cue.SLICE, Cue.QUALITY)


class Nicknames:
    """Finds the labels that a phrase is a piece of."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._stems = {label: tuple(map(stem, key_of(label))) for label in labels}
        self._places: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for label, stems in self._stems.items():
            for place, word in enumerate(stems):
                self._places[word].append((label, place))
        self._searched: dict[tuple[str, ...], tuple[list[str], bool]] = {}

    def holding(self, key: Sequence[str]) -> list[str]:
        return self._search(key)[0]

    def _search(self, key: Sequence[str]) -> tuple[list[str], bool]:
        """The labels that hold it, and whether any opens with it. Kept, as thousands may share a word."""
        stems = tuple(map(stem, key))
        if stems not in self._searched:
            places = self._places.get(stems[0], ())
            found = [(label, at) for label, at in places if self._stems[label][at : at + len(stems)] == stems]
            self._searched[stems] = [label for label, _ in found], any(at == 0 for _, at in found)
        return self._searched[stems]

    def at(self, keys: Sequence[str], start: int) -> tuple[int, list[str]]:
        """The length of the longest piece that starts here and says something, and its labels."""
        length = 0
        while start + length < len(keys) and self.holding(keys[start : start + length + 1]):
            length += 1
        for end in range(start + length, start, -1):
            labels, is_opening = self._search(keys[start:end])
            is_whole = end - start > 2 and any(len(self._stems[label]) == end - start for label in labels)
            if is_whole or _is_telling(keys, start, end, is_opening):
                return end - start, labels
        return 0, []

    def abbreviated(self, word: str) -> list[str]:
        """The labels that have these initials, or these Chinese characters in this order."""
        if has_han(word):
            pattern = re.compile(".*".join(key_of(word)))
            labels = dict.fromkeys(label for label, _ in self._places.get(key_of(word)[0], ()))
            is_telling = key_of(word) not in _generic()
            return [label for label in labels if is_telling and pattern.search("".join(self._stems[label]))]
        return [label for label in self._stems if any(word in initials for initials in _initials(label))]


def _is_telling(keys: Sequence[str], start: int, end: int, is_opening: bool) -> bool:
    """It is more than cue words, and takes no joining word or verb from the sentence around it."""
    cues, piece = cue_words(), tuple(keys[start:end])
    is_chinese = any(map(has_han, piece))
    if piece in _generic() or (is_chinese and len(piece) < 2) or "".join(piece).isdecimal():
        return False
    if any(
        cue in _JOINTS and not (is_chinese and (size > 1 or is_opening)) for size, cue in cues.at(keys, start)
    ):
        return False
    for place in range(start, end):
        for size, cue in cues.at(keys, place):
            is_word = size > 1 or not is_chinese or cue is not Cue.FILLER
            is_word = is_word and not (is_chinese and is_opening and size == 1 and piece in _compounds())
            is_cut = is_chinese and place + size > end  # 销售人均 has no 销售人.
            if place + size >= end and (is_cut or cue not in _NOUNS) and is_word:
                return False
    return cues.values.get(piece) is not Cue.SOFT and (is_chinese or len("".join(piece)) > 2)


@cache
def _compounds() -> set[tuple[str, ...]]:
    return set(map(key_of, listed("compounds")))


@cache
def _generic() -> set[tuple[str, ...]]:
    return set(map(key_of, listed("generic")))


@lru_cache(maxsize=4096)
def _initials(label: str) -> tuple[str, str]:
    """With and without its little words."""
    words = [word for word in key_of(label) if word.isascii()]
    main = [word for word in words if cue_words().values.get((word,)) not in _JOINTS]
    return "".join(word[0] for word in words), "".join(word[0] for word in main)
