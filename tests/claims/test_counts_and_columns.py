"""Counts of periods, groups of rows, and columns that are easily mixed. All invented, and worked by hand."""

import pytest
from claims.test_free_wording import verdict

COUNTIES = """地区,2023年GDP（亿元）,2024年GDP（亿元）
城东区,900,1020
城西区,500,530
青山县,200,220
白水县,100,130
"""
PLANS = "项目,2023年,2024年\n订阅收入（万元）,800,1000\n其中：旗舰版,300,600\n其中：基础版,500,400\n"
WEEKS = "周次,接通率,满意度\n第31周,93%,94%\n第32周,88%,93%\n第33周,82%,89%\n第34周,95%,96%\n"
ROI = "渠道,2023年ROI,2024年ROI\n直播,4.1,3.3\n搜索,2.0,2.6\n"
MIX = """分产品,营业收入（万元）,营业成本（万元）,毛利率（%）,毛利率比上年增减
厨房电器,2000,1320,34.00,增加1.35个百分点
清洁电器,1000,610,39.00,减少2.18个百分点
"""
QUARTERS = (
    "收入（万元）,2023Q1,2023Q2,2023Q3,2023Q4,2024Q1,2024Q2,2024Q3,2024Q4\n营业收入,50,60,70,65,55,66,90,80\n"
)
COVER = """Line,Year,Premiums ($m),Loss ratio (%),Expense ratio (%),Combined ratio (%)
Motor,2023,500,76,27,103
Motor,2024,600,71,26,97
Marine,2023,200,60,33,93
Marine,2024,300,70,32,102
Cyber,2023,80,50,36,86
Cyber,2024,100,55,34,89
"""
FUNDS = "Fund,Return 2023,Return 2024,Net flows 2024 (£m)\nGlobal,15.0%,18.0%,280\nBond,6.0%,-2.0%,-170\n"
PEERS = "Company,P/E (x),EV/EBITDA (x),Net debt/EBITDA (x)\nAsh,17.8,9.4,1.7\nElm,13.1,6.8,2.6\n"
PRICES = """Group,Index Aug 2024,Index Jul 2025,Index Aug 2025,Annual change (%)
Food,100,104,105,5.0
Fuel,100,99,98,-2.0
"""
BRIDGE = ",Jan 2025,Feb 2025,Mar 2025\nNew business ($000),38,35,54\nChurn ($000),-15,-18,-27\n"
JOBLESS = "Province,Unemployed 2024\nAsh,84000\nElm,61000\nOak,84000\n"
HOUSES = "District,Median price 2019 (£),Median price 2024 (£)\nHarbour,400000,500000\nVale,300000,330000\n"


@pytest.mark.parametrize(
    ("table", "text", "right", "wrong"),
    [
        (COUNTIES, "2024年两个县的GDP合计{}亿元。", "350", "380"),
        (COUNTIES, "城东区GDP{}年突破千亿元。", "2024", "2023"),
        (PLANS, "2024年旗舰版占订阅收入的{}%。", "60", "66"),
        (WEEKS, "接通率低于90%的有{}周。", "两", "三"),
        (WEEKS, "接通率低于90%的有两周，分别是第32周和第{}周。", "33", "34"),
        (ROI, "直播的ROI从上年的4.1{}到了3.3。", "降", "升"),
        (MIX, "清洁电器毛利率同比{}2.18个百分点。", "下降", "上升"),
        (MIX, "厨房电器实现毛利{}万元。", "680", "760"),
        (QUARTERS, "2024年每个季度的营业收入都{}上年同期。", "高于", "低于"),
        (QUARTERS, "营业收入2024年三季度为90万元，四季度{}至80万元。", "回落", "回升"),
        (COVER, "Motor's loss ratio and expense ratio both {} in 2024.", "fell", "rose"),
        (COVER, "{} was the only line with a combined ratio above 100% in 2024.", "Marine", "Motor"),
        (COVER, "Motor made up 60% of 2024 premiums, and Marine a further {}%.", "30", "35"),
        (FUNDS, "Bond saw net {} of £170 million in 2024.", "outflows", "inflows"),
        (FUNDS, "{} lost money in 2024.", "Bond", "Global"),
        (PEERS, "Elm has net debt of {} times EBITDA.", "2.6", "3.1"),
        (PRICES, "The Food index was 5% higher than in {}.", "August 2024", "July 2025"),
        (BRIDGE, "Churn {} to $27K in March.", "rose", "fell"),
        (JOBLESS, "Ash and {} each had 84,000 unemployed.", "Oak", "Elm"),
        (HOUSES, "Harbour's median price is £100,000, or 25%, {} its 2019 level.", "above", "below"),
    ],
)
def test_one_wording_is_supported_and_the_other_is_wrong(table, text, right, wrong):
    assert (verdict(table, text.format(right)), verdict(table, text.format(wrong))) == ("supported", "wrong")


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (COVER, "Cyber delivered $20m of the $220m rise in premiums."),
        (COVER, "The blended loss ratio was 69% in 2024."),
        (FUNDS, "Among the profitable funds, Global had the lowest return in 2024."),
    ],
)
def test_a_true_claim_that_it_cannot_work_out_raises_no_alarm(table, text):
    assert verdict(table, text) != "wrong"


SURVEY = "Way to work (% of respondents),2025,Aged 18-34 (2025),Aged 55+ (2025)\nCar,43,31,55\nBus,12,18,9\n"
RETURNS = "Fund,Return 2023 (%),Return 2024 (%),Benchmark 2024 (%)\nAsh,5,18,19\nElm,6,10,9\nOak,7,12,8\n"
SPEND = (
    "Department,FY25 budget (£),FY25 actual (£)\nSales,1000,960\nLegal,200,260\nIT,800,850\nTotal,2000,2070\n"
)
PROFIT = "项目,2021年,2022年,2023年,2024年\n净利润（亿元）,90,60,30,70\n"
DAYS = "日期,来电量（通）\n2025-03-10,400\n2025-03-11,300\n2025-03-12,200\n2025-03-13,100\n"
TRADE = "伙伴,2024年出口（亿元）,2024年进口（亿元）\n东盟,60,40\n欧盟,50,20\n美国,20,10\n合计,130,70\n"
BACKLOG = "Week,Backlog\nWeek 31,300\nWeek 32,700\nWeek 33,240\nWeek 34,265\n"


@pytest.mark.parametrize(
    ("table", "text", "right", "wrong"),
    [
        (SURVEY, "{}% of 18- to 34-year-olds take the bus.", "18", "12"),
        (RETURNS, "{} of the three funds beat their benchmarks in 2024.", "Two", "One"),
        (SPEND, "The worst overrun was in {}.", "Legal", "Sales"),
        (SPEND, "{} stayed within budget.", "Sales", "IT"),
        (PROFIT, "净利润在连续两年{}后，于2024年反弹至70亿元。", "下滑", "增长"),
        (PROFIT, "2024年净利润为70亿元，是2023年的{}倍多。", "两", "三"),
        (DAYS, "本周来电量合计{}通。", "1,000", "1,200"),
        (TRADE, "2024年对东盟进出口100亿元，占总值的{}%。", "50", "70"),
        (TRADE, "对美出口为20亿元，仅次于{}。", "东盟和欧盟", "东盟"),
        (BACKLOG, "The backlog peaked at 700 and was down to {} by week 34.", "265", "240"),
    ],
)
def test_the_same_for_surveys_streaks_and_ranks(table, text, right, wrong):
    assert (verdict(table, text.format(right)), verdict(table, text.format(wrong))) == ("supported", "wrong")
