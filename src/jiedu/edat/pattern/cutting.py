"""Cuts a past text into parts small enough to recur: a clause, or a stretch of one with a single figure."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from jiedu.edat.pattern.explaining import LITERAL
from jiedu.edat.pattern.frame import Frame
from jiedu.edat.pattern.terms import Meaning, is_figure, row_of
from jiedu.edat.pattern.tokens import Reading, Token
from jiedu.edat.style.drafts import Text
from jiedu.language.mentions import find_numbers

_SLOT = "\ue000"
_MARK = re.compile(
    r"(?P<open>[(（“【])|(?P<close>[)）”】])"
    r"|(?:[，。；：！？]+|～+(?![\d\ue000])|[,;:](?=\s)| [—–|](?= )|(?=\n)"
    r"|(?<!\bvs)(?<!\bNo)(?<!approx)[.!?]+(?=\s|$))\s*"
)
_ENDS_SENTENCE = re.compile(r"[。！？～.!?\n]")
_YEAR = re.compile(r"(?:19|20)\d\d")


class Part(NamedTuple):
    """What makes two uses the same."""

    opens: bool  # A sentence.
    lead: str  # The punctuation before it; for one that opens, any line break.
    words: tuple[str, ...]  # Before each slot, and after the last.
    slots: tuple[tuple[Meaning | None, str], ...]  # Each one's meaning, and the kind of its token.
    anchor: Hashable  # The figure that it goes on from, or the row that it remarks on.
    repeat: int  # How often it has come before in the same text.

    @property
    def figures(self) -> list[Meaning]:
        return [meaning for meaning, _ in self.slots if meaning and is_figure(meaning.term)]


class Use(NamedTuple):
    part: Part
    tokens: list[Token]
    frame: Frame
    ends_clause: bool
    stop: str | None  # If it ends the sentence.

    @property
    def text(self) -> str:
        filled = (words + token.text for words, token in zip(self.part.words, self.tokens, strict=False))
        return "".join(filled) + self.part.words[-1]


def without_causes(text: Text) -> str:
    written = text.original.replace("\r\n", "\n").strip()
    for cause in (draft.original for draft in text.drafts if draft.reason == "cause"):
        before, found, after = written.partition(cause)
        if found and (not before.strip() or _ENDS_SENTENCE.match(before.rstrip(" ")[-1])):
            after = after.lstrip("，,；;。. ")
            written = before + after[:1].upper() + after[1:]
        elif found:
            written = before.rstrip("，,；; ") + after
    return written


def clauses_in(reading: Reading) -> list[str]:
    """With a mark for each token."""
    return [body for _, body, _ in _clauses(_SLOT.join(reading.words))]


def _clauses(text: str) -> Iterator[tuple[str, str, str]]:
    """Each clause, between the punctuation before it and after it. Brackets are not cut."""
    start, lead, depth = 0, "", 0
    for found in _MARK.finditer(text):
        depth = max(depth + bool(found["open"]) - bool(found["close"]), 0) * ("\n" not in found[0])
        if not (found.lastgroup or depth):
            if found.start() > start:
                yield lead, text[start : found.start()], found[0]
            start, lead = found.end(), found[0]
    if text[start:]:
        yield lead, text[start:], "\n"


def cut(text: str, reading: Reading, meanings: Sequence[Meaning | None], frame: Frame) -> list[Use]:
    marked, slots = _marked(text, reading, meanings)
    uses: list[Use] = []
    seen: Counter[Part] = Counter()
    last: Meaning | None = None
    for lead, clause, tail in _clauses(marked):
        opens = not uses or _ENDS_SENTENCE.search(lead) is not None
        own, slots = slots[: clause.count(_SLOT)], slots[clause.count(_SLOT) :]
        stretches = list(_stretches(clause.split(_SLOT), own))
        for number, (words, filled) in enumerate(stretches):
            joint = "" if number else "\n" * ("\n" in lead) if opens else lead
            kinds = tuple((meaning, token.kind) for meaning, token in filled)
            part = Part(opens and not number, joint, tuple(words), kinds, last if number else None, 0)
            if not (number or opens or part.figures):
                part = part._replace(anchor=last and row_of(last.term))
            is_last = number == len(stretches) - 1
            stop = tail.rstrip() if is_last and _ENDS_SENTENCE.search(tail) else None
            uses.append(
                Use(part._replace(repeat=seen[part]), [token for _, token in filled], frame, is_last, stop)
            )
            seen[part] += 1
            last = next(reversed(part.figures), last)
    return uses


Slots = list[tuple[Meaning | None, Token]]


def _marked(text: str, reading: Reading, meanings: Sequence[Meaning | None]) -> tuple[str, Slots]:
    """A number that never changes is a word, unless it is a date, or a figure that no cell vouches for."""
    figures = [range(one.start, one.end) for one in find_numbers(text)] if LITERAL in meanings else []
    marked = reading.words[0].replace(_SLOT, "")
    slots: Slots = []
    for token, meaning, after in zip(reading.tokens, meanings, reading.words[1:], strict=True):
        is_amount = token.kind == "number" and any(token.start in span for span in figures)
        is_fact = is_amount or token.kind in ("han_year", "month", "mon") or _YEAR.fullmatch(token.text)
        if meaning is LITERAL and not is_fact:
            marked += token.text
        else:
            marked += _SLOT
            slots.append((None if meaning is LITERAL else meaning, token))
        marked += after.replace(_SLOT, "")
    return marked, slots


def _stretches(words: list[str], slots: Slots) -> Iterator[tuple[list[str], Slots]]:
    """Cut after each figure but the last, so that "rose" and "fell" can vary for each on its own."""
    figures = [n for n, (meaning, _) in enumerate(slots, 1) if meaning and is_figure(meaning.term)]
    start = 0
    for end in figures[:-1]:
        yield [*words[start:end], ""], slots[start:end]
        start = end
    yield words[start:], slots[start:]
