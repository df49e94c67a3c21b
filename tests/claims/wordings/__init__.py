"""Invented tables and sentences about them, written and labelled by a language model.

A file holds tables, each opened by "== name.csv" and closed by "--". Each line after that is a sentence. In
"{right|kind:wrong}" the first choice makes it true, and each other choice plants a fault of that kind. A line
that starts with "? " is `open`: the table cannot settle it.
"""

import re
from pathlib import Path
from typing import NamedTuple

from jiedu.claims import Linker
from jiedu.facts import subjects
from jiedu.files import Upload
from jiedu.tables import read_tables

FILES = sorted(Path(__file__).parent.glob("*.txt"))
_CHOICE = re.compile(r"\{([^{}]*)\}")


class Wording(NamedTuple):
    linker: Linker
    kind: str
    text: str


def linker_of(csv, name="table.csv"):
    return Linker(subjects(read_tables(Upload(name, csv.encode()))[0]))


def read_wordings(path):
    wordings = []
    for block in Path(path).read_text(encoding="utf-8").split("== ")[1:]:
        name, _, rest = block.partition("\n")
        csv, _, lines = rest.partition("\n--\n")
        linker = linker_of(csv, name)
        for line in filter(None, lines.splitlines()):
            wordings += [Wording(linker, kind, text) for kind, text in _variants(line)]
    return wordings


def _variants(line):
    if line.startswith("? "):
        yield "open", line[2:]
        return
    yield "true", _as_true(line)
    for choice in _CHOICE.finditer(line):
        for fault in choice[1].split("|")[1:]:
            kind, _, words = fault.partition(":")
            yield kind, _as_true(line[: choice.start()] + words + line[choice.end() :])


def _as_true(line):
    return _CHOICE.sub(lambda choice: choice[1].split("|")[0], line)
