"""Titles that would misdate a table, and totals and units that would mislead. All are invented."""

import pytest

from jiedu.errors import AmbiguousError

SHOPS = ("店铺,销售额(万元)", "旗舰店,820", "专营店,410", "奥莱店,150", "合计,1380")
STORES = ("Leeds,124,118", "York,91,95", "Hull,73,70", "Total,288,283")


@pytest.mark.parametrize(
    ("rows", "true", "false"),
    [
        (("2025年双11销售情况", *SHOPS), "合计为1,380万元", "2025年销售额"),
        (("2025年国庆假期销售情况", *SHOPS), "合计为1,380万元", "2025年销售额"),
        (("2025年销售情况", *SHOPS), "2025年销售额合计为1,380万元", "同比"),
        (("销售情况（截至2025年6月）", *SHOPS), "合计为1,380万元", "2025年6月销售额"),
        (
            ("Sales for week commencing 3 March 2025", "Store,Sales,Last week", *STORES),
            "from last week",
            "year on year",
        ),
        (("Sales 9 March 2025", "Store,Sales,Last week", *STORES), "from last week", "year on year"),
        (("Sales September 2025", "Store,This year,Last year", *STORES), "288 this year", "nine months"),
        (("2025/26", "Service,Budget,Forecast outturn", *STORES), "forecast for Leeds is 118", "came in"),
        (
            ("部门,预算,实际,差异（预算-实际）", "销售部,120,135,-15", "研发部,200,180,20", "合计,320,315,5"),
            "比预算高12.5%",
            "差异（预算",
        ),
        (
            ("SKU,Product,Units", "A1,Kettle,120", "A2,Toaster,80", "A3,Blender,45", ",Total,245"),
            "Total units stood at 245",
            "A3 stood at 245",
        ),
        (
            ("Payer,Charges,Adjustments", "Ash,520,-210", "Elm,610,-150", "Oak,90,-20"),
            "highest for Elm",
            "highest for Oak",
        ),
        (
            ("Class,Target,Actual", "Equities,60%,64%", "Bonds,30%,27%", "Cash,10%,9%", "Total,100%,100%"),
            "Equities came in above target",
            "on target",
        ),
        (("($000)", "Item,2024,2025", "Loans outstanding,520,580", "Members,82,86"), "$580,000", "$86,000"),
        (("($000)", "Item,2024,2025", "Mortgages,520,580", "Members,82,86"), "$580,000", "$86,000"),
        (
            ("Revenue by visitor ($000)", "Item,2024,2025", "Guests,520,580", "Members,82,86"),
            "$86,000",
            "to 86",
        ),
    ],
)
def test_what_is_said_follows_from_the_table(write, rows, true, false):
    text = write(*rows).text
    assert true in text
    assert false not in text


def test_a_few_dated_expenses_are_a_ledger(write):
    entries = (
        "2025-03-02,文具,320",
        "2025-03-05,差旅费,1850",
        "2025-03-18,餐费,85",
        "2025-03-25,差旅费,2200",
    )
    with pytest.raises(AmbiguousError, match="separate transactions"):
        write("日期,项目,金额(元)", *entries)
