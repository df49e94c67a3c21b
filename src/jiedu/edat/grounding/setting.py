"""What a Chinese row's label leaves to its table: what is measured, of what whole, and whose it is.

北区 is no figure, and 毛利率 under 发电分部 is not the company's. A sentence must stand without the table.
"""

import re
from collections.abc import Sequence

from jiedu.edat.grounding.scene import Scene
from jiedu.facts import Fact, Series

BARE_TOTAL = re.compile(r"合\s*计|总\s*计|小\s*计|总额")

_QUANTITY = re.compile(
    "收入|成本|毛利|利润|资产|负债|薪酬|损[失益]|收益|支出|现金|[费额量率价计款税比占值数]"
)
_OWN_MEASURE = re.compile(
    r"(?:产品|营业|销售|平均|单位)*(?:[单售均]价|价格|成本|收入|毛利率?|[销数]?量)(?:增长率?)?"
)
_UNIT_PRICE = re.compile("[单售]价|单位成本")  # Only one product has one.
_DIVIDED = ("收入", "成本", "毛利")  # Amounts whose parts take their name.
_ADJUSTMENT = re.compile("(?:坏账|跌价|减值)(?:准备|损失)|公允价值变动(?:损益|收益)")
_AGE = re.compile(r"[\d一二三四五六半].*[年月天](?:以[内上下])?")
# Sums that their parts give away, whatever the heading.
_SUMS = {
    "营业收入": ("主营业务收入", "其他业务收入"),
    "营业成本": ("主营业务成本", "其他业务成本"),
    "资产总额": ("流动资产", "非流动资产"),
    "负债总额": ("流动负债", "非流动负债"),
    "货币资金": ("银行存款", "(?:库存)?现金|其他货币资金"),
    "期间费用": ("销售费用|营业费用", "管理费用", "财务费用", "研发费用|$"),
}
_SHARE_ROUNDING = 0.011  # Points.


def names_quantity(words: str) -> bool:
    return _QUANTITY.search(words) is not None


def is_company_wide(series: Series, scene: Scene) -> bool:
    """Whether "the company's" may stand before it. An unknown name may be a product's, or a rival's."""
    if scene.many_entities:
        return True
    if scene.title.headings.may_be_part or any(_UNIT_PRICE.search(one.label) for one in scene.series):
        return False
    whole = whole_of(series, scene)
    if BARE_TOTAL.fullmatch(series.label):
        return bool(whole)
    if series in _parts(scene):  # The wages within one expense are not all of the company's.
        return bool(series.key and series.indicator.instant) or whole.endswith((*_DIVIDED, "期间费用"))
    return bool(series.key) or names_quantity(series.label + series.measure.replace("金额", ""))


def lead_of(scene: Scene) -> str:
    """What a passage must open by naming, since its rows do not: a product, or the item that they make up."""
    headings, labels = scene.title.headings, [series.label for series in scene.series]
    if scene.many_entities:
        return ""
    if parts := [part for part in headings.parts if not all(part in label for label in labels)]:
        is_named = re.compile("|".join(map(re.escape, headings.parts)))
        if all(_OWN_MEASURE.fullmatch(is_named.sub("", label)) for label in labels):
            return "".join(parts)
    rows = _parts(scene)
    if not rows or whole_of(rows[0], scene).endswith((*_DIVIDED, "期间费用", "总额")):
        return ""
    item = scene.facts.panel.catalogue.find(headings.item)
    is_a_row = any(headings.item in one.label or (item and one.key == item.key) for one in scene.series)
    return headings.item if item and not (is_a_row or headings.parts) else ""


def _parts(scene: Scene) -> list[Series]:
    """The rows that add up to the table's one bare total."""
    totals = [one for one in scene.series if BARE_TOTAL.fullmatch(one.label) and _is_level(one)]
    if len(totals) != 1 or scene.many_entities:
        return []
    return next((one.parts for one in scene.facts.breakdowns if one.total is totals[0]), [])


def whole_of(series: Series, scene: Scene) -> str:
    """The name of the bare total that this row is or is part of, if the table bears it out."""
    parts = _parts(scene)
    if not parts or not (series in parts or (BARE_TOTAL.fullmatch(series.label) and _is_level(series))):
        return ""
    whole = scene.title.headings.broken_down
    is_borne_out = _is_money(series) and all(one.label != whole for one in scene.series)
    return _sum_of([part.label for part in parts]) or whole * is_borne_out


def _sum_of(labels: list[str]) -> str:
    for name, parts in _SUMS.items():
        has_each = all(any(re.fullmatch(part, label) for label in [*labels, ""]) for part in parts)
        if has_each and all(re.fullmatch("|".join(parts), label) for label in labels):
            return name
    return ""


def quantity(series: Series, scene: Scene) -> str:
    """境内 is 境内收入 in a breakdown of revenue, 境内毛利率 in a table of margins, or else 境内金额."""
    if series.key or series.qualifier or not _is_level(series):
        return ""
    if series.unit.name == "%":
        return "" if gives_shares(scene) or series.measure else scene.title.headings.rate
    if _AGE.fullmatch(series.label):
        return "部分"
    whole = whole_of(series, scene)
    if whole.endswith(_DIVIDED):
        return whole[-2:]
    return series.measure if series.measure in ("收入", "成本", "余额") else "金额" * _is_money(series)


def gives_shares(scene: Scene) -> bool:
    """Whether its rows are percentages of a total of 100, so that 短期借款 is that item's share."""
    totals = (one for one in scene.series if one.role == "total" and set(one.printed_values()) == {100})
    is_plain = all(one.unit.name == "%" and not one.measure for one in scene.series)
    return is_plain and not scene.many_entities and any(totals)


def _is_money(series: Series) -> bool:
    is_money = series.unit.name == "CNY" or (series.measure == "金额" and not series.unit.name)
    return is_money and _is_level(series) and not series.unit.per


def _is_level(series: Series) -> bool:
    return series.meaning.aspect == "value"


def in_setting(label: str, series: Series, scene: Scene) -> str:
    """Under the heading 坏账准备, the row 应收账款 may be the allowance on receivables, not their sum."""
    found = _ADJUSTMENT.search(scene.title.heading)
    if not found or BARE_TOTAL.fullmatch(series.label) or _ADJUSTMENT.search(label):
        return label
    is_labelled = any(found[0] in series.label + series.measure for series in scene.series)
    return label if is_labelled else f"{found[0]}表中{label.removesuffix('金额')}一项"


def base_of(shares: Sequence[Fact], series: Series, scene: Scene) -> Series | None:
    """The row that these are shares of: the one that gives the same percentages."""

    def is_base(row: Series) -> bool:
        pairs = [(series.value(share.period), row.value(share.period), share.value) for share in shares]
        return all(
            part
            and whole
            and abs(100 * part.value - share * whole.value) < _SHARE_ROUNDING * abs(whole.value)
            for part, whole, share in pairs
        )

    if shares[0].operands:
        return shares[0].operands[1].series
    rows = (row for row in scene.series if row is not series and row.entity == series.entity)
    found = [row for row in rows if (len(shares) > 1 or row.role == "total") and is_base(row)]
    return found[0] if len(found) == 1 else None
