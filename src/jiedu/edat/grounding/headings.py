"""What the Chinese headings above a table say of it. They come as a path: 分部业务 > 发电分部 > 毛利率."""

import re
from typing import NamedTuple

from jiedu.facts.catalogue import built_in

SELECTION = re.compile(
    r"\b(?:leading|most|top|main|major|best|ranked|ranking|leaders|\w{3,}est)\b|前.{1,2}[大名]", re.I
)
_ENDING = re.compile(
    r"(?:的|及其?|和)?(?:主要|总体|具体)?(?:(?:构成|结构|变动|变化|情况|明细|分析)[及与和其]*)+$"
)
_ASPECT = re.compile("^(?:报告期内?)?(?:公司)?|的?(?:账龄(?:分布)?|基本)$")
_BREAKDOWN = re.compile(r"构成|结构|明细|按.*分|分(?:产品|地区|行业|季度)")
_BROKEN_DOWN = re.compile(
    r"((?:主营业务|其他业务|营业|销售)?(?:收入|成本|毛利)|(?:销售|管理|研发|财务|期间|制造)费用|存货|货币资金"
    r"|非?流动(?:资产|负债))(?:按[^及与和、]+|分(?:产品|地区|行业|季度)|(?:结构|构成)[及与和其]*变[动化]趋势)?"
)
# Words about the report rather than the business. A way of dividing a table does not narrow it.
_ABOUT_THE_REPORT = re.compile(
    r"按.*|分(?:产品|品种|地区|区域|行业|季度|模式|性质)|[（(][^）)]*[）)]|截至.*|\d+年度?|最?近.年(?:及一期)?"
    r"|报告期[内末]?|同行业?|(?:可比)?(?:上市|本)?公司|发行人|本行|管理层|分部业务|各项目?|主要|总体|整体"
    r"|具体|基本|重要|相关|进一步|分析|讨论|情况|状况|变动|变化|波动|趋势|构成|结构|明细表?|分布|原因|影响|因素"
    r"|来源|比较|对比|匹配|关系|指标|项目|科目|水平|规模|质量|能力|效率|信息|增[长加幅]|逐[年项]|地区|区域|年度|纵向|比例|占比|及其|以及|[的及与和对、，\s]"
)
_MEASURED = (
    r"(?:(?:[非总净]|财务|会计|经营|成果|业绩|盈利|偿债|营运|周转|持续|[长短]期|流动性?|资产|负债|股东权益|利润表?"
    r"|(?:投资|筹资)?活动|产生|现金|流量?|主营业务|营业外?|销售|综合|收[入支]|支出|成本|毛利|期间|费用|经常性|损益"
    r"|其他|账龄|坏账|跌价|减值|准备|计提|提取|余额|金额|[率额量])+)"
)
_ONLY_MEASURED = re.compile(_MEASURED)
_PART = re.compile(rf"(.{{2,}}?){_MEASURED}?")
_NOT_A_PART = re.compile("收入|成本|利润|费|差异|^业务$")
_DIVISION = re.compile("分部|板块|事业部")
_RATE = re.compile("毛利率|净利率|利润率")
_NOT_THE_RATE = re.compile("影响|贡献|敏感|占比|比重|结构|构成|原因|因素|收入|成本")


class Headings(NamedTuple):
    last: str = ""  # Without "analysis of".
    broken_down: str = ""  # The amount that the rows are said to make up: 营业收入 in 营业收入按地区分类.
    item: str = ""  # What may be an item of the accounts: 应收账款 in 应收账款 > 账龄分析.
    rate: str = ""  # The one rate that the table is said to give: 毛利率 in 分地区毛利率分析.
    may_be_part: bool = False  # Some word may name a product or a division, and not the whole company.
    parts: tuple[str, ...] = ()  # The headings that are no more than such a name.


def headings_of(path: str) -> Headings:
    steps = [step.strip() for step in path.split(">")]
    # One such as 按地区划分 names no subject.
    last = next((step for step in reversed(steps) if not step.startswith(("按", "分产品", "分地区"))), "")
    last = _ENDING.sub("", last).removeprefix("公司")
    if path.isascii():
        return Headings(last)
    # A lone title mostly names the company itself.
    names = [_names(step) for step in steps if len(steps) > 1 or _DIVISION.search(step)]
    parts = (found[0] for found, step in zip(names, steps, strict=False) if found and _is_only(found, step))
    items = (_ASPECT.sub("", _ENDING.sub("", step)) for step in reversed(steps))
    return Headings(
        last,
        _broken_down(path, last),
        next(filter(None, items), ""),
        _rate(steps),
        any(names),
        tuple(dict.fromkeys(parts)),
    )


def _broken_down(path: str, heading: str) -> str:
    """Under a bare 存货, or 收入及毛利构成, a table may be of anything."""
    found = _BROKEN_DOWN.fullmatch(heading)
    is_breakdown = found and _BREAKDOWN.search(path, path.rfind(heading))
    return found[1] if found and is_breakdown and not SELECTION.search(path) else ""


def _rate(steps: list[str]) -> str:
    near = steps[-1] if _RATE.search(steps[-1]) else " ".join(steps[-2:])
    rates = set(_RATE.findall(near))
    return rates.pop() if len(rates) == 1 and not _NOT_THE_RATE.search(near) else ""


def _names(heading: str) -> list[str]:
    """What is left of a heading without the words that any company's accounts use."""
    if built_in().find(_ENDING.sub("", heading)):
        return []
    pieces = (piece for piece in _ABOUT_THE_REPORT.split(heading) if not _ONLY_MEASURED.fullmatch(piece))
    named = (_PART.fullmatch(piece) for piece in pieces if not built_in().find(piece))
    return [found[1] for found in named if found and not built_in().find(found[1])]


def _is_only(names: list[str], heading: str) -> bool:
    rest = _ENDING.sub("", heading).removeprefix(names[0])
    is_whole = not rest or _ONLY_MEASURED.fullmatch(rest) is not None
    return len(names) == 1 and is_whole and not _NOT_A_PART.search(names[0])
