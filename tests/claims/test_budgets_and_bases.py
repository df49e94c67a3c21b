"""Budgets over several periods, and bases that are named in passing. All invented, and worked by hand."""

import pytest
from claims.test_free_wording import verdict

SPEND = """Department,Q1 budget (£),Q1 actual (£),Q2 budget (£),Q2 actual (£)
Marketing,120000,134500,140000,161200
Facilities,95000,108300,88000,86100
Training,25000,14200,30000,21600
"""
WEB = """Channel,Units Sep,Units Oct,Conv. rate Sep,Conv. rate Oct,Revenue Sep ($),Revenue Oct ($)
Search,720,324,3.1%,3.5%,2880,1296
Email,420,550,5.8%,5.2%,2100,2750
Social,710,930,1.2%,0.9%,3550,4650
"""
DEPOT = """Month,Orders,On-time rate (%)
Jan 2024,400,96.1
Feb 2024,500,94.0
Mar 2024,440,95.9
Apr 2024,600,93.2
May 2024,660,97.6
Jun 2024,900,98.1
"""
REGIONS = "Sales ($m),Q1,Q2,Q3,Q4\nSouthwest,400,470,550,620\nSoutheast,980,960,940,900\nNorth,50,60,55,70\n"
WATER = "年份,用水量（万吨）,毛利率\n2019,50,42.0%\n2022,48,39.5%\n2023,46,41.0%\n2024,40,43.0%\n"


@pytest.mark.parametrize(
    ("table", "text", "right", "wrong"),
    [
        (SPEND, "Facilities ran 14% over budget in {}.", "Q1", "Q2"),
        (SPEND, "Marketing is £{} over budget for the half.", "35,700", "37,500"),
        (SPEND, "Training has used {}% of its first-half budget.", "65", "56"),
        (WEB, "Search conversion {} by 0.4 percentage points.", "improved", "worsened"),
        (DEPOT, "Orders rose {}% from April to May.", "10", "15"),
        (DEPOT, "The on-time rate was below 95% in only {} months.", "two", "three"),
        (DEPOT, "Orders reached 900 in June, from {} at the start of the year.", "400", "450"),
        (DEPOT, "Orders were 900 in June, {} times as many as in April.", "1.5", "1.8"),
        (DEPOT, "In June the on-time rate was 2 points above where it was in {}.", "January", "February"),
        (DEPOT, "The on-time rate stayed within a band of 93% to {}%.", "98", "96"),
        (REGIONS, "Southwest's fourth-quarter sales were 55% higher than in the {}.", "first", "second"),
        (REGIONS, "{} declined every single quarter.", "Southeast", "North"),
        (SPEND, "The Facilities budget was cut by £{} for Q2.", "7,000", "1,900"),
        (DEPOT, "April had 600 orders. The on-time rate {} that month.", "fell", "improved"),
        (REGIONS, "Southeast fell by ${} million between the first and second quarters.", "20", "40"),
        (REGIONS, "Southwest made up {}% of first-half sales.", "29.8", "35.2"),
        (WATER, "2024年用水量降至40万吨，与上年相差{}万吨。", "6", "8"),
        (WATER, "用水量从2019年的50万吨降至2024年的40万吨，是原来的{}倍。", "0.8", "0.6"),
        (DEPOT, "The on-time rate {} from 94.0% to 95.9%.", "rose", "fell"),
        (DEPOT, "The on-time rate never dropped below {}%.", "93", "95"),
        (DEPOT, "Orders first broke the 650 mark in {}.", "May", "June"),
        (REGIONS, "North was at its highest in {}, at $70 million.", "Q4", "Q3"),
        (REGIONS, "In Q4 the gap between the top two was ${} million.", "280", "320"),
        (DEPOT, "Orders were 900 in June. In February they were {} the January level.", "1.25 times", "half"),
        (WATER, "2023年用水量为46万吨，比2022年{}2万吨。", "少用", "多用"),
        (WATER, "以{}年为基准，2024年用水量下降了20%。", "2019", "2022"),
        (WATER, "毛利率在{}年跌破过40%。", "2022", "2023"),
        (WATER, "2024年用水量同比下降{}%，接近一成半。", "13.0", "15.9"),
    ],
)
def test_one_word_makes_it_true_or_false(table, text, right, wrong):
    assert [verdict(table, text.format(word)) for word in (right, wrong)] == ["supported", "wrong"]


def test_a_loss_is_the_profits_whatever_came_before():
    table = "Item,2023,2024\nNet profit,-5,-8\nTotal assets,90,100\n"
    assert (
        verdict(table, "Total assets rose to 100. It has made a loss for two years running.") == "supported"
    )


def test_a_counted_noun_is_no_sum_of_money():
    assert verdict(WEB, "Search sales plunged 55% to just 324 cups.") == "supported"


@pytest.mark.parametrize("text", ["North rose to third.", "Southeast's Q4 was just under $0.88 billion."])
def test_what_the_table_does_not_show_is_not_supported(text):
    assert verdict(REGIONS, text) != "supported"
