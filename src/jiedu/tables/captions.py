"""What the lines round a table say about all of it: its title, entity, period and unit."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace

from jiedu.language.dates import parse_period
from jiedu.language.mentions import find_periods
from jiedu.language.periods import Period
from jiedu.language.script import fold, has_han, narrow
from jiedu.language.units import CURRENCIES, NO_UNIT, PERCENT, SCALE_WORDS, Unit, parse_unit, split_unit
from jiedu.tables.labels import tidy
from jiedu.tables.records import Basis
from jiedu.tables.vocabulary import COMPANY, NOTE, is_amount_name, measure_kind, name_quantities, role_of


@dataclass(frozen=True)
class Caption:
    title: str = ""
    subject: str = ""  # The title without its entity, period and unit.
    entity: str = ""
    code: str = ""
    period: Period | None = None
    period_label: str = ""
    unit: Unit | None = None
    share_scale: float | None = None  # From "shares in thousands".
    basis: Basis | None = None
    of_gdp: bool = False  # Its percentages would mislead without saying so.
    of_growth: bool = False  # Likewise: they are rates of growth, if they are percentages.

    def within(self, outer: "Caption") -> "Caption":
        """This caption, with what it does not say taken from the sheet's."""
        unsaid = (field.name for field in fields(self) if not getattr(self, field.name))
        return replace(self, **{name: getattr(outer, name) for name in unsaid})


