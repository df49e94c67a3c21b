"""What a figure is measured in, and how labels state it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from jiedu.language.script import narrow


class Unit(NamedTuple):
    """`name` is a currency code ("CNY"), "%", another measure ("人", "tons"), or "" when none is stated.

    `scale` is the multiple that the table prints in: 10,000 for 万元. Values already include it.
    """

    name: str = ""
    scale: float = 1.0
    per: str = ""  # "share" in 元/股


NO_UNIT = Unit()
PERCENT = Unit("%")
POINTS = Unit("points")  # The difference of two percentages.
TIMES = Unit("times")

# Code: Chinese name, English name, other spellings.
_CURRENCIES = {
    "CNY": ("元", "yuan", "人民币|元人民币|人民币元|圆|rmb|renminbi|chinese yuan|rmb yuan|¥|cn¥"),
    "USD": ("美元", "US dollars", "美金|$|us$|u.s.$|dollars|u.s. dollars|u.s dollars|u.s. dollar|us dollar"),
    "EUR": ("欧元", "euros", "€|euro"),
    "GBP": ("英镑", "pounds sterling", "£|british pounds|gb pounds"),
    "JPY": ("日元", "yen", "japanese yen|jp¥"),
    "HKD": ("港元", "Hong Kong dollars", "港币|港币元|元港币|hk$|hk dollars"),
    "TWD": ("新台币", "New Taiwan dollars", "新台币元|元新台币|台币|nt$|ntd"),
    "CAD": ("加元", "Canadian dollars", "c$|ca$"),
    "AUD": ("澳元", "Australian dollars", "a$|au$"),
    "NZD": ("新西兰元", "New Zealand dollars", "nz$"),
    "SGD": ("新加坡元", "Singapore dollars", "s$"),
    "CHF": ("瑞士法郎", "Swiss francs", "swiss franc"),
    "INR": ("印度卢比", "Indian rupees", "₹|rs|rs.|rupees"),
    "KRW": ("韩元", "South Korean won", "₩|korean won"),
    "RUB": ("卢布", "Russian rubles", "₽|rubles"),
    "BRL": ("雷亚尔", "Brazilian reals", "r$|brazilian reais"),
    "MXN": ("墨西哥比索", "Mexican pesos", "mx$"),
    "SEK": ("瑞典克朗", "Swedish kronor", "swedish krona"),
    "NOK": ("挪威克朗", "Norwegian kroner", "norwegian krone"),
    "DKK": ("丹麦克朗", "Danish kroner", "danish krone"),
    "PLN": ("兹罗提", "Polish zloty", "zloty|zlotys"),
    "ZAR": ("南非兰特", "South African rand", "rand"),
}
CURRENCIES = {code: (zh, en) for code, (zh, en, _) in _CURRENCIES.items()}
CURRENCY_WORDS = {
    word.lower(): code
    for code, (zh, en, others) in _CURRENCIES.items()
    for word in (code, zh, en, *others.split("|"))
}

_SCALES = {
    1e2: "百|hundred|hundreds",
    1e3: "千|仟|thousand|thousands|k|000|000s|'000|'000s|1,000|1,000s|1000s|ths",
    1e4: "万|10,000|10,000s|ten thousand",
    1e5: "十万|lakh|lakhs|100,000s",
    1e6: "百万|million|millions|mil|mill|mln|mn|mm|m|mio",
    1e7: "千万|crore|crores",
    1e8: "亿|100 million|hundred million",
    1e9: "十亿|billion|billions|bil|bln|bn|b",
    1e10: "百亿",
    1e11: "千亿|100 billion",
    1e12: "万亿|trillion|trillions|tn|trn|lakh crore",
}
SCALE_WORDS = {word: scale for scale, words in _SCALES.items() for word in words.split("|")}

RATIO_WORDS = {
    **dict.fromkeys(("%", "percent", "per cent", "pct", "percentage", "百分比", "annual %"), PERCENT),
    **dict.fromkeys(("个百分点", "百分点", "percentage points", "percentage point"), POINTS),
    **dict.fromkeys(("percent points", "pp", "ppt", "ppts", "pts", "p.p."), POINTS),
    **dict.fromkeys(("个基点", "基点", "basis points", "basis point", "bps", "bp"), Unit("points", 0.01)),
    **dict.fromkeys(("倍", "x", "×", "times"), TIMES),
}

_MEASURES = (
    "人|人次|次|天|日|小时|分钟|年|个月|月|岁|个|户|家|台|件|套|辆|架|架次|班次|艘|只|头|片|颗|张|部|笔|单|项"
    "|箱|瓶|份|名|座|股|手|点|吨|公斤|克|斤|米|公里|平方米|平米|平方公里|立方米|公顷|亩|升|桶|瓦|瓦时|度"
    "|吨公里|客公里|人公里|座公里|标准箱|标箱|吨标准煤|千克|千米|千瓦|千瓦时|兆瓦|兆瓦时|吉瓦|‰|days|years"
    "|months|weeks|hours|minutes|units|shares|people|persons|tons|tonnes|metric tons|short tons|kg|kilograms"
    "|grams|pounds|lbs|ounces|km|kilometers|kilometres|miles|meters|metres|feet|square meters|square metres"
    "|square feet|square kilometers|sqm|cubic meters|cubic metres|cubic feet|hectares|acres|liters|litres"
    "|hectoliters|gallons|barrels|bushels|teu|teus|kwh|mwh|gwh|twh|kw|mw|gw|megawatts|gigawatts"
    "|kilowatt hours|megawatt hours|gigawatt hours|terawatt hours|pieces|pcs"
    "|metric tonnes|megawatthours|kilowatthours"
    "|杯|艘次|间|间夜|例|场|宗|册|条|台次|车次|户次|床|位|盒|袋|包|双|支|株|羽|秒|seconds"
    "|pence|cents|hk cents|us cents|euro cents|港仙|美分|㎡"
)
MEASURE_WORDS = frozenset(_MEASURES.split("|"))
# Money with no code: several countries use the word, or jiedu does not list the currency.
OTHER_MONEY = re.compile(
    r"kron(?:er|or|ur)|pesos|francs|dinars|dirhams|riyals|shillings|lira|ringgit|baht|rupiah|dong|naira|forints"
)
SMALL_CHANGE = ("pence", "cents", "hk cents", "us cents", "euro cents", "港仙", "美分")
# Units only in brackets or in a column of units. As a header or in a sentence, they may be something else.
_BRACKETED = re.compile(
    r"(?P<scale>[百千万亿]+|(?:thousand|million|billion|'?000)s? )?"
    r"(?P<name>[通所票起栋幢处门款种批届篇枚卷根块趟列]|人天|人日|工时|箱次|店次|[微毫]克|[毫厘]米"
    r"|[kKM]?t|[kKM]?oz|[mµμ]?g|lb|ha|m[23²³]|sq\.? ?(?:ft|k?m)|(?i:m{0,2}|k)(?:boe|bbls?)|[Mbm]+c[fm]"
    r"|[kMG][lL]|[kMGT]Wp|[kM]?t ?CO2e?|Mtpa|bpd|secs?|mins?|hrs|FTEs?|nights|homes|plots|aircraft"
    r"|vehicles|vessels|rooms|beds|stores|calls|visits|trips|cases|head|seats)(?: ?/ ?(?P<per>\w+))?"
)
_SYMBOLS = {
    prefix + symbol: Unit(name, scale)
    for symbol, name in (("t", "tonnes"), ("t CO2", "tonnes"), ("t CO2e", "tonnes"), ("oz", "ounces"))
    for prefix, scale in (("", 1.0), ("k", 1e3), ("K", 1e3), ("M", 1e6))
}
_NO_MEASURE = ("number", "count", "no", "no.", "#")


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words. A Latin word must not run on into other letters."""
    ordered = sorted(words, key=lambda word: (-len(word), word))
    return "|".join(
        re.escape(w) + ("(?![a-z])" if w[-1].isascii() and w[-1].isalpha() else "") for w in ordered
    )


