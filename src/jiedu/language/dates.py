"""Every spelling of a period: one grammar for headers and for running text."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from functools import lru_cache
from typing import Literal

from jiedu.language import periods
from jiedu.language.periods import NO_YEAR, Calendar, Period, span
from jiedu.language.relative_words import RELATIVE_WORDS
from jiedu.language.script import fold, narrow

DateOrder = Literal["dmy", "mdy"]
Match = re.Match[str]

MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_COUNTS = {
    word: count
    for words in (
        "一 二 三 四 五 六 七 八 九 十 十一 十二",
        "one two three four five six seven eight nine ten eleven twelve",
        "first second third fourth",
        "1st 2nd 3rd 4th",
        "首 两",
    )
    for count, word in enumerate(words.split(), 1)
} | {name: month for month, name in enumerate(MONTH_NAMES, 1)}

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
WEEKDAY = (
    r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b|(?:周|星期)[一二三四五六日])"
)
_YEAR = r"(?:1[5-9]|2[01])\d\d"
_APART = r"(?<!\d)(?:(?<![a-z])|(?=\d{4}年))"  # Chinese puts no space in GDP2023年.
_M = r"(?:1[0-2]|0?[1-9])"
_D = r"(?:3[01]|[12]\d|0?[1-9])"
_ZH_M = rf"(?:{_M}|十[一二]?|[一二三四五六七八九])"
_TO = r" ?(?:[-–—~至到]|to|through) ?"
_NTH = r"(?:first|second|third|fourth|1st|2nd|3rd|4th)"
_CLOCK = r"(?:[ t]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|[+-]\d\d:?\d\d))?)?"


def _count(word: str) -> int:
    return int(word) if word.isdigit() else _COUNTS.get(word) or _COUNTS[word[:3]]


def _months(last: int, months: int) -> Period:
    return span(NO_YEAR, last, months, "yearless")


def _day(month: str, day: str, year: int = NO_YEAR) -> Period:
    return Period(date(year, _count(month), int(day)), 0, "yearless" if year == NO_YEAR else "calendar")


def _range(first: str, last: str) -> Period:
    return _months(_count(last), (_count(last) - _count(first)) % 12 + 1)


_WHOLE_YEAR = _months(12, 12)
# The parts of a year. Each pattern's groups are the arguments of its function.
_ZH_PARTS: list[tuple[str, Callable[..., Period]]] = [
    (rf"({_ZH_M}) ?月? ?{_TO}({_ZH_M}) ?月份?", _range),
    (rf"({_ZH_M}) ?月 ?({_D}) ?[日号]", _day),
    (rf"({_ZH_M}) ?月份?[末底]", lambda month: _months(_count(month), 0)),
    (rf"({_ZH_M}) ?月(?:份(?!额))?", lambda month: _months(_count(month), 1)),
    (rf"前({_ZH_M}|两)个?月", lambda count: _months(_count(count), _count(count))),
    (
        r"(?:前|第?[1一][-~至])([2-4二两三四])个?季度?",
        lambda count: _months(3 * _count(count), 3 * _count(count)),
    ),
    (r"第?([1-4一二三四])季度?报告?", lambda count: _months(3 * _count(count), 3 * _count(count))),
    (r"第?([1-4一二三四])季度?[末底]", lambda count: _months(3 * _count(count), 0)),
    (r"第? ?([1-4一二三四首]) ?季度?", lambda count: _months(3 * _count(count), 3)),
    (r"上?半年度?末", lambda: _months(6, 0)),
    (r"上半年度?|半年度?报告?|半年度|中报|中期(?:报告)?", lambda: _months(6, 6)),
    (r"下半年度?", lambda: _months(12, 6)),
]
_EN_PARTS: list[tuple[str, Callable[..., Period]]] = [
    (r"q1 ?- ?q([2-4])", lambda last: _months(3 * int(last), 3 * int(last))),
    (r"(?:q|qtr ?|quarter )([1-4])", lambda count: _months(3 * int(count), 3)),
    (rf"([1-4](?=q)|{_NTH})(?:q|[ -](?:fiscal )?(?:quarter|qtr))", lambda n: _months(3 * _count(n), 3)),
    (r"final quarter", lambda: _months(12, 3)),
    (r"(?:h|hy)([12])", lambda count: _months(6 * int(count), 6)),
    (r"([12](?=h)|first|second|1st|2nd)(?:h|[ -]half)", lambda count: _months(6 * _count(count), 6)),
    (r"first (two|three) quarters", lambda count: _months(3 * _count(count), 3 * _count(count))),
    (r"first (three|six|nine|\d) months", lambda count: _months(_count(count), _count(count))),
    (rf"({MONTH})\.?{_TO}({MONTH})", _range),
    (r"(mar|jun|sep|dec)[a-z]* (?:q|qtr|quarter)", lambda month: _months(_count(month), 3)),
    (rf"(?:ytd ({MONTH}))", lambda month: _range("jan", month)),
    (rf"({MONTH}) ytd", lambda month: _range("jan", month)),
    (rf"({MONTH})", lambda month: _months(_count(month), 1)),
]
# These mean a period only beside a year, which may follow the first few.
_LEADING_PARTS: list[tuple[str, Callable[..., Period]]] = [
    (r"s([12])", lambda count: _months(6 * int(count), 6)),
    (r"(3|6|9|12)m", lambda count: _months(int(count), int(count))),
    (r"(?:^|(?<=the ))(six|nine)[ -]months?(?! in)", lambda count: _months(_count(count), _count(count))),
]
_DATED_PARTS: list[tuple[str, Callable[..., Period]]] = [
    *_LEADING_PARTS,
    (rf"(?:m|第?(?=\d+期))({_M})期?", lambda month: _months(int(month), 1)),
    (r"年?末/年?度|年?度/年?末", lambda: _months(12, 12)),  # Balances at its end, and flows over it.
    (r"年?度?报告?(?![告期])|全年|fy|full[ -]year", lambda: _months(12, 12)),
    (r"年?[末底]|year[ -]end|end", lambda: _months(12, 0)),
    (r"年?初(?!步)", lambda: _months(12, 0).year_before()),
]
_PARTS = [(re.compile(pattern), build) for pattern, build in _ZH_PARTS + _EN_PARTS + _DATED_PARTS]


def _either(*parts: list[tuple[str, Callable[..., Period]]]) -> str:
    patterns = (pattern for part in parts for pattern, _ in part)
    return "|".join(re.sub(r"\((?!\?)", "(?:", pattern) for pattern in patterns)


@lru_cache(maxsize=1024)
def _part(text: str) -> Period:
    return next(build(*found.groups()) for pattern, build in _PARTS if (found := pattern.fullmatch(text)))


def full_year(digits: str) -> int:
    """Two digits are a year from 1950 to 2049."""
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year < 50 else 1900)


def _dated(found: Match) -> Period:
    """A year, or a part of one."""
    groups = found.groupdict()
    part = _part(groups["part"]) if groups.get("part") else _WHOLE_YEAR
    year = full_year(groups["year"])
    calendar: Calendar = "fiscal" if _IS_FISCAL.search(found[0]) else "calendar"
    if groups.get("next"):
        if int(groups["next"]) % 100 != (year + 1) % 100:
            raise ValueError("not a pair of years that follow each other")
        year, calendar = year + 1, "season"
    return part.in_year(year + part.end.year - NO_YEAR, calendar)


def _date(found: Match) -> Period:
    return _day(found["month"], found["day"], full_year(found["year"]))


def _month(found: Match) -> Period:
    return span(full_year(found["year"]), _count(found["month"]), 1)


def _month_range(found: Match) -> Period:
    return _range(found["first"], found["month"]).in_year(int(found["year"]))


_FISCAL = r"(?:fye?|cy|(?:fiscal|financial|calendar|full)(?:[ -]year)?) ?'?"
_IS_FISCAL = re.compile(r"fy|fiscal|financial|财")
_EN = _either(_EN_PARTS)
_RULES: list[tuple[str, Callable[[Match], Period]]] = [
    (rf"(?P<year>{_YEAR})(?P<s>[-/.])(?P<month>{_M})(?P=s)(?P<day>{_D}){_CLOCK}", _date),
    (rf"(?P<month>{MONTH})\.?[ -]?(?P<day>{_D})(?:st|nd|rd|th)?(?:, ?|[ -])(?P<year>{_YEAR})", _date),
    (rf"(?P<day>{_D})(?:st|nd|rd|th)?[ -]?(?P<month>{MONTH})\.?,?[ -]?(?P<year>{_YEAR}|(?<=-)\d\d)", _date),
    (
        rf"(?:{_FISCAL})?(?P<year>{_YEAR}|(?<=fy)\d\d|\d\d(?=年|财年|[qh][1-4]))(?: ?(?:财年|财政年度"
        r"|年度?))??[ ._/-]?"
        rf"(?P<part>{_either(_ZH_PARTS, _EN_PARTS, _DATED_PARTS)})",
        _dated,
    ),
    (
        rf"(?P<part>{_EN}|{_either(_LEADING_PARTS)}|year[ -]end|end)\.?(?:,? (?:of |in )?|[-/_])?"
        rf"(?:{_FISCAL}|')?"
        rf"(?P<year>{_YEAR}|(?:(?<=['y\dqh])|(?<=[qh]\d[ /-])|(?<=fy ))\d\d(?! ?%))",
        _dated,
    ),
    (
        rf"(?:(?P<part>q[1-4]|h[12]) )?(?:{_FISCAL})?(?P<year>{_YEAR}|(?<=fy)\d\d)(?:/|[-–](?=\d\d(?!\d)))"
        r"(?P<next>(?:19|20)?\d\d)(?:财年|年度)?",
        _dated,
    ),
    (rf"{_FISCAL}(?P<year>{_YEAR}|(?:(?<=[y'])|(?<=fy |fye))\d\d)[ae]?", _dated),
    (rf"(?P<year>{_YEAR}|\d\d(?=财))(?:[ae]| ?(?:财年|财政年度|会计年度|年度?))?", _dated),
    (rf"(?P<part>{_either(_ZH_PARTS, _EN_PARTS)})", lambda found: _part(found["part"])),
    (
        r"ttm|ltm|(?:trailing|last) (?:twelve|12) ?m(?:onths)?|最?近(?:12|十二)个月",
        lambda _: periods.TRAILING,
    ),
]
# In a sentence these would be numbers.
_HEADER_RULES: list[tuple[str, Callable[[Match], Period]]] = [
    (rf"(?P<year>{_YEAR})[-/. ](?P<month>{_M})月?", _month),
    (rf"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)(?:\.0)?{_CLOCK}", _date),
    (r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?:\.0)?", _month),
    (rf"(?P<month>{_M})[-/](?P<year>{_YEAR})", _month),
    (rf"(?P<year>{_YEAR})[./](?P<first>{_M})[-~](?P<month>{_M})月?", _month_range),
    (rf"(?P<year>{_YEAR})\.0+", _dated),
    (rf"(?P<part>{_either(_ZH_PARTS)}) (?P<year>{_YEAR})年?", _dated),
    (r"'(?P<year>\d\d)", _dated),
    (r"(?P<year>\d\d)年度?", _dated),
    (r"m(0[1-9]|1[0-2])", lambda found: _months(int(found[1]), 1)),
    (r"(?:(?P<part>q[1-4]|h[12]) )?(?P<year>\d\d)/(?P<next>\d\d)", _dated),
    (rf"(?P<year>{_YEAR})[-–](?P<next>{_YEAR})(?:财年|年度)?", _dated),
    (rf"(?P<month>{MONTH})\.?[ -]?(?P<year>\d\d)", _month),
    (rf"(?P<year>\d\d)-(?P<month>{MONTH})", _month),
    (r"年报|年度|全年|full[ -]year|fy|annual", lambda _: _months(12, 12)),
]
_TEXT = [
    (re.compile(rf"{_APART}(?:{pattern})(?:(?![\da-z])|(?<![\da-z])(?!\d\d?(?![\d,.%万亿元])))"), build)
    for pattern, build in _RULES
]
# How each of `_RULES` opens. Trying them only there is several times quicker.
_MAY_START = re.compile(
    rf"{_APART}(?=\S)(?:[\d一二三四五六七八九十前第首上下半中最近]|{MONTH}|{_NTH}"
    r"|[fch]y|[qh]\d|qtr|quarter|fiscal|fina[ln]|calendar|full|year|ytd|end|[tl]tm|trailing)"
)
_HEADER = [(re.compile(pattern), build) for pattern, build in _HEADER_RULES[:1]] + _TEXT
_HEADER += [(re.compile(pattern), build) for pattern, build in _HEADER_RULES[1:]]

A_YEAR_BEFORE = ", a year before"  # After a label, for the prior year under a header that gives this one.

_ENDED = re.compile(
    r"(?:for the )?(?:(?P<count>\w+)[ -](?P<of>month|week)s?(?: period)?|(?:fiscal |financial )?(?P<word>year"
    r"|month|quarter|half[ -]year)s?)"
    r" end(?:ed|ing)(?: on)?|止(?P<zh>\w{1,2}个月|年度)"
)
_SPAN_TO = re.compile(r"\b(weeks|months|year|quarter) to\b(?! date)")  # In a header: "52 weeks to 1 March".
_DECORATION = re.compile(
    r"^(?:as (?:of|at)|at|for(?: the)?|截[至止]到?|于)\s*|\*+|\(\w\)|[(\[]?(?:un)?audited[)\]]?"
    r"|\(?(?:as )?restated\)?|\[yr\d{4}\]"
    rf"|^{WEEKDAY}\.?,? (?=\d|{MONTH})|(?<=[\d日]) ?\(?{WEEKDAY}\)?$"
    r"|\((?:base ?(?:year|line)|prelim(?:inary|\.)?|provisional|revised|基准年?|基期|初步(?:核算)?数?)\)"
    r"|\(?(?:未经?审计|经审计|经?重述|调整后)\)?"
)
ESTIMATE = re.compile(
    r"(?<=\d)[ (]*(?:e|f|est\.?|fcst|proj\.?)\)?$|(?<=\d) \((?:forecast|estimated?|projected)\)$"
    r"|\(?(?:预测|预计)值?\)?$"
)
SO_FAR = re.compile(r"累计|至今|[cf]?ytd|(?:year[- ])?to[- ]date|so far|partial", re.I)
_UP_TO = re.compile(
    rf"(.{{2,20}}?) ?\(?(?:{SO_FAR.pattern})\)?"
    rf"|(?:{SO_FAR.pattern}) ?((?:fy ?)?{_YEAR}年?|(?:{MONTH})-(?!3[01])\d\d)"
)
_YEAR_AND_ASIDE = re.compile(  # 2024 (Jan-Jun), 2024年(截至6月)
    rf"(?P<year>{_YEAR})年? ?\((?P<to>(?:up )?to |through |截[至止]到?)?(?!{_YEAR})(?P<part>[^()]+)\)"
)
_DAY_AND_MONTH = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2({_YEAR}|\d\d){_CLOCK}")
_PLAINLY_A_FIGURE = re.compile(rf"-?(?!{_YEAR})\d+(?:\.\d+)?|-?\d+\.\d*[1-9]\d\d+")
_ZH_YEAR = re.compile(r"[一二][〇○零一二三四五六七八九]{3}(?=年)")
_MINGUO_YEAR = re.compile(r"^(?:民国)?(1[01]\d)(?=年)")  # As Taiwan counts: 113年 is 2024.
_ZH_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")


def length_ended(text: str) -> int | None:
    """The months in "12 Months Ended" or "Quarter ended", where that is all of `text`."""
    found = _ENDED.fullmatch(_SPAN_TO.sub(r"\1 ended", " ".join(text.lower().split())))
    return _length(found) if found else None


def _length(found: Match) -> int | None:
    word = found["count"] or (found["zh"] or "").removesuffix("个月")
    if found["word"] or word == "年度":
        return {"m": 1, "q": 3, "h": 6}.get((found["word"] or "year")[0], 12)
    if not (word.isascii() and word.isdigit()) and word not in _COUNTS:
        return None
    months = round(_count(word[:6]) / 4.35) if found["of"] == "week" else _count(word[:6])
    return months if 0 < months <= 24 else None


def day_month_readings(text: str) -> dict[DateOrder, Period]:
    """What 01/02/2024 would be in each order in which it is a date."""
    found = _DAY_AND_MONTH.fullmatch(narrow(text).strip().lower())
    if not found:
        return {}
    readings: dict[DateOrder, Period] = {}
    orders: dict[DateOrder, tuple[str, str]] = {"dmy": (found[3], found[1]), "mdy": (found[1], found[3])}
    for order, (month, day) in orders.items():
        try:
            readings[order] = _day(month, day, full_year(found[4]))
        except ValueError:
            continue
    return readings


@lru_cache(maxsize=16384)
def parse_period(text: str, date_order: DateOrder | None = None) -> Period | None:
    """The period that is all of `text`. 01/02/2024 is None unless `date_order` settles it."""
    if len(text) > 70 or _PLAINLY_A_FIGURE.fullmatch(text):
        return None
    text = " ".join(narrow(fold(text)).split())
    text = _ZH_YEAR.sub(lambda year: year[0].translate(_ZH_DIGITS), text)
    text = _MINGUO_YEAR.sub(lambda year: str(int(year[1]) + 1911), text)
    text = ESTIMATE.sub("", _DECORATION.sub("", text).strip()).strip()
    text = re.sub(r"(?<=\d{4})[ap]$|(?<=fy\d\d)a$", "", text)  # 2024A is an actual, 2024p provisional.
    text = re.sub(r"(?<=\d{4}) ?([-–/]) ?(?=\d)", r"\1", text).replace("' ", " '").replace("  ", " ")
    if text.endswith(A_YEAR_BEFORE) and (later := parse_period(text.removesuffix(A_YEAR_BEFORE))):
        return later.year_before()
    if (ended := re.fullmatch(rf"end[ -](?:of )?({MONTH}.*\d)", text)) and (month := parse_period(ended[1])):
        return month._replace(months=0)
    if relative := _relative(text.replace("-", " ")) or _relative(text):
        return relative
    if readings := day_month_readings(text):
        return readings.get(date_order) if date_order else _only(set(readings.values()))
    for pattern, build in _HEADER:
        if (found := pattern.fullmatch(text)) and (period := _built(build, found)):
            return period
    return _compound(text, date_order)


def _relative(text: str) -> Period | None:
    """A relative word, or one under another or a part of a year in a header: "YTD" over "Prior year"."""
    if text in RELATIVE_WORDS:
        return RELATIVE_WORDS[text]
    for gap in re.finditer(" ", text):
        upper, lower = RELATIVE_WORDS.get(text[: gap.start()]), RELATIVE_WORDS.get(text[gap.end() :])
        if lower and not upper and (part := parse_period(text[: gap.start()])):
            upper = part if part.calendar == "yearless" else None
        if upper and lower in (periods.YEAR_AGO, periods.THIS_YEAR.year_before()):
            return upper.year_before()
        if upper and lower in (periods.THIS_PERIOD, periods.THIS_YEAR):
            return upper
    return None


def _only(found: set[Period]) -> Period | None:
    return found.pop() if len(found) == 1 else None


def _built(build: Callable[[Match], Period], found: Match) -> Period | None:
    try:
        return build(found)
    except ValueError:  # 30 February
        return None


def _compound(text: str, date_order: DateOrder | None) -> Period | None:
    """The year up to a month, a length and its last day, two names for one period, or its two ends."""
    if so_far := _UP_TO.fullmatch(text):
        last = parse_period(so_far[1] or so_far[2], date_order)
        if not last or last.calendar == "relative":
            return None
        if "fytd" in text:  # Its first month is not known.
            return last._replace(calendar="fiscal") if last.months == 12 else None
        return last._replace(months=last.end.month)
    if aside := _YEAR_AND_ASIDE.fullmatch(text):
        part = parse_period(f"{aside['year']} {aside['part']}", date_order)
        return part and part._replace(months=part.end.month) if aside["to"] else part
    text = _SPAN_TO.sub(r"\1 ended", text)
    if ended := _ENDED.search(text):
        months = _length(ended)
        last = parse_period(text[: ended.start()] + text[ended.end() :], date_order)
        if not months or not last or last.calendar != "calendar":
            return None
        if last.months == 12:  # "Year ended 2024" does not say which day.
            return last if months == 12 else None
        return last._replace(months=months)
    for joint in list(re.finditer(r" ?(?:[/(~至–—-]| to ) ?", text))[:6]:
        sides = text[: joint.start()], text[joint.end() :].rstrip(")")
        if len(sides[0]) < 4 or len(sides[1]) < 3 or not (first := parse_period(sides[0], date_order)):
            continue
        second = parse_period(sides[1], date_order)
        if not second or first.calendar != "calendar" or second.calendar not in ("calendar", "yearless"):
            continue
        second = second.in_year(first.end.year) if second.calendar == "yearless" else second
        if first.end == second.end:  # 2016年度/2016.12.31
            return max(first, second)
        months = 12 * (second.end.year - first.start.year) + second.end.month - first.start.month + 1
        if first.start.day == 1 and 0 < months <= 12 and joint[0].strip() not in "/(":
            return second._replace(months=months)
    return None


def period_spans(text: str) -> Iterator[tuple[int, int, Period]]:
    """Every stretch of narrow, lower-case text that can be read as a period. They may overlap."""
    starts = [found.start() for found in _MAY_START.finditer(text)]
    for pattern, build in _TEXT:
        done = 0
        for start in starts:
            if start >= done and (found := pattern.match(text, start)):
                done = found.end()
                if period := _built(build, found):
                    yield start, done, period
    for ended in _ENDED.finditer(text) if " ended" in text or " ending" in text or "止" in text else ():
        for pattern, build in _TEXT[:3]:
            day = pattern.match(text, ended.end() + 1)
            if day and (period := _built(build, day)) and (months := _length(ended)):
                yield ended.start(), day.end(), period._replace(months=months)
