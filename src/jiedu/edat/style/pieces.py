"""A past text's figures, periods and names, and which slot of which figure each one fills."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from jiedu.claims import Mention
from jiedu.claims.precision import Fit, digits, fit
from jiedu.edat.grounding.focus import CHANGES, FIGURES, Foci, Focus
from jiedu.edat.grounding.notation import Sample
from jiedu.edat.style.wording import Wording
from jiedu.facts import Fact
from jiedu.language.mentions import find_numbers

_LIST_JOINT = re.compile(r"[、,，/ ]*(?:和|及|与|以及|and )?")
_RANGE_JOINT = re.compile(r" ?[-—–~～至到]+ ?")
_MOST_FOCI = 8


class Piece(NamedTuple):
    """A mention, or a list of them."""

    kind: str
    start: int
    end: int
    text: str
    mentions: Sequence[Mention]


def pieces_of(text: str, mentions: Sequence[Mention], title: str, wording: Wording) -> list[Piece]:
    pieces: list[Piece] = []
    for mention in mentions:
        if not _is_reference(mention, title, wording):
            continue
        start, listed = mention.start, [mention]
        if pieces and _goes_on(pieces[-1], mention, text):
            _, start, _, _, earlier = pieces.pop()
            listed = [*earlier, mention]
        elif mention.kind == "period" and text.endswith(" the ", 0, start):
            start -= len("the ")
        pieces.append(Piece(mention.kind, start, mention.end, text[start : mention.end], listed))
    return pieces


def _is_reference(mention: Mention, title: str, wording: Wording) -> bool:
    """Words such as "last year", "rose" and "公司" are judged with the rest of the wording."""
    if mention.kind == "figure":
        return bool(mention.facts) or mention.text not in title
    if mention.kind == "period":
        return any(character.isdigit() for character in mention.text)
    is_known = all(word.kind != "foreign" for word in wording.scan(mention.text))
    return mention.kind != "direction" and not (is_known and mention.text != mention.name)


def _goes_on(last: Piece, mention: Mention, text: str) -> bool:
    if last.kind != mention.kind or last.kind not in ("figure", "period"):
        return False
    gap = text[last.end : mention.start]
    return bool(_LIST_JOINT.fullmatch(gap) or (last.kind == "period" and _RANGE_JOINT.fullmatch(gap)))


def by_size(mention: Mention, near: Sequence[Focus], foci: Foci) -> Mention:
    """The linker wants a figure's row and direction in words that it knows. A house may have its own."""
    numbers = find_numbers(mention.text) if mention.kind == "figure" and not mention.facts else []
    if not numbers or digits(numbers[0]) < 2:
        return mention
    facts = [fact for focus in near for slot in FIGURES for fact in focus.find(slot)] + foci.scene.figures
    number = numbers[0]._replace(bound="about" if numbers[0].bound != "exact" else "exact")
    signs = ((fact, -1 if fact.value < 0 < number.value else 1) for fact in facts)
    return replace(mention, facts=tuple(f for f, sign in signs if fit(number, f, sign, set()) is Fit.YES))


def named(names: Sequence[str], foci: Foci) -> list[Focus]:
    """The figures of the row with these names, latest first."""
    figures = enumerate(foci.scene.figures, 1)
    records = [record for record, fact in figures if names and set(names) <= set(_place(fact)[:2])]
    return [foci[record] for record in records[::-1][:_MOST_FOCI]]


def about(pieces: Sequence[Piece], foci: Foci) -> Iterator[Focus]:
    """The records that each figure, or the latest of a list of them, may belong to."""
    records = [(_place(fact), record) for record, fact in enumerate(foci.scene.figures, 1)]
    for piece in pieces:
        places = dict.fromkeys(_place(fact) for one in piece.mentions for fact in one.facts[:_MOST_FOCI])
        found = [foci[record] for place in places for at, record in records if at == place][:_MOST_FOCI]
        yield from (focus.latest for focus in found) if len(piece.mentions) > 1 else found


def _place(fact: Fact) -> tuple[object, ...]:
    return fact.entity, fact.series.label, fact.period and fact.period.end


def sample_of(piece: Piece, focus: Focus, base: str) -> Sample | None:
    """The slot of `focus` that a piece fills. With no base, only the focus's own slots count."""
    first, is_list = piece.mentions[0], len(piece.mentions) > 1
    if piece.kind == "entity":
        return Sample("entity", first.text, focus.fact) if first.name == focus.series.entity else None
    if piece.kind == "indicator":
        return Sample("label", first.text, focus.fact) if first.name == focus.series.label else None
    if piece.kind == "period":
        return _period_sample(piece, focus, base)
    for slot in ("values", "shares") if is_list else ("value", "share", *CHANGES, "before"):
        own = focus.find(slot, base)
        stated = [next((fact for fact in own if _states(mention, fact)), None) for mention in piece.mentions]
        if stated[0] and all(stated):
            return Sample(slot, first.text, stated[0])
    return None


def _period_sample(piece: Piece, focus: Focus, base: str) -> Sample | None:
    first = piece.mentions[0]
    if focus.period is None:
        return Sample("when", piece.text, focus.fact) if first.text in focus.scene.title.when else None
    if len(piece.mentions) > 1 or (len(re.findall(r"\d{4}", piece.text)) > 1 and not first.period):
        return Sample("periods", piece.text, focus.fact) if focus.find("periods") else None
    for slot in ("period", "then"):
        for fact in focus.find(slot, base):
            if first.period and fact.period and first.period.end == fact.period.end:
                return Sample(slot, piece.text, fact)
    return None


def _states(mention: Mention, fact: Fact) -> bool:
    """A rate in the table's own growth column is rounded, and is the same rate all the same."""
    slack = 0.051 if fact.kind != "value" and fact.unit.name == "%" else 0.0
    return any(
        _place(one) == _place(fact) and math.isclose(abs(one.value), abs(fact.value), abs_tol=slack)
        for one in mention.facts
    )
