"""Budgets, totals and running figures in management reports. All invented, and worked by hand."""

import pytest

import jiedu
from jiedu.files import Upload

MONTH_AND_YEAR = ("Accounts - September 2024", "£000,This month,YTD", "Revenue,100,{}", "Net profit,10,70")
LEDGER = (
    "Fixed assets (£000),Buildings,Plant,Vans,Total", "At 1 April 2023,500,320,80,900",
    "Additions,25,64,19,108", "Disposals,0,-21,-14,-35", "At 31 March 2024,525,363,85,973",
)  # fmt: skip


def written(rows):
    return jiedu.write(Upload("table.csv", "\n".join(rows).encode())).text


def test_an_english_year_to_date_starts_in_january_only_if_its_size_agrees():
    nine, six = (written([row.format(total) for row in MONTH_AND_YEAR]) for total in (880, 600))
    assert "first nine months" in nine
    assert "nine months" not in six
    assert "year to date" in six


@pytest.mark.parametrize(
    ("rows", "said", "not_said"),
    [
        (
            ("Monitoring Q2 2024", "Service,Budget £m,Spend to date £m", "Care,80,44", "Roads,20,9"),
            "55.0% of the budget",
            "below budget",
        ),
        (
            (
                "Group,Worked WTE,In month budget £000,In month actual £000,In month variance £000",
                *("Medical,42,400,440,-40", "Nursing,158,600,570,30"),
            ),
            "above budget by £40,000, or 10.0%",
            "variance for",
        ),
        (
            (
                "Month,Budget,Actual,Cumulative budget,Cumulative actual",
                *("Apr,100,104,100,104", "May,100,101,200,205", "Jun,100,110,300,315"),
            ),
            "above budget by 15, or 5.0%",
            "first half",
        ),
        (
            ("Team,Rep,Won", "East,Ann,340", ",Bo,250", "East Total,,590", "West,Cy,470", ",Di,290"),
            "West / Cy",
            "Total / ",
        ),
        (LEDGER, "lowest listed was Vans", "highest for At"),
        (
            ("£k,Dec,Jan,Feb,Mar", "Receipts,340,260,300,360", "Closing balance,170,110,60,90"),
            "50.0%",
            "end of the year",
        ),
        (("SKU,Name,Issued", "10021,Bearing,480", "10022,Belt,45", "10035,Motor,9"), "Bearing", "10,035"),
        (
            ("Supplier,Spend,Cumulative %", "Ash,500,50%", "Elm,300,80%", "Oak,200,100%"),
            "Ash",
            "Cumulative",
        ),
        (
            ("EBITDA bridge,£m", "FY23 EBITDA,48", "Volume,5", "Price,7", "Wages,-4", "FY24 EBITDA,56"),
            "volume (effect) at £5 million",
            "highest for FY24",
        ),
        (
            (
                "£000,Budget,Actual",
                "Teaching staff,1750,1820",
                "Premises,280,260",
                "Total expenditure,2030,2080",
            ),
            "£1.82 million",
            "1,820",
        ),
        (("机构,余额（亿元）,比年初", "全行,100,6", "城东支行,60,4", "城西支行,40,2"), "占比60.0%", "第1位"),
        (
            (
                "分厂,单耗(度/吨),单耗定额(度/吨),上年单耗(度/吨)",
                "甲,450,440,500",
                "乙,510,480,500",
                "丙,410,420,400",
            ),
            "下降10.0%",
            "12.0%",
        ),
        (
            ("客户,销售额(万元),占全部销售比例", "甲,420,21%", "乙,360,18%", "丙,220,11%", "合计,1000,50%"),
            "420万元",
            "42.0%",
        ),
        (
            (
                "物料,上期单价(元),本期单价(元),本期金额(元)",
                "大米,100,110,3300",
                "鸡蛋,200,190,1900",
                "青菜,4,5,500",
            ),
            "上升25.0%",
            "矛盾",
        ),
    ],
)
def test_what_is_said_and_what_is_not(rows, said, not_said):
    text = written(rows)
    assert said in text
    assert not_said not in text
