"""Scorelines, narrowed fields, and periods that a sentence only implies. All invented, and worked by hand."""

import pytest
from claims.test_free_wording import verdict

from jiedu.claims.index import Grade
from jiedu.claims.subjects import Subject
from jiedu.claims.vocabulary import vocabulary
from jiedu.facts.catalogue import UNKNOWN, built_in

UNITS = """Unit,Profit 2022 ($m),Profit 2023 ($m),Profit 2024 ($m)
Pumps,50,80,96
Valves,60,70,73
Seals,30,26,22
"""
SHOPS = """Shop,Format,Sales 2023 (£000),Sales 2024 (£000)
Ashby,High street,300,330
Brigg,High street,200,190
Cole,Mall,500,560
Dent,Outlet,100,120
"""
TEAMS = """Team,Joiners,Leavers,Pupils,Teachers
North,30,12,1200,100
South,9,14,900,50
West,8,5,600,30
"""
BEDS = """Indicator,2020,2021,2022,2023
Occupancy (%),88,76,85,91
"""
AGEING = """Age,30 June 2024 ($000),30 September 2024 ($000)
Not yet due,900,800
1-30 days,200,300
31-60 days,100,90
Over 60 days,50,70
Total,1250,1260
"""
FUNDS = """,Unrestricted 2024 (£),Restricted 2024 (£),Total 2024 (£),Total 2023 (£)
Donations,600,200,800,700
Investment income,340,0,340,270
"""
PLAN = """€000,Actual 2023,Budget 2024,Actual 2024,Budget 2025
Travel,900,1000,1230,1100
Rent,400,420,400,440
"""
LEADS = """Channel,Leads,New customers
Email,2000,220
Social,5000,180
Events,800,96
"""
MODES = """运输方式,2019年（万人次）,2024年（万人次）,2025年（万人次）
铁路,400,560,610
公路,600,420,390
合计,1000,980,1000
"""
COSTS = """险种,2023年费用率,2024年费用率
车险,27.6%,25.1%
农险,20.0%,19.6%
健康险,26.5%,26.3%
"""
SEASONS = """季度,经营现金流净额（万元）
2023Q1,-960
2023Q2,210
2023Q3,400
2023Q4,2480
2024Q1,-740
2024Q2,-800
"""
PACK = """£'000,March actual,March last year,YTD actual
Revenue,3360,3000,9240
"""
PER_HEAD = """指标,城镇居民2024年（元）,城镇居民2023年（元）,农村居民2024年（元）,农村居民2023年（元）
人均可支配收入,52400,50100,23850,22360
工资性收入,31440,29860,10260,9480
"""
PROVISIONS = """账龄,期末余额（万元）,期末坏账准备（万元）,期初余额（万元）,期初坏账准备（万元）
1年以内,8640,432,7200,360
1至2年,2150,215,2560,256
"""


@pytest.mark.parametrize(
    ("table", "text", "true", "false"),
    [
        (UNITS, "Pumps overtook Valves in profit in 2023, at $80m to ${}m.", "70", "77"),
        (UNITS, "Pumps overtook Valves in 2023, and by 2024 the gap between them was ${}m.", "23", "32"),
        (UNITS, "After making $26m in 2023, Seals fell to ${}m the following year.", "22", "30"),
        (SHOPS, "{} was the only high street shop to grow.", "Ashby", "Brigg"),
        (SHOPS, "Sales across the four stores rose to £{} million.", "1.2", "1.4"),
        (TEAMS, "Joiners outnumbered leavers in {} of the three teams.", "two", "one"),
        (TEAMS, "The pupil-teacher ratio in North is {} to 1.", "12", "18"),
        (BEDS, "Occupancy was below 80% only once, in {}.", "2021", "2022"),
        (AGEING, "Overdue balances rose to ${} thousand.", "460", "490"),  # 300 + 90 + 70
        (FUNDS, "Investment income {} from £270 to £340.", "rose", "fell"),
        (PLAN, "Travel ran {}% over its 2024 plan.", "23", "32"),
        (PLAN, "The 2025 budget for rent is €440,000, {}% above the 2024 outturn.", "10", "4.8"),
        (LEADS, "Social produced 5,000 leads, but only {}% of them became customers.", "3.6", None),
        (MODES, "2019年公路占总量的60%，2025年降至39%，下降{}个百分点。", "21", None),
        (COSTS, "车险费用率降幅最大，为{}个百分点。", "2.5", "1.5"),
        (UNITS, "In 2024 Valves rose by 4% and Pumps by {}%.", "20", "12"),
        (UNITS, "In 2024 there was more profit at Pumps ($96m) than Valves (${}m).", "73", "22"),
        (BEDS, "Occupancy bottomed out in 2021 before rising {} points.", "9", "19"),
        (SHOPS, "Sales at Cole (note 4) were £{},000 in 2024.", "560", "650"),
        (SEASONS, "两年的一季度经营现金流均为{}。", "负", "正"),
        (SEASONS, "经营现金流在2023年四季度见顶后连续两个季度{}。", None, "上升"),
        (PACK, "Revenue was £{}k in March last year.", "3,000", "3,360"),
        (PER_HEAD, "2024年农村居民人均工资性收入为{}元。", "10260", "12060"),
        (PROVISIONS, "期初1年以内的坏账准备为{}万元。", "360", "432"),
    ],
)
def test_the_true_claim_is_supported_and_the_false_one_is_not(table, text, true, false):
    assert true is None or verdict(table, text.format(true)) == "supported"
    assert verdict(table, text.format(false or "47")) in (("wrong",) if false else ("wrong", "unverifiable"))


def test_a_name_that_only_the_linker_knows_is_an_unknown_indicator():
    catalogue = built_in()
    own = [
        key for key in vocabulary("names")["names"] if key.removesuffix("_growth") not in catalogue.indicators
    ]
    assert "natural_growth" in own
    assert all(catalogue.by_key(key) is UNKNOWN for key in own if key not in catalogue.indicators)


def test_a_subject_without_rows_has_no_grade():
    assert Subject([], Grade.LIKELY).widened([]).grade is Grade.OTHER
