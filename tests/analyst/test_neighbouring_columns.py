"""Which column a target or a running total belongs to. Invented tables, worked by hand."""

import pytest

DAILY = (
    "销售日报（2026年9月18日）",
    "门店,当日销售,昨日销售,本月累计,月目标,达成率",
    "一店,120,110,2000,4000,50%",
    "二店,90,100,1800,3000,60%",
)
AGED = (
    "Customer,Current,1-30 days,31-60 days,Total",
    "Ash,100,50,0,150",
    "Elm,500,0,100,600",
    "Oak,100,100,50,250",
    "Total,700,150,150,1000",
)
STORES = ("Bath,550,21,500", "Derby,480,19,500", "Ely,300,14,300")

CASES = {
    "a month to date is not yesterday's": (DAILY, "从昨日销售看，2026年9月18日一店较高，为110", "比目标低"),
    "a month to date is not the week's": (
        ("Store,Today,WTD,MTD,MTD budget", "Ash,40,190,660,600", "Elm,60,270,900,1000"),
        "MTD for Ash came to 660, above budget by 60",
        "WTD for Ash came to 660",
    ),
    "a month to date has not missed the month's target": (
        ("门店,本月累计,月目标", "一店,900,1000", "二店,700,800"),
        "一店较高，为900",
        "比目标低",
    ),
    "a month in progress is not one month long": (
        ("生产日报 2026年9月18日", "产品,本日,本月累计,本年累计", "熟料,50,900,12000", "水泥,60,1100,16000"),
        "从本日看，2026年9月18日水泥较高，为60",
        "1个月",
    ),
    "a year to date is not the three months'": (
        (
            "Returns to 30 September 2026 (%)",
            ",3 months,YTD,1 year",
            "Fund,2.1,6.4,9.8",
            "Benchmark,2.6,5.1,8.9",
            "Quartile,3,1,2",
        ),
        "for Benchmark, at 2.6%, than for Fund at 2.1%",
        "Quartile",
    ),
    "a year to date is not the last period's": (
        (",Period 8,Period 9,YTD", "Sales,200,240,1850", "Gross profit,80,96,555"),
        "YTD stood at 1,850",
        "30.0%",
    ),
    "last year is for the column of its size": (
        ("Store,Sales,Transactions,Last year", *STORES),
        "Bath rose the most, by 10.0%",
        "fell the most, by 96",
    ),
    "so is a target": (
        ("Store,Sales,Transactions,Target", *STORES),
        "for Bath came to 550, above target by 50",
        "came to 21",
    ),
    "a target in hours is for no count": (
        ("Priority,Breached,Target (hours),Average (hours)", "P1,3,4,3", "P2,9,8,10"),
        "10 hours, above target by 2 hours",
        "Breached for P2 came",
    ),
    "a plan before its output": (
        ("Shift,Planned,Produced,Scrap", "Days,500,550,15", "Lates,500,470,28"),
        "550, above plan by 50, or 10.0%",
        "Scrap for",
    ),
    "a task is a target": (
        ("业务员,销售任务,实际销售,回款额", "张伟,100,112,90", "李娜,120,96,101"),
        "张伟的销售为112，比目标高12.0%",
        "销售任务中",
    ),
    "a monthly target, and the month a year ago": (
        ("门店,月度销售目标,9月销售额,去年9月销售额", "一店,500,550,440", "二店,400,380,400"),
        "550，比目标高10.0%",
        "440，比目标",
    ),
    "a sales target is not for sales calls": (
        ("Rep,Sales target,Sales calls", "Ann,100,90", "Bo,120,80"),
        "for Bo, at 120",
        "below target",
    ),
    "a running target is not the month's": (
        ("Month,Sales,Cumulative sales target", "2026-04,100,110", "2026-05,120,220", "2026-06,90,330"),
        "25.0% month on month to 90",
        "below target",
    ),
    "a budget to date": (
        ("Centre,Budget to date,Actual to date,Annual budget", "IT,120,132,240", "HR,50,45,100"),
        "132, above budget by 12, or 10.0%",
        "of the budget",
    ),
    "what is spent is a share": (
        ("Project,Approved budget,Spent,Remaining", "Library,400,300,100", "Depot,100,90,10"),
        "300, or 75.0% of the budget",
        "below budget",
    ),
    "a year to date has not missed the year's target": (
        ("Rep,YTD sales,Annual target", "Ann,880,1000", "Bo,720,900", "Cy,1100,1000"),
        "Bo came to 720, or 80.0% of the target",
        "below target",
    ),
    "nor has a budget that has some left": (
        ("Line,Budget,Actual,Remaining", "Staff,1200,1020,180", "Rent,240,216,24"),
        "Staff came to 1,020, or 85.0% of the budget",
        "below budget",
    ),
    "the plan that is used gives the word": (
        ("Scheme,Full-year target,YTD plan,YTD actual", "Buying,1200,600,660", "Agency,900,450,225"),
        "below plan by 225, or 50.0%",
        "target",
    ),
    "a year's target is not for nine months": (
        ("Measure,2025,2026 (Jan-Sep),Target", "Near misses,405,280,400", "Audits,198,140,200"),
        "280 in the first nine months of 2026",
        "below target",
    ),
    "a share after the total is for no quarter": (
        ("Region,Q1,Q2,Total,% of target", "North,450,480,930,102%", "South,400,390,790,92%"),
        "480",
        "102% in the second quarter",
    ),
    "a lifetime figure has no plan for the year": (
        ("2026年投资进度", "项目名称,总投资,年度计划,1-9月完成", "甲,500,200,160", "乙,120,60,33"),
        "完成全年计划的80.0%",
        "总投资 年度计划",
    ),
    "a balance of trade is no change in imports": (
        ("国别,出口,进口,差额", "甲国,80,40,40", "乙国,68,22,46", "丙国,30,20,10"),
        "从差额看，乙国最高，为46",
        "进口差额",
    ),
    "a rate beside a change since January": (
        ("指标,2026年6月末,比年初,增幅,2025年末", "累计发卡量(万张),1260,60,5.0%,1200"),
        "较2025年末增长5.0%",
        "同比",
    ),
    "a change from a year is not for it": (
        ("景区,接待人数,较2025年,较2019年", "古城,42,8.5%,21%", "湖滨,18,-3.1%,4.4%", "山岳,25,12%,-2.5%"),
        "从较2019年看，古城最高，为21",
        "从较看",
    ),
    "a year and its month in two pieces": (
        ("Sales,2026 YTD (Aug),2025 YTD (Aug)", "Revenue,660,600"),
        "10.0% year on year to 660 in the year to date as of August 2026",
        "2026 YTD",
    ),
    "actual quarters come before forecast ones": (
        (
            "Region,Q1 Actual,Q2 Actual,Q3 Forecast",
            "East,300,330,340",
            "West,200,220,260",
            "Total,500,550,600",
        ),
        "The forecast for the total is 600 in the third quarter",
        "to 600",
    ),
    "next year's budget": (
        ("科目,2024年决算,2025年决算,2026年预算", "营业收入,8000,8800,9500"),
        "2026年营业收入的预算为9,500",
        "比预算",
    ),
    "a ratio that tells two rows apart": (
        ("Product,LTV,Rate", "Fix,60%,4.19%", "Fix,90%,4.89%", "Tracker,60%,3.99%", "Tracker,90%,4.65%"),
        "highest for Fix / 90%, at 4.89%",
        "LTV was",
    ),
    "a quantity is no supplier, and prices are no parts": (
        ("Item,Qty,Alder,Birch", "Desk,20,£180,£165", "Chair,40,£95,£110", "Total,,£7400,£7700"),
        "£7,400",
        "of the total",
    ),
    "an opening balance is no part of the closing one": (
        ("Month,Starting MRR,New,Churn,Ending MRR", "2026-07,1000,80,-30,1050", "2026-08,1050,90,-35,1105"),
        "1,105",
        "made up",
    ),
    "the closing count leads": (
        ("Month,Members at start,Lost,Members at end", "2026-07,900,10,1000", "2026-08,1000,90,950"),
        "5.0% month on month to 950",
        "Members at start rose sharply",
    ),
    "the whole company is no department": (
        ("部门,流失率", "研发,5.1%", "销售,16.0%", "生产,15.4%", "公司整体,12.8%"),
        "生产（15.4%）和研发（5.1%）",
        "公司整体（",
    ),
    "nor is guidance": (
        (",Q2 FY25,Q3 FY25,Q4 FY25 guidance", "Revenue,100,105,111"),
        "5.0% quarter on quarter to 105",
        "to 111",
    ),
    "a change has no growth rate": (
        ("Month,Petrol,Monthly change", "May,134.9,0.7", "June,136.1,1.2"),
        "1.2",
        "71.4%",
    ),
    "ages down the rows": (
        ("Age,Amount", "Current,600", "30 days,250", "60 days,100", "90 days,50", "Total,1000"),
        "Current stood at 600, or 60.0% of the total",
        "period",
    ),
    "an adjustment is no peer": (
        ("Account,Draft,Adjustment,Final", "Revenue,5200,-80,5120", "Net profit,410,-100,310"),
        "5,120",
        "-80",
    ),
    "after, against before": (
        ("Metric,Before,After", "Complaints,140,95", "Resolved (%),71,78"),
        "stood at 95 (against 140 before)",
        "140 (against",
    ),
    "last year is for sales and not for wages": (
        ("Store,Sales,Wages,Last year", "Bath,550,160,500", "Ely,310,130,330", "York,420,170,400"),
        "Bath rose the most, by 10.0%",
        "68.0%",
    ),
    "a target for growth is not the balance's": (
        ("支行,贷款余额,比年初,全年任务", "一支行,52000,4200,5000", "二支行,31000,3300,3000"),
        "52,000",
        "比目标高",
    ),
    "one target for two kinds of sales": (
        ("Region,Sales,Net sales,Target", "North,1000,900,950", "South,800,770,700"),
        "770, above target by 70, or 10.0%",
        "800, above",
    ),
    "a row's total is not the table's": (
        ("Dept,Pay,Other,Total,Budget", "Ops,400,300,700,650", "IT,300,320,620,640", "HR,120,40,160,170"),
        "Total for Ops came to 700, above budget by 50",
        "Total for HR came in",
    ),
    "last year is not the plan's": (
        ("Line,Loss ratio,Plan loss ratio,Prior year", "A,75%,70%,72%", "B,53%,58%,66%", "C,65%,55%,48%"),
        "C rose the most, by 17 percentage points",
        "by 7 percentage",
    ),
    "a month to date beside each day": (
        ("Date,Early,Late,Total,MTD", "2026-09-01,510,490,1000,1000", "2026-09-02,660,440,1100,2100"),
        "60.0% of the total",
        "1 months",
    ),
    "inflation is not the growth of a basket's weights": (
        ("Group,Weight,Nov 2024 y/y (%),Dec 2024 y/y (%)", "Food,18,2.1,2.6", "All items,100,2.7,2.9"),
        "to 2.9% in December 2024",
        "Weight",
    ),
    "nor where the weights come last": (
        ("Group,Nov 2024 y/y (%),Dec 2024 y/y (%),Weight", "Food,2.1,2.6,18", "All items,2.7,2.9,100"),
        "to 2.9% in December 2024",
        "Weight",
    ),
    "nor is it in Chinese": (
        ("类别,权重,11月同比（%）,12月同比（%）", "食品,28,2.1,2.6", "总指数,100,2.7,2.9"),
        "12月为2.9%",
        "为100",
    ),
    "one target holds for each site": (
        ("KPI,Target,Ash,Elm,Oak", "Uptime (%),95,97,92,96", "Downtime (hours),100,80,140,60"),
        "Downtime came to 80 hours, below target by 20 hours",
        "Uptime Ash",
    ),
    "a target for their sum is no one site's": (
        ("KPI,Target,Ash,Elm,Oak", "Output (tonnes),900,300,350,280", "Downtime (hours),270,80,140,60"),
        "300 tonnes",
        "below target",
    ),
    "a sample size is no percentage": (
        ("Way to work (% of respondents),2022,2025", "Car,60,55", "Bus,40,45", "Respondents (n),900,1200"),
        "55%",
        "1,200%",
    ),
    "a unit may stand over the second column": (
        ("渠道,指标（万元）,2023年,2024年", "个险,保费收入,800,900", "银保,保费收入,300,330"),
        "900万元",
        "为900，",
    ),
    "money with no code keeps its scale": (
        ("Billions of kroner,2023,2024", "Income tax,200,220", "VAT,100,110", "Total revenue,300,330"),
        "330 billion kroner",
        "to 330 in",
    ),
    "a financial year dates its rows": (
        ("分部,財政年度,收入（百萬港元）", "酒店,2024,150", "酒店,2023,100", "零售,2024,90", "零售,2023,80"),
        "50.0%",
        "没有本期",
    ),
    "a price is for each row's unit": (
        ("Item,Unit,Mar 2024 ($),Mar 2025 ($)", "Eggs,dozen,3.20,4.80", "Butter,lb,4.00,4.40"),
        "$4.80/dozen",
        "4.8 dozen",
    ),
    "an age after a year": (
        ("方式,2022年（%）,2024年（%）,2024年18—34岁（%）", "地铁,24,31,39", "公交,20,14,12", "步行,8,5,3"),
        "从18—34岁看",
        "年18",
    ),
    "debtors by their totals": (AGED, "Elm stood at 600, or 60.0% of the total", "Total for Ash"),
    "debts by their ages": (AGED, "Current stood at 700, or 70.0% of the total", "Current for Ash"),
}


@pytest.mark.parametrize(("rows", "said", "unsaid"), CASES.values(), ids=CASES)
def test_what_is_said_and_what_is_not(write, rows, said, unsaid):
    result = write(*rows)
    assert said in result.text
    assert unsaid not in str(result).partition("\n")[2]
