"""Numbers and periods in running text, with their offsets in the text as given."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from jiedu.language.dates import period_spans
from jiedu.language.numbers import scaled
from jiedu.language.periods import Period
from jiedu.language.script import narrow
from jiedu.language.units import (
    CURRENCY_WORDS,
    MEASURE_WORDS,
    NO_UNIT,
    PERCENT,
    RATIO_WORDS,
    SCALE_WORDS,
    TIMES,
    Unit,
    any_of,
    parse_unit,
)

Bound = Literal["exact", "about", "over", "under", "nearly"]


class NumberMention(NamedTuple):
    """The span holds the sign, currency, digits and unit, but not a hedge before them."""

    start: int
    end: int
    value: float  # Scaled, and signed as printed.
    unit: Unit
    decimals: int
    step: float  # What it is rounded to: 1,000,000 for 4.83亿, and 10 (percent) for 两成.
    bound: Bound = "exact"

    @property
    def is_bound(self) -> bool:
        """Whether it is a floor or a ceiling, as in "more than 900"."""
        return self.bound in ("over", "under")


class PeriodMention(NamedTuple):
    start: int
    end: int
    period: Period


_SYMBOLS = sorted(
    (word for word in CURRENCY_WORDS if re.fullmatch(r"[a-z]{3}|rs\.?|.*[$€£¥₹₩]|人民币|港币|新台币", word)),
    key=len,
    reverse=True,
)
# R, RM and Rp are currencies only before a large amount, as R2 may be a name.
_PREFIXES = "|".join([*map(re.escape, _SYMBOLS), r"r[mp]?(?=[\d.,]{1,12} ?(?:[mb]illion|trillion|bn))"])
_SCALES = [word for word in SCALE_WORDS if word.replace(" crore", "").isalpha()]
_MEASURES = MEASURE_WORDS - {"日", "月", "点", "单", "部", "手", "头", "分钟"}
_AFTER = (
    rf"(?P<more>[多余])?(?:(?:[ -]|个(?=亿))?(?P<scale>{any_of(_SCALES)})(?!分[点之]|[克米瓦]|(?<=m)[23²³]))?"
    r"(?P<more2>[多余])?"
    rf"(?:[ -]?(?P<name>{any_of({*CURRENCY_WORDS, *RATIO_WORDS, *_MEASURES} - {'$', '¥', '£', '百分比'})})"
    r"(?!(?<=升)[到至为高])"  # 4.1升到4.5 has no litres.
    r"(?P<per>/[\u4e00-\u9fff]| (?:per|a) share)?)?"
)
_FIGURE = re.compile(
    rf"(?P<sign>(?<![\da-z%-])-)?(?:(?<![a-z])(?P<currency>{_PREFIXES}) ?)?"
    r"(?(currency)(?P<sign2>-)?|(?<![\da-z])(?<!\d\.))"
    r"(?P<digits>(?:\d\d?(?:,\d\d){1,4},\d{3}|\d{1,3}(?:,\d{3}){1,7})(?!\d)(?:\.\d{1,20})?"
    r"|\d{1,24}(?:\.\d{1,20})?)"
    rf"(?!\d){_AFTER}"
)
_DIGIT = re.compile(r"\d")
_LONGEST_PREFIX = len(_SYMBOLS[0]) + 3  # With a space and signs.
_ZH = "[零一二两三四五六七八九十百]{1,6}(?:点[零一二三四五六七八九]{1,4})?"
_EN_COUNTS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_EN_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "tenth": 10}
_EN_COUNT = "|".join(_EN_COUNTS)
_FRACTION_ENDS = r"(?= (?:of|the|higher|lower|above|below|more|less)\b)"
_OF_A_CHANGE = r"(?<=by |up )|(?<=almost |nearly )|(?<=about )|(?<=down )|(?<=(?:tion|ease|rise|fall) of )"
_NO_FRACTION = r"(?![ -](?:party|straight|consecutive|time|year|point|century|earlier|ago))"
_IN_WORDS = re.compile(
    r"(?=[\daefhnost一二两三四五六七八九十零百半])(?<![a-z](?=[a-z]))(?:"  # Only a quick way to fail.
    r"(?P<tenths>[一二两三四五六七八九1-9])成(?P<half>半|[一二三四五六七八九](?![年个季]))?"
    r"(?![本长为员品交立果熟都功])"
    rf"|百分之(?P<percent>{_ZH}|\d{{1,6}}(?:\.\d{{1,6}})?)"
    r"|(?P<whole>[二三四五六七八九十])分之(?P<part>[一二两三四五六七八九])"
    r"|(?P<one_half>一半|(?<=过)半(?!年)|(?<=by )half\b"
    rf"|(?<![a-z-])(?<!first )(?<!second )half{_FRACTION_ENDS})"
    rf"|(?<![a-z])(?P<by>{_OF_A_CHANGE})?(?P<top>a|{_EN_COUNT})[ -](?P<bottom>{'|'.join(_EN_PARTS)})s?"
    rf"(?(by)\b{_NO_FRACTION}|{_FRACTION_ENDS})"
    r"|(?<![a-z])(?P<twice>twice)(?= (?:as|the|that|its|their|\w+'s)\b)"
    rf"|(?<![第一二三四五六七八九十百千万])(?P<zh>{_ZH})(?P<zh_unit>倍|个百分点|千?(?:万亿|万|亿)(?:美?元)?)"
    rf"|(?<![a-z-])(?P<en>{_EN_COUNT}) (?P<en_unit>percentage points?|percent|per cent|times"
    r"|(?:[mb]|tr)illion(?: (?:u\.s\. dollars|dollars|euros|yuan))?)(?![a-z]))"
)
_HEDGES: dict[Bound, str] = {
    "nearly": r"近|nearly|almost|close to|just under",
    "about": r"约为?|大概|about|around|approximately|approx\.|roughly|some|circa|~",
    "under": r"不足|不到|低于|[不未]超过|少于|(?:less|fewer) than|under|below|at most",
    "over": r"超过?了?|逾|高于|不低于|突破|过|more than|over|above|at least|exceed(?:ed|s|ing)?|in excess of",
}
_HEDGE = re.compile("(?:" + "|".join(f"(?P<{bound}>{words})" for bound, words in _HEDGES.items()) + ") ?$")
_HEDGES_AFTER: dict[str, Bound] = {
    "左右": "about",
    "上下": "about",
    "以上": "over",
    "以下": "under",
    "以内": "under",
}
_QUANTITY_AFTER = re.compile(
    r"[.,]\d|[多余]| ?(?![a-z]{3} \d)"  # In "2024 NOK 120 million" the currency is the next figure's.
    rf"(?:{any_of({*CURRENCY_WORDS, *RATIO_WORDS, *_SCALES, *_MEASURES} - {'年', '年度', '$'})})"
)
_MONTH_CONTEXT = re.compile(r"(?:in|of|from|to|since|until|and|for|by|during) $")
_RANGE_JOINT = re.compile(r" ?[-–~至到] ?")


def _plain(text: str) -> str:
    """Narrow and lower-case, at the same offsets. Only İ changes its length in lower case."""
    return narrow(text).replace("İ", "i").lower()


def find_periods(text: str) -> list[PeriodMention]:
    """The periods that a text names, in order. Of two readings that overlap, the longer wins."""
    plain = _plain(text)
    mentions: list[PeriodMention] = []
    for start, end, period in sorted(period_spans(plain), key=lambda found: (found[0], -found[1])):
        if (not mentions or start >= mentions[-1].end) and not _is_something_else(text, plain, start, end):
            mentions.append(PeriodMention(start, end, period))
    return mentions


def _is_something_else(text: str, plain: str, start: int, end: int) -> bool:
    """2000万元 and $2019 are amounts, "may" is a verb, and 中期票据 is a bond."""
    words, before = plain[start:end], plain[max(start - 8, 0) : start]
    if words[0].isdigit() and re.search(r"(?:[$€£¥]|\d[.,])$", before) and not re.search(r"\d{4},$", before):
        return True
    if words.isdigit():
        return bool(_QUANTITY_AFTER.match(plain, end)) and not re.match(r",\d{4}", plain[end : end + 5])
    if text[start:end].endswith((" may", " march")):
        return True
    if words in ("may", "mar", "march"):
        return not (text[start].isupper() and _MONTH_CONTEXT.search(before))
    return words == "中期" or (
        words[0] in "一二三四" and before.endswith(("同", "上", "下", "每", "这", "前"))
    )


def find_numbers(text: str, periods: list[PeriodMention] | None = None) -> list[NumberMention]:
    """The figures in a text, in order. The digits of its periods, which may be given, are not figures."""
    plain = _plain(text)
    characters = list(plain)
    for start, end, _ in find_periods(text) if periods is None else periods:
        characters[start:end] = "\0" * (end - start)
    plain = "".join(characters)
    mentions: list[NumberMention] = []
    for found in sorted([*_in_words(plain), *_in_digits(plain)], key=lambda found: (found.start, -found.end)):
        if mentions and found.start < mentions[-1].end:
            continue
        last = mentions[-1] if mentions else None
        if last and last.unit == NO_UNIT and _RANGE_JOINT.fullmatch(plain, last.end, found.start):
            scale = found.unit.scale  # In 3至5亿元 the unit belongs to both.
            mentions[-1] = last._replace(value=last.value * scale, unit=found.unit, step=last.step * scale)
        mentions.append(found if found.bound != "exact" else found._replace(bound=bound_of(plain, found)))
    return mentions


def bound_of(plain: str, number: NumberMention) -> Bound:
    """What the words around a figure make of it, in narrow, lower-case text."""
    before = _HEDGE.search(plain[max(number.start - 16, 0) : number.start])
    named = [bound for bound in _HEDGES if before and before[bound]]
    return named[0] if named else _HEDGES_AFTER.get(plain[number.end : number.end + 2], "exact")


def _in_digits(plain: str) -> Iterator[NumberMention]:
    done = 0
    while (digit := _DIGIT.search(plain, done)) and (
        found := _FIGURE.search(plain, max(done, digit.start() - _LONGEST_PREFIX))
    ):
        done = found.end()
        scale = SCALE_WORDS.get(found["scale"], 1.0)
        names = " ".join(name for name in (found["currency"], found["name"]) if name)
        per = (found["per"] or "").replace(" a ", " per ")
        unit = parse_unit(names + per) or parse_unit(found["currency"] or "") or NO_UNIT
        unit = unit._replace(scale=unit.scale * scale)
        digits = found["digits"].replace(",", "")
        decimals = len(digits.partition(".")[2])
        value = scaled(digits, unit.scale) * (-1 if found["sign"] or found["sign2"] else 1)
        bound: Bound = "over" if found["more"] or found["more2"] else "exact"
        yield NumberMention(*found.span(), value, unit, decimals, unit.scale / 10**decimals, bound)


def _in_words(plain: str) -> Iterator[NumberMention]:
    for found in _IN_WORDS.finditer(plain):
        try:
            value, unit, step = _worded(found)
        except (ValueError, KeyError):  # Numerals that make no number, such as 三四.
            continue
        yield NumberMention(*found.span(), value, unit, 0, step)


def _worded(found: re.Match[str]) -> tuple[float, Unit, float]:
    """The value, unit and step of 两成, 三分之一, "two thirds", 三倍 or "five percent"."""
    if found["tenths"]:
        extra = _chinese(found["half"].replace("半", "五")) if found["half"] else 0
        return 10 * _chinese(found["tenths"]) + extra, PERCENT, {None: 10, "半": 5}.get(found["half"], 1)
    if found["percent"]:
        value = _chinese(found["percent"])
        return value, PERCENT, 1 if value.is_integer() else 0.1
    if found["whole"]:
        return 100 * _chinese(found["part"]) / _chinese(found["whole"]), PERCENT, 5
    if found["one_half"]:
        return 50, PERCENT, 10
    if found["twice"]:
        return 2, TIMES, 1
    if found["top"]:
        top = 1 if found["top"] == "a" else _EN_COUNTS.index(found["top"]) + 1
        return 100 * top / _EN_PARTS[found["bottom"]], PERCENT, 5
    unit = parse_unit(found["zh_unit"] or found["en_unit"]) or NO_UNIT
    count = _chinese(found["zh"]) if found["zh"] else _EN_COUNTS.index(found["en"]) + 1
    return count * unit.scale, unit, unit.scale * (1 if count == int(count) else 0.1)


def _chinese(numeral: str) -> float:
    import cn2an

    return float(cn2an.cn2an(numeral.replace("两", "二").replace("百", "一百", numeral == "百"), "smart"))
