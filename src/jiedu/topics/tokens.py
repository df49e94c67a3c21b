"""Chinese, English and mixed text to words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

import numpy as np

from jiedu.language.script import fold, has_han

BREAK = "."  # Stands for any punctuation that a phrase cannot span.
_BREAKS = '.,;:!?()[]"。、“”《》【】'
_ASCII = {code: BREAK if chr(code) in _BREAKS else " " for code in range(128) if not chr(code).isalnum()}
_PUNCTUATION = re.compile(f"[{re.escape(_BREAKS)}]")
_NOT_A_WORD = re.compile(r"[^\w.]|_")
_WRAPPED = re.compile(r"(?<=[\u3400-\u9fff])[ \t]*\r?\n(?=[\u3400-\u9fff])")


def _lines(name: str) -> list[str]:
    text = files("jiedu.topics").joinpath("data", name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


@cache
def stop_words() -> frozenset[str]:
    return frozenset(word for line in _lines("stop_words.txt") for word in line.split())


def finance_words() -> list[str]:
    return [term.strip() for line in _lines("finance_words.txt") for term in line.split(",")]


def _spaced(text: str) -> str:
    """Folded text in which only spaces and `BREAK` stand between words."""
    text = fold(text)
    text = text.translate(_ASCII) if text.isascii() else _NOT_A_WORD.sub(" ", _PUNCTUATION.sub(BREAK, text))
    return text.replace(BREAK, f" {BREAK} ")


def spelling(term: str) -> str:
    """The one form of a seed or user word, whatever its case, width, script or hyphens."""
    return " ".join(_spaced(term).split()).strip(f" {BREAK}")


def plural(word: str) -> str:
    if word.endswith(("s", "x", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeiou" else word + "s"


@dataclass
class Tokens:
    """A batch of texts. Text `i` is `ids[offsets[i]:offsets[i + 1]]`, and `words[id]` spells an id."""

    words: list[str]
    ids: np.ndarray
    offsets: np.ndarray

    def keep(self, wanted: np.ndarray) -> "Tokens":
        """Only the tokens for which `wanted` is true."""
        places = np.flatnonzero(wanted)
        return Tokens(self.words, self.ids[places], np.searchsorted(places, self.offsets))


class Tokenizer:
    """Splits text into words, and keeps `terms` (as `spelling` gives them) whole."""

    def __init__(self, terms: Iterable[str]) -> None:
        self.terms = sorted(set(terms), key=lambda term: (len(term), term))

    def __reduce__(self) -> tuple[type, tuple[list[str]]]:
        return Tokenizer, (self.terms,)  # A segmenter cannot travel to another machine.

    @cached_property
    def _segmenter(self) -> Any:
        import rjieba

        segmenter = rjieba.Jieba()  # Our own, so that one tree's words never change another's.
        for piece in (piece for term in self.terms for piece in term.split() if has_han(piece)):
            # This frequency holds a term against its neighbours. It still yields to a common longer word
            # that has it whole (经济学), and to an unmistakable cut across it (管理|学生 for 理学).
            segmenter.add_word(piece, max(100_000, segmenter.suggest_freq(piece)), None)
        return segmenter

    def _parted(self, text: str) -> str:
        """With spaces around every word, and a `BREAK` at the end."""
        if text.isascii() or not has_han(text):
            return f"{_spaced(text)} {BREAK}"
        return " ".join([*self._segmenter.cut(_spaced(_WRAPPED.sub("", text))), BREAK])

    def tag(self, word: str) -> str:
        """A Chinese word's part of speech in jieba's dictionary, or "" if it is not there."""
        tagged = self._segmenter.tag(word, False)
        return tagged[0][1] if len(tagged) == 1 else ""

    def read(self, texts: Iterable[str]) -> Tokens:
        from jiedu.topics.numbering import number_words

        phrases = [term.split() for term in self.terms if " " in term]
        return join_phrases(Tokens(*number_words(list(map(self._parted, texts)))), phrases)


def join_phrases(tokens: Tokens, phrases: list[list[str]]) -> Tokens:
    """Make each phrase, or its plural, one token. The longer of two overlapping phrases wins."""
    index = {word: number for number, word in enumerate(tokens.words)}
    forms = [form for parts in phrases for form in (parts, [*parts[:-1], plural(parts[-1])])]
    present = [parts for parts in forms if all(part in index for part in parts)]
    if not present:
        return tokens
    ids, words = tokens.ids.copy(), list(tokens.words)
    opens = np.zeros(len(words), bool)
    opens[[index[parts[0]] for parts in present]] = True
    starts = np.flatnonzero(opens[ids])
    first = ids[starts]
    for parts in sorted(present, key=lambda parts: (-len(parts), parts)):
        places = starts[first == index[parts[0]]]
        for step, part in enumerate(parts):  # Each text ends with a break, so no match runs past the end.
            places = places[ids.take(places + step, mode="clip") == index[part]]
        ids[places[:, None] + np.arange(1, len(parts))] = -1
        ids[places] = len(words)
        words.append(" ".join(parts))
    return Tokens(words, ids, tokens.offsets).keep(ids >= 0)