_WORDS = {*CURRENCY_WORDS, *SCALE_WORDS, *RATIO_WORDS, *MEASURE_WORDS}
_FILLER = re.compile(
    r"(?:金额|货币|计量|价格|[数销产]量)?单位|币种"
    r"|\b(?:amounts?|figures|units?(?=:)|all|in|of|expressed|current(?= us)|(?<=s )co2e?)\b|[:,] |[():]"
)
_EXCHANGE_RATE = re.compile("(?:{0})/(?:{0})".format("|".join(CURRENCIES)))  # EUR/USD is not in euros.
_RAND = re.compile(r"^R ?(?=[mb]illion|'?000|bn)")
_PER = re.compile(r"\s*(?:/|\bper\b(?! cent)|每)\s*")


def _words(text: str) -> list[str] | None:
    """The unit words that make up all of `text`."""
    words: list[str] = []
    while text := text.lstrip(" ,"):
        size = next((size for size in range(min(len(text), 24), 0, -1) if text[:size] in _WORDS), 0)
        word, text = text[:size], text[size:]
        # Latin words run together only as in "USDm" and "kEUR".
        joined = word[-1:].isascii() and word[-1:].isalpha() and text[:1].isascii() and text[:1].isalpha()
        codes = word.upper() in CURRENCIES or word == "rmb" or text.upper() in CURRENCIES
        if not size or (joined and not codes):
            return None
        words.append(word)
    return words


