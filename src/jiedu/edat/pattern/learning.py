"""From one topic's past texts to its set pattern, if they follow one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median, mode
from typing import NamedTuple, get_args

from jiedu.edat.pattern.choices import Choice, Chooser, gather
from jiedu.edat.pattern.cutting import Use, clauses_in, cut, without_causes
from jiedu.edat.pattern.explaining import explain
from jiedu.edat.pattern.frame import Frame, Listing
from jiedu.edat.pattern.library import FEWEST, Library
from jiedu.edat.pattern.limits import assumptions, limits
from jiedu.edat.pattern.ordering import Order
from jiedu.edat.pattern.pattern import ALL_BUT_ZERO, Pattern, Piece, Slot, rounding_error, unit_of
from jiedu.edat.pattern.terms import (
    AS_PRINTED,
    Meaning,
    Term,
    fact_of,
    is_figure,
    row_of,
    scale_of,
    value_of,
)
from jiedu.edat.pattern.tokens import Look, Token, read
from jiedu.edat.style.drafts import Text
from jiedu.edat.style.phrases import has_name
from jiedu.edat.style.targets import Tally
from jiedu.edat.style.wording import Wording

_FEWEST_TEXTS, _MOST_TEXTS = 12, 800
_MANY = 20  # Uses.
_CLOSE = 0.05  # The share of an amount that any house may round away.
_MOST_TRIED = 50
_USUAL = 0.9  # The share of tables that have a fixed row.
_RECURRING = 0.5  # The share of clauses that must recur, for a pattern to be worth looking for.
_ENOUGH = 0.6  # The share of a usual past text that a pattern must give.
_LEAST = 0.4  # The share of that which it must give of a new table.


class Learned(NamedTuple):
    pattern: Pattern
    texts: list[Text]
    tally: Tally


def learn_patterns(texts: Sequence[Text], wording: Wording) -> Iterator[Learned]:
    for group in _kinds(texts):
        sample = group[:: 1 + len(group) // _MOST_TEXTS]
        ways = get_args(Listing)[: None if _rows_vary(sample) else 1] * (len(group) >= _FEWEST_TEXTS)
        found = filter(None, (_learn(sample, wording, by_position) for by_position in ways))
        if learned := max(found, key=lambda one: one.tally.kept, default=None):
            yield learned._replace(texts=group)


def _rows_vary(texts: list[Text]) -> bool:
    counts = Counter(series.label for text in texts for series in text.scene.series)
    return any(count < _USUAL * len(texts) for count in counts.values())


def _kinds(texts: Sequence[Text]) -> list[list[Text]]:
    """By topic. Where there are none, a few titles may stand for them if their tables have other rows."""
    by_topic: dict[str | None, list[Text]] = defaultdict(list)
    for text in texts:
        by_topic[text.scene.topic].append(text)
    untitled, by_title = by_topic.pop(None, []), defaultdict(list)
    for text in untitled:
        by_title[Frame(text.scene.facts).plain_title].append(text)
    firsts = {group[0].scene.series[0].label for group in by_title.values()}
    is_split = len(firsts) == len(by_title) <= len(untitled) / _FEWEST_TEXTS
    return [*by_topic.values(), *(by_title.values() if is_split else [untitled])]


def _learn(texts: list[Text], wording: Wording, by_position: Listing) -> Learned | None:
    frames = [Frame(text.scene.facts, by_position) for text in texts]
    written = list(map(without_causes, texts))
    library = Library(frames)
    readings = list(map(read, written, map(library.own_words, frames)))
    clauses = Counter(clause for reading in readings for clause in clauses_in(reading))
    if sum(count for count in clauses.values() if count >= FEWEST) <= _RECURRING * clauses.total():
        return None
    uses = list(map(cut, written, readings, explain(readings, library), frames))
    choices, paths = gather(uses)
    owners = [frame.owner for frame in frames]
    chooser = Chooser(choices, library, wording, owners)
    order = Order(chooser.choices, paths)
    kept = chooser.decide()
    pieces = list(_pieces(kept, order, chooser, mode(own[-1].stop or "" for own in uses if own)))
    assumes = assumptions(chooser.measures)
    bounds = [*assumes, *(one for piece in pieces for rule in (piece.bounds, *piece.unless) for one in rule)]
    numbers = {choice: number for number, choice in enumerate(kept)}
    ranked = (sorted(place, key=lambda choice: not choice.is_rule) for place in order.places)
    pattern = Pattern(
        texts[0].scene.topic,
        by_position,
        [],
        _is_by_month(frames, chooser.measures.printed),
        sorted(set(owners)) if len(set(owners)) < FEWEST and _has_names(pieces, frames[0], wording) else [],
        {bound.measure: chooser.measures.term(bound) for bound in bounds},
        assumes,
        pieces,
        [[numbers[choice] for choice in place if choice.is_kept] for place in ranked],
    )
    pattern.shapes = sorted({frame.shape(pattern.rows, pattern.by_month) for frame in frames})
    trials = list(map(pattern.pieces_for, frames[:_MOST_TRIED]))
    size = median(map(len, trials))
    if size < _ENOUGH * median(map(len, uses)):
        return None
    pattern.least = round(_LEAST * size)
    figures = sorted(sum(len(piece.figures) for piece in trial) for trial in trials)
    pattern.fewest_figures = figures[len(figures) // 10]
    rows = ({row_of(figure.term) for use in own for figure in use.part.figures} for own in uses)
    told = Counter(row for own in rows for row in own)
    pattern.usual = sorted(row for row, n in told.items() if isinstance(row, str) and n >= _USUAL * len(uses))
    return Learned(pattern, texts, _tally(texts, uses, kept))


def _pieces(kept: list[Choice], order: Order, chooser: Chooser, full_stop: str) -> Iterator[Piece]:
    numbers = {choice: number for number, choice in enumerate(kept)}
    nexts, leanings = order.nexts(kept, chooser.allowed), order.leanings()
    printed: dict[tuple[Meaning | None, str], list[tuple[Token, Frame]]] = defaultdict(list)
    for use in (use for choice in kept for use in choice.uses):
        for slot, token in zip(use.part.slots, use.tokens, strict=True):
            printed[slot].append((token, use.frame))
    grouped = any(
        "," in token.text for (_, kind), found in printed.items() for token, _ in found if kind == "number"
    )
    for choice in kept:
        part, slots = choice.part, []
        for number, (meaning, kind) in enumerate(part.slots):
            assert meaning is not None
            own = [(use.tokens[number], use.frame) for use in choice.uses]
            look = _look(meaning, own if len(own) >= _MANY else printed[meaning, kind], grouped)
            units = [] if _takes_unit(choice, number, nexts[choice]) else _units(meaning, own)
            slots.append(Slot(kind, *meaning, look, _slack(meaning, own), units))
        stops = [use.stop for use in choice.uses if use.stop is not None]
        may_end = choice.uses[0].ends_clause and (bool(part.figures) or bool(choice.bounds))
        yield Piece(
            part.lead,
            list(part.words),
            slots,
            list(dict.fromkeys(choice.bounds + limits(choice, chooser.measures))),
            choice.unless * choice.is_rule,
            [numbers[one] for one in nexts[choice]],
            mode(stops) if stops else full_stop if may_end else None,
            not stops,
            leanings.get(choice),
            [numbers[one] for one in order.avoided(choice, chooser.offered(choice)) if one.is_kept],
        )


def _has_names(pieces: list[Piece], frame: Frame, wording: Wording) -> bool:
    """The texts of one or two companies may name them, or their towns, in words that never vary."""
    every = (words for piece in pieces for words in piece.words)
    return not frame.facts.entity or any(has_name(words, wording, False) for words in every)


def _is_by_month(frames: list[Frame], printed: list[Term]) -> bool:
    is_named = any(term[0] in ("month", "quarter", "half") for term in printed)
    return not is_named and len({frame.period and frame.period.end.month for frame in frames}) == 1


def _look(meaning: Meaning, found: list[tuple[Token, Frame]], grouped: bool) -> Look:
    in_table = [fact_of(meaning.term, frame).decimals for _, frame in found if is_figure(meaning.term)]
    return Look.of([token for token, _ in found], grouped, in_table)


def _takes_unit(choice: Choice, number: int, nexts: list[Choice]) -> bool:
    """Whether a figure is printed in its row's own scale, and followed by that row's unit."""
    slots = choice.part.slots
    after = [slots[number + 1 :]] if slots[number + 1 :] or not nexts else [one.part.slots for one in nexts]
    meaning = slots[number][0]
    return bool(meaning and meaning.scale == AS_PRINTED) and all(one and one[0][1] == "unit" for one in after)


def _units(meaning: Meaning, found: list[tuple[Token, Frame]]) -> list[str]:
    frames = (frame for _, frame in found if frame.by_position and is_figure(meaning.term))
    return sorted({unit_of(meaning.term, frame) for frame in frames})


def _slack(meaning: Meaning, found: list[tuple[Token, Frame]]) -> float:
    """ "$0.0m" and "rose 0.0%" are written only by a house that has done so."""
    sizes = (abs(value_of(meaning.term, frame)) * scale_of(meaning, frame) for _, frame in found)
    worst = max(rounding_error(token.value, size) for (token, _), size in zip(found, sizes, strict=True))
    is_level = meaning.term[0] == "cell"
    return 1 if worst == 1 else min(max(2 * worst, _CLOSE), ALL_BUT_ZERO) if is_level else ALL_BUT_ZERO


def _tally(texts: list[Text], uses: list[list[Use]], kept: list[Choice]) -> Tally:
    tally, parts = Tally(), {choice.part for choice in kept}
    for text, own in zip(texts, uses, strict=True):
        for draft in (draft for draft in text.drafts if draft.reason == "cause"):
            tally.drop("cause", draft.original)
        clause: list[Use] = []
        for use in own:
            clause.append(use)
            if use.ends_clause:
                if all(one.part in parts for one in clause):
                    tally.kept += 1
                else:
                    is_known = all(meaning for one in clause for meaning, _ in one.part.slots)
                    tally.drop("wording" if is_known else "figure", "".join(one.text for one in clause))
                clause = []
    return tally
