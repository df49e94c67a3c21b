"""The words that the linker knows. Each language has a file under data/, and a text may mix them."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from jiedu.claims.atoms import Phrases, key_of
from jiedu.claims.cues import SIGNS, Cue
from jiedu.language.script import Language

LANGUAGES: tuple[Language, ...] = get_args(Language)


@cache
def vocabulary(name: Language | Literal["indicators"]) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def entries(section: str) -> list[tuple[str, list[str]]]:
    """Each key of a section with its words, in every language."""
    return [
        (key, [word.strip() for word in words.split(data["separator"]) if word.strip()])
        for data in map(vocabulary, LANGUAGES)
        for key, words in data[section].items()
    ]


@cache
def listed(name: str) -> tuple[str, ...]:
    return tuple(word for key, words in entries("lists") if key == name for word in words)


@cache
def expression(name: str) -> re.Pattern[str]:
    """One regular expression from each language's entry under that name."""
    written = (data["expressions"].get(name) for data in map(vocabulary, LANGUAGES))
    return re.compile("|".join(filter(None, written)))


@cache
def cue_words() -> Phrases[Cue]:
    found: Phrases[Cue] = Phrases()
    found.add((",",), Cue.COMMA)
    for key, words in entries("cues"):
        for word in words:
            found.add(key_of(word), Cue[key.upper()])
    for (first, *rest), cue in list(found.values.items()):
        if cue in SIGNS and first.endswith("ed"):  # "advanced" gives "advancing".
            found.add((first[:-2] + "ing", *rest), cue)
    return found


@cache
def names_of(section: str) -> Phrases[str]:
    """Each word of a section, with its key."""
    found: Phrases[str] = Phrases()
    for key, words in entries(section):
        for word in words:
            found.add(key_of(word), key)
    return found


@cache
def patterns(with_chinese: bool) -> list[tuple[Cue, re.Pattern[str]]]:
    return [
        (Cue[key.upper()], re.compile(_filled(pattern, data["pieces"])))
        for data in map(vocabulary, LANGUAGES if with_chinese else ["en"])
        for key, written in data["patterns"].items()
        for pattern in written
    ]


def _filled(pattern: str, pieces: dict[str, str]) -> str:
    return re.sub(r"\{([a-z]+)\}", lambda found: pieces[found[1]], pattern)


@cache
def count_of(word: str) -> int:
    """Of "12", "third" or 两. 0 for a numeral that is not listed."""
    if word.isdecimal():
        return int(word)
    return next((words.index(word) + 1 for _, words in entries("numerals") if word in words), 0)


def step_of(words: str) -> int:
    """The months in the year, quarter or month that the words name, or 0."""
    steps = (step for data in map(vocabulary, LANGUAGES) for step in data["steps"].items())
    return next((months for name, months in steps if name in words), 0)
