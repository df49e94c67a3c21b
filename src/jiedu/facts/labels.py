"""What a row's label means: which indicator, and which aspect of it (its level, budget, growth...)."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from jiedu.facts.catalogue import UNKNOWN, Catalogue, Code, Indicator, growth_indicator, squeeze
from jiedu.language.script import fold
from jiedu.language.units import CURRENCIES, SMALL_CHANGE
from jiedu.tables.vocabulary import SCOPE, WHICH_BUDGET, measure_kind

Aspect = Literal["value", "budget", "on_year", "on_period", "growth", "share", "other"]

INDEX = Indicator(kind="rate", unit="index")
# An index on last year = 100 states its own change, and so does one on last month = 100.
YEARLY_INDEX = replace(INDEX, traits=frozenset({"chained"}))
MONTHLY_INDEX = replace(INDEX, traits=frozenset({"chained", "monthly"}))


class Meaning(NamedTuple):
    indicator: Indicator
    stem: str  # Shared by a row and by the rows that give its budget or growth.
    aspect: Aspect = "value"
    basis: str = ""  # "ytd" or "single", where the label says which.
    code: Code | None = None
    names_loss: bool = False  # "Net loss 500" is a profit of -500.


_RATE = r"(?:增长率|增长速度|增速|增幅|增长|增减率|增减|变动率|变动|变化率|变化|涨跌幅|涨幅)"
_EN_RATE = r"(?:growth rate|growth|change|chg)"
_ON_YEAR = r"(?:yoy|y/y|year[- ]o(?:n|ver)[- ]year)"
_ON_PERIOD = (
    r"(?:qoq|mom|q/q|m/m|(?:quarter|month)[- ]o(?:n|ver)[- ](?:quarter|month)|on the previous period)"
)
_ASPECTS: dict[Aspect, re.Pattern[str]] = {
    "on_year": re.compile(
        rf"(?:同比|比上年(?:同[期月])?){_RATE}?$|(?:\b{_EN_RATE}\W*)?(?<![a-z]){_ON_YEAR}(?:\W*{_EN_RATE})?$"
    ),
    "on_period": re.compile(rf"环比{_RATE}?$|(?:\b{_EN_RATE}\W*)?(?<![a-z]){_ON_PERIOD}(?:\W*{_EN_RATE})?$"),
    "growth": re.compile(r"(?:增长率|增长速度|增速|增幅|(?<=累计)增长|(?<![a-z])growth(?: rate)?)$"),
    "budget": re.compile(
        rf"^预算|(?:{WHICH_BUDGET})?(?:预算[数额值]?|目标值?|计划[数值]|(?<![a-z]) ?(?:budget|target))$"
        r"|^budget(?:ed)?\b"
    ),
    "value": re.compile(
        r"^实际(?!税率|成本$)|(?:实际|决算|(?<!已)执行)[数值]?$|^actuals?\b|\b(?:actuals?|outturn)$", re.I
    ),
}
_BARE_CHANGE = re.compile(r"(?:增长|变动|增减|变化)(?:率|比例|幅度?)?|%? ?change ?%?")
_MEASURES: dict[str | None, Aspect] = {"value": "value", "share": "share", "budget": "budget"}

_YEAR_TO_DATE = re.compile(r"(?:本年)?累计[值数]?(?!折旧|摊销)|\bytd\b|\bcumulative\b|\byear[- ]to[- ]date\b")
_SINCE_JANUARY = re.compile(r"累计值|本年累计|\bytd\b")  # A bare 累计 may count from any time.
_ONLY_TO_DATE = re.compile(r"本?年累计数?|ytd|year[- ]to[- ]date")
_SINGLE = re.compile(r"单季度?|当[期月季]值|^当[月季]|当[月季](?=同比|$)")
# Words that change nothing about which line is meant.
_ASIDE = re.compile(
    r"\([^()]*填列\)|"
    r"\((?:合并|合并口径|合并报表|净?亏损|loss|losses|expense|benefit|decrease|deficit"
    r"|used (?:in|for|by)|provided by)\)"
    r"|期末值|^(?:加|减|less|add):|^合并(?=.{3})|^(?:资产|负债)-"
)
_LOSS_NEGATIVE = re.compile(r"损失以.{1,4}号填列")
_WHOLE_GROUP = re.compile(
    r"合并.{0,2}|本?集团|调整后|total|group|consolidated|(?:un)?audited|(?:as )?restated"
)
_LOSS = re.compile(r"\bloss\b|亏损")
_ONLY_USED = re.compile(r"(?:net )?cash used (?:in|for|by) ")
# Lines that every company words in its own way, often with its own name.
_WORDINGS = {
    "recurring_net_profit": re.compile(r"(?!.*(?:率|每股))(?=.*(?:扣非|扣除非经常)).*净利润$"),
    "parent_net_profit": re.compile(
        r"归属于?(?:本?公司|母公司|上市公司|本行)(?:普通股)?(?:股东|所有者)?的?净利润$"
        r"|(?:net (?:income|earnings|profit)|profit(?: for the (?:year|period))?)\W+"
        r"(?:attributable|available) to "
        r"(?!.*(?:controlling|minority|redeemable|preferred|participating|per |continu|class |other ))"
    ),
    "net_profit": re.compile(
        r"net (?:income|earnings) (?:before|including) .*(?:controlling|minority) interests?$"
    ),
    "pretax_profit": re.compile(
        r"(?:income|earnings)(?: from continuing operations)? before (?:provision for )?"
        r"(?:income taxes|taxes on income)$"
    ),
}
_WHOLE = re.compile(r"^(?:total|group|consolidated) |^全国|合计$|总计$|总额$")
_CLOSING = re.compile(
    r"^[期年]末|^(?:closing|year[- ]end|period[- ]end) | at (?:(?:year|period)[- ]end|end of \w+)$"
)

_CASH_FLOW_BLOCK = re.compile(
    r"^(?!.*(?:balance sheet|资产负债))"
    r".*(?:cash flow|现金流量|changes in (?:operating|working)|operating activ)"
)
_PER_CENT_BLOCK = re.compile(r"% of|in %|percentage of|common[- ]size|结构百分比")
_PROFIT = re.compile(r"(?:利润|盈利|\bprofits?|\b(?:net|operating) (?:income|earnings)|/loss|\(loss\))$")
_COST = re.compile(r"(?:费用?|成本|支出|开支|薪酬|工资|租金|\b(?:expenses?|costs?|salaries|wages|rent))$")
_NET = re.compile(r"收入[和与及、]|\bincome (?:and|or|&) ")
_BALANCE = re.compile(r"余额|期末|年末|月末|存量|债务$|\bbalance$|\boutstanding$")
# Such a balance does not stand at the end of its column.
_OPENING = re.compile(r"[期年月]初|opening|beginning")
_RATIO = re.compile(
    r"[率比]$|占比|比重|比例|rate$|\b(?:rate|ratio|occupancy|utili[sz]ation|churn|retention|percent(?:age)?|pct)\b|lpr|ibor|sofr|^fedfunds|^dgs\d"
)
_STEP = re.compile(r"(?:daily|weekly|monthly|quarterly|annual) change|涨跌$")  # A change has no growth rate.
_PRICE = re.compile(r"指数|均价|单价|价格|人均|平均|每股|\b(?:index|price|average|avg|per)\b")
_TEMPERATURE = re.compile(r"[气水室]温|温度|°|℃|\btemperature\b|\b(?:avg|average|mean|max|min) temp\b")
_CHAINED = re.compile(r"\(?(?:上|去年|(?:the )?(?:same|previous|preceding|last))[^()=]{1,32}= ?100\)?")
_NAMED_TWICE = re.compile(r"(.+)\(([^()]+)\)?")


@lru_cache(maxsize=4096)
def interpret(catalogue: Catalogue, vendor: str, label: str, measure: str, unit: str, block: str) -> Meaning:
    text, sub, block = fold(label).strip(), fold(measure), fold(block)
    codes = catalogue.codes.get(vendor, {})
    basis = _basis(f"{text} {sub}")
    if not measure and text in codes:
        return _from_code(catalogue, codes[text], text)

    if (index := chained_index(text)) and not measure:
        return _from_index(catalogue, index, text, basis)

    if _ONLY_TO_DATE.fullmatch(sub or text):  # It is a line of its own, and no target beside it is its own.
        return Meaning(UNKNOWN, f"{text} {sub}", "other" if sub else "value")

    bare = " ".join(_SINGLE.sub("", _ASIDE.sub("", text)).split())
    stem, aspect = _split_aspect(catalogue, bare)
    stem = _YEAR_TO_DATE.sub("", stem).strip(" _-")
    if measure:
        aspect = _aspect_of_measure(catalogue, sub, unit, aspect)
    base = catalogue.by_key(codes[stem].key) if stem in codes else _lookup(catalogue, stem)
    if not base.known and aspect == "value" and unit != "%" and _LOSS.search(stem):
        for word in ("income", "profit", "利润"):
            profit = _lookup(catalogue, _LOSS.sub(word, stem))
            if profit.nature == "profit" and profit.key != "profit":  # A bare "Loss" may be any loss.
                return Meaning(profit, profit.key, basis=basis, names_loss=True)
    if stem in codes and codes[stem].factor < 0:
        base = UNKNOWN  # Its growth column has the vendor's sign, not ours.
    base = _as_its_unit_allows(base, unit, aspect)
    name = base.key or squeeze(stem)

    if aspect in ("on_year", "on_period", "growth"):
        if unit == "points" and base.topic == "traffic":
            return Meaning(UNKNOWN, name, aspect, basis)
        if base.kind == "rate" or unit not in ("%", ""):
            return Meaning(UNKNOWN, name, "other", basis)
        return Meaning(growth_indicator(base, aspect != "on_period"), name, aspect, basis)
    if aspect == "budget":
        return Meaning((base if base.known else _guess(stem, unit)).anonymous(), name, aspect, basis)
    if aspect != "value":
        return Meaning(_guess(sub, unit), name, aspect, basis)
    if base.known and base.kind != "rate" and (unit == "%" or (not unit and _PER_CENT_BLOCK.search(block))):
        traits = frozenset({"instant"} if base.instant else ())
        return Meaning(Indicator(kind="rate", traits=traits), name, "share", basis)
    if base.kind == "balance" and not base.key.endswith("cash") and _CASH_FLOW_BLOCK.search(block):
        return Meaning(Indicator(kind="flow"), f"change in {name}")  # There "Inventories" is their movement.
    if not base.known and unit != "%" and _SINCE_JANUARY.search(text):
        return Meaning(
            Indicator(kind="flow", unit="head" if _PRICE.search(stem) else ""), name, aspect, basis
        )
    if not base.known and (scoped := _NAMED_TWICE.fullmatch(stem)) and SCOPE.fullmatch(scoped[2]):
        like = _as_its_unit_allows(_lookup(catalogue, scoped[1].strip()), unit, aspect)
        if like.known:  # 资产负债率(母公司) stands at a date, as the group's does.
            return Meaning(like.anonymous(), name, aspect, basis)
    if not base.known:
        return Meaning(_guess(stem, unit), name, aspect, basis)
    if base.nature == "cash" and _ONLY_USED.match(text):
        return Meaning(base, name, aspect, basis, names_loss=True)
    losses_negative = base.nature == "cost" and _LOSS_NEGATIVE.search(text)
    return Meaning(base, name, aspect, basis, Code(base.key, "", -1.0, False) if losses_negative else None)


def chained_index(text: str) -> Indicator | None:
    base = _CHAINED.search(text)
    if base is None:
        return None
    if re.search("年|year", base[0]) and not re.search("12月|末|底|dec|end", base[0]):
        return YEARLY_INDEX
    return MONTHLY_INDEX if re.search("上月|month", base[0]) else INDEX


def _from_index(catalogue: Catalogue, index: Indicator, text: str, basis: str) -> Meaning:
    name = _YEAR_TO_DATE.sub("", _SINGLE.sub("", _CHAINED.sub("", text)))
    if index is YEARLY_INDEX:
        if (named := _lookup(catalogue, name)).unit == "index":
            return Meaning(replace(named, traits=index.traits), named.key, basis=basis)
        if (level := _lookup(catalogue, name.removesuffix("指数"))).kind == "flow":  # Its real growth.
            return Meaning(replace(index, traits=index.traits | {"growth"}), level.key, "on_year", basis)
    return Meaning(index, squeeze(text), basis=basis)


def _from_code(catalogue: Catalogue, code: Code, text: str) -> Meaning:
    indicator = catalogue.by_key(code.key)
    if indicator.growth_of:
        return Meaning(indicator, indicator.growth_of, "on_year", code=code)
    return Meaning(indicator if indicator.known else _guess(text, ""), indicator.key or text, code=code)


def without_basis(label: str) -> str:
    bare = re.sub(f"{_YEAR_TO_DATE.pattern}|当[期月季]值", "", label, flags=re.IGNORECASE)
    return bare.replace("()", "").strip(" _-:") or label


def without_actual(label: str) -> str:
    return _ASPECTS["value"].sub("", label).strip(" _-").removesuffix("累计") or label


def without_base(label: str) -> str:
    return re.sub(r"\s*[(（][^()（）]*= ?100[)）]", "", label) or label


def _basis(text: str) -> str:
    return "ytd" if _YEAR_TO_DATE.search(text) else "single" if _SINGLE.search(text) else ""


def _split_aspect(catalogue: Catalogue, text: str) -> tuple[str, Aspect]:
    if catalogue.find(text):
        return text, "value"
    text = text.rstrip(" ±%)")
    for aspect, pattern in _ASPECTS.items():
        stem, count = pattern.subn("", text)
        if count:
            return stem.rstrip(" _-(:%/"), aspect
    return text, "value"


def _aspect_of_measure(catalogue: Catalogue, measure: str, unit: str, of_label: Aspect) -> Aspect:
    rest = _YEAR_TO_DATE.sub("", _SINGLE.sub("", _ASIDE.sub("", measure)))
    kind = measure_kind(rest)
    if kind == "value" or _WHOLE_GROUP.fullmatch(measure):
        return of_label
    if unit == "%" and _BARE_CHANGE.fullmatch(rest):
        return "growth"
    stem, aspect = _split_aspect(catalogue, rest)
    if aspect == "budget" and kind in ("growth", "change"):  # "Over budget %" is a gap to it.
        return "other"
    return _MEASURES.get(kind) or (
        aspect if (not stem or kind == "growth") and aspect != "value" else "other"
    )


def _lookup(catalogue: Catalogue, stem: str) -> Indicator:
    found = catalogue.find(stem)
    if not found and (key := next((key for key, pattern in _WORDINGS.items() if pattern.match(stem)), "")):
        return catalogue.indicators[key]
    if not found and (names := _NAMED_TWICE.fullmatch(stem)):  # 净资产收益率(ROE)
        outer, inner = map(catalogue.find, names.groups())
        found = outer if outer and inner and outer.key.endswith(inner.key) else None
    if not found and (closing := catalogue.find(_CLOSING.sub("", stem))) and closing.instant:
        return closing
    if not found:
        found = catalogue.find(_WHOLE.sub("", stem))
        if found and found.topic not in ("traffic", "macro") and found.importance < 3:
            return UNKNOWN  # "Total other income" may hold more than "Other income".
    return found or UNKNOWN


def _as_its_unit_allows(found: Indicator, unit: str, aspect: Aspect) -> Indicator:
    """A label counts only with a unit that suits it: sales in tons are not revenue."""
    is_money = unit in CURRENCIES or (unit in SMALL_CHANGE and found.unit == "share")
    if found.kind == "rate" and is_money and found.key != "gross_margin":
        return UNKNOWN
    is_account = found.kind != "rate" and found.topic not in ("traffic", "macro", "") and aspect == "value"
    if is_account and unit not in ("", "%") and not is_money:
        return UNKNOWN
    return found


def _guess(label: str, unit: str) -> Indicator:
    """How an unknown row behaves, as far as its label shows. It is never good or bad."""
    if index := chained_index(label):
        return index
    if unit in ("%", "points", "times") or _RATIO.search(label) or _STEP.search(label):
        return Indicator(kind="rate", traits=frozenset({"guessed"}))
    if _TEMPERATURE.search(label):  # Its zero is arbitrary, so it has no rate of change.
        return Indicator(kind="rate", traits=frozenset({"guessed"}))
    if _PRICE.search(label):
        return Indicator(kind="rate", traits=frozenset({"guessed", "price"}))
    if _BALANCE.search(label) and not _OPENING.search(label):
        return Indicator(kind="balance")
    if _PROFIT.search(label):
        return Indicator(nature="profit")
    if _COST.search(label) and not _NET.search(label):
        return Indicator(nature="cost", traits=frozenset({"credit"}))
    return UNKNOWN
