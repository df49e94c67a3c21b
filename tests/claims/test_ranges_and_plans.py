"""Ranges of rows, the rest of them, next year's budget and weekdays. All invented, and worked by hand."""

import pytest
from claims.test_free_wording import verdict

AGEING = "账龄,2024年末余额（万元）\n1年以内,700\n1-2年,180\n2-3年,80\n3年以上,40\n合计,1000\n"
DEBTORS = "Age,Balance ($)\n0-30 days,6000\n31-60 days,2500\n61-90 days,1000\nOver 90 days,500\nTotal,10000\n"
PREMIUMS = "保费收入（亿元）,2023年,2024年\n车险,60,66\n健康险,25,30\n农险,15,24\n合计,100,120\n"
PLAN = """Line ($k),2023 actual,2024 actual,2025 budget
Grants,900,1000,800
Donations,400,500,600
Events,100,120,150
"""
WEEK = "Day,Visitors\nMon 3 Mar,210\nTue 4 Mar,250\nWed 5 Mar,240\nThu 6 Mar,300\nFri 7 Mar,450\n"
STORES = "Sales ($m),2023,2024\nLeeds,40,52\nYork,30,27\nHull,20,21\nBath,10,12\n"
MONTHS = "Month,Orders\nJan 2024,510\nFeb 2024,530\nMar 2024,480\nApr 2024,560\nMay 2024,600\n"
HOMES = "District,Homes sold,Median days on market\nAshby,340,16\nCorley,210,41\nDenton,180,29\n"
OUTPUT = (
    "增加值（亿元）,2023年,2024年\n第一产业,20,20\n第二产业,80,90\n第三产业,100,140\n地区生产总值,200,250\n"
)
PRICES = """品种,价格（元/公斤）,环比（%）
猪肉,26.0,2.4
牛肉,72.0,-1.1
鸡蛋,10.4,0.8
白菜,2.6,5.0
苹果,9.0,-0.6
"""
YEN = "Item (¥ billion),FY2023,FY2024\nRevenue,400,460\nOperating profit,32,41\n"
SHARES = "Item,2023,2024\nRevenue ($m),400,460\nEPS ($),2.00,2.50\n"


@pytest.mark.parametrize(
    ("table", "text", "right", "wrong"),
    [
        (AGEING, "2024年末账龄两年以内的余额为{}万元。", "880", "780"),
        (AGEING, "账龄1年以上的余额占比为{}%。", "30", "36"),
        (DEBTORS, "Balances over 60 days came to ${}.", "1,500", "1,900"),
        (PREMIUMS, "2024年非车险保费收入为{}亿元。", "54", "45"),
        (PREMIUMS, "2024年车险以外的业务保费收入同比增长{}%。", "35", "25"),
        (PLAN, "Grants are budgeted to fall {}% in 2025.", "20", "12"),
        (PLAN, "Donations are expected to {} to $600k in 2025.", "rise", "fall"),
        (WEEK, "There were 450 visitors on {}.", "Friday", "Thursday"),
        (WEEK, "{} was the quietest day.", "Monday", "Wednesday"),
        (STORES, "In 2024 {} sold more than York and Hull combined.", "Leeds", "Bath"),
        (STORES, "In 2024 {} was ahead of Hull and Bath.", "York", "Bath"),
        (MONTHS, "Orders were above 500 in every month but {}.", "March", "April"),
        (HOMES, "Homes in Ashby sell in {} days.", "16", "29"),
        (OUTPUT, "2024年三次产业结构为8.0:{}。", "36.0:56.0", "40.0:52.0"),
        (PRICES, "5个品种价格环比{}。", "3涨2跌", "2涨3跌"),
        (PRICES, "猪肉价格为每斤{}元。", "13", "26"),
        (YEN, "Revenue was JPY {} billion in FY2024.", "460", "400"),
        (PREMIUMS, "2024年健康险保费收入为30亿元，{}同年的农险。", "高于", "低于"),
    ],
)
def test_one_wording_is_supported_and_the_other_is_wrong(table, text, right, wrong):
    assert (verdict(table, text.format(right)), verdict(table, text.format(wrong))) == ("supported", "wrong")


def test_a_multiple_of_earnings_needs_a_price():
    assert verdict(SHARES, "The shares trade on 20x EPS.") == "unverifiable"


def test_a_rate_is_not_supported_from_another_base():
    table = "Item,Q4 2024,Q1 2025,Q2 2025\nRevenue ($m),90,100,126\n"
    text = "Q2 2025 revenue was $126 million, a 26% increase from {}."
    assert [verdict(table, text.format(base)) for base in ("Q1 2025", "Q4 2024")] == ["supported", "wrong"]
