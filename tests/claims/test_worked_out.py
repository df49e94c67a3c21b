"""Ratios, sums and comparisons that a writer works out across rows. All invented, and worked by hand."""

import pytest
from claims.test_free_wording import verdict
from claims.wordings import linker_of

UNITS = """Unit,Revenue 2023 ($m),Revenue 2024 ($m),Operating profit 2023 ($m),Operating profit 2024 ($m)
Pumps,500,640,50,96
Valves,300,270,45,27
Seals,120,110,6,22
"""
BUDGET = """部门,预算（万元）,实际支出（万元）,差异（万元）,上年实际（万元）
甲部,400,436,36,450
乙部,300,327,27,280
丙部,200,185,-15,160
合计,900,948,48,890
"""
QUARTERS = """$ thousand,Q1 2024,Q2 2024,Q3 2024,Q4 2024,FY 2024,FY 2023
Revenue,200,240,210,350,1000,800
Net income,20,30,25,50,125,100
"""
PLAN = """Source (£000),2023 actual,2024 actual,2025 budget
Grants,900,840,756
Legacies,400,520,560
"""
PRICES = """品种,本周均价（元/公斤）,上周均价（元/公斤）
猪肉,22.4,23.1
鸡蛋,9.6,10.4
"""
CITIES = """城市,GDP（亿元）,常住人口（万人）,出生率（‰）
临江市,9860,850,7.6
云州市,3200,500,6.2
北岭市,1800,400,4.7
"""
MONTHS = """Month,Orders,Revenue ($),Return rate
Mar 2025,4100,205000,9.4%
Apr 2025,3800,209000,8.6%
May 2025,4400,264000,7.8%
"""
BALANCE = """£m,31 March 2025,31 March 2024
Long-term debt,140,165
Total equity,358,322
Total assets,592,581
"""


@pytest.mark.parametrize(
    ("table", "text", "true", "false"),
    [
        (UNITS, "Pumps had an operating margin of {}% in 2024.", "15.0", "10.0"),  # 96 of 640
        (UNITS, "{} had the highest operating margin in 2024.", "Seals", "Pumps"),  # 20%, and 15%
        (UNITS, "The operating margin was {}% in 2024.", "14.2", "12.4"),  # 145 of 1,020
        (UNITS, "Revenue fell at two of the three units: Valves and {}.", "Seals", "Pumps"),
        (UNITS, "Only {} grew revenue in 2024.", "Pumps", "Seals"),
        (UNITS, "Revenue at {} was more than the other units combined.", "Pumps", "Valves"),
        (UNITS, "The gap in revenue between Pumps and Seals was ${} million.", "530", "350"),
        (UNITS, "Revenue ranges from $110 million at Seals to ${} million at Pumps.", "640", "460"),
        (UNITS, "Valves and {} both cut revenue by 10%.", None, "Seals"),
        (BUDGET, "甲部支出同比{}。", "下降", "增长"),  # It is over budget, and below last year.
        (BUDGET, "两个超支部门合计超支{}万元。", "63", None),  # 36 + 27
        (BUDGET, "三个部门中有两个超预算，分别是甲部和{}。", "乙部", "丙部"),
        (QUARTERS, "Revenue grew {}% in 2024.", "25", "52"),
        (QUARTERS, "Q4 accounted for {}% of full-year net income.", "40", "30"),
        (QUARTERS, "In the first half, revenue was ${} thousand.", "440", "560"),
        (PLAN, "Grants are budgeted to fall {}% in 2025.", "10", "16"),
        (PRICES, "本周猪肉均价为{}元/斤。", "11.2", "22.4"),
        (PRICES, "本周猪肉均价为每{}22.4元。", "公斤", "斤"),
        (CITIES, "北岭市出生率为4.7{}。", "‰", "%"),
        (CITIES, "云州市人均GDP为{}万元。", "6.4", "4.5"),
        (CITIES, "临江市GDP距离万亿大关只差{}亿元。", "140", "410"),
        (CITIES, "云州市常住人口比北岭市多100万人，GDP也{}后者。", "高于", "低于"),
        (MONTHS, "{} brought revenue of $264,000 from 4,400 orders.", "May", "April"),
        (MONTHS, "The return rate {} to 7.8% in May.", "improved", "worsened"),
        (MONTHS, "The average order value was ${} in May.", "60", "55"),
        (BALANCE, "Total assets stood at £{}m at the year end.", "592", "529"),
        (BALANCE, "Total equity was £358m, against £{}m at the previous year end.", "322", "232"),
        (UNITS, "Pumps grew revenue to $640 million, from $500 million in {}.", "2023", "2024"),
        (QUARTERS, "Net income, defined as revenue less costs, was ${} thousand in Q4.", "50", "30"),
        (CITIES, "云州市出生率排{}第二。", "倒数", None),
        (CITIES, "临江市出生率排{}第一。", None, "倒数"),
        ("year,revenue_usd_m\n2023,6480\n2024,6930\n", "Revenue was $6.93 {} in 2024.", "billion", "million"),
        ("year,wait_minutes\n2023,42\n2024,84\n", "The wait was 84 {} in 2024.", "minutes", "hours"),
        (BALANCE, "Equity (assets less liabilities) was £{}m in March 2025.", "358", "385"),
        (BALANCE, "The ratio of long-term debt to equity was {} in March 2025.", "0.39", "0.51"),
    ],
)
def test_a_true_sentence_is_supported_and_its_twin_is_wrong(table, text, true, false):
    wanted = {word: found for word, found in ((true, "supported"), (false, "wrong")) if word}
    assert {word: verdict(table, text.format(word)) for word in wanted} == wanted


def test_a_quarter_is_not_added_to_its_own_months():
    table = "门店,7月,8月,9月,三季度合计\n东店,186,204,251,641\n西店,142,135,168,445\n"
    assert verdict(table, "东店累计641。") == "supported" != verdict(table, "东店累计1282。")


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (MONTHS, "Mobile devices accounted for two-thirds of orders in May."),
        (MONTHS, "The return rate is the lowest among its peers."),
        (CITIES, "云州市的绿化率约为45%。"),
    ],
)
def test_what_the_table_does_not_show_is_neither_passed_nor_an_alarm(table, text):
    assert verdict(table, text) == "unverifiable"


def test_in_a_market_a_sentence_that_names_no_company_adds_up_none():
    names = [f"Firm{first}{second}" for first in "abcdef" for second in "ghijkl"]
    rows = [
        f"{name},{year},{at + 3 * year},{at + 5}" for at, name in enumerate(names) for year in (2023, 2024)
    ]
    linker = linker_of("\n".join(["Company,Year,Revenue,Net profit", *rows]))
    text = "\n".join(
        f"{name} had revenue of {at + 6072}. Net profit was 99." for at, name in enumerate(names)
    )
    assert [claim.verdict for claim in linker.link(text).claims] == ["supported", "wrong"] * len(names)
    assert not linker._index._sums  # One for each claim would make a market's check quadratic.