@lru_cache(maxsize=4096)
def parse_unit(text: str) -> Unit | None:
    """The unit that is all of `text`: 万元, 单位：元/股, "in billion U.S. dollars", "$'000"."""
    if len(text) > 60 or _EXCHANGE_RATE.fullmatch(text):
        return None
    text = _RAND.sub("ZAR ", text)
    head, *per = _PER.split(_FILLER.sub(" ", narrow(text).lower()).strip(), maxsplit=1)
    words = _words(head)
    if not words:
        return None
    scales = [SCALE_WORDS[word] for word in words if word in SCALE_WORDS]
    names = {_named(word) for word in words if word not in SCALE_WORDS}
    if len(names) > 1:  # 港币千元 is Hong Kong dollars.
        names.discard(Unit("CNY"))
    if len(names) > 1 or len(scales) > 1 or (not names and words in (["m"], ["mm"], ["b"])):
        return None
    unit = names.pop() if names else NO_UNIT
    divisor = {"股": "share", "shares": "share"}.get(per[0], per[0]) if per else ""
    return Unit(unit.name, unit.scale * (scales[0] if scales else 1), divisor)


def _named(word: str) -> Unit:
    return RATIO_WORDS.get(word) or Unit(CURRENCY_WORDS.get(word, word))


def stated_unit(text: str) -> Unit:
    """What a cell under "Unit" says. A word that jiedu does not know stays as printed."""
    return parse_unit(text) or _bracketed_unit(text) or _other_unit(f"in {text}") or Unit(text)


def _bracketed_unit(text: str) -> Unit | None:
    if text.lower() in _NO_MEASURE:
        return NO_UNIT
    found = _BRACKETED.fullmatch(text)
    scale = found and SCALE_WORDS.get((found["scale"] or "").strip(), None if found["scale"] else 1.0)
    if not (found and scale):
        return None
    unit = Unit(found["name"]) if found["per"] else _SYMBOLS.get(found["name"], Unit(found["name"]))
    return Unit(unit.name, unit.scale * scale, found["per"] or "")


_PER_CENT_WHO = re.compile(r"^% |\(% (?:of|who|\w+(?:ed|ing)|agree)\b")
_LETTERS = {"p": "pence", "h": "hours"}
_SO_MANY_OF = re.compile(r"(?:thousand|million|billion)s of [a-z]+", re.I)
_BRACKETS = re.compile(r"[(\[【]([^()\[\]【】]*)[)\]】]")
_TAIL = re.compile(r"[\s,，:/_-]+|(?=%$)")
_LENGTH = re.compile(
    r"height|length|width|depth|distance|altitude|elevation|level|rain|precip|size|[高长宽深度量距]", re.I
)
_FIGURE_AT_END = re.compile(r"(?:^|[\s$€£<>-])(?!(?:19|20)\d\d$)[\d.,]+$")  # As in "over 250 million".
_PRICE_BASIS = re.compile(r"\b(?:chained|constant|current) |\(?\b(?:19|20)\d\d\)? |, .*|\*+$", re.I)
_IN_OTHER = re.compile(
    r"in ((?:thousand|million|billion|trillion)s?|1,000s?)(?:(?: of)? ([a-z][a-z. -]{1,40}))?", re.I
)


