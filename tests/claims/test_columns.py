"""What is worked out down a column or along a row, and the words that pick the line. All invented."""

import pytest
from claims.test_free_wording import verdict
from claims.wordings import linker_of

STORES = """Store,Region,Sales 2024 ($),Sales 2023 ($),Hires,Average wait (minutes)
Alder,North,1200,1000,12,4.25
Birch,North,900,950,29,7.75
Cedar,South,700,500,14,3.15
Total,,2800,2450,55,
"""
MONTHS = """Month,Orders,On-time rate (%)
Jan 2025,4100,96.2
Feb 2025,3800,94.7
Mar 2025,4400,93.1
Apr 2025,4700,95.8
"""
YEARS = """$ million,2022,2023,2024
Revenue,800,900,1000
EBIT,80,99,90
Write-downs,3,10,50
Employees (people),4000,4200,4100
"""
BUDGET = """Service,Budget ($),Actual ($)
Parks,500,500
Roads,800,880
Waste,600,570
"""
QUARTER = """$ thousand,Three months ended June 30 2025,Six months ended June 30 2025
Revenue,520,990
Net income,61,104
"""
PRICES = """类别,9月环比涨跌幅（%）,9月同比涨跌幅（%）
猪肉,1.4,15.8
鲜果,-1.2,5.4
衣着,0.3,-0.9
"""
WEEKS = """Week,Tickets opened,Tickets closed
Week 31,1240,1190
Week 32,1315,1260
Week 33,1180,1402
"""
FORECASTS = """Project,Spent to date ($m),Forecast at completion ($m)
Bridge,41.5,96.4
Depot,12.2,23.8
"""


@pytest.mark.parametrize(
    ("table", "text", "true", "false"),
    [
        (STORES, "Birch hired {} people.", "29", "14"),
        (STORES, "Customers at Birch waited {} minutes.", "7.75", "4.25"),
        (STORES, "Birch hired {} people than Alder.", "more", "fewer"),
        (STORES, "The North sold ${} in 2024.", "2,100", "2,400"),  # 1,200 + 900
        (STORES, "The top two stores made up {}% of sales.", "75", "70"),  # 2,100 of 2,800
        (STORES, "The gap in sales between the best and worst stores was ${} in 2024.", "500", "600"),
        (STORES, "{} did best, with sales up 40%.", "Cedar", "Birch"),
        (STORES, "Cedar had the {} sales, up 40%.", "lowest", "highest"),
        (STORES, "All stores but {} had higher sales.", "Birch", "Cedar"),
        (MONTHS, "The on-time rate was below 95% in {} of the four months.", "two", "three"),
        (MONTHS, "The on-time rate was {} 95% in February.", "below", "above"),
        (MONTHS, "Over the four months, there were {} orders.", "17,000", "15,000"),
        (YEARS, "{} was the only year in which EBIT fell.", "2024", "2023"),
        (YEARS, "Revenue crossed $850 million in {}.", "2023", "2024"),
        (YEARS, "The company began 2024 with {} employees.", "4,200", "4,100"),
        (YEARS, "Revenue was $1,000 million in 2024. A year earlier, it was ${} million.", "900", "800"),
        (YEARS, "Write-downs rose {} in 2024.", "fivefold", "ninefold"),
        (BUDGET, "{} was on budget.", "Parks", "Roads"),
        (BUDGET, "{} finished within budget.", "Waste", "Roads"),
        (QUARTER, "Revenue for the quarter was ${},000.", "520", "990"),
        (PRICES, "9月鲜果价格环比{}1.2%。", "下降", "上涨"),
        (PRICES, "9月猪肉价格同比上涨{}%。", "15.8", "18.5"),
        (WEEKS, "We closed 1,260 tickets in week {}.", "32", "31"),
        (FORECASTS, "The Depot is forecast to cost ${} million.", "23.8", "28.3"),
    ],
)
def test_a_true_sentence_is_supported_and_its_twin_is_wrong(table, text, true, false):
    assert [verdict(table, text.format(word)) for word in (true, false)] == ["supported", "wrong"]


def test_a_margin_is_of_the_profit_just_named():
    text = "EBIT fell 9% in 2024. The margin was {}%."
    assert verdict(YEARS, text.format("9.0")) == "supported" != verdict(YEARS, text.format("11.0"))


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (YEARS, "Revenue rose 11%, and the network expanded."),
        (YEARS, "Revenue rose 11%, and visits increased."),
        (YEARS, "Hotel revenue rose 9% in 2024."),
        (YEARS, "Revenue was more than $90 million in 2024."),
        (STORES, "Cedar is our biggest headache, with sales up 40%."),
        (STORES, "Birch is the most profitable store, with 29 hires."),
        (STORES, "Birch lost 29 customers."),
    ],
)
def test_what_the_table_does_not_show_is_neither_passed_nor_an_alarm(table, text):
    assert verdict(table, text) == "unverifiable"


def test_years_are_not_added_up_unless_the_words_say_so():
    assert verdict(YEARS, "Revenue was $2,700 million.") == "wrong"


def test_a_trend_is_said_of_the_amount_where_the_table_has_only_its_growth():
    table = "指标,2022年,2023年,2024年\n净利润增长率,30%,20%,10%\n"
    assert [verdict(table, f"利润稳步{word}。") for word in ("增加", "减少")] == ["supported", "wrong"]


def test_a_ranking_is_worked_out_once_for_all_the_claims_on_it():
    linker = linker_of(STORES)
    claims = linker.link(
        "Birch had the most hires. Cedar had the most hires. Alder had the most hires."
    ).claims
    assert [claim.verdict for claim in claims] == ["supported", "wrong", "wrong"]
    assert len(linker._index.rankings) <= 2  # With and without rows such as "Others".
