"""How wide text is, near enough to lay out charts and spreadsheet rows without a font."""

import unicodedata
from functools import lru_cache


def ems(text: str) -> float:
    """The width as a multiple of the font size. It errs on the wide side."""
    return sum(map(_em, text))


@lru_cache(maxsize=8192)
def _em(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "MWm%@…":
        return 1.0
    if character in " .,:;'|!()ijlft":
        return 0.34
    return 0.72 if character.isupper() else 0.6


def shorten(text: str, room: float) -> str:
    """The text, cut with an ellipsis if it is more than `room` ems wide."""
    if ems(text) <= room:
        return text
    text = text[: int(room * 3)]
    while text and ems(text) > room - 1:
        text = text[:-1]
    return f"{text.rstrip()}…"


def two_lines(text: str, room: float) -> list[str]:
    """The text on one line, or broken between words onto a second."""
    first = shorten(text, room)
    if first == text:
        return [text]
    cut = first.rfind(" ") if " " in first[len(first) // 2 :] else len(first) - 1
    return [text[:cut], shorten(text[cut:].lstrip(), room)]
