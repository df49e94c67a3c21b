"""Progress on a year's budget, groups of rows, and periods counted on. All invented, and worked by hand."""

import pytest
from claims.test_free_wording import verdict

PROGRESS = """部门,2025年预算（万元）,2025年一季度支出（万元）,2025年二季度支出（万元）,上半年累计（万元）
研发部,2000,500,460,960
市场部,1000,340,260,600
法务部,200,30,40,70
合计,3200,870,760,1630
"""
PLANTS = """电站,类型,2023年发电量（万千瓦时）,2024年发电量（万千瓦时）
青石岭,风电,460,490
白沙湾,风电,870,820
金沙滩,光伏,360,380
红柳沟,光伏,220,210
"""
MARGINS = "季度,毛利率\n2023Q4,14.6%\n2024Q1,16.9%\n2024Q2,20.4%\n2024Q3,22.1%\n2024Q4,{}%\n"
YEARS = "Item,2020,2021,2022,2023\nPayout ratio (%),0,25,38,35\nNet income ($m),50,60,70,90\n"
BANK = 'Particulars (Rs crore unless stated),FY24,FY25\nDeposits,"1,98,410","2,21,760"\nRevenue,800,900\n'
FLIGHTS = "月份,旅客（万人次）,正常率（%）\n2025-03,150,92\n2025-04,160,79\n2025-05,180,85\n2025-06,190,76\n"
ACCOUNTS = "$m,2023,2024\nSales,100,110\nCost of sales,62,66\nOperating profit,10,14\n"
SITES = "Site,Headcount 2024,Joiners 2024\nDublin,437,78\nGdansk,246,92\nLyon,184,18\n"


@pytest.mark.parametrize(
    ("table", "text", "right", "wrong"),
    [
        (PROGRESS, "上半年累计支出1630万元，完成年度预算的{}%。", "50.9", "45.9"),
        (PROGRESS, "市场部的执行率为{}%。", "60", "48"),
        (PROGRESS, "研发部全年预算{}万元。", "2000", "2400"),
        (PLANTS, "光伏电站中，只有{}的发电量不及上年。", "红柳沟", "金沙滩"),
        (PLANTS, "光伏电站中，{}2024年的发电量最高。", "金沙滩", "红柳沟"),
        ("指标,2021年,2022年,2023年\n毛利率,58%,61%,57%\n", "毛利率最高的年份是{}年。", "2022", "2021"),
        (YEARS, "The payout ratio was nil in 2020 and hit {}% two years later.", "38", "25"),
        (YEARS, "The company turned a profit of ${} million in 2023.", "90", "70"),
        (YEARS, "The payout ratio was 35% in 2023, well {} on the 38% seen in 2022.", "down", "up"),
        (BANK, "Deposits grew to Rs {} crore in FY25.", "2,21,760", "2,12,760"),
        (BANK, "Deposits reached Rs {} lakh crore in FY25.", "2.22", "2.52"),
        (SITES, "Gdansk had just over {} staff.", "240", "100"),
        (FLIGHTS, "正常率只在{}低于80%。", "4月和6月", "3月和6月"),
        (FLIGHTS, "正常率仅在{}超过90%。", "3月", "5月"),
        (FLIGHTS, "5、6两月累计运送旅客{}万人次。", "370", "340"),
        (PLANTS, "{}光伏电站2024年发电量同比增长5.6%。", "金沙滩", "红柳沟"),
        (YEARS, "Net income tops ${} million in 2023.", "80", "95"),
        (FLIGHTS, "4月旅客{}到了160万人次。", "加", "降"),
        (ACCOUNTS, "Cost of sales absorbed {} cents of every sales dollar in 2024.", "60", "66"),
        (ACCOUNTS, "Operating profit {} sales in 2024.", "outpaced", "lagged"),
        (YEARS + "Dividends ($m),0,15,27,31\n", "No dividend was paid in {}.", "2020", "2021"),
        ("项目,2023年,2024年\n收入（百万港元）,820,760\n", "2024年收入为7.6亿{}。", "港元", "美元"),
        ("HK$ million,2023,2024\nRevenue,820,760\n", "Revenue was {}760 million in 2024.", "$", "US$"),
        ("项目,2025年6月30日,2024年12月31日\n存货,354,398\n", "{}存货为398。", "期初", "2025年6月末"),
        ("指标,一季度,二季度\n计划产量,180,200\n实际产量,170,210\n", "二季度产量{}计划5%。", "超出", "低于"),
        (SITES, "The two largest sites together have a headcount of {}.", "683", "621"),
        (SITES, "{} hired more people than any other site.", "Gdansk", "Dublin"),
    ],
)
def test_one_word_makes_it_true_or_false(table, text, right, wrong):
    assert [verdict(table, text.format(word)) for word in (right, wrong)] == ["supported", "wrong"]


def test_a_rise_in_every_quarter_is_not_one_on_the_year():
    verdicts = [verdict(MARGINS.format(last), "2024年内，毛利率逐季走高。") for last in (23.0, 21.3)]
    assert verdicts == ["supported", "wrong"]
