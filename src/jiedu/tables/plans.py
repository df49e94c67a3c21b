"""Headers that name a plan, and which column holds the figures to set against it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from jiedu.language.periods import Period
from jiedu.tables.columns import Column
from jiedu.tables.heading import Heading
from jiedu.tables.labels import read_label
from jiedu.tables.vocabulary import measure_kind

PLAN = re.compile(
    r"^.{0,3}(?:计划|目标|任务)|(?:计划|目标|任务|预算|指标)$|\b(?:budget|plan|target|goal|quota)\b", re.I
)
USED = re.compile(
    r"已(?:执行|支出|使用|支付|完成)[数额]?$|\b(?:(?:amount )?spent(?: to date)?|spend to date)$", re.I
)
_COLLECTED = re.compile(r"(?:入库|征收|收缴|到位|拨付)[数额]?(?=$|[(（])")
_TO_DATE = re.compile(r" to[ -]date\b", re.I)
_PLAN_OF = re.compile(
    r"(?P<span>[月季年]度?|全年|monthly |quarterly |annual )?(?P<name>.{2,}?) ?"
    r"(?P<word>任务|目标|计划|target|quota)",
    re.I,
)
_DONE = "(?:实际|actual )?{}(?:金?额|量|数|收入|完成| met| achieved)?"
_FORECAST_TITLE = re.compile(
    r"\b(?:forecast|projections?)\b|预测|\b(?:plan|targets|quotas)(?: (?:for )?(?:fy ?)?\d+)?(?: \(.*\))?$"
    r"|(?:目标|任务|计划|预算)分解|(?:目标|计划)表?(?:\(.*\))?$"
    r"|(?:\d{4}|fy ?\d\d|/\d\d)(?: [a-z]+)? budget(?: \(.*\))?$|\bbudget (?:for )?(?:\d{4}|fy)"
    r"|\d{4}年.{0,8}预算(?:表|草案|方案)?(?:\(.*\))?$",
    re.I,
)
_NOT_ONLY_A_PLAN = re.compile(
    r"\b(?:actuals?|vs|versus|against|and forecast|rolling|accuracy|error|results?|outturn|achieved)\b"
    r"|pension|实际|执行|完成|滚动|[及与和]预测|决算",
    re.I,
)
LEFT_OVER = re.compile(r"remaining|available|committed|outstanding|shortfall|剩余|结余|缺口|^未", re.I)


def is_all_planned(title: str, headers: list[str], periods: Iterable[Period]) -> bool:
    """Under "Cash flow forecast" or "2026 budget", months are plans even when their dates have passed.

    A run of years is not, since it usually starts with some history.
    """
    kinds = {measure_kind(word) for header in headers for word in re.findall(r"\w+", header)}
    if kinds & {"budget", "forecast"} or _NOT_ONLY_A_PLAN.search(" ".join((title, *headers))):
        return False
    years = {period.end for period in periods if period.months == 12}
    return _FORECAST_TITLE.search(title) is not None and len(years) < 2


def with_actuals(figures: list[Column]) -> list[Column]:
    """Beside a target, some headers only say that they hold what has been done of it."""
    names = [read_label(column.header).name for column in figures]
    kinds = list(map(measure_kind, names))
    if "budget" not in kinds:
        return figures
    if any(kind == "budget" and _TO_DATE.search(name) for name, kind in zip(names, kinds, strict=True)):
        # "Actual to date" is no share of "Budget to date": the two are for the same months.
        return [c if kind else _reworded(c, _TO_DATE, "") for c, kind in zip(figures, kinds, strict=True)]
    verbs = {found[0] for column in figures if (found := _COLLECTED.search(column.header))}
    if "value" in kinds or len(verbs) != 1 or any("出库" in name for name in names):
        return figures
    return [_reworded(column, _COLLECTED, "完成") for column in figures]  # 累计入库


def _reworded(column: Column, old: re.Pattern[str], new: str) -> Column:
    return replace(column, parts=[old.sub(new, part) for part in column.parts])


def name_plans(headings: list[Heading]) -> None:
    """销售任务 or 月度销售目标 is the budget of 销售额, unless 销售量 is there too."""
    for plan in (heading for heading in headings if not (heading.measure or heading.period)):
        if not (found := _PLAN_OF.fullmatch(plan.name.name)):
            continue
        done = re.compile(_DONE.format(re.escape(found["name"])), re.I)
        actuals = [h for h in headings if done.fullmatch(h.name.name) and h.unit == plan.unit]
        # A month's or a year's target needs figures that say what they cover.
        is_comparable = not found["span"] or all(heading.period for heading in actuals)
        if len({heading.name.name for heading in actuals}) == 1 and is_comparable:
            plan.name, plan.measure = actuals[0].name, (found["span"] or "") + found["word"]