_KEYS = {
    "entity": r"编[制製]单位|编报单位|填报单位|核算单位|单位名称|(?:公司|企业|股票|证券)(?:名称|简称)|公司"
    r"|企业|地区|(?:company|entity)(?: registrant)?(?: name)?",
    "code": r"(?:股票|证券|公司)代码|ticker|trading symbol|stock code",
    "unit": r"(?:金额|货币|数据|计量)?单位|币种|units?|currency|scale",
    "period": r"(?:报告|会计|所属|统计|报表)(?:期间?|时间|日期|年度)|期间|年度|年份|时间|日期"
    r"|(?:reporting )?period|(?:fiscal )?year|as (?:of|at)",
    "title": r"指标|标题|报表(?:名称)?|表名|indicator|title|report(?: name)?",
    "about": r"(?:导出|打印|制表|生成|下载|更新)(?:日期|时间|人)|数据库|(?:数据|资料)来源|date|database"
    r"|(?:data )?source|author"
    r"|(?:last )?(?:exported|printed|generated|created|updated|prepared|downloaded)[a-z ]{0,12}",
    "other": r"[^:\d]{1,24}(?=:)",
}
_KEY = re.compile(
    "(?:" + "|".join(f"(?P<{name}>{key})" for name, key in _KEYS.items()) + r")\s*(?::\s*|$)", re.I
)
_BREAK = re.compile(r"\s{2,}|\n|[ ;,，](?=[\u4e00-\u9fff]{2,4}:)")
_PADDING = re.compile(  # As in 利  润  表 and 2024 年 6 月.
    r"(?<![\u4e00-\u9fff]{2})(?<=[\u4e00-\u9fff]) +(?=[\u4e00-\u9fff](?: |$))|(?<=\d) +(?=[年月日])"
    r"|(?<=[年月]) +(?=\d)"
)
_STAMP = re.compile(
    r"(?:导出|打印|制表|生成|下载|更新)(?:日期|时间|人|于|自)"
    r"|\b(?:exported|printed|generated|created|updated|downloaded|prepared|retrieved)(?: by| on| from| at|:"
    r"| \d)",
    re.I,
)
_EXCEPTIONS = re.compile(
    r"(?<=\w) unless[^()]*(?=\))|[,，(]? ?(?:except|unless)\b.*|除[^,，]{0,20}外[,，]?|[,，][^,，]*除外", re.I
)
_CURRENCY = re.compile(r"\b[A-Z]{3}\b|[A-Z]{0,2}[$€£]|(?:[A-Z][\w.]* )?(?:[Dd]ollars|[Ee]uros)")
_LINKING_WORDS = re.compile(
    r"^(?:for the|for|as of|as at)\b|\b(?:for|in|as of|(?:as )?at|from +to)\s*$|\( ?\)", re.I
)
_SCALE = re.compile(r"(shares )?(?:\bin|[$€£]) ?(thousands?|millions?|billions?|'?000s?)\b", re.I)
_IN_PER_CENT = re.compile(
    r"(?<!and )(?<!with )(?<!& )(?<!\d)(?:%|\bper ?cent(?:age)?) "
    r"(?:of [\w ]+|(?:change|growth)(?: (?:on|from|over|vs\.?|y)[\w /-]+)?)\)?$",
    re.I,
)
_ONE_THING = r"^(?!.*(?:[及与和、]|\band\b)).*"
_GROWTH = re.compile(
    rf"{_ONE_THING}(?:增速|增长率|增长速度|[同环]比增长|\bgrowth\b|(?:%|cent(?:age)?) change)"
)
_ONLY_GROWTH = re.compile(rf"{_ONE_THING}(?:增速|增长率?|同比|\bgrowth(?: rates?)?)$")
LENGTH_TO = re.compile(r"\b(?:\w+ (?:months|weeks)|year|quarter|month(?! to)) (?:to|ended|ending) $", re.I)
_TO = re.compile(r"(?<!month )\bto $", re.I)
_UP_TO = re.compile(r"(?:截[至止]到?|\bas (?:of|at)) ?$", re.I)
# 2025年双11 is a few days, which its year would misdate.
_OCCASION = re.compile(
    r"双(?:1[12]|十[一二])|(?<![\d.])618(?!\d)|春节|国庆|五一|劳动节|清明|端午|中秋|元旦|[假学]期|黄金周"
    r"|[暑寒]假|[暑春]运|\b(?:black friday|cyber monday|christmas|easter|thanksgiving|weekend|semester)\b",
    re.I,
)
_REPORT = re.compile(
    r"(?:合并|母公司|简要|主要|年度|月度|季度|单季度?|累计)*(?:资产负债表|利润表|损益表|现金流量表|(?:财务"
    r"|会计|经营|运营)(?:指标|数据|报表|摘要|情况|分析))"
    r"|(?:(?:condensed|consolidated|unaudited|annual|monthly|quarterly|key) )*(?:income statements?"
    r"|balance sheets?"
    r"|statements? of|cash flow statements?|profit (?:and|&) loss|p&l|financials\b"
    r"|financial (?:statements|data|summary|highlights|results|review)|traffic|key (?:ratios|figures))",
    re.I,
)
_QUALIFYING = re.compile(r"(?:报告期|最?近[两三五]年|主要).*")
_BROKEN_DOWN = re.compile(
    r",? by [a-z ]+$"
    r"|[分按各](?:产品|地区|区域|行业|业务|渠道|品类|部门|门店|大区|分部|板块|省份?|城市)(?:划分|分类|分)?的?"
)
_AGAINST_BUDGET = re.compile(
    r"(?<=..)(?:(?:预算执行|(?:计划|目标|任务)完成)(?:情况)?表?"
    r"|:? (?:against|vs\.?|versus) (?:budget|plan|target))$",
    re.I,
)
_DOCUMENT = r" ?\b(?:report|summary|tracker|dashboard|analysis|review|update|overview)$"
_NO_QUANTITY = re.compile(
    rf"{_DOCUMENT}|\b(?:schedule|programme|pack|results)$"
    r"|\b(?:vs\.?|versus|against) actuals?|^(?:top|largest) (?:\d+ )?[a-z]+s$",
    re.I,
)
_OWNED = re.compile(r"[^均]{4,}?((?:主营业务|营业总?|销售)(?:收入|成本))")
_OWNER = re.compile(r"^(?:[A-Z][\w'.-]+ (?:& )?){2,}(?=[a-z]|[A-Z]{3,}$)")
_KIND_OF_TABLE = re.compile(
    r"(?<=..)(?:[月季年日]报表?|(?:情况|统计|明细|一览|汇总)表|(?<=业绩)表|[及与和]?排名|排行榜?|对比表?)$"
)
_LEGAL_NAME = re.compile(
    r"^[\u4e00-\u9fffA-Za-z()]{2,30}(?:有限公司|有限责任公司)|^[\u4e00-\u9fff]{1,12}(?:集团|股份|公司|银行)"
    r"|(?:[A-Z][\w&'.-]*,? (?:& )?){1,6}(?i:inc|ltd|limited|corp|corporation|plc|llc|gmbh)\b\.?"
    r"|^(?:[A-Z][\w&'-]* ){1,4}(?:AG|S\.?A\.?|N\.?V\.?)(?!\w)"
)
_GENERIC = re.compile(
    r"^(?:[各某本]|合并|附?表|全国|上市|可比|同行业|主要|公司|企业|集团|部门|中期|年度|简易|标准|比较|预[测算计]"
    r"|历[年史]|近)|^[\d\W]"
    r"|^(?:the|all|group|company|summary|selected|interim|standalone|comparative|projected|budget|historical"
    r"|our|air|table|parent|\w+-year)\b",
    re.I,
)


