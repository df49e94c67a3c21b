"""Which column a target, a running total or a title belongs to. Invented tables, worked by hand."""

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
    "a year's title with a day in it": (
        (
            "2026年预算执行情况（截至6月30日）",
            "科目,年初预算,已执行,剩余预算",
            "人员经费,1200,600,600",
            "公用经费,300,120,180",
        ),
        "2026年6月末人员经费已执行为600，占预算的50.0%",
        "2026年人员",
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
    "a report to October is not October's": (
        ("Budget report to October 2026", "Line,Budget,Actual", "Staff,1200,1020", "Rent,240,216"),
        "1,020 on 31 October 2026, or 85.0% of the budget",
        "in October",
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
    "balances are not their movement": (
        ("Headcount movement", "Team,Opening,Joiners,Closing", "A,40,4,44", "B,60,6,66", "Total,100,10,110"),
        "The total rose 10.0%",
        "headcount movement rose",
    ),
    "a title that is no quantity": (
        ("Top customers (£000)", "Customer,2026,2025", "Ash,800,600", "Elm,300,400", "Total,1100,1000"),
        "The total rose 10.0% to £1.1 million",
        "Total Top customers",
    ),
    "actuals are not the budget of the title": (
        ("Budget vs actual", "Category,Budget,Actual,% used", "Venue,300,330,110%", "Ads,150,90,60%"),
        "Ads came to 90, below budget by 60",
        "highest for Venue, at 330",
    ),
    "years under a title's months": (
        ("Visitors, January to August", "Site,2025,2026", "Castle,1200,1320", "Museum,800,760"),
        "January-August 2026",
        "in 2026",
    ),
    "years to June": (
        ("Offences, 12 months to June", "Year,Offences", "2025,2000", "2026,2100"),
        "in the year to June 2026",
        "in 2026",
    ),
    "a title's date of issue cuts no year": (
        ("Offences, updated June", "Year,Offences", "2024,2000", "2025,2100"),
        "2,100 in 2025",
        "June 2025",
    ),
    "a forecast whose months have passed": (
        ("现金流量预测表（万元）", "项目,2025年10月,2025年11月", "销售回款,900,1200"),
        "2025年10月（预测）",
        "环比",
    ),
    "a budget with no actuals": (
        ("2025 budget", ",Jan,Feb", "Revenue,500,550", "Net profit,40,45"),
        "On the forecast figures",
        "rose",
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
    "Monday is no month": (
        ("Employee,Mon,Tue,Total", "Khan,8,9,17", "Li,8,10,18", "Ross,4,4,8"),
        "Total was highest for Li, at 18",
        "August",
    ),
    "a shop's opening month is not its figures'": (
        ("门店,开业月份,员工数", "甲店,2025年3月,9", "乙店,2025年8月,7", "丙店,2026年2月,6"),
        "甲店最高，为9",
        "2025年3月",
    ),
    "nor is a loan's maturity": (
        ("Facility,Limit,Drawn,Maturity", "RCF,50,20,Jun 2028", "Term loan,80,80,Jun 2029"),
        "higher for Term loan, at 80",
        "2028",
    ),
    "years of registration": (
        ("Fleet by registration year", "Year,Vehicles", "2022,18", "2023,25", "2024,9"),
        "highest for 2023, at 25",
        "fell",
    ),
    "years of maturity": (
        (",2031,2032,2033+", "Bonds,10,250,600", "Loans,50,50,20"),
        "250",
        "forecast",
    ),
    "intakes that are still enrolled": (
        ("在校生人数", "学院,2025级,2026级,合计", "工学院,900,950,1850", "文学院,350,300,650"),
        "工学院较高，为1,850",
        "同比",
    ),
    "prior years are no one year": (
        ("Project,Prior years,2025,2026", "ERP,400,900,990", "Fleet,200,200,210"),
        "990",
        "400",
    ),
    "a version is no figure": (
        ("Version,Released,Installs", "3.1,2026-05-04,120", "3.2,2026-07-15,180", "3.3,2026-09-01,95"),
        "highest for 3.2, at 180",
        "Version increased",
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
    "the smallest cut is not the highest": (
        ("期限,调整后(%),调整幅度(BP)", "活期,0.10,-5", "一年,1.10,-25", "三年,1.50,-30"),
        "三年最高，为1.50%",
        "从调整幅度看",
    ),
    "a change in percentages is not one": (
        ("Poll (%)", "Party,Support,Change since June", "Red,34,-2", "Blue,30,1", "Green,12,3"),
        "highest for Red, at 34%",
        "at 3%",
    ),
    "the whole company is no department": (
        ("部门,流失率", "研发,5.1%", "销售,16.0%", "生产,15.4%", "公司整体,12.8%"),
        "生产（15.4%）和研发（5.1%）",
        "公司整体（",
    ),
    "a plant's power is not the economy's": (
        ("月份,用电量(千瓦时)", "1月,5000", "2月,5500"),
        "10.0%",
        "宏观",
    ),
    "an average of three months is no year": (
        ("Month,2025,2026", "Jan,55%,58%", "Feb,60%,63%", "Mar,64%,71%", "Apr,74%,", "Full year,73%,64%"),
        "7 percentage points year on year to 71% in March 2026",
        "64% in 2026",
    ),
    "a total that waits for its last part": (
        ("Year,Interim,Final,Total", "2023,4,8,12", "2024,5,10,15", "2025,5,,5"),
        "rose 25.0% to 15 in 2024",
        "fell",
    ),
    "years of intake": (
        ("Start year,Starts,Completion rate", "2023,95,74%", "2024,110,28%", "2025,120,0%"),
        "highest for 2023, at 74%",
        "fell",
    ),
    "months of closing": (
        ("Pipeline by close month", "Month,Deals", "Oct 2025,12", "Nov 2025,18", "Dec 2025,7"),
        "highest for Nov 2025, at 18",
        "fell",
    ),
    "months after the title's date": (
        ("Bookings as at 1 October 2025", "Month,Rooms", "Oct 2025,2100", "Nov 2025,1300"),
        "2,100 in October 2025 (forecast)",
        "fell",
    ),
    "targets are no results": (
        ("Sales targets 2025", "Rep,Q1,Q2", "Ann,100,110", "Bob,80,90"),
        "on the forecast figures",
        "rose",
    ),
    "nor is guidance": (
        (",Q2 FY25,Q3 FY25,Q4 FY25 guidance", "Revenue,100,105,111"),
        "5.0% quarter on quarter to 105",
        "to 111",
    ),
    "a variance is no profit": (
        ("Variance to budget", "Line,Aug,Sep", "Revenue,-30,25", "Net profit,-18,3"),
        "profit variance came to 3, against -18",
        "loss",
    ),
    "January, then December": (
        ("Plan,Members Jan,Members Dec", "Standard,800,920", "Premium,210,180", "Student,150,260"),
        "at 920",
        "month on month",
    ),
    "weeks by years": (
        ("Week,2024,2025", "Week 1,120,150", "Week 2,300,330"),
        "10.0% year on year to 330 in week 2 of 2025",
        "no usable",
    ),
    "a row for the year to date does not hide its months": (
        ("Month,Hours", "May,900", "June,630", "Year to date,1530"),
        "30.0% month on month to 630",
        "1,530",
    ),
    "the least fine is not the highest": (
        ("网点,单量,罚款", "城东,120,-600", "城西,90,-1400", "城南,70,-100"),
        "城东最高，为120",
        "-100",
    ),
    "yen do not outrank pounds": (
        ("Sales by market (local currency)", "Market,2024,2025", "Japan,4000,4200", "UK,280,308", "US,50,49"),
        "UK rose 10.0% to 308",
        "highest",
    ),
    "answers that add up to more than all": (
        ("原因,人数,比例", "薪酬,72,60%", "发展,54,45%", "家庭,42,35%", "合计,168,140%"),
        "薪酬为72",
        "42.9%",
    ),
    "payments do not outrank a balance": (
        ("Cash position", "Month,Receipts,Payments,Balance", "May,580,360,200", "June,350,410,140"),
        "410",
        "highest",
    ),
    "a change has no growth rate": (
        ("Month,Petrol,Monthly change", "May,134.9,0.7", "June,136.1,1.2"),
        "1.2",
        "71.4%",
    ),
    "a portfolio's return is no total": (
        ("Year,Portfolio,Benchmark,Value", "2024,12.0%,14.1%,1120", "2025,5.0%,4.0%,1176"),
        "ortfolio",
        "the total",
    ),
    "ages down the rows": (
        ("Age,Amount", "Current,600", "30 days,250", "60 days,100", "90 days,50", "Total,1000"),
        "Current stood at 600, or 60.0% of the total",
        "period",
    ),
    "indices make no margin": (
        ("Results indexed to 2023 = 100", ",2023,2024,2025", "Revenue,100,120,132", "Net profit,100,104,90"),
        "132",
        "margin",
    ),
    "staff are no sales": (
        ("Staff by function", "Function,2024,2025", "Sales,400,460", "Research and development,300,330"),
        "Staff by function",
        "R&D expenses",
    ),
    "places do not rise or fall": (
        ("Peer ranking", "Measure,2024,2025", "Revenue,4,2", "Net margin,9,11"),
        "stood at 2 in 2025 (against 4 in 2024)",
        "%",
    ),
    "a store's average is not the company's": (
        ("Average per store (£000)", ",2024,2025", "Revenue,800,760", "Net profit,60,48"),
        "Average per store: ",
        "Growth:",
    ),
    "rates of growth with their own signs": (
        ("主要指标同比增长", "指标,2024年,2025年", "营业收入,12.0%,8.0%"),
        "2025年营业收入同比增长8.0%",
        "下降4",
    ),
    "growth on the month is not on the year": (
        ("Month-on-month growth (%)", ",2025-07,2025-08", "Revenue,2.0,3.0"),
        "3.0%",
        "year on year",
    ),
    "changes are no profits": (
        ("同比增减额（万元）", "项目,二季度,三季度", "营业收入,-150,320", "净利润,-45,30"),
        "净利润差额为30万元",
        "扭亏",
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
    "a net of answers is no answer": (
        ("Answer,2025 (n=388)", "Very likely,38%", "Likely,33%", "Unlikely,29%", "Net likely,71%"),
        "highest for Very likely in 2025, at 38%",
        "n=388",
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
    "a count below the total": (
        (
            "Cost per student ($)",
            ",2024,2025",
            "Teaching,7200,7500",
            "Buses,600,640",
            "Total,7800,8140",
            "Roll,4000,3800",
        ),
        "5.0% to 3,800",
        "$3,800",
    ),
    "a group that is smaller than its best division": (
        (
            "Profit by division (£m)",
            "Division,2025,2024",
            "Shops,42,38",
            "Web,-6,-11",
            "Vans,3,-2",
            "Group,39,25",
        ),
        "£42 million",
        "came Group",
    ),
    "a unit for the first of two things": (
        ("Time on site (seconds) and sessions", "Device,Sessions,Time", "Mobile,5600,90", "Desktop,2800,220"),
        "5,600",
        "5,600 seconds",
    ),
    "cash that is taken off debt": (
        (",2024,2025", "Gross debt,620,700", "Cash,(120),(90)", "Net debt,500,610"),
        "25.0% to 90",
        "-90",
    ),
    "one row's loss keeps the row's name": (
        ("Profit by division", "Division,2025,2024", "Shops,420,380", "Web,-120,-100", "Total,300,280"),
        "Web widened 20.0% to 120",
        "the loss widened",
    ),
    "debtors by their totals": (AGED, "Elm stood at 600, or 60.0% of the total", "Total for Ash"),
    "debts by their ages": (AGED, "Current stood at 700, or 70.0% of the total", "Current for Ash"),
}


@pytest.mark.parametrize(("rows", "said", "unsaid"), CASES.values(), ids=CASES)
def test_what_is_said_and_what_is_not(write, rows, said, unsaid):
    result = write(*rows)
    assert said in result.text
    assert unsaid not in str(result).partition("\n")[2]
