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


@pytest.mark.parametrize("title", ["2024年6月财务快报", "财务快报"])
@pytest.mark.parametrize(("earlier", "rise"), [(10000, "20.0%"), (2000, "5.0%")])
def test_last_year_goes_with_the_month_or_the_year_to_date_by_its_size(title, earlier, rise):
    text = written((title, "项目,本月数,本年累计,上年同期", f"营业收入,2100,12000,{earlier}"))
    assert f"增长{rise}" in text
    assert "下降" not in text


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
        (
            ("行业,起数,同比±,同比±%", "运输,40,-10,-20.0", "建筑,12,4,50.0", "合计,52,-6,-10.3"),
            "下降20.0%",
            "下降10%",
        ),
        ((",Q3 2025,,9M 2025,", ",Actual,PY,Actual,PY", "Revenue,450,400,1320,1200"), "10.0%", "to 1,200"),
        (
            (",2024年1-6月,,2024年6月,", ",本期,上年同期,本期,上年同期", "营业收入,1320,1200,250,200"),
            "10.0%",
            "为1,200",
        ),
        (("项目,本期（2024年1-6月）,上年同期（2023年1-6月）", "营业收入,1320,1200"), "同比增长10.0%", "2022"),
        (
            ("项目,本年预算,本年1-6月实际,上年1-6月", "营业收入,1000,420,400", "利润总额,200,70,80"),
            "增长5.0%",
            "比预算低",
        ),
        (
            (
                "指标,单位,年计划,本月,累计,去年同期,同比±",
                "原煤产量,万吨,1400,110,630,700,-70",
                "销量,万吨,1300,120,650,500,150",
            ),
            "完成全年计划的45.0%",
            "下降70%",
        ),
        (
            ("单位,考核目标,累计完成", "一公司,1000,490", "二公司,800,340", "三公司,400,210"),
            "占目标的49.0%",
            "比目标低",
        ),
        (
            (
                "Code,Account,Budget,Actual",
                "6000,Wages,470,450",
                "6100,Rent,300,320",
                "6200,Travel,280,320",
                "6300,IT,160,180",
                ",Total,1210,1270",
            ),
            "the total came in above budget",
            "IT and total",
        ),
        (
            (
                ",Quarter ended,,Year ended,",
                "£m,31.03.2025,31.03.2024,31.03.2025,31.03.2024",
                "Revenue,150,125,600,450",
                "Net profit,25,20,88,30",
            ),
            "quarter ended 31 March 2025",
            "first quarter",
        ),
        (
            ("2025年上半年销售", "大区,半年目标,实际销售额", "华东,120,132", "华南,100,97"),
            "比目标高10.0%",
            "全年",
        ),
        (("国别,出口", "总值,620", "东盟,150", "欧盟,140", "美国,130"), "东盟", "总值最高"),
        (
            ("县区,GDP(亿元),位次,增速(%),位次", "东区,500,1,4.5,3", "西区,400,2,6.5,1", "南县,350,3,5.0,2"),
            "东区",
            "位次",
        ),
        (("物料,单位,单价(元)", "钢板,吨,4000", "螺栓,个,0.5", "油漆,桶,200"), "元/吨", "最高"),
        (
            (
                "Spending - 75% of year elapsed",
                "Department,FY2024 Actual",
                "Police,1180",
                "Fire,790",
                "Parks,210",
            ),
            "1,180",
            "1,180%",
        ),
        (
            (
                "Current month,,,Year to date,",
                "Actual,Budget,Account,Actual,Budget",
                "95,100,Fees,560,540",
                "70,68,Salaries,415,408",
            ),
            "below budget by 5, or 5.0%",
            "445",
        ),
        (
            ("£000,YTD Plan,YTD Actual", "Total income,(2610),(2647)", "Pay,1550,1562", "Other,990,1026"),
            "plan",
            "short",
        ),
        (
            ("Accounts: FY25", "July 2024 - March 2025", ",Actual,Budget", "Income,505,500"),
            "nine months",
            "fiscal 2025",
        ),
        (("Payer,Allowances", "Medicare,-1176", "Commercial,-468", "Self-pay,-90"), "-1,176", "highest"),
        (
            ("Week commencing,07/04/2025,14/04/2025,21/04/2025", "Closing balance,172,160,105"),
            "week",
            "on 21 April",
        ),
    ],
)
def test_what_is_said_and_what_is_not(rows, said, not_said):
    text = written(rows)
    assert said.lower() in text.lower()
    assert not_said not in text