def is_caption(cell: str) -> bool:
    """Whether a cell is a "key: value" remark, which a header never is."""
    found = _KEY.match(narrow(cell).strip())
    return bool(found and ":" in found[0] and not (found["other"] and found.end() == len(cell.strip())))


def read_caption(rows: Iterable[list[str]]) -> Caption:
    """`rows` are the lines above a header."""
    caption = Caption()
    for row in rows:
        for said in _sayings(row):
            if said.entity and not said.title:  # 编制单位 outranks a name that was picked from the title.
                caption = replace(caption, entity=said.entity)
            elif not caption.entity and _REPORT.match(said.subject) and _is_name(caption.title):
                caption = replace(caption, entity=caption.title, title="", subject="")
            is_part = said.period and not said.title and said.period.is_under_a_year
            if is_part and caption.period and caption.period.months == 12:  # "FY25" over "July - March"
                caption = replace(caption, period=said.period, period_label=said.period_label)
            caption = replace(caption, unit=merged_unit(caption.unit, said.unit)).within(said)
    return caption


def _sayings(row: list[str]) -> Iterator[Caption]:
    """What each part of a line says. A key's value may stand in the next cell."""
    cells = (_PADDING.sub("", narrow(cell)) for cell in row)
    parts = [part.strip() for cell in cells for part in _BREAK.split(cell) if part.strip()]
    if len(parts) > 4 and not any(map(is_caption, parts)):  # A row of field codes.
        return
    while parts:
        part = parts.pop(0)
        key = _KEY.match(part)
        if key is None:
            yield _free_text(part)
            continue
        value = part[key.end() :]
        if not value and parts and not is_caption(parts[0]):
            left_blank = key.lastgroup in ("entity", "unit") and parse_period(parts[0])
            value = "" if left_blank else parts.pop(0)
        yield _keyed(key.lastgroup or "", tidy(value), part)


def merged_unit(first: Unit | None, second: Unit | None) -> Unit | None:
    """单位：千元 and 币种：港币 are one unit."""
    if (
        first
        and second
        and first != PERCENT
        and (not first.name or not second.name or second.name in CURRENCIES)
    ):
        keep_first = first.name and (not second.name or second.name == "CNY")
        return Unit(first.name if keep_first else second.name, max(first.scale, second.scale))
    return first or second


