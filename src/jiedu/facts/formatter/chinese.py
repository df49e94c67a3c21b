"""Figures, periods and changes as Chinese reports print them."""

from collections.abc import Mapping, Sequence
from datetime import date

from jiedu.facts.catalogue import Indicator
from jiedu.facts.formatter.words import MEASURES, SYMBOLS, has_year, is_month_end, season
from jiedu.language.periods import Period
from jiedu.language.script import fold
from jiedu.language.units import CURRENCIES, Unit

_MEASURES = SYMBOLS | {english: chinese for chinese, english in reversed(MEASURES.items())}
_SHORT = 8  # Characters.
_NOT_RENAMED = ("收入合计", "收入总额")  # A charity's income is not 营业收入.


class Chinese:
    space = ""
    multiples: Mapping[float, str] = {1e3: "千", 1e4: "万", 1e6: "百万", 1e8: "亿", 1e12: "万亿"}
    ladder: Sequence[tuple[float, float]] = ((1e12, 1e8), (1e8, 1e4), (1e4, 1))
    plain_below = 1e7
    topics: Mapping[str, str] = {
        "profitability": "盈利能力",
        "growth": "成长能力",
        "solvency": "偿债能力",
        "efficiency": "营运能力",
        "cash_flow": "现金流",
        "traffic": "运营数据",
        "macro": "宏观经济",
        "market": "行情",
    }
    verbs: Mapping[str, str] = {
        "up": "增长",
        "down": "下降",
        "flat": "基本持平",
        "up amount": "增加",
        "down amount": "减少",
        "up points": "上升",
        "up level": "上升",
        "up quote": "上涨",
        "down quote": "下跌",
        "up budget": "高",
        "down budget": "低",
        "turned_positive": "由负转正",
        "turned_negative": "由正转负",
        "turned_positive profit": "扭亏为盈",
        "turned_negative profit": "由盈转亏",
        "loss_narrowed": "亏损收窄",
        "loss_widened": "亏损扩大",
        "loss_narrowed cash": "净流出收窄",
        "loss_widened cash": "净流出扩大",
    }
    phrases: Mapping[str, str] = {
        "company": "公司",
        "year": "同比",
        "period 1": "环比",
        "period 3": "环比",
        "period 6": "环比",
        "year_end": "较上年末",
        "budget": "较预算",
        "since": "较{}",
        "trailing": "最近12个月",
        "latest": "最近一期",
        "ended": "截至{}的报告期",
        "quarter ended": "截至{}的季度",
        "so far": "截至{}的本财年累计",
        "week ending": "截至{}的一周",
        "week starting": "{}起的一周",
        "this week": "本周",
        "last week": "上周",
        "estimate": "{}（预测）",
        "ytd": "表中各期数据按年初至期末的累计数理解。",
        "single": "表中各期数据按当期发生数（非累计）理解。",
        "period_end": "{}（按期末余额计算）",
        "reported": "{}（表中所列）",
        "average of": "平均{}",
        "streak": "连续{}期同向变动",
        "high": "{}期中的最大值",
        "low": "{}期中的最小值",
        "rank": "{}项从大到小排序",
        "median": "{}项的中位数",
    }

    def name(self, indicator: Indicator, label: str, aliases: Sequence[str]) -> str:
        """The table's own word where it is short: 销售额 stays 销售额, and 常住人口 is not just 人口."""
        label = label.removeprefix("期末").removeprefix("年末").removeprefix("月末")  # The period says so.
        longest = max(len(indicator.zh), _SHORT if indicator.importance <= 3 and "总" not in label else 0)
        is_tidy = len(label) <= longest and not label.endswith(("合计", "加权", "摊薄"))
        if (label == indicator.en and label.isupper()) or label in _NOT_RENAMED:
            return label
        if "GDP" in label:  # It may be a province's.
            return indicator.zh.replace("国内生产总值", "GDP")
        return label if is_tidy and fold(label) in aliases and not label.isascii() else indicator.zh

    def label(self, label: str, measure: str, qualifier: str) -> str:
        return f"{label}{measure}（{qualifier}）" if qualifier else label + measure

    def places(self, size: float, scale: float) -> int:
        return 2

    def money(self, number: str, multiple: str, currency: str) -> str:
        return number + multiple + CURRENCIES[currency][0]

    def quantity(self, number: str, multiple: str, measure: str) -> str:
        measure = _MEASURES.get(measure, measure)
        return f"{number}{multiple}{' ' * (measure.isascii() and bool(measure))}{measure}"

    def axis(self, multiple: str, unit: Unit) -> str:
        return (self.money if unit.name in CURRENCIES else self.quantity)("", multiple, unit.name).strip()

    def points(self, number: str) -> str:
        return f"{number}个百分点"

    def ordinal(self, place: int) -> str:
        return f"第{place}"

    def span(self, period: Period) -> str:
        last, months = period.end.month, period.months
        year = self._year(period)
        if not is_month_end(period.end):
            return f"截至{self.day(period.end)}的{'年度' if months == 12 else f'{months}个月'}"
        if months == last == 12:
            return year or "全年"
        if months == 1:
            return f"{year}{last}月"
        if months == 3 and not last % 3:
            return f"{year}第{'一二三四'[last // 3 - 1]}季度"
        if months == 6 and not last % 6:
            return f"{year}{'上' if last == 6 else '下'}半年"
        if months == last == 9:
            return f"{year}前三季度"
        if months <= last:
            return f"{year}{last - months + 1}-{last}月"
        if last == 12 and not months % 12:
            return f"{period.start.year}-{year}"
        return f"截至{year}{last}月的{'年度' if months == 12 else f'{months}个月'}"

    def end(self, period: Period) -> str:
        month, year = period.end.month, self._year(period)
        if not is_month_end(period.end):
            return self.day(period.end)
        if month == 12:
            return f"{year or '年'}末"
        if period.calendar == "fiscal" and not month % 3:
            return self.span(period._replace(months=3)) + "末"
        return f"{year}{month}月末"

    def day(self, day: date) -> str:
        return f"{day.year}年" * has_year(day) + f"{day.month}月{day.day}日"

    def during(self, when: str, period: Period) -> str:
        return when

    def _year(self, period: Period) -> str:
        if period.calendar == "season":
            return f"{season(period)}年度"
        return (
            ""
            if period.calendar == "yearless"
            else f"{period.end.year}{'财' * (period.calendar == 'fiscal')}年"
        )
