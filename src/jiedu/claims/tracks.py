"""Stage 4: the quantity that a statement is about, as a figure for each period."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from jiedu.claims.atoms import plain
from jiedu.claims.cues import Cue
from jiedu.claims.index import Index, note_kind
from jiedu.claims.subjects import Grade, Subject
from jiedu.claims.timing import Timing, pairs
from jiedu.claims.tokens import Token
from jiedu.claims.vocabulary import expression
from jiedu.facts import Fact, Series, add, compare, multiple, share
from jiedu.language.periods import Period
from jiedu.language.script import has_han

Measure = Literal["level", "share", "growth"]


@dataclass(slots=True)
class Track:
    series: Series  # The row that it is named after, and whose periods it has.
    at: Callable[[Period | None], Fact | None]
    kind: Measure | Literal["multiple"] = "level"
    sign: int = 1  # -1 where the text speaks of a negative figure's size: a loss of 50.
    whole: Series | None = None
    is_sure: bool = True  # False where it is one guess at what the text means.


def is_loss(words: str) -> bool:
    """ "Net loss" and "cash used" name the size of a negative figure; "income (loss)" does not."""
    loss, gain = expression("loss").search(words), expression("gain").search(words)
    if loss and gain:  # In 汇兑损失/(收益) the first is the positive one.
        return has_han(words) and "/" in words and loss.start() < gain.start()
    return bool(loss)


def level(series: Series) -> Track:
    return Track(series, lambda period: series.value(period) or _undated(series))


def _undated(series: Series) -> Fact | None:
    return None if series.periods else series.values()[0] if series.values() else None


def levels(series: Series, as_loss: bool) -> list[Track]:
    """A negative figure may be spoken of by its size. For a profit, the text must then say "loss"."""
    track = level(series)
    negated = replace(track, sign=-1)
    label, indicator = plain(series.label), series.indicator
    values = [record.value * series.factor for record in series.records.values() if record.value]
    is_named_loss = is_loss(label) or indicator.nature == "cost"
    if as_loss and not (is_named_loss and max(values, default=0) > 0):
        return [negated]
    is_signed = (
        indicator.nature in ("profit", "cash") or indicator.kind == "rate" or expression("gain").search(label)
    )
    if min(values, default=0) >= 0 or note_kind(series) or (is_signed and not is_named_loss):
        return [track]
    if max(values) < 0 < len(values) - 1 and series.unit.name != "%" and not expression("net").search(label):
        return [negated]  # An outlay that is printed with a minus sign rises when it grows in size.
    return [track, replace(negated, is_sure=False)]


def total(rows: list[Series]) -> Track:
    def at(period: Period | None) -> Fact | None:
        terms = [fact for row in rows if (fact := row.value(period))]
        return add(terms, rows[0], terms[0].period) if terms else None

    return Track(rows[0], at)


def shares(part: Track, whole: Subject | None, words: list[Token], index: Index) -> list[Track]:
    """Of the named whole if the table has it. Otherwise the table's own share column, or of its total."""
    series = part.series
    if series.unit.name == "%" or note_kind(series) == "share":
        is_share = note_kind(series) == "share" or not (series.measure or index.is_growth(series))
        return [replace(part, is_sure=is_share and (whole is None or _fits(words, series)))]
    notes = [note for note in index.notes.get(series, ()) if note_kind(note) == "share"]
    if words and not notes and series.facts.entities == [series.entity]:  # A row such as 占流动资产的比例.
        rows = (row for row in series.facts.series if note_kind(row) == "share" and not row.measure)
        notes = [
            row for row in rows if _fits(words, row) and any(word.cue is not Cue.TOTAL for word in words)
        ]
    is_sum = (fact := part.at(series.latest)) is not None and fact.cell is None and not series.is_derived
    reported = [] if is_sum else [Track(series, level(note).at, "share") for note in notes]
    is_named = whole is not None and whole.grade >= Grade.LIKELY and whole.rows[0] is not series
    if whole and is_named:
        worked = [
            _quotient(
                part,
                row,
                "share",
                whole.grade is Grade.EXACT or not (notes or (whole.names and row.role != "total")),
            )
            for row in whole.rows[:3]
        ]
        # A share column that does not name its whole is another share if it differs from this one.
        kept = [
            t for t, note in zip(reported, notes, strict=False) if _fits(words, note) or _agree(t, worked)
        ]
        return [*kept, *worked, *(() if whole.grade is Grade.EXACT else _unsure(reported))]
    facts = series.facts
    totals = [b.total for b in facts.breakdowns if b.total and series in b.parts]
    guesses = [*(whole.rows[:4] if whole else ()), *index.totals[:8], facts.revenue]
    guesses += [row for row in facts.series if series.parent and row.label == series.parent]
    wholes = [row for row in dict.fromkeys([*totals, *guesses]) if row and row is not series]
    wholes = [
        row for row in wholes if row.unit.name != "%" and (row.facts is facts or len(index.subjects) > 1)
    ]
    if not (totals or notes or facts.table.is_pair) and series.indicator.nature != "profit":
        totals = wholes if len(wholes) == 1 else [row for row in wholes if row.label == series.parent]
    tracks = [*reported, *(_quotient(part, row, "share", row in totals) for row in wholes)]
    return tracks if not words or all(_fits(words, note) for note in notes or [series]) else _unsure(tracks)


def _fits(words: list[Token], note: Series) -> bool:
    """Whether the row's own header names the whole that the text names."""
    header = plain(f"{note.label} {note.measure}")
    return all(token.text in header or token.cue is Cue.TOTAL for token in words)


def _agree(reported: Track, worked: list[Track]) -> bool:
    first, second = reported.at(reported.series.latest), worked[0].at(reported.series.latest)
    return bool(first and second and abs(first.value - second.value) < 0.5)


def _unsure(tracks: list[Track]) -> list[Track]:
    return [replace(track, is_sure=False) for track in tracks]


def multiples(part: Track, whole: Subject) -> list[Track]:
    return [_quotient(part, row, "multiple", whole.grade >= Grade.LIKELY) for row in whole.rows[:3]]


def _quotient(part: Track, whole: Series, kind: Literal["share", "multiple"], is_sure: bool) -> Track:
    divide = share if kind == "share" else multiple
    return Track(
        part.series,
        lambda period: divide(part.at(period), whole.value(period)),
        kind,
        part.sign,
        whole,
        is_sure,
    )


def growths(track: Track, timing: Timing, index: Index, sign: int = 1) -> list[Track]:
    """With a `sign` of -1, the rate of decline."""
    series = track.series
    if index.is_growth(series):
        return [replace(track, sign=sign)]

    def rate(period: Period | None) -> Fact | None:
        found = pairs(series, period, timing)[:1]
        return next((compare(track.at(new), track.at(old), "rate", way) for new, old, way in found), None)

    notes = [note for note in index.notes.get(series, ()) if note_kind(note) == "growth"]
    reported = [Track(series, level(note).at, "growth", sign) for note in notes]
    return [Track(series, rate, "growth", track.sign * sign), *reported]
