"""Which language a text is in, and one spelling for matching words."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Literal

Language = Literal["zh", "en"]

_HAN = re.compile(r"[\u3400-\u9fff]")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


def language_of(text: str) -> Language:
    """Chinese text borrows English terms far more often than the reverse, so a tie goes to Chinese."""
    han = len(_HAN.findall(text))
    return "zh" if han and han >= len(_LATIN_WORD.findall(text)) else "en"


def fold(text: str) -> str:
    """Half-width, lower-case, simplified script. For matching only: the length may change."""
    text = unicodedata.normalize("NFKC", text).lower()
    if text.isascii():
        return text
    try:
        text.encode("gb2312")  # It holds simplified script only, and the test is far quicker than OpenCC.
    except UnicodeEncodeError:
        return _simplifier()(text)
    return text


@cache
def _simplifier() -> Callable[[str], str]:
    import opencc

    return opencc.OpenCC("t2s").convert
