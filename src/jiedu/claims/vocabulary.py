"""The words that the linker knows. Each language has its files under data/, and a text may mix them."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from jiedu.claims.atoms import Phrases, key_of
from jiedu.claims.cues import CUES, SIGNS, Cue
from jiedu.language.script import Language, has_han

LANGUAGES: tuple[Language, ...] = get_args(Language)


@cache
def vocabulary(name: Language | Literal["indicators", "names"]) -> dict[str, Any]:
    files = [name, f"{name}_cues"] if name in LANGUAGES else [name]
    texts = ((Path(__file__).parent / "data" / f"{file}.toml").read_text(encoding="utf-8") for file in files)
    return {key: section for text in texts for key, section in tomllib.loads(text).items()}


@cache
def entries(section: str) -> list[tuple[str, list[str]]]:
    """Each key of a section with its words, in every language."""
    return [
        (key, [word.strip() for word in words.split(data["separator"]) if word.strip()])
        for data in map(vocabulary, LANGUAGES)
        for key, words in data[section].items()
    ]


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(word for key, words in entries("lists") if key == name for word in words)


def is_among(word: str, name: str) -> bool:
    """Whether it is in the list of that name, in the singular or with an s."""
    return word in listed(name) or word.removesuffix("s") in listed(name)


@cache
def expression(name: str) -> re.Pattern[str]:
    """One regular expression from each language's entry under that name."""
    written = ((data["expressions"].get(name), data["pieces"]) for data in map(vocabulary, LANGUAGES))
    return re.compile("|".join(_filled(pattern, pieces) for pattern, pieces in written if pattern))


@cache
def cue_words(is_own: bool = False) -> Phrases[Cue]:
    """With `is_own`, also those that are safe only beside a user's own table."""
    found: Phrases[Cue] = Phrases()
    found.add((",",), Cue.COMMA)
    for key, words in [*entries("own_cues") * is_own, *entries("cues")]:
        for word in words:
            found.add(key_of(word), CUES[key.upper()])
    for idiom in vocabulary("zh")["idioms"]:
        found.add(key_of(idiom), Cue.IDIOM)
    for (first, *rest), cue in list(found.values.items()):
        if cue in SIGNS and first.endswith("ed"):  # "advanced" gives "advancing".
            found.add((first[:-2] + "ing", *rest), cue)
    return found


@cache
def themes() -> Phrases[str]:
    found: Phrases[str] = Phrases()
    for key, words in entries("themes"):
        for word in words:
            found.add(key_of(word), key)
    return found


@cache
def synonyms(key: str, section: str = "names") -> list[tuple[str, ...]]:
    """An entry of names.toml."""
    return [key_of(word) for word in vocabulary("names")[section].get(key, "").split(",") if word]


@cache
def other_names(section: str) -> Phrases[list[str]]:
    """Each word in a section of names.toml, with the entries that hold it."""
    found: Phrases[list[str]] = Phrases()
    for key in vocabulary("names")[section]:
        for word in synonyms(key, section):
            found.add(word, []).append(key)
    return found


def matches(name: str, text: str) -> Iterable[re.Match[str]]:
    """Of the expression of that name."""
    return expression(name).finditer(text) if _may_match(name, text) else ()


def patterned(text: str) -> Iterator[tuple[Cue, re.Match[str]]]:
    """Each phrase that holds a count, with its job."""
    for language in LANGUAGES if has_han(text) else ("en",):
        for name, patterns in _patterns(language).items():
            for pattern in patterns if _may_match(name, text) else ():
                yield from ((CUES[name.upper()], match) for match in pattern.finditer(text))


def _may_match(name: str, text: str) -> bool:
    return not text.isascii() or any(map(text.__contains__, vocabulary("en")["needs"][name]))


@cache
def _patterns(language: Language) -> dict[str, list[re.Pattern[str]]]:
    data = vocabulary(language)
    written = data["patterns"].items()
    return {name: [re.compile(_filled(one, data["pieces"])) for one in each] for name, each in written}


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
