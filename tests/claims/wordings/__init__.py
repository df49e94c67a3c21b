"""Invented tables and sentences about them, written and labelled by a language model.

A file holds tables, each opened by "== name.csv" and closed by "--". Each line after that is a sentence. In
"{right|kind:wrong}" the first choice makes it true, and each other choice plants a fault of that kind. A line
that starts with "? " is `open`: the table cannot settle it. One that starts with "+ " carries on the
paragraph of the line before.
"""

import re
from pathlib import Path
from typing import NamedTuple

from jiedu.claims import Linker
from jiedu.claims.plans import with_plans
from jiedu.facts import subjects
from jiedu.files import Upload
from jiedu.tables import read_tables

FILES = sorted(Path(__file__).parent.glob("*.txt"), key=lambda path: int(path.stem))
_CHOICE = re.compile(r"\{([^{}]*)\}")


class Wording(NamedTuple):
    linker: Linker
    kind: str
    text: str
    before: str = ""

    def verdict(self, figures_only=False):
        """Wrong if any claim is. Supported if all are, causes aside; or if all that hold a figure are."""
        linked = self.linker.link(self.before + self.text)
        clauses = [clause for clause in linked.clauses if clause.end > len(self.before) + 1]
        if any(claim.verdict == "wrong" for clause in clauses for claim in clause.claims):
            return "wrong"
        tested = {
            claim.verdict
            for clause in clauses
            for claim in clause.claims
            if any(mention.kind == "figure" for mention in clause.mentions)
            or not (figures_only or clause.cause)
        }
        return "supported" if tested == {"supported"} else "unverifiable"


def linker_of(csv, name="table.csv"):
    return Linker(with_plans(subjects(read_tables(Upload(name, csv.encode()))[0])))


def read_wordings(path):
    wordings = []
    for block in Path(path).read_text(encoding="utf-8").split("== ")[1:]:
        name, _, rest = block.partition("\n")
        csv, _, lines = rest.partition("\n--\n")
        linker = linker_of(csv, name)
        before = ""
        for line in filter(None, lines.splitlines()):
            before, sentence = before * line.startswith("+ "), line.removeprefix("+ ")
            wordings += [Wording(linker, kind, text, before) for kind, text in _variants(sentence)]
            before += _as_true(sentence) + " " * sentence.endswith(".")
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
