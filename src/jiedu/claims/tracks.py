"""Stage 4: the quantity that a statement is about, as a figure for each period."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Literal

from jiedu.claims.atoms import key_of, plain
from jiedu.claims.bases import pairs
from jiedu.claims.coverage import covers
from jiedu.claims.cues import Cue
from jiedu.claims.index import Grade, Index
from jiedu.claims.labels import is_ratio, note_kind
from jiedu.claims.subjects import Subject
from jiedu.claims.timing import Timing
from jiedu.claims.tokens import Token
from jiedu.claims.vocabulary import expression, listed
from jiedu.claims.worked import Worked, figure, first_row
from jiedu.facts import Fact, Series, add, compare, multiple, share
from jiedu.language.periods import Period
from jiedu.language.script import has_han
from jiedu.language.units import CURRENCIES

_MOST_WHOLES = 30
Measure = Literal["level", "share", "growth"]


@dataclass(slots=True)
class Track:
    series: Series  # The row that it is named after, and whose periods it has.
    at: Callable[[Period | None], Fact | None]
    kind: Measure | Literal["multiple"] = "level"
    sign: int = 1  # -1 where the text speaks of a negative figure's size: a loss of 50.
    whole: Series | None = None
    is_sure: bool = True  # False where it is one guess at what the text means.


@lru_cache(maxsize=8192)
def is_loss(words: str) -> bool:
    """ "Net loss" and "cash used" name the size of a negative figure; "income (loss)" does not."""
    loss = expression("loss").search(words)
    if loss and (gain := expression("gain").search(words)):
        # In 汇兑损失/(收益) the first is the positive one.
        return has_han(words) and "/" in words and loss.start() < gain.start()
    return bool(loss)


def level(series: Series) -> Track:
    return Track(series, partial(figure, series))


def levels(series: Series, as_loss: bool) -> list[Track]:
    """A negative figure may be spoken of by its size. For a profit, the text must then say "loss"."""
    track = level(series)
    label, indicator = plain(series.label), series.indicator
    printed = first_row(series) if indicator.nature == "cost" else series
    values = [record.value * printed.factor for record in printed.records.values() if record.value]
    is_named_loss = is_loss(label) or is_loss(plain(series.entity)) or indicator.nature == "cost"
    if as_loss and not (is_named_loss and max(values, default=0) > 0):
        return [replace(track, sign=-1)]
    is_outlay = expression("outgoing").search(label) or not listed("outlays").isdisjoint(
        key_of(series.entity)
    )
    if is_outlay and max(values, default=0) < 0:
        return [replace(track, sign=-1)]
    is_rate = indicator.kind == "rate" and (series.key or series.unit.name not in CURRENCIES)
    is_signed = indicator.nature in ("profit", "cash") or is_rate or expression("gain").search(label)
    if min(values, default=0) >= 0 or note_kind(series) or (is_signed and not is_named_loss):
        return [track]
    is_net = expression("net").search(label) or (
        (series.role == "total" or len(series.facts.series) == 1)
        and expression("net").search(plain(series.facts.table.title))
    )
    if max(values) < 0 < len(values) - 1 and series.unit.name != "%" and not is_net:
        return [replace(track, sign=-1)]  # An outlay printed with a minus sign rises when it grows in size.

    def negative(period: Period | None) -> Fact | None:
        fact = track.at(period)
        return fact if fact and fact.value < 0 else None

    return [track, Track(series, negative, sign=-1, is_sure=False)]


def shares(part: Track, whole: Subject | None, words: list[Token], index: Index, called: str) -> list[Track]:
    """Of the named whole if the table has it. Otherwise the table's own share column, or of its total."""
    series = part.series
    is_of_sales = called == "率" or bool(expression("ratio_word").fullmatch(called))
    is_rate = is_of_sales or called in listed("rates")
    if series.unit.name == "%" or note_kind(series) == "share":
        is_share = note_kind(series) == "share" or not (series.measure or index.is_growth(series))
        return [replace(part, is_sure=is_share and (whole is None or _fits(words, series)))]
    notes = [note for note in index.notes.get(series, ()) if note_kind(note) == "share"]
    if isinstance(series, Worked) and not index.is_excerpt and all(sign > 0 for sign, _ in series.terms):
        each = [n for _, row in series.terms for n in index.notes.get(row, ()) if note_kind(n) == "share"]
        notes = [Worked(each)] if len(each) == len(series.terms) else []
    if words and not notes and series.facts.entities == [series.entity]:  # A row such as 占流动资产的比例.
        rows = (row for row in series.facts.series if note_kind(row) == "share" and not row.measure)
        notes = [
            row for row in rows if _fits(words, row) and any(word.cue is not Cue.TOTAL for word in words)
        ]
    reported = [Track(series, level(note).at, "share") for note in notes]
    is_named = whole is not None and whole.grade >= Grade.LIKELY and whole.rows[0] is not series
    if whole and is_named:
        worked = [
            quotient_of(
                part,
                row,
                "share",
                whole.grade is Grade.EXACT
                or not (notes or (whole.names and row.role != "total" and index.is_excerpt)),
            )
            for row in whole.rows[:3]
            if row is not series
        ]
        # A share column that does not name its whole is another share if it differs from this one.
        kept = [
            t for t, note in zip(reported, notes, strict=False) if _fits(words, note) or _agree(t, worked)
        ]
        return [*kept, *worked, *(() if whole.grade is Grade.EXACT else _unsure(reported))]
    facts = series.facts
    lead = first_row(series)
    totals = [b.total for b in facts.breakdowns if b.total and lead in b.parts]
    if isinstance(series, Worked) and series.owner and series.key and not is_ratio(series):
        totals = [row for row in index.indicator(series.key).rows if row.role == "total"][:1] or totals
    own = [
        row
        for row in index.lines_of(lead)
        if row.largest > lead.largest and row.unit.name in (lead.unit.name, "")
    ]
    if is_rate and own and not (notes or words or lead.key):  # 离职率 is of another of its owner's columns.
        rates = [quotient_of(part, row, "share", is_of_sales and len(own) == 1) for row in own]
        return rates if is_of_sales else [*rates, *_unsure(shares(part, whole, words, index, ""))]
    if not (totals or notes or is_of_sales) and len(peers := index.column_of(lead)) > 1:
        return [quotient_of(part, index.sum_of(peers), "share", True)]
    is_listed = not (index.totals or notes or index.is_excerpt or is_ratio(lead)) and lead in index.members
    if is_listed and all(covers(index, word, lead) or word.cue is Cue.TOTAL for word in words):
        return [quotient_of(part, index.sum_of(index.members), "share", bool(words))]
    guesses = [*(whole.rows[:4] if whole else ()), *index.totals[:8], *filter(None, [facts.revenue])]
    guesses += [row for row in facts.series if series.parent and row.label == series.parent]
    wholes = [
        row
        for row in dict.fromkeys([*totals, *guesses])
        if row is not series and row.unit.name != "%" and (row.facts is facts or len(index.subjects) > 1)
    ]
    if not (totals or words or index.is_excerpt):  # Any larger figure in the same unit may be the whole.
        like = (
            row
            for row in facts.series[:_MOST_WHOLES]
            if row.unit.name == series.unit.name and row is not series
        )
        others = [
            row for row in like if row not in wholes and row.largest > lead.largest and not note_kind(row)
        ]
    else:
        others = []
    if not (totals or notes or facts.table.is_pair) and series.indicator.nature != "profit":
        is_plain = len(wholes) == 1 and not series.indicator.instant
        totals = wholes if is_plain else [row for row in wholes if row.label == series.parent]
    if not (totals or notes or words or index.is_excerpt) and is_of_sales:
        totals = [whole for whole in wholes if whole.facts.revenue is whole and whole.facts is facts]
    tracks = [*reported, *(quotient_of(part, row, "share", row in totals) for row in (*wholes, *others))]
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
    rows = [row for row in whole.rows[:3] if row is not part.series]
    return [quotient_of(part, row, "multiple", whole.grade >= Grade.LIKELY) for row in rows]


