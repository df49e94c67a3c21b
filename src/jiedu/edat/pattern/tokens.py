"""A past text as the words that stay and the numbers, dates and names that vary; and how to print those."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from jiedu.facts.rounding import digits, round_half_away

# Numbers that are written as words. The first of each list is 1.
_MONTHS = "January February March April May June July August September October November December"
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_HAN = [*"一二三四五六七八九十", "十一", "十二"]
_HAN_NUMBER = "(?:十[一二]?|[一二三四五六七八九])"
_HAN_DIGITS = "零一二三四五六七八九"
WORDS = {
    "month": _MONTHS.split(),
    "mon": [month[:3] for month in _MONTHS.split()],
    "cardinal": _CARDINALS.split(),
    "Cardinal": _CARDINALS.title().split(),
    "ordinal": _ORDINALS.split(),
    "Ordinal": _ORDINALS.title().split(),
    "han": _HAN,
    "han_count": ["一", "两", *_HAN[2:]],
    "han_half": ["上", "下"],
}
_PATTERNS = {
    "han_year": f"二[{_HAN_DIGITS}]{{3}}(?=年)",
    **{kind: rf"\b(?:{'|'.join(words)})\b" for kind, words in WORDS.items() if words[0].isascii()},
    "han": f"(?<=第){_HAN_NUMBER}|(?<![近续前上这每]){_HAN_NUMBER}(?=季度|月)",
    "han_count": "(?<![前上这每下同])(?:十[一二]?|[一两三四五六七八九])(?=[家个项年周季名次条户笔起])",
    "han_half": "[上下](?=半年)",
    "numbering": r"(?:^|(?<=[\n。；：])|(?<=[.:] ))[(（]?\d(?:[、)）]|\.(?!\d))",
    "number": r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?",
}
_KINDS = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items())


class Token(NamedTuple):
    kind: str  # "number", "name", "unit", "han_year", or a key of WORDS.
    text: str
    value: float
    start: int

    @property
    def places(self) -> int:
        return len(self.text.partition(".")[2]) if self.kind == "number" else 0

    @property
    def zeros(self) -> int:
        """How many digits of "917,000" may have been rounded away."""
        plain = self.text.replace(",", "")
        return 0 if "." in plain or not self.value else len(plain) - len(plain.rstrip("0"))


class Reading(NamedTuple):
    words: list[str]  # Before each token, and after the last.
    tokens: list[Token]


def code_of(name: str) -> float:
    """A name as a number, so that it is matched as figures are."""
    return crc32(name.encode())


def read(text: str, known: Mapping[str, str]) -> Reading:
    """`known`: the table's own words, each a "name", a "unit", or a "label" whose digits are no figures."""
    names = "|".join(_alone(name, known[name]) for name in sorted(filter(None, known), key=len, reverse=True))
    words, tokens, end = [], [], 0
    for found in re.finditer(f"(?:{names or '(?!)'})|{_KINDS}", text):
        kind = found.lastgroup or known[found[0]]
        if kind not in ("label", "numbering"):
            words.append(text[end : found.start()])
            tokens.append(Token(kind, found[0], _value(kind, found[0]), found.start()))
            end = found.end()
    return Reading([*words, text[end:]], tokens)


def _alone(name: str, kind: str) -> str:
    before = r"(?:(?<=\d)|(?<=\d ))" if kind == "unit" else r"(?<![A-Za-z\d])" * name.isascii()
    return before + re.escape(name) + "(?![A-Za-z])" * name[-1].isalpha() * name.isascii()


def _value(kind: str, text: str) -> float:
    if kind in WORDS:
        return WORDS[kind].index(text) + 1
    if kind == "han_year":
        return int("".join(str(_HAN_DIGITS.index(digit)) for digit in text))
    return float(text.replace(",", "")) if kind == "number" else code_of(text)


def in_words(kind: str, number: float) -> str:
    """Empty if there is no such word."""
    if kind == "han_year":
        return "".join(_HAN_DIGITS[int(digit)] for digit in str(int(number)))
    return WORDS[kind][int(number) - 1] if number in range(1, len(WORDS[kind]) + 1) else ""


class Look(NamedTuple):
    """How a number is printed."""

    places: int | None = 0  # Below zero, it is rounded to tens, hundreds and so on. None: as in the table.
    trims: bool = False  # It drops zeros from the end of its decimals.
    grouped: bool = False
    width: int = 0  # For 03.

    @classmethod
    def of(cls, tokens: Sequence[Token], grouped: bool, in_table: Sequence[int] = ()) -> "Look":
        """`grouped`: what the house does elsewhere, in case these numbers are all small."""
        places = [token.places for token in tokens]
        large = [token for token in tokens if token.value >= 1000]
        grouped = any("," in token.text for token in large) if large else grouped
        if len(set(places)) > 1 and places == list(in_table):
            return cls(None, False, grouped)
        zeros = min(token.zeros for token in tokens) if len({token.value for token in tokens}) > 8 else 0
        is_padded = any(re.match(r"0\d", token.text) for token in tokens)
        return cls(max(places) or -zeros, len(set(places)) > 1, grouped, 2 * is_padded)

    def print(self, size: float, in_table: int) -> str:
        places = in_table if self.places is None else self.places
        text = digits(round_half_away(size, places), max(places, 0))
        text = text.rstrip("0").rstrip(".") if self.trims else text
        return (text if self.grouped else text.replace(",", "")).zfill(self.width)
