"""Surveys, a year's budget, and ratios of two columns. All invented, and worked by hand."""

import pytest
from claims.test_free_wording import verdict

POLL = """Main way of paying (%),All adults,18-34,35-54,55+
Card,52,48,57,51
Phone,27,46,25,10
Cash,21,6,18,39
Base (n),1500,450,600,450
"""
TO_DATE = """$000,September,Year to date,Annual budget
Revenue,500,4200,6000
Travel,12,90,100
"""
ADS = """Channel,Spend ($),Impressions,Clicks,Conversions,Revenue ($)
Search,20000,400000,16000,800,100000
Social,12000,900000,9000,300,36000
Video,8000,700000,3500,100,12000
"""
STORES = """门店,营业额（万元）,面积（平方米）,员工人数,毛利（万元）,毛利率
东门店,600,300,12,180,30.0%
西街店,400,250,5,160,40.0%
南湖店,200,400,8,40,20.0%
"""
STAFF = """部门,期初人数,入职人数,离职人数
研发部,120,30,12
销售部,80,14,20
"""
MARGINS = """,2021,2022,2023,2024
Revenue ($m),100,120,150,140
Operating margin,5%,7%,9%,8%
"""
DEPOTS = """指标,甲仓,乙仓,丙仓
一季度单量（万单）,100,80,50
二季度单量（万单）,120,72,55
一季度准时率（%）,97.0,95.0,96.0
二季度准时率（%）,98.0,94.5,96.5
"""


@pytest.mark.parametrize(
    ("table", "text", "true", "false"),
    [
        (POLL, "52% of the {} adults pay by card.", "1,500", "1,300"),
        (POLL, "Among 18-34s, {}% pay by phone.", "46", "10"),
        (POLL, "Among the oldest group, {}% pay in cash.", "39", "21"),
        (POLL, "Among the youngest, {}% pay by phone.", "46", "10"),
        (POLL, "The survey had {} respondents.", "1,500", "1,050"),
        (TO_DATE, "Revenue so far is {}% of the annual budget.", "70", "84"),
        (TO_DATE, "Travel has used {}% of its annual budget.", "90", "12"),
        (ADS, "Search had a click-through rate of {}%.", "4.0", "1.0"),
        (ADS, "The cost per conversion on Social was ${}.", "40", "25"),
        (ADS, "{} had the best return on ad spend.", "Search", "Video"),  # 5.0, and 1.5
        (STORES, "西街店坪效为每平方米{}万元。", "1.6", "2.6"),
        (STORES, "{}的坪效最高。", "东门店", "南湖店"),  # 2.0, and 0.5
        (STORES, "三家门店整体毛利率为{}%。", "31.7", None),  # 380 of 1,200
        (STAFF, "研发部入职30人，离职12人，净增{}人。", "18", None),
        (MARGINS, "The operating margin rose from 5% to 7% to {}%.", "9", None),
        (MARGINS, "Revenue {} in 2024, ending two years of growth.", "fell", "rose"),
        (DEPOTS, "乙仓二季度单量环比{}10%。", "下降", "增长"),
        (DEPOTS, "甲仓准时率提高{}个百分点。", "1", "3"),
    ],
)
def test_the_true_claim_is_supported_and_the_false_one_is_not(table, text, true, false):
    assert verdict(table, text.format(true)) == "supported"
    if false:
        assert verdict(table, text.format(false)) == "wrong"
    else:
        assert verdict(table, text.format("47")) != "supported"


def test_a_right_figure_does_not_bear_out_an_unknown_superlative():
    assert verdict(ADS, "Search had 16,000 clicks.") == "supported"
    assert verdict(ADS, "Search, the oldest channel, had 16,000 clicks.") == "unverifiable"


def test_a_year_of_loss_is_looked_up_where_the_sentence_puts_it():
    table = "$m,2025,2026\nNet income,-4,6\n"
    assert verdict(table, "The company returned to profit, after a net loss in 2025.") == "supported"
