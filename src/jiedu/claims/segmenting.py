"""Stage 1: Chinese that is no name, figure or cue is cut into words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING

from jiedu.claims.cues import CUES, PACES, Cue
from jiedu.claims.tokens import Token
from jiedu.claims.vocabulary import (
    cue_words,
    vocabulary,
)
from jiedu.language.script import has_han

if TYPE_CHECKING:
    from jiedu.claims.index import Index

_SKIPPED_TAGS = re.compile(r"[cdpmqrtfazuiyeox].?|ad")  # Adverbs and particles, but not nouns or verbs.
_MODIFIER_TAGS = ("t", "f")  # Times and places.


def segmented(tokens: Iterator[Token], index: Index) -> Iterator[Token]:
    """Cut each run of unknown Chinese characters into words."""
    run: list[Token] = []
    for token in [*tokens, Token(Cue.STOP, -1, -1, "")]:
        is_character = token.cue is Cue.WORD and has_han(token.text)
        if run and not (is_character and token.start == run[-1].end):
            start = run[0].start
            for cue, word, tag in _words("".join(character.text for character in run)):
                is_before_name = token.cue is Cue.NAME and start + len(word) == token.start and len(word) > 1
                # 老年人口
                cue = Cue.WORD if cue is Cue.FILLER and is_before_name and tag in _MODIFIER_TAGS else cue
                yield from _abbreviated(Token(cue, start, start + len(word), word, tag), index)
                start += len(word)
            run = []
        if is_character:
            run.append(token)
        elif token.cue is Cue.IDIOM:
            yield from _spelled_out(token, index)
        elif token.text:
            yield token


def _abbreviated(word: Token, index: Index) -> list[Token]:
    """社零 is short for one row, and 欧美 for two."""
    if word.cue is not Cue.WORD or not 1 < len(word.text) < 4 or index.is_excerpt:
        return [word]
    if name := index.abbreviation(word.text):
        return [replace(word, cue=Cue.NAME, value=name)]
    names = [index.by_initial(character) for character in word.text]
    if len(names) != 2 or not all(names) or word.text[0] == word.text[1]:
        return [word]
    middle = word.start + 1
    first = Token(Cue.NAME, word.start, middle, word.text[0], names[0])
    second = Token(Cue.NAME, middle, word.end, word.text[1], names[1])
    return [first, Token(Cue.AND, middle, middle, ""), second]


def _spelled_out(idiom: Token, index: Index) -> Iterator[Token]:
    """增收不增利 is "revenue up but profit down". Each character stands for one of those words."""
    meanings = vocabulary("zh")["idioms"][idiom.text].split()
    for start, character, meaning in zip(count(idiom.start), idiom.text, meanings):
        cue = CUES.get(meaning.upper(), Cue.NAME)
        yield Token(cue, start, start + 1, character, index.indicator(meaning) if cue is Cue.NAME else None)


@lru_cache(maxsize=8192)
def _words(run: str) -> list[tuple[Cue, str, str]]:
    known = cue_words().values
    if _is_cue_words(run):
        return [(known[character,], character, "") for character in run]
    import rjieba

    words: list[tuple[Cue, str, str]] = []
    tagged = rjieba.tag(run)
    for (word, tag), (following, _) in zip(tagged, [*tagged[1:], ("", "")], strict=True):
        if _is_cue_words(word):
            words += [(known[character,], character, "") for character in word]
        elif tag == "v" and known.get((word[-1],)) is Cue.TO:  # 冲到, 滑至
            words += [(known.get((word[:-1],), Cue.WORD), word[:-1], tag), (Cue.TO, word[-1], "")]
        elif len(word) == 2 and word[1] == "比" and word[0] in "费额量数价款":  # 推广费比去年…
            words += [(Cue.SOFT, word[0], ""), (Cue.VERSUS, word[1], "")]
        elif (
            len(word) == 2 and word[1] in "高低" and not following and not _SKIPPED_TAGS.fullmatch(tag)
        ):  # 比职能岗高…
            words += [(Cue.WORD, word[0], "n"), (known[word[1],], word[1], "")]
        elif word[1:] == "得" and (cue := known.get((word[0],))) in (Cue.UP, Cue.DOWN, Cue.LOSS):  # 跌得最多
            words.append((cue or Cue.WORD, word, tag))
        elif (
            len(word) == 2 and word[0] in "多少" and (following == "了" or (tag == "v" and not following))
        ):  # 多交了
            words.append((Cue.UP if word[0] == "多" else Cue.DOWN, word, tag))
        elif tag == "v" and len(word) == 2 and known.get((word[1],)) in (Cue.UP, Cue.DOWN):  # 调增, 直降
            words.append((known[word[1],], word, tag))
        else:  # A verb before 了 is no part of a name.
            is_skipped = _SKIPPED_TAGS.fullmatch(tag) or (tag == "v" and following == "了")
            words.append((Cue.FILLER if is_skipped else Cue.WORD, word, tag))
    return words


def _is_cue_words(characters: str) -> bool:
    """均为 is two cue words, but 减值 and 快报 are words of their own."""
    cues = [cue_words().values.get((character,)) for character in characters]
    return None not in cues and (len(cues) == 1 or not (Cue.SOFT in cues or cues[0] in PACES))
