"""What a row or column label says: its name, its unit, and its place among totals and parts."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import NamedTuple

from jiedu.language.headings import NUMBERING
from jiedu.language.numbers import parse_number
from jiedu.language.script import fold
from jiedu.language.units import CURRENCIES, NO_UNIT, Unit, split_unit
from jiedu.tables.records import Role
from jiedu.tables.vocabulary import SAMPLE, TOTAL, is_amount_name, measure_kind


class Label(NamedTuple):
    name: str
    unit: Unit = NO_UNIT
    role: Role = "item"
    parent: str = ""
    is_count: bool = False  # It says "(number)", so the table's unit is not for it.


_MOST_PARTS = 40
_BULLET = re.compile(rf"(?:{NUMBERING}|[△▲*•·](?!ST)|[-－—–]+(?= ?[\u4e00-\u9fff]| [A-Za-z]))\s*")
_SIGN = re.compile(r"(?:[加减減]|less|add|plus)\s*[:：]\s*", re.I)
_PART = re.compile(
    r"(?:其中\s*[:：,，]?|#(?=“?[\u4e00-\u9fff])|(?:of which|thereof|incl\.)\s*[:,]?)\s*", re.I
)
_ASIDE = re.compile(
    r"\s*(?:[(（][^()（）]*填列[)）]|[(（\[]注?\s?\d[)）\]]$|[*①-⑳]+$|[:：]$|\[(?:abstract|member"
    r"|line items)\]|\(n ?= ?[\d,]+\))",
    re.I,
)
_PLAIN_NUMBER = re.compile(r"\((?:number|count|no\.?|#)\)", re.I)
_PLAIN = {0x200B: None, 0xFEFF: None} | {
    code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()
}
_STRAY_STOP = re.compile(r"(?<=[A-Za-z]{5})\.$|。$")  # Not that of "Inc."
_SPACED_HAN = re.compile(r"(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff](?: |$))")


def tidy(text: str) -> str:
    """One line with single spaces, and half-width letters and digits. 合 计 is 合计."""
    return _STRAY_STOP.sub("", _SPACED_HAN.sub("", " ".join(text.translate(_PLAIN).split())))


@lru_cache(maxsize=16384)
def read_label(text: str) -> Label:
    name = whole = tidy(text)
    for prefix in (_BULLET, _SIGN):
        if found := prefix.match(name):
            name = name[found.end() :]
    part = _PART.match(name)
    name, unit = split_unit(_ASIDE.sub("", name[part.end() :] if part else name))
    name = _ASIDE.sub("", name) or ("" if unit != NO_UNIT else whole)
    role: Role = "part" if part else "total" if TOTAL.fullmatch(fold(name)) else "item"
    return Label(name, unit, role, is_count=unit == NO_UNIT and _PLAIN_NUMBER.search(whole) is not None)


def indent(text: str) -> int:
    return len(text.replace("\u3000", "  ")) - len(text.replace("\u3000", "  ").lstrip())


def outline(texts: Sequence[str], figures: Sequence[float | None]) -> list[Label]:
    """Labels in table order, each part with its parent. `figures` has one figure from each row.

    Only the first of several parts says 其中. The others are known by their indent, or by adding up.
    """
    printed = [read_label(text) for text in texts]
    labels = list(printed)
    is_largest = len(labels) > 2 and (figures[-1] or 0) >= max(figure or 0 for figure in figures)
    if is_largest and fold(labels[-1].name) in ("company", "group"):
        labels[-1] = labels[-1]._replace(role="total")
    indents = [indent(text) for text in texts]
    item = ""
    for row, label in enumerate(labels):
        if label.role == "part" and not label.parent:
            labels[row] = label._replace(parent=item)
        elif label.role != "part" and measure_kind(label.name) is None:
            item = label.name
        for part in _parts_below(row, printed, indents, figures):
            labels[part] = labels[part]._replace(role="part", parent=label.name)
    labels = _in_unit_of_total(labels, figures)
    units = {label.name: label.unit for label in labels if label.unit.name != "%"}
    return [_in_unit(label, units.get(label.parent, NO_UNIT)) if label.parent else label for label in labels]


def _in_unit_of_total(labels: list[Label], figures: Sequence[float | None]) -> list[Label]:
    """Rows that add up to 合计（万元）, as printed, are in 万元 too."""
    totals = [at for at, label in enumerate(labels) if label.role == "total" and label.unit != NO_UNIT]
    labels = list(labels)
    for at in totals:
        for side in (range(at - 1, -1, -1), range(at + 1, len(labels))):
            run = list(takewhile(lambda row: labels[row].unit == NO_UNIT, side))
            items = [row for row in run if labels[row].role == "item"]
            sums = accumulate(figures[row] or 0 for row in items)
            fits = [
                n for n, total in enumerate(sums, 1) if math.isclose(total, figures[at] or 0, rel_tol=2e-3)
            ]
            for row in items[: fits[-1]] if fits and fits[-1] > 1 and figures[at] else ():
                labels[row] = labels[row]._replace(unit=labels[at].unit)
    return labels


def _in_unit(part: Label, whole: Unit) -> Label:
    """其中：旗舰版 is in the unit of the row above it."""
    is_stated = part.unit != NO_UNIT or part.is_count
    return part if is_stated else part._replace(unit=inherited(part.name, whole))


def _parts_below(row: int, labels: list[Label], indents: list[int], figures: Sequence[float | None]) -> range:
    below = range(row + 1, min(row + _MOST_PARTS, len(labels)))
    whole = figures[row]
    if not below or not whole:
        return range(0)
    announced = labels[row + 1].role == "part"
    indented = range(row + 1, next((at for at in below if indents[at] <= indents[row]), below.stop))
    if indented and not announced:
        total = sum(figures[at] or 0 for at in indented if indents[at] == indents[row + 1])
        adds_up = (
            len(indented) > 1 and labels[row].role == "item" and math.isclose(total, whole, rel_tol=2e-3)
        )
        return indented if adds_up else range(0)
    if len(indented) > 1 or not announced or labels[row].role == "part":
        return indented
    total = 0.0
    for at in below:
        total += figures[at] or 0
        if labels[at].role == "total":
            break
        if math.isclose(total, whole, rel_tol=2e-5):
            return range(row + 1, at + 1)
    return indented


_PER_SHARE = re.compile(r"每股|per (?:\w+ ){0,2}share|\b[ed]ps\b|\bbv?ps\b")
_RATIO = re.compile(
    r"(?:率|比|比例|比重|倍数|乘数|系数|天数|周期|次数|指数|增速|增幅|同比.*|环比.*)$|%"
    r"|\b(?:ratio|yoy|qoq|mom|roe|roa|roic|p/?e|p/?b|percent(?:age)?)\b"
    r"|\b(?:rate|growth|yield|(?<![\d+] )days|cover|coverage|factor|index|multiple)$|^(?:days|return on)\b"
    r"|(?:assets?|inventory|receivables?|payables?|staff|employee) turnover"
    r"|^total days|(?:/| to) ?ebitda$"
)
_COUNT = re.compile(
    r"人数|员工(?:总?数|$)|数量|[销产]量|[户店台家股个]数|人次$"
    r"|\b(?:headcount|employees|(?:total|average|time|permanent) staff$|ftes?|number of|units"
    r"|volume$|(?<!to )(?<!with )(?<!from )(?<!external )customers$|stores$)"
)
_SHARES = re.compile(
    r"^shares\b|\bshares (?:outstanding|used|issued)|(?:average|basic|diluted|of) (?:\w+ )?shares\b"
)
_UNIT_PRICE = re.compile(
    r"单价|均价|人均|单位成本|\b(?:average|unit) (?:selling )?price|\bper (?!annum|year)\w"
    r"|\b(?:arpu|asp|aov|revpar|average (?:ticket|order|basket))\b"
)


def _words(name: str) -> str:
    """Without brackets, and with field codes such as grossProfitRatio cut into words."""
    return re.sub(r"\(.*?\)", "", fold(re.sub(r"_|(?<=[a-z])(?=[A-Z][a-z])", " ", name))).strip()


@lru_cache(maxsize=4096)
def is_per_share(name: str) -> bool:
    return bool(_PER_SHARE.search(_words(name)))


@lru_cache(maxsize=16384)
def inherited(name: str, unit: Unit, small: bool = False) -> Unit:
    """What is left of a whole table's unit for one line of it: 单位：万元 does not make a ratio an amount.

    `small` says that the line's figures are under 100, since "Gross margin" can be an amount or a rate.
    """
    if unit.name == "%" or unit == NO_UNIT:
        return NO_UNIT if SAMPLE.fullmatch(name) else unit
    words = _words(name)
    money = unit.name in CURRENCIES
    if _RATIO.search(words) or (small and words.endswith("margin")):
        return NO_UNIT
    if _SHARES.search(words):
        return NO_UNIT if money else unit
    if is_per_share(name):
        return Unit(unit.name) if money else NO_UNIT
    if money and _UNIT_PRICE.search(words):  # Income per head may be in 元, but is never in 亿元.
        is_price = unit.per or is_amount_name(words.partition(" per ")[0])
        return unit if unit.scale == 1 and is_price else NO_UNIT
    return NO_UNIT if money and _COUNT.search(words) else unit


def signed_currency(cells: Iterable[str]) -> str:
    """The currency of a table that prints its sign only on some lines, as statements do."""
    numbers = (parse_number(cell) for cell in cells if cell.lstrip("(- ")[:1] in ("$", "€", "£", "¥"))
    names = {number.unit.name for number in numbers if number}
    return names.pop() if len(names) == 1 else ""


def completed(own: Unit, wider: Unit) -> Unit:
    """A label's unit, with what it leaves to the table: "Sales ($)" under "in thousands"."""
    if own == NO_UNIT:
        return wider
    if not wider.name and own.scale == 1 and own.name in CURRENCIES and not own.per:
        return own._replace(scale=wider.scale)
    return own