def _keyed(key: str, value: str, whole: str) -> Caption:
    if key == "entity":
        return Caption(entity=value)
    if key == "code":
        return Caption(code=value)
    if key == "unit":  # 单位 also means the organisation.
        unit = _unit(value)
        return Caption(unit=unit) if unit or not COMPANY.search(value) else Caption(entity=value)
    if key == "period":
        return _dated(value)
    if key in ("title", "about"):
        return _free_text(value) if key == "title" else Caption()
    if NOTE.match(fold(whole)) or (parse_unit(value) and "(" not in whole):
        return Caption(unit=_unit(value))
    return _free_text(whole) if value and value in whole else Caption()


def _unit(text: str) -> Unit | None:
    """万元; （单位：万元）; "In millions of dollars, except per share"; "USD ($) $ in Thousands"."""
    text = _EXCEPTIONS.sub("", text).strip(" 。.")
    text = re.sub(r"\([^()]*\) ?(?=and |[及与和])", "", text)  # It is for only the first of two things.
    text = re.sub(r"(?<![\d.])\d{1,3}(?:\.\d+)? ?%$", "", text)  # A note may end with a figure.
    stated = re.search(r"单位(?:均?为|:) ?([^)]+)", text)
    listed = [parse_unit(word) for word in re.split(r"[，、;]|,(?!\d)", stated[1] if stated else text)]
    amounts = [unit for unit in listed if unit and unit.name != "%"]
    if len(amounts) > 1 and not parse_unit(text):  # 万元、吨 does not say which line is in which.
        return None
    unit = parse_unit(text) or listed[0] or split_unit(text)[1]
    if unit == NO_UNIT and amounts and amounts[0].scale > 1:  # "Trade, $ billions, seasonally adjusted"
        unit = amounts[0]
    if unit == NO_UNIT and (aside := re.search(r"\(([^();,]+)[;,] [a-z][^()]*\)", text)):
        unit = parse_unit(aside[1]) or unit  # (thousands; seasonally adjusted)
    scales = [SCALE_WORDS[found[2].lower()] for found in _SCALE.finditer(text) if not found[1]]
    names = [found.name for word in _CURRENCY.findall(text) if (found := parse_unit(word))]
    currency = next((name for name in names if name in CURRENCIES), "")
    if "shares in" in text.lower() or (scales and (unit.scale == 1 or not unit.name)):
        unit = Unit(currency, scales[0] if scales else 1.0)
    elif unit == NO_UNIT and _IN_PER_CENT.search(text):
        unit = PERCENT
    return unit if unit != NO_UNIT and unit.name not in ("年", "月", "日") else None


def _dated(text: str) -> Caption:
    """The one period that a line names. A range of years is none."""
    named = find_periods(text)
    found = [mention for mention in named if mention.period.calendar not in ("yearless", "trailing")]
    if len(named) == 2 and found == named[:1] and found[0].period.months == 12:  # 2024年投资进度表（1-10月）
        joined = " ".join(text[mention.start : mention.end] for mention in named)
        is_up_to = _UP_TO.search(text, 0, named[1].start)
        if (part := parse_period(joined)) and part.calendar == "calendar" and (part.months or is_up_to):
            return Caption(period=part._replace(months=0) if is_up_to else part, period_label=joined)
    if len(found) == 2 and found[0].period.year_before() == found[1].period:  # "H1 2025 vs H1 2024"
        is_part = found[0].period.is_under_a_year
        found = found[:1] if is_part else found
    label = text[found[0].start : found[-1].end] if found else text
    if found and (length := LENGTH_TO.search(text, 0, found[0].start)) and parse_period(length[0] + label):
        label = length[0] + label
    period = parse_period(text) or parse_period(label) or (found[0].period if len(found) == 1 else None)
    if period is None or period.calendar in ("yearless", "relative", "trailing"):
        return Caption()
    if period.months == 12 and _OCCASION.search(_LEGAL_NAME.sub("", text)):
        return Caption()
    is_so_far = re.search("截[至止]", text) or (found and _TO.search(text, 0, found[0].start))
    if period.months == 1 and is_so_far:  # All that came before, and not the month's.
        period = period._replace(months=0)
    return Caption(period=period, period_label=label)


