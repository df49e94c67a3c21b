"""What the past tables never put to the test. Words are not carried beyond it."""

from collections.abc import Iterator

import numpy as np

from jiedu.edat.grounding.bounds import DIGITS, Bound
from jiedu.edat.pattern.choices import Choice
from jiedu.edat.pattern.library import FEWEST, change_of_pick
from jiedu.edat.pattern.measures import Measures
from jiedu.edat.pattern.terms import Term, cells_in, is_figure
from jiedu.edat.pattern.tokens import WORDS, in_words

_PERIODS, _MEMBERS = ("count", "periods"), ("count", "members")
_OF_A_WINDOW = {"mean", "sum", "max", "min", "rank", "below"}
# How far a remark may go past the values that it was used of, as a share of their range.
_UNTESTED, _PAST_A_LINE = 0.15, 1.0
_STRAYS = 0.1  # The share of its uses that may go against a direction.
_OTHER_SCALE = 30  # Times. A bare figure this far out is likely to be in another unit.


def assumptions(measures: Measures) -> list[Bound]:
    """Of a whole pattern. Texts that only report rises cannot show which of their words suit a fall."""
    library, directions = measures.library, measures.directions[-1]
    signs = measures.signs(directions, np.ones(len(library.frames), dtype=bool), strays=0)
    bounds = [bound for bound in signs if measures.term(bound) in directions]
    # One that takes in all of a small table does not suit a whole statement.
    heads = {head for term in measures.printed for head in (term[0], *(one[2] for one in cells_in(term)))}
    for count in [_PERIODS] * bool(heads & {"periods", "first"}) + [_MEMBERS] * library.by_position:
        bounds.append(measures.bound(count, "upto", 2 * np.nan_to_num(library.values(count)).max()))
    return bounds


def limits(choice: Choice, measures: Measures) -> list[Bound]:
    """Of one part."""
    own = [meaning.term for meaning, _ in choice.part.slots if meaning]
    decided = [measures.term(bound) for bound in choice.bounds]
    remarked = () if choice.part.figures or not choice.is_remark else _of_remark(choice, measures)
    counted = _of_counts(choice, own + decided, measures)
    return [*remarked, *counted, *_of_changes(choice, own, measures), *_of_bare_amounts(choice, measures)]


def _of_changes(choice: Choice, own: list[Term], measures: Measures) -> Iterator[Bound]:
    """ "Rose" is not for no change, nor "fastest" for a fall, nor "second fall" for the fourth."""
    ruling = [measures.term(bound) for rule in (choice.bounds, *choice.unless) for bound in rule]
    for term in measures.known([*ruling, *filter(None, map(change_of_pick, own))]):
        values = measures.library.values(term)[choice.used].round(DIGITS)
        if term[0] in ("gap", "rate"):
            sides = (("above", values > 0), ("under", values < 0))
            level = (values == 0).sum()
            usual = (side for side, is_so in sides if is_so.sum() >= (1 - _STRAYS) * (len(values) - level))
            yield from (measures.bound(term, side, 0) for side in usual if level < FEWEST)
        elif "streak" in term[:2] and term not in own and not np.isnan(values).any():
            yield from (
                measures.bound(term, "over", values.min()),
                measures.bound(term, "upto", values.max()),
            )


def _of_remark(choice: Choice, measures: Measures) -> Iterator[Bound]:
    """A house that has only seen sound companies calls them all sound."""
    terms = [measures.term(bound) for bound in choice.bounds if bound.line]
    margin = _PAST_A_LINE
    if not terms:
        last = [one.part.figures[-1].term for one in choice.before if one.part.figures]
        rows = {one[1] for term in last for one in cells_in(term)} if not choice.part.opens else None
        terms = [t for t in measures.printed if rows is None or any(one[1] in rows for one in cells_in(t))]
        margin = _PAST_A_LINE if choice.has_rival else _UNTESTED
    for term in measures.known(filter(is_figure, terms)):
        values = measures.library.values(term)
        if not (np.isnan(values[choice.used]).any() or measures.library.is_amount(term)):
            low, high = np.nanmin(values), np.nanmax(values)
            least = low - margin * (high - low)
            yield measures.bound(term, "over", max(least, low * (1 - margin)) if low > 0 else least)
            yield measures.bound(term, "upto", high + margin * (high - low))


def _of_counts(choice: Choice, terms: list[Term], measures: Measures) -> Iterator[Bound]:
    """The best of three years is no record in a table of ten, and three regions are not five."""
    periods, members = (np.nan_to_num(measures.library.values(count)) for count in (_PERIODS, _MEMBERS))
    if any(_is_windowed(term) for term in terms):
        yield measures.bound(_PERIODS, "upto", periods.max())
    words = "".join(choice.part.words)
    spelt = {
        str(int(members[0])),
        *(in_words(kind, members[0]) for kind in WORDS if "ardinal" in kind or "han" in kind),
    }
    if members[0] and len(set(members)) == 1 and any(word and word in words for word in spelt):
        yield from (measures.bound(_MEMBERS, side, members[0]) for side in ("over", "upto"))


def _is_windowed(term: Term) -> bool:
    is_over_time = term[0] in _OF_A_WINDOW and len({one[2] for one in cells_in(term)}) > 1
    return is_over_time or any(isinstance(one, tuple) and one and _is_windowed(one) for one in term[1:])


def _of_bare_amounts(choice: Choice, measures: Measures) -> Iterator[Bound]:
    """Where the table has no unit, the words supply the one that past tables were in."""
    library = measures.library
    for term in measures.known(one.term for one in choice.part.figures if one.term[0] == "cell"):
        series = choice.uses[0].frame.series(term[1])
        if series and not series.unit.name and series.unit.scale == 1 and not library.by_position:
            most = _OTHER_SCALE * np.nanmax(np.abs(library.values(term)))
            yield from (measures.bound(term, "upto", most), measures.bound(term, "over", -most))
