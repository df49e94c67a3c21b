"""Text as the words that the network embeds and that training compares."""

import re

from jiedu.language.script import fold

_WORD = re.compile(r"[\u3400-\u9fff]+|[a-z]+|\d+|%")
_PIECE = re.compile(r"[A-Za-z\d][A-Za-z\d.,]*[A-Za-z\d]|\S")


def words_of(text: str) -> list[str]:
    """Folded words. Chinese gives overlapping pairs of characters, which needs no dictionary to load."""
    words = []
    for word in _WORD.findall(fold(text)):
        if word.isascii() or len(word) == 1:
            words.append(word)
        else:
            words += [word[start : start + 2] for start in range(len(word) - 1)]
    return words


def size_of(text: str) -> int:
    """Words and marks; in Chinese, each character is one."""
    return len(_PIECE.findall(text))