def _free_text(text: str) -> Caption:
    if _STAMP.search(text) and not name_quantities([text]):
        return Caption()
    dated, unit = _dated(text), _unit(text)
    shares = [found[2] for found in _SCALE.finditer(text) if found[1]]
    folded = fold(text)
    basis: Basis | None = None
    if re.search(r"单[季月]|single[ -]quarter|非累计", folded):
        basis = "single"
    elif re.search(r"累计(?!折旧|摊销)|\bytd\b|year[ -]to[ -]date|cumulative", folded):
        basis = "ytd"
    title = re.sub(r" - (?:[A-Z]{3} \(|\$|shares).*", "", tidy(text))
    code = re.search(r"[(\[](\d{5,6}(?:\.[A-Z]{2})?)[)\]]", title)
    subject = split_unit(title.replace(code[0], " ") if code else title)[0]
    for mention in reversed(find_periods(subject)):
        subject = subject[: mention.start] + " " + subject[mention.end :]
    entity = _entity(subject.strip(" -—–~至"))
    subject = _LINKING_WORDS.sub("", subject.replace(entity, "").strip())
    subject = tidy(_KIND_OF_TABLE.sub("", subject.strip())).strip(" -—–:,，|·~至")
    if role_of(title) or parse_unit(title) or (unit and _SCALE.search(title[:16])) or not (subject or entity):
        title = subject = ""
    return replace(
        dated,
        title=title if subject else "",
        subject=subject,
        entity=entity,
        code=code[1] if code else "",
        unit=unit,
        share_scale=SCALE_WORDS[shares[0].lower()] if shares else None,
        basis=basis,
        of_gdp="% of gdp" in folded,
        of_growth=bool(
            _GROWTH.search(folded) if unit == PERCENT else not unit and _ONLY_GROWTH.search(folded)
        ),
    )


def quantity_in(subject: str) -> str:
    """What a breakdown's title says is measured: "Net sales" in "Acme Foods net sales by segment"."""
    pieces = _BROKEN_DOWN.split(_AGAINST_BUDGET.sub("", subject))
    *_, last = [piece for piece in pieces if piece] or [""]
    if not has_han(last):
        last = last if name_quantities(_OWNER.findall(last)) else _OWNER.sub("", last)
    elif len(pieces) > 1 and last == pieces[0] and (owned := _OWNED.fullmatch(last)):
        last = owned[1]
    is_quantity = name_quantities([last]) or is_amount_name(last)
    return last[0].upper() + last[1:] if is_quantity else subject


def name_for_figures(subject: str) -> str:
    """What a title calls them: "Sales" under "Sales report", and nothing under "Top customers"."""
    name = quantity_in(subject)
    if is_amount_name(amount := re.sub(_DOCUMENT, "", name, flags=re.I)) and amount != name:
        name = amount
    return "" if _NO_QUANTITY.search(name) or measure_kind(name) == "budget" else name


def _entity(title: str) -> str:
    """A legal name, or the name before the kind of report: 澜溪科技 in 澜溪科技合并利润表."""
    legal, report = _LEGAL_NAME.search(title), _REPORT.search(title)
    if legal and COMPANY.search(legal[0]) and not _GENERIC.search(legal[0]) and "合并" not in legal[0]:
        return legal[0].strip()
    name = _QUALIFYING.sub("", title[: report.start()]).strip(" -—–:,，|·_(") if report else ""
    return name if _is_name(name) else ""


def _is_name(text: str) -> bool:
    if not 2 <= len(text) <= 30 or _GENERIC.search(text) or _REPORT.search(text) or name_quantities([text]):
        return False
    return not text.isascii() or all(word[0].isupper() or word == "&" for word in text.split())
