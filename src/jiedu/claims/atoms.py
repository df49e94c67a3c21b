"""One spelling of a text, cut into the pieces that phrases are matched by."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from jiedu.language.script import fold

Value = TypeVar("Value")

_ATOM = re.compile(r"[\u3400-\u9fff]|'s\b|[^\W\d_\u3400-\u9fff]+(?:'t\b)?|\d+|[&,、]")
_TERM = re.compile(r"[\u3400-\u9fff]+|[^\W_\u3400-\u9fff]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ership|ship|ation|ing|ment|ied|ed|er|ion|al|y|e)$")
_IRREGULAR = {"spent": "spend", "sold": "sale", "paid": "pay", "left": "leave", "won": "win"}
_LITTLE = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "s", "the", "to", "total", "year"}
_SAME = {
    "&": "and",
    **dict(zip("一二三四五六七八九", "123456789", strict=True)),  # 一年以内 is 1年以内.
    # A header shortens what prose spells out.
    **{"avg": "average", "adj": "adjusted", "conv": "conversion", "qty": "quantity", "dept": "department"},
    **{"mgmt": "management", "util": "utilisation", "utilization": "utilisation", "txns": "transaction"},
    **{"intl": "international", "mktg": "marketing", "govt": "government", "maint": "maintenance"},
    **{"mon": "monday", "tue": "tuesday", "wed": "wednesday", "thu": "thursday", "fri": "friday"},
}


def plain(text: str) -> str:
    """Like `fold`, but every character keeps its offset."""
    return text.lower() if text.isascii() else "".join(map(_plain_character, text))


@lru_cache(maxsize=8192)
def _plain_character(character: str) -> str:
    folded = "'" if character == "’" else fold(character)
    return folded if len(folded) == 1 else " "


def atoms(plain_text: str) -> tuple[list[str], list[tuple[int, int]]]:
    """Each Chinese character, word in the singular, run of digits or comma; and where each stands."""
    found = list(_ATOM.finditer(plain_text))
    return [_singular(atom[0]) for atom in found], [atom.span() for atom in found]


@lru_cache(maxsize=16384)
def key_of(phrase: str) -> tuple[str, ...]:
    return tuple(map(_singular, _ATOM.findall(plain(phrase))))


@lru_cache(maxsize=16384)
def _singular(word: str) -> str:
    if word in _SAME:
        return _SAME[word]
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "aches", "nches", "tches", "shes", "xes")) else word[:-1]


@lru_cache(maxsize=16384)
def stem(atom: str) -> str:
    """So that "shipped" meets "shipments", and "members" meets "membership"."""
    return re.sub(r"([bdgmnpt])\1$", r"\1", _ENDING.sub("", _ENDING.sub("", atom)))


@lru_cache(maxsize=16384)
def roots(phrase: str) -> frozenset[str]:
    """Like `terms`, but a verb meets its noun, and little words and numbers are left out."""
    words = (word for word in _TERM.findall(plain(phrase)) if word.isascii() and word.isalpha())
    found = {stem(_IRREGULAR.get(word, _singular(word)))[:5] for word in words if word not in _LITTLE}
    return frozenset(
        {*found, *(term for term in terms(phrase) if len(term) == 2 and not term.isascii())} - {"合计"}
    )


@lru_cache(maxsize=16384)
def terms(phrase: str) -> frozenset[str]:
    """What loose matching counts: pairs of Chinese characters, and the first letters of other words."""
    found: set[str] = set()
    for run in _TERM.findall(plain(phrase)):
        if "\u3400" <= run[0] <= "\u9fff":
            found.update(run[i : i + 2] for i in range(max(len(run) - 1, 1)))
        else:
            found.add(_singular(run)[:5])
    return frozenset(found)


class Phrases(Generic[Value]):
    """A dictionary of phrases that finds those which start at a given atom."""

    def __init__(self) -> None:
        self.values: dict[tuple[str, ...], Value] = {}
        self.openings: dict[str, list[int]] = {}  # Each first atom, with its phrases' lengths.

    def add(self, key: tuple[str, ...], value: Value) -> Value:
        """A phrase keeps its first value, which is returned."""
        lengths = self.openings.setdefault(key[0], [])
        if len(key) not in lengths:
            lengths.append(len(key))
            lengths.sort(reverse=True)
        return self.values.setdefault(key, value)

    def at(self, keys: Sequence[str], start: int) -> list[tuple[int, Value]]:
        """The length and value of each phrase that starts here, longest first."""
        found = []
        for length in self.openings.get(keys[start], ()):
            key = tuple(keys[start : start + length])
            if key in self.values and len(key) == length:
                found.append((length, self.values[key]))
        return found
