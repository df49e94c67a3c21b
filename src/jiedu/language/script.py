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


def narrow(text: str) -> str:
    """Half-width digits and signs, and simplified number and date words, each at its own offset.

    The full-width comma stays, since in running text it ends a clause: 100，200 is two numbers.
    """
    return text if text.isascii() else text.translate(_NARROW)


_NARROW = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) != "，"},
    **str.maketrans(
        "\u3000\u00a0\u202f\u2009−‒‐‑﹣’‘￥￡萬億個點約兩報財幣歐圓噸為於過餘將來會計間內車輛臺戶單韓鎊",
        "    -----''¥£万亿个点约两报财币欧圆吨为于过余将来会计间内车辆台户单韩镑",
    ),
}


def uncapitalised(name: str) -> str:
    """For the middle of a sentence: "Adjusted EBITDA Margin" is "adjusted EBITDA margin"."""
    return re.sub(r"\b[A-Z](?=[a-z]+\b)", lambda letter: letter[0].lower(), name)