def multiple_of(first: Track, second: Track) -> Track:
    return Track(
        first.series,
        lambda period: multiple(first.at(period), second.at(period)),
        "multiple",
        whole=second.series,
    )


def quotient_of(part: Track, whole: Series, kind: Literal["share", "multiple"], is_sure: bool) -> Track:
    divide = share if kind == "share" else multiple
    return Track(
        part.series,
        lambda period: divide(part.at(period), figure(whole, period)),
        kind,
        part.sign,
        whole,
        is_sure,
    )


def part_of_run(track: Track) -> Track:
    """Each period's share of the sum of its like: the year's, where the table runs over several."""
    series = track.series

    def at(period: Period | None) -> Fact | None:
        months = min(each.months for each in series.periods) if series.periods else 0
        run = [each for each in series.periods if each.months == months]
        year = [each for each in run if period and each.end.year == period.end.year]
        terms = list(
            filter(None, map(track.at, year if months and len(year) * months == 12 > months else run))
        )
        return share(track.at(period), add(terms, series, period)) if terms[1:] else None

    return Track(series, at, "share", whole=series)


def amounts_of_change(track: Track) -> Track:
    return Track(track.series, lambda period: period and track.series.change(period, "amount"), "growth")


def longer_growths(series: Series, index: Index) -> list[Series]:
    """Beside one year's figures, the growth rates of two."""
    notes = () if index.is_excerpt else index.notes.get(series, ())
    return [
        note for note in notes if note_kind(note) == "growth" and len(note.periods) > len(series.periods) > 0
    ]


def growths(track: Track, timing: Timing, index: Index, sign: int = 1) -> list[Track]:
    """With a `sign` of -1, the rate of decline."""
    series = track.series
    if index.is_growth(series):
        return [replace(track, sign=sign)]
    if longer := longer_growths(series, index):
        return [Track(note, level(note).at, "growth", sign) for note in longer]

    def rate(period: Period | None) -> Fact | None:
        found = pairs(series, period, timing)[:1]
        return next((compare(track.at(new), track.at(old), "rate", way) for new, old, way in found), None)

    notes = [note for note in index.notes.get(series, ()) if note_kind(note) == "growth"]
    reported = [Track(series, level(note).at, "growth", sign) for note in notes]
    worked = Track(series, rate, "growth", track.sign * sign)
    is_real = any(expression("real_growth").search(plain(note.label + note.measure)) for note in notes)
    return [*reported, worked] if is_real else [worked, *reported]
