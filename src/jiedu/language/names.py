"""Finding companies and other entities by name in running text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from jiedu.language.script import fold

Owner = TypeVar("Owner")

_LEGAL_FORM = re.compile(
    r"(?:集团)?(?:股份)?有限(?:责任)?公司$|^\*?st(?=[^a-z .])"
    r"|(?:[ ,]+(?:inc|corp|corporation|co|company|ltd|limited|plc|llc|gmbh|holdings|group)\.?)+$"
)
_SHORTEST = 2


class Named(NamedTuple, Generic[Owner]):
    start: int
    end: int
    owners: list[Owner]


class Names(Generic[Owner]):
    """Looks a name up by its first characters, so that thousands of names cost no more than one."""

    def __init__(self, names: Iterable[tuple[str, Owner]]) -> None:
        self._owners: dict[str, list[Owner]] = defaultdict(list)
        for name, owner in names:
            full = " ".join(fold(name).split())
            for form in {full, _LEGAL_FORM.sub("", full)}:
                if len(form) >= _SHORTEST and owner not in self._owners[form]:
                    self._owners[form].append(owner)
        self._by_opening: dict[str, list[str]] = defaultdict(list)
        for form in sorted(self._owners, key=len, reverse=True):
            self._by_opening[form[:_SHORTEST]].append(form)

    def find(self, folded: str) -> Iterator[Named[Owner]]:
        """Each whole name in a folded text, with or without its legal form. The longest wins."""
        end = 0
        for start in range(len(folded)):
            for form in self._by_opening.get(folded[start : start + _SHORTEST], ()) if start >= end else ():
                stop = start + len(form)
                if folded.startswith(form, start) and not (_joins(folded, start) or _joins(folded, stop)):
                    yield Named(start, end := stop, self._owners[form])
                    break

    def owners(self, text: str) -> list[Owner]:
        """Who a text names, in order."""
        return list(dict.fromkeys(owner for named in self.find(fold(text)) for owner in named.owners))


def _joins(text: str, place: int) -> bool:
    """Whether `place` is inside a Latin word or a number."""
    pair = text[max(place - 1, 0) : place + 1]
    return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())
