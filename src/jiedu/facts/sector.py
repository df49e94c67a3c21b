"""Whether a company is a bank, insurer or broker, to which many ratios do not apply."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from jiedu.language.script import fold

if TYPE_CHECKING:
    from jiedu.facts.subject import Facts

_INDUSTRY = re.compile(r"银行|保险|证券|券商|信托|金融(?!科技|信息)|bank|insur|brokerage")
_NAME = re.compile(
    r"(?:银行|农商行|保险|人寿|人保|太保|证券|信托)(?!代码|简称|名称|交易|[存借贷]款|承兑|费|金)"
    r"|(?<!world )\b(?:bank|bancorp|bancshares|insurance)\b(?! (?:loan|borrowing|balance|cost|expense))"
)


def is_financial(facts: Facts) -> bool:
    industry = facts.attributes.get("industry")
    if industry:
        return bool(_INDUSTRY.search(fold(industry)))
    return bool(_NAME.search(fold(facts.entity or facts.table.title))) or _has_their_lines(facts)


def _has_their_lines(facts: Facts) -> bool:
    """A manufacturer with a finance arm has interest income and deposits too, so size decides."""
    if any("banking" in series.indicator.traits and series.records for series in facts.series):
        return True
    revenue = _largest(facts, "revenue", "total_revenue", "main_revenue")
    if _largest(facts, "net_interest_income", "earned_premium", "fee_income") > max(0.3 * revenue, 0):
        return _largest(facts, "cost_of_sales") <= 0.5 * revenue
    assets = facts.reported("total_assets")
    is_unrated = any(series.key == "current_ratio" and not series.records for series in facts.series)
    if is_unrated and _largest(facts, "debt_ratio") > 70:
        return True
    if assets is None:  # Nobody else earns such margins on such borrowing, and gives no liquidity.
        is_industrial = any(facts.reported(key) for key in ("current_ratio", "gross_margin"))
        is_geared = 85 < _largest(facts, "debt_ratio") < 97
        return not is_industrial and is_geared and _largest(facts, "net_margin") > 15
    size = _largest(facts, "total_assets")
    if _largest(facts, "deposits") > 0.4 * size > 0:
        return True
    # Their balance sheets have no current section, so a standard export leaves that line empty.
    recent = assets.periods[-3:]
    unclassified = any(s.key == "current_assets" and not any(map(s.value, recent)) for s in facts.series)
    return unclassified and _largest(facts, "total_liabilities") > 0.5 * size > 0


def _largest(facts: Facts, *keys: str) -> float:
    values = (series.value() for key in keys if (series := facts.reported(key)))
    return max((fact.value for fact in values if fact), default=0.0)
