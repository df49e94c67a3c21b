"""Reads a clause's words against wording.yaml: which are safe, which set a condition, which are foreign."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

import yaml

from jiedu.edat.grounding.clause import SLOT
from jiedu.facts import Facts
from jiedu.language.script import Language

Kind = Literal["slot", "free", "verbs", "shows", "bounds", "move", "condition", "foreign"]

# Any other sign, such as ▲, may mean something.
_PUNCTUATION = re.escape(",.;:!?()'\"-–—+，。；：！？（）、“”‘’＋")


class Word(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int
    meaning: str = ""  # A slot's name, or a condition's traits.


class Move(NamedTuple):
    is_up: bool
    opposites: list[str]  # The words for the other direction that fit the same place in a sentence.


class Wording:
    def __init__(self, language: Language) -> None:
        data = yaml.safe_load(files("jiedu.edat.style").joinpath("wording.yaml").read_bytes())[language]
        self.language = language
        self.plain: list[str] = data["plain"]
        self.moves: dict[str, Move] = {}
        for ups, downs in ([side.split(", ") for side in row] for row in data["moves"]):
            self.moves |= dict.fromkeys(ups, Move(True, downs)) | dict.fromkeys(downs, Move(False, ups))
        self._known: dict[str, tuple[Kind, str]] = dict.fromkeys(self.moves, ("move", ""))
        kinds: tuple[Kind, ...] = ("free", "verbs", "shows", "bounds")
        for kind in kinds:
            self._known |= dict.fromkeys(data[kind].split(", "), (kind, ""))
        for traits, phrases in data["conditions"].items():
            self._known |= dict.fromkeys(phrases.split(", "), ("condition", traits))
        other = r"[^\W_]" if language == "zh" else r"[^\W_]+(?:['’.-][^\W_]+)*"
        self._pattern = re.compile(
            rf"{SLOT.pattern}|{self._any(list(self._known))}|{other}|[^\w\s{_PUNCTUATION}]", re.I
        )
        self.verdict = re.compile(self._any(data["verdicts"].split(", ")), re.IGNORECASE)
        self.record = re.compile(self._any(data["records"].split(", ")), re.IGNORECASE)
        self._outside = re.compile(self._any(data["outside"].split(", ")), re.IGNORECASE)
        self.scan = lru_cache(maxsize=4096)(lambda text: tuple(self._scan(text)))

    def _any(self, phrases: list[str]) -> str:
        longest_first = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
        return f"(?:{longest_first})" if self.language == "zh" else rf"\b(?:{longest_first})(?![\w'’-])"

    def moves_in(self, text: str) -> list[str]:
        return [word.text.lower() for word in self.scan(text) if word.kind == "move"]

    def looks_outside(self, words: str, facts: Facts) -> bool:
        """Whether they give a reason, or speak of something in the world that the table does not measure."""
        own = " ".join([facts.table.title, *(series.label for series in facts.series)]).lower()
        return any(found.lower().rstrip("s") not in own for found in self._outside.findall(words))

    def has_verb(self, text: str) -> bool:
        return (
            any(word.kind in ("verbs", "shows") or "/fell}" in word.text for word in self.scan(text))
            or "ed}" in text
        )

    def _scan(self, text: str) -> Iterator[Word]:
        for found in self._pattern.finditer(text):
            kind, meaning = self._known.get(found[0].lower(), ("foreign", ""))
            if kind == "bounds" and not text[found.end() :].lstrip().startswith("{"):
                kind = "foreign"  # "5% more than last year"
            yield Word("slot" if found[1] else kind, found[0], *found.span(), found[1] or meaning)


@cache
def wording(language: Language) -> Wording:
    return Wording(language)
