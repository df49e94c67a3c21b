"""Numbers that name rows, dates that describe them, and units stated once. All are invented."""

import pytest

STAFF = ("张明,8000", "李华,6000", "王芳,5500")
VANS = ("V-1,2019,18400", "V-2,2023,26800", "V-3,2018,14250", "V-4,2022,24500")
WORKS = ("滨江路,8600,2026年3月", "污水厂,15200,2026年9月", "安置房,23800,2026年12月")


def said(write, rows):
    return write(*rows, length="long").text


@pytest.mark.parametrize("header", ["工号", "学号", "房号", "Store No", "Employee ID", "Payroll number"])
@pytest.mark.parametrize("numbers", [(1001, 1002, 1003), (20240301, 20240302, 20240303)])
def test_a_number_that_names_a_row_changes_nothing(write, header, numbers):
    columns = "Name,Pay" if header.isascii() else "姓名,工资"
    rows = [f"{number},{row}" for number, row in zip(numbers, STAFF, strict=True)]
    assert write(f"{header},{columns}", *rows, lang="zh").text == write(columns, *STAFF, lang="zh").text


@pytest.mark.parametrize(
    ("rows", "true", "false"),
    [
        (
            ("班级,教师,平均分", "801,王老师,88.6", "802,王老师,84.2", "803,李老师,92.4"),
            "班级803最高",
            "老师",
        ),
        (("科室,挂号,住院", "内科,300,41", "外科,200,52", "儿科,500,18"), "儿科最高，为500", "科室"),
        (
            ("指标,单位,绝对量,全市位次", "固定资产投资,亿元,—,7", "地区生产总值,亿元,386.5,3"),
            "386.5亿元",
            "7亿",
        ),
        (("Vehicle,Year,Miles", *VANS), "highest for V-2", "2023"),
        (("截至2025年10月31日", "项目名称,合同金额,计划竣工日期", *WORKS), "安置房", "2026年"),
        (
            ("Jobs by county, 2025", "County,Rate (%),Rate in 2024 (%)", "Ash,3,5.8", "Elm,4,3.5", "Oak,6,4"),
            "Oak in 2025, at 6%",
            "in 2025, at 5.8%",
        ),
        (
            ("Rolling 12 months to October 2025", "Reason,Days", "Flu,40", "Back,20", "Eye,9"),
            "year to Oct",
            "in Oct",
        ),
        (("大区,一季度,二季度,上半年（万元）", "华东,300,400,700", "华南,100,150,250"), "400万元", "400元"),
        (("Item,2023 (£m),2024", "Revenue,100,120"), "20.0% to £120 million", "£120 in"),
        (("Region (sales in $ thousands),2024", "East,60", "West,40", "North,9"), "$60,000", "thousands"),
        (("科室,床位", "内科,80", "外科,60", "儿科,45", "说明：控制目标≤30%。"), "为80。", "%"),
        (
            (
                "分类,户数,年初余额(亿元),期末余额(亿元),期末占比",
                "正常,90,70,80,80%",
                "关注,5,9,15,15%",
                "次级,5,4,5,5%",
            ),
            "80亿元",
            "户数占比",
        ),
        (
            ("2025年1-10月支出", "科目,年初预算,累计执行", "教育,1000,850", "卫生,500,400"),
            "全年预算的85.0%",
            "为1,000",
        ),
        (
            ("Capital 2025/26", "Service,Budget,Spend to Q2", "Housing,40,14", "Roads,20,11", "Parks,10,4"),
            "35.0% of the budget",
            "below",
        ),
        (
            (
                "Reason,Returns",
                "Small,124",
                "Large,88",
                "Faulty,36",
                "Late,20",
                "Torn,19",
                "Wet,18",
                "Odd,17",
                "Other,9",
            ),
            "highest for Small",
            ". The lowest listed",
        ),
        (("Item,2023,2024", "Debtor days,49,58"), "Customers took longer to pay", "Assets"),
        (("月份,检验数,不良率", "2025年1月,1200,1.3%", "2025年2月,980,2.1%"), "2.1%", "资产质量"),
        (("月份,贷款余额,不良率", "2025年1月,1200,1.3%", "2025年2月,980,2.1%"), "资产质量", "检验"),
        (("Loan,Maturity,Drawn ($m)", "A,2028,120", "B,2027,300", "C,2032,350"), "$350 million", "Maturity"),
        (("Pair,Hedged,Minimum", "EUR,75%,60%", "GBP,64%,60%", "JPY,50%,60%"), "JPY at 50%", "60%"),
        (("Month,Avg temp (°F)", "May 2025,64", "Jun 2025,75"), "75 in June 2025 from 64", "%"),
        (("H1 2025 vs H1 2024", "Item,2025,2024", "Revenue,110,100"), "first half of 2025", "in 2025"),
        (("Item,2023,2024", "Gross margin,44.5%,43.0%"), "fell 1.5 percentage points", "stable"),
        (("指标,2023年,2024年", "不良贷款率,1.46%,1.38%", "拨备覆盖率,228.3%,219.7%"), "1.38%", "弱化"),
        (
            ("区域,目标,实际", "东,500,540", "南,400,370", "西,200,175", "合计,1100,1085"),
            "低于目标",
            "差额最大",
        ),
        (("指标,权重,目标值,完成值", "利润总额,25,400,440", "营业收入,75,900,900"), "比目标高10.0%", "权重"),
        (
            ("2024年项目", "项目,总投资,本年投资", "地铁,900,80", "水厂,70,20", "医院,200,40"),
            "900",
            "2024年地铁最高，为900",
        ),
        (
            ("物料,单位,均价（元）", "铜,吨,76800", "铝,吨,20450", "钢,吨,6180", "漆包线,千克,84"),
            "不计漆包线",
            "漆包线最低",
        ),
        (
            ("Month,Rooms available,Occupancy", "May 2025,31000,70%", "Jun 2025,30000,82%"),
            "Occupancy increased",
            "declined",
        ),
        (("产品,年利率", "甲,3.45%", "乙,3.65%", "丙,4.05%"), "4.05%", "4.1%"),
    ],
)
def test_it_reads_as_a_person_does(write, rows, true, false):
    text = said(write, rows)
    assert true in text
    assert false not in text


def test_a_variance_and_its_rate_do_not_conflict(write):
    result = write("Team,Budget,Actual,Variance,Variance %", "Sales,400,440,40,10.0%", "IT,200,190,-10,-5.0%")
    assert result.warnings == []
