"""Reports as accounting packages and data vendors lay them out. All are invented, and worked by hand."""

import pytest


@pytest.mark.parametrize(
    ("rows", "said", "not_said"),
    [
        (
            (
                *(
                    "Item,2023,2024",
                    "Cash,90,40",
                    "Total assets,800,810",
                    "Current liabilities,,",
                    "Borrowings,-20,-50",
                ),
                *("Non-current liabilities,,", "Borrowings,-190,-140", "Total liabilities,-210,-190"),
            ),
            "(Current liabilities)",
            "-50",
        ),
        (("Item,2023,2024", "Revenue,1000,1044", "Net income,500,506"), "both grew", "in step"),
        (
            (
                "Labour force (thousands)",
                *(
                    "Category,Oct 2024,Nov 2024,Change from: Oct 2024",
                    "Employed,1600,1640,40",
                    "Jobless,75,77,2",
                ),
                "Unemployment rate,4.4,4.5,0.1",
            ),
            "4.5%",
            "4,500",
        ),
        (
            ("Trading report - Week 52", "Store,Sales TY,Sales LY", "Leeds,88,80", "York,51,60"),
            "current period",
            "this year",
        ),
        (
            (
                "Trade, $ billions, adjusted",
                "Month,Exports,Imports,Balance",
                "Sep 2024,290,346,-56",
                "Oct 2024,288,355,-67",
            ),
            "-$67 billion in October 2024",
            "at the end of",
        ),
        (
            (
                "Q3 2024 results,Reported,Consensus,Q3 2023",
                "Revenue ($m),2200,2100,2000",
                "Net income ($m),90,80,60",
            ),
            "rose 10.0% year on year to $2.2 billion",
            "third quarter of 2023",
        ),
        (
            (
                ",FY 2023,FY 2024,FY 2025 Est",
                "12 Months Ending,12/31/2023,12/31/2024,12/31/2025",
                "Revenue,100,110,130",
            ),
            "rose 10.0% to 110",
            "rose 18.2%",
        ),
        (
            ("报告期,2024三季报,2024中报,2024一季报,2023三季报", "单季度.营业收入,22,20,13,16"),
            "第三季度营业收入为22",
            "前三季度",
        ),
        (
            ("物料,单位,入库数量,入库金额", "钢板,吨,200,9000", "铜线,千克,5000,3750", "轴承,个,20,240"),
            "9,000",
            "9,000吨",
        ),
        (
            ("排名,姓名,回款", "1,张伟,310", "2,李娜,200", "3,王强,160", "4,陈静,90", "合计,,760"),
            "陈静最低",
            "王强最低",
        ),
        (
            ("项目,标准成本,实际成本", "直接材料,620,655", "直接人工,140,132", "合计,760,787"),
            "实际成本",
            "营业成本",
        ),
        (
            ("合并及公司利润表", "项目,2024年,2023年", "营业收入,110,100", "净利润,11,10"),
            "增长10.0%",
            "合并及公司",
        ),
        (("名称,近1月(%),近3月(%)", "甲,2.1,5.6", "乙,-1.3,-2.8", "丙,0.2,0.7"), "近1月", "个百分点"),
        (
            (
                "单位名称,本年累计营业收入,上年同期营业收入",
                *("建设公司,520,480", "置业公司,180,310", "物流公司,125,98", "合并抵销,-41,-38"),
            ),
            "排在3家中的第3位",
            "抵销",
        ),
    ],
)
def test_what_is_said_and_what_is_not(write, rows, said, not_said):
    text = write(*rows).text
    assert said in text
    assert not_said not in text


def test_a_change_after_one_on_the_quarter_says_that_it_is_on_the_year(write):
    header = "Item,Quarter ended 30.09.2024,Quarter ended 30.06.2024,Quarter ended 30.09.2023"
    half = "Half year ended 30.09.2024,Half year ended 30.09.2023"
    text = write(f"{header},{half}", "Revenue,120,110,100,230,195", "Net profit,11,12,10,23,19").text
    assert "quarter on quarter; net profit rose 10.0% year on year" in text
