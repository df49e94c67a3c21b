"""Which quantity a bare "Target" or "Last year" is for, where several stand beside it.

It is usually the one on its left. The figures can show that it is another's.
"""

import re
from math import inf, log
from statistics import median

from jiedu.language.dates import SO_FAR
from jiedu.language.numbers import parse_number
from jiedu.language.units import NO_UNIT
from jiedu.tables.blocks import Block
from jiedu.tables.columns import Column
from jiedu.tables.heading import Heading, is_earlier, period_within
from jiedu.tables.labels import read_label
from jiedu.tables.plans import LEFT_OVER
from jiedu.tables.vocabulary import LIFETIME, measure_kind

_RESULT = re.compile(r"^(?:produced|delivered|sold|bookings|sales|revenue|output)$|^(?:实际|完成)", re.I)
_DONE = re.compile(r"完成|实际|^已|actual|spent|achieved", re.I)
# The usual factor between two columns, row by row, as a log.
_NEAR, _APART, _FAR = log(1.35), log(1.8), log(5)
_EACH = 1.2  # Times the highest of the figures that it is set for.


def place_bases(headings: list[Heading], columns: list[Column]) -> None:
    by_index = {column.index: column for column in columns}
    named = [h for h in headings if h.name.name and not (h.measure or h.period)]
    named = [h for h in named if not (LEFT_OVER.search(h.text) or LIFETIME.match(h.text))]
    for at, base in enumerate(headings):
        if not _is_bare_base(base):
            continue
        gaps = {h.column: _gap(h, base, by_index) for h in named}
        before = [h for h in headings[:at] if h.name.name or measure_kind(h.measure) == "value"]
        if not before:  # "Planned, Produced"
            fitting = [h for h in headings[1:2] if h in named and _RESULT.search(h.name.name)]
        elif before[-1] in named and _is_doubted(before[-1], gaps[before[-1].column]):
            fitting = [heading for heading in named if not period_within(heading.text)[0]]
        else:
            continue
        owner = min(fitting, key=lambda heading: abs(gaps[heading.column]), default=None)
        if owner and abs(gaps[owner.column]) < _NEAR:
            base.name = owner.name
        elif before and _FAR < gaps[before[-1].column] < inf:  # A target for growth, beside the balance.
            base.name, base.measure, base.period = read_label(base.text), "", ""


def is_everyones(target: Heading, others: list[Heading], block: Block) -> bool:
    """Whether one target holds for each of several sites' columns. One for their sum is far above them."""
    if measure_kind(target.measure) != "budget" or target.period or len(others) < 3:
        return False
    ratios = []
    for row in block.sheet.rows.sample(block.data):
        aim, *done = (
            parse_number(block.sheet.rows[row][h.column], block.sheet.decimal) for h in (target, *others)
        )
        sizes = [abs(number.value) for number in done if number]
        ratios += [abs(aim.value) / max(sizes)] if aim and len(sizes) > 2 and max(sizes) else []
    return bool(ratios) and max(ratios) < _EACH


def _is_bare_base(heading: Heading) -> bool:
    """Whether it holds a budget or an earlier figure, and does not say of what."""
    kind = measure_kind(heading.measure)
    is_base = (kind == "budget" and not heading.period) or (kind == "value" and is_earlier(heading.period))
    return is_base and not heading.name.name


def _is_doubted(left: Heading, gap: float) -> bool:
    """What has been done so far may be any share of its target."""
    return gap > _APART or (gap < -_APART and not (SO_FAR.search(left.text) or _DONE.search(left.text)))


def _gap(quantity: Heading, base: Heading, columns: dict[int, Column]) -> float:
    """How much larger the quantity's figures are. Infinite if the two do not compare."""
    if base.unit not in (quantity.unit, NO_UNIT):
        return inf
    sides = [columns[heading.column] for heading in (quantity, base)]
    own, other = ([abs(n.value) if (n := parse_number(cell)) else 0 for cell in c.cells] for c in sides)
    pairs = zip(own, other, strict=True) if len(own) == len(other) else [(sides[0].size, sides[1].size)]
    return median([log(a / b) for a, b in pairs if a and b] or [inf])
