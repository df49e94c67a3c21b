"""The figure in a cell."""

import math
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from jiedu.language.script import narrow
from jiedu.language.units import CURRENCY_WORDS, NO_UNIT, Unit, parse_unit

DecimalMark = Literal[".", ","]


class Number(NamedTuple):
    value: float  # Scaled: 1.14亿 is 114,000,000, and 18.4% is 18.4.
    unit: Unit
    decimals: int  # As printed, before scaling.


_MISSING = re.compile(
    r"[$€£¥]?(?:[-–—―─_./\\*?…x× ]+%?)?|n[./]?[ams]\.?|nan%?|nat|<na>|null|none|nil|false|true|tb[cd]"
    r"|[+-]?inf(inity)?%?"
    r"|not (available|applicable|meaningful)|#+|#[a-z/0_ ]+[!?]?|err:\d+|[无無空]|不[适適]用|[暂暫][无無]"
    r"|未披露|缺失|:(?: [a-z]{1,2})?"
)
_DIGITS = {
    ".": r"[1-9]\d{0,2}(?:(?:,\d{2})*,\d{3}|(?:[, ']\d{3})+)(?:\.\d*)?|\d+(?:\.\d*)?|\.\d+",
    ",": r"[1-9]\d{0,2}(?:[. ']\d{3})+(?:,\d*)?|\d+(?:,\d*)?|,\d+",
}
_CELL = {
    mark: re.compile(
        rf"(?P<before>[^\d.,]{{0,12}}?)(?P<digits>{digits})(?:e(?P<exponent>[+-]?\d{{1,3}}))?"
        r"(?P<after>\D{0,30})"
    )
    for mark, digits in _DIGITS.items()
}
_LETTERS = {"m": Unit("", 1e6), "b": Unit("", 1e9), "p": Unit("pence")}  # Units only after digits.
_FOOTNOTE = re.compile(r"(?<=[\d%]) \([1-9a]\)$")
_FLAG = re.compile(r"(?<=\d) (?:[bdepsu]|b[de]|[de]p)$")  # Eurostat's: "3.7 b" is a break in the series.
_SIGNS = re.compile(r"[-+–—()]")
# In a column of changes.
_VERB = re.compile(r"^(?:(?P<down>减少|下降|降低|↓|▼)|增加|增长|上升|提高|↑) ?(?=\d)")
_BOUND = re.compile(
    r"^(?:[<>]=?|[≤≥≦≧⩽⩾]|不[低少小高多大]于|不超过|[低高小大]于(?:等于)?|至少"
    r"|at (?:least|most)|(?:not? )?(?:more|less|fewer) than|(?:min|max)(?:imum|\.)?"
    r"|under|below|above|over|up to) ?"
    r"| ?(?:及?以[上下内]|or (?:more|less|fewer|above|below|higher|lower)|\+)$",
    re.I,
)
_COMMA_DECIMAL = re.compile(
    r"\D{0,4}(?:\d[\d. ]*,(?:\d{1,2}|\d{4,})|(?:0|\d{4,}),\d{3}|\d+[. ]\d{3},\d+|\d+(?:\.\d{3}){2,})\D{0,6}"
)
_POINT_DECIMAL = re.compile(
    r"\D{0,4}(?:\d[\d, ]*\.(?:\d{1,2}|\d{4,})|(?:0|\d{4,})\.\d{3}|\d+[, ]\d{3}\.\d+|\d+(?:,\d{3}){2,})\D{0,6}"
)


def is_missing(text: str) -> bool:
    """Whether a cell is blank or holds a mark for no figure: --, N/A, False, #DIV/0!."""
    return _MISSING.fullmatch(narrow(text).strip().lower()) is not None


def without_bound(text: str) -> str:
    """A target is often written as a floor or a ceiling: ≥95%, "no more than 4", 2%以内."""
    return _BOUND.sub("", narrow(text).strip())


def scaled(digits: str, scale: float) -> float:
    """Multiply in decimal, so that 1.14亿 is exactly 114,000,000."""
    return float(digits) if scale == 1 else float(f"{digits}e{round(math.log10(scale))}")


def parse_number(text: str, decimal: DecimalMark = ".", unit: Unit = NO_UNIT) -> Number | None:
    """The figure that is all of `text`. `unit` is its header's, which a unit in the cell overrides."""
    if len(text) > 80:
        return None
    if decimal == "." and text.replace(".", "", 1).isdecimal():  # Most cells.
        return Number(scaled(text, unit.scale), unit, len(text.partition(".")[2]))
    text = _FLAG.sub("", narrow(text).replace("，", ",").strip()).lower().lstrip("'~≈约").rstrip("*†")
    text = _VERB.sub(lambda verb: "-" if verb["down"] else "", text)
    text = _FOOTNOTE.sub("", text)
    found = _CELL[decimal].fullmatch(text)
    if not found:
        return None
    before, after = found["before"].strip(), found["after"].strip()
    if (
        before.count("(") + after.count("(") != after.count(")")
        or len(_SIGNS.findall(before.replace("(", "", 1))) > 1
    ):
        return None
    negative = any(sign in before for sign in "-–—(") or after.endswith("-")
    prefix = _SIGNS.sub("", before).strip()
    suffix = after.rstrip("-").replace("(", " ").replace(")", " ").strip()
    if prefix and prefix not in CURRENCY_WORDS:
        return None
    if prefix or suffix:
        own = parse_unit(f"{prefix} {suffix}") or (None if prefix else _LETTERS.get(suffix))
        if own is None:
            return None
        unit = _combined(own, unit, has_suffix=bool(suffix) and suffix not in "$€£¥")
    whole, _, fraction = found["digits"].partition(decimal)
    digits = f"{re.sub(r'[^0-9]', '', whole) or 0}.{fraction}"
    exponent = int(found["exponent"] or 0)
    value = float(f"{digits}e{exponent + round(math.log10(unit.scale))}")
    if math.isinf(value):
        return None
    return Number(-value if negative and value else value, unit, max(len(fraction) - exponent, 0))


def _combined(own: Unit, stated: Unit, *, has_suffix: bool) -> Unit:
    """$992 under "in millions" is millions of dollars, but 860元 under 万元 is 860."""
    if not has_suffix:
        return Unit(own.name, stated.scale, stated.per)
    if not own.name and stated.name != "%":
        return Unit(stated.name, own.scale, stated.per)
    return own._replace(per=own.per or stated.per) if own.name == stated.name else own


def decimal_evidence(cells: Iterable[str]) -> dict[DecimalMark, list[str]]:
    """The cells that can be read with only one decimal mark. 1,234 and 1.234 are in neither list."""
    marked = [narrow(cell) for cell in cells if ("," in cell or "." in cell) and len(cell) < 30]
    return {
        ".": [cell for cell in marked if _POINT_DECIMAL.fullmatch(cell) and parse_number(cell, ".")],
        ",": [cell for cell in marked if _COMMA_DECIMAL.fullmatch(cell) and parse_number(cell, ",")],
    }