@lru_cache(maxsize=4096)
def split_unit(label: str) -> tuple[str, Unit]:
    """A label without the unit that it states, and that unit."""
    text = narrow(label)
    if _EXCHANGE_RATE.fullmatch(text):
        return label, NO_UNIT
    whole = parse_unit(text.rstrip("*")) or (_SO_MANY_OF.fullmatch(text) and _other_unit(f"in {text}"))
    if whole and " " in text and text.split()[0].lower() not in (*MEASURE_WORDS, "all"):  # Not "Shares Mil".
        return "", whole
    for bracket in reversed(list(_BRACKETS.finditer(text))):
        start, end = bracket.span()
        last_words = bracket[1][bracket[1].rfind(" in ") + 1 :]  # (attendance in millions)
        unit = parse_unit(bracket[1]) or _bracketed_unit(bracket[1])
        unit = unit or _other_unit(last_words) or _other_unit(f"in {bracket[1]}")
        unit = unit or (parse_unit(last_words) if " figures in " in bracket[1] else None)
        if bracket[1].lower() in ("m", "mm") and not _LENGTH.search(text):
            unit = Unit("", 1e6)
        elif bracket[1] in _LETTERS:
            unit = Unit(_LETTERS[bracket[1]])
        if unit and not _is_aside(text[end:], unit):
            rest, outer = split_unit(f"{label[:start].rstrip()}{label[end:]}".strip())
            if outer.scale != 1 or not unit.name or outer.name == unit.name:  # Revenue in millions (USD)
                return rest, Unit(unit.name or outer.name, max(unit.scale, outer.scale), unit.per)
            return f"{label[:start].rstrip()}{label[end:]}".strip(), unit
        comma = max(bracket[1].rfind(","), bracket[1].rfind("，"))
        if comma > 0 and (unit := parse_unit(bracket[1][comma + 1 :])):  # 资产负债率（合并，%）
            return label[: start + 1 + comma] + label[end - 1 :], unit
    if "%(" in text:  # 资产负债率%(母公司)
        return label[: text.index("%(")] + label[text.index("%(") + 1 :], PERCENT
    for gap in _TAIL.finditer(text, 1):
        tail = text[gap.end() :].rstrip("* ")
        tail = tail.replace("_", " ") if gap[0] == "_" else tail  # revenue_usd_m
        unit = parse_unit(tail) or _other_unit(tail)
        if unit and tail.count("(") == tail.count(")") and _is_plainly_a_unit(tail, unit, gap[0]):
            is_size_class = _FIGURE_AT_END.search(text, 0, gap.start()) and not tail.lower().startswith("in ")
            is_base = text[: gap.start()].lower().endswith(" per")  # As in "Cases per million".
            return (label, NO_UNIT) if is_size_class or is_base else (label[: gap.start()].strip(), unit)
    return label, PERCENT if _PER_CENT_WHO.search(text) else NO_UNIT


def _is_aside(rest: str, unit: Unit) -> bool:
    """In "Euro (EUR) to koruna rate" the bracket only explains a word."""
    return (
        unit.name in CURRENCIES and unit.scale == 1 and rest.startswith((" to ", " against ", " per ", "/"))
    )


def _other_unit(text: str) -> Unit | None:
    """A scale with more words: "in million passengers", "in billion chained 2012 U.S. dollars"."""
    found = _IN_OTHER.fullmatch(_PRICE_BASIS.sub("", text))
    if not found:
        return None
    return parse_unit(found[0]) or Unit((found[2] or "").strip(), SCALE_WORDS[found[1].lower()])


def _is_plainly_a_unit(tail: str, unit: Unit, gap: str) -> bool:
    """Outside brackets, the last words of "Receivable days" and "Class K" are part of the name."""
    if tail.lower().startswith(("in ", "单位")) or tail == "%":
        return True
    if tail.lower().startswith(("of ", "all ", "amount")) or tail[0].isdigit() or " in " in tail.lower():
        return False
    if not tail.isascii():
        return unit.name in CURRENCIES or gap.strip() in ("/", ":")
    if unit.name in CURRENCIES:
        return tail.lower() not in ("rand", "euro", "yen", "rub", "cad") or tail.isupper()
    if gap == "_" and re.fullmatch(r"pct|percent|[kmgt]wh?|kg|km|tonn?e?s|sqm|teu", tail.lower()):
        return True
    return unit.scale > 1 and len(tail) > 2 and tail != "Mill"  # "Paper Mill" is a place.
