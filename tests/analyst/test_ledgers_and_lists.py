"""Ledgers, registers and lists that look like series. All are invented, and worked by hand."""

import pytest

from jiedu.errors import JieduError

PAYMENTS = ("2025-01-06,Travel,1200", "2025-01-19,Meals,84", "2025-02-03,Rent,560", "2025-03-28,Travel,1500")


@pytest.mark.parametrize("header", ["Date,Description,Amount", "Date,Category,Amount", "日期,摘要,金额"])
def test_transactions_are_refused_unless_a_series_is_asked_for(write, header):
    with pytest.raises(JieduError, match="separate transactions"):
        write(header, *PAYMENTS)
    assert write(header, *PAYMENTS, layout="down").text


def test_categories_on_every_day_are_series(write):
    days = ("2025-01-06", "2025-01-07", "2025-01-20")
    rows = [
        f"{day},{name},{n * size}" for n, day in enumerate(days, 1) for name, size in (("A", 10), ("B", 7))
    ]
    assert "50.0% to 30" in write("Date,Category,Sales", *rows).text


@pytest.mark.parametrize(
    ("rows", "said", "not_said"),
    [
        (
            ("Cohort,Users,Month 1", "Jan 2025,1200,62%", "Feb 2025,1500,64%", "Mar 2025,1420,59%"),
            "Users were highest for Feb 2025",
            "month on month",
        ),
        (
            (
                "Unit,Tenant,Lease start,Annual rent",
                *(
                    "101,Bean Cafe,2022-03-01,42000",
                    "102,Lowe,2020-07-01,105000",
                    "201,Pixel,2024-01-01,76800",
                ),
            ),
            "at 105,000",
            "July 2020",
        ),
        (
            (
                "Item,On hand,Unit cost,Stock value",
                "Bolts,1200,0.5,600",
                "Motors,14,310,4340",
                "Belts,20,5,100",
            ),
            "highest for Motors, at 310",
            "ranked",
        ),
        (
            ("Holding,Quantity,Last Price,Current Value", "Ash,20,$30,$600", "Elm,10,$7,$70", "Cash,,,$260"),
            "Current Value was by far the highest for Ash, at $600",
            "current period",
        ),
        (
            ("Date,Sales ($)", "2025-03-08,7040", "2025-03-09,4340", "2025-03-10,2000", "2025-03-11,2500"),
            "25.0% to $2,500",
            "grew rapidly",
        ),
        (
            ("MRR ($),Nov-24,Dec-24", "Opening MRR,2000,2500", "New,900,200", "Closing MRR,2500,2250"),
            "fell 10.0% month on month to $2,250",
            "Opening MRR rose sharply",
        ),
        (
            (
                "G/L Account,Description,Actual 2024,Plan 2024,Actual 2023",
                *(
                    "4000,Sales,550-,520-,500-",
                    "5000,Cost of sales,330,310,300",
                    ",Operating profit,220-,210-,200-",
                ),
            ),
            "Sales came to 550 in 2024, above plan by 30",
            "-550",
        ),
        (
            ("Item,2023,2024", "Revenue,-10,-20", "Cost of sales,300,330", "Net profit,-310,-350"),
            "-20",
            "to 20",
        ),
        (
            (",Jan - Nov 2024,Jan - Nov 2023 (PY)", "Revenue,550,500", "Net income,45,60"),
            "rose 10.0% year on year to 550",
            "cannot be given",
        ),
        (
            ("Item,2023,2024", "Revenue,8000,9000", "Net income,500,600", "All numbers in thousands"),
            "9 million",
            "9,000",
        ),
        (
            (
                "Labour force (thousands; seasonally adjusted),2023,2024",
                "Employed,2000,2100",
                "Jobless,90,99",
            ),
            "2.1 million",
            "2,100",
        ),
        (
            (",Original Budget,Final Budget,Actual", "Public safety,900,1000,950", "Parks,300,300,330"),
            "below budget by 50, or 5.0%",
            "above budget by 50",
        ),
        (
            (
                "geo,unit,TIME_PERIOD,OBS_VALUE",
                "Ruritania,Percentage of GDP,2023,0.7",
                "Ruritania,Percentage of GDP,2024,0.3",
            ),
            "0.4 percentage points",
            "57.1%",
        ),
        (
            (",Revenue ($m),Revenue ($m)", ",$,$", "Hotel,2023,2024", "Harbour,20,22", "Linden,11,12"),
            "$22 million",
            "$22.",
        ),
        (
            ("$000,2023,2024", "Revenue,860,860", "Gross profit,430,428", "EBIT,70,-15"),
            "Gross margin fell 0.2 percentage points",
            "stable",
        ),
        (
            ("Store,Sales ($),Week 31,Target", "Leeds,8200,7900,8000", "York,6200,6400,6500"),
            "above target by $200",
            "below target by 100",
        ),
        (
            ("项目（万元）,上年全年,本年1-6月", "营业收入,12000,6500", "净利润,900,520"),
            "上半年净利率为8.0%（上年为7.5%）",
            "下降",
        ),
        (
            ("项目（万元）,上年末,本年6月末", "总资产,12000,13500", "总负债,9000,9200"),
            "较年初增长12.5%",
            "年初总资产",
        ),
        (
            ("项目,行数,本年累计数,上年同期累计数", "营业收入,1,980,1000", "净利润,30,44,40"),
            "下降2.0%",
            "行数",
        ),
        (
            (
                "项目名称,预算数,期初余额,本期增加,本期转固,期末余额",
                *(
                    "厂房,12000,4500,5000,0,9500",
                    "研发楼,6000,5200,1100,6300,0",
                    "合计,18000,9700,6100,6300,9500",
                ),
            ),
            "9,500",
            "比预算低",
        ),
        (
            ("门店,本月销售额,去年同期", "甲店,86,70", "乙店,83,88", "新店,18,", "合计,187,158"),
            "甲店占比最大",
            "贡献",  # The new shop added 18, and 甲店 16.
        ),
        (
            (
                "产能、产量及销量情况",
                "项目,2024年1-6月,2023年",
                "产能（吨）,10000,20000",
                "产量（吨）,9000,16000",
            ),
            "9,000吨",
            "最高",
        ),
        (
            ("9月门店经营情况", "门店,营业额,8月营业额", "甲店,126,120", "乙店,90,100"),
            "环比增长5.0%",
            "8月营业额",
        ),
        (("Item,2023,2024,2025 (forecast)", "Revenue,100,110,130"), "projects revenue of 130", "rose 18.2%"),
        (
            ("IT spend ($000)", "Line,2023,2024", "Staff,900,990", "Cloud,100,110", "Total,1000,1100"),
            "$990,000",
            "to 990",
        ),
    ],
)
def test_what_is_said_and_what_is_not(write, rows, said, not_said):
    text = write(*rows).text
    assert said in text
    assert not_said not in text
