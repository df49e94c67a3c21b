"""A sheet that is no statement is not read by a statement's customs. The figures are invented."""

import pytest

import jiedu
from jiedu.facts import subjects
from jiedu.files import Upload
from jiedu.tables import read_tables


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (
            "项目,2023-03,2024-03,2025-03\n销售额（万元）,420,481,625\n客流量（人次）,910,940,980\n",
            "2025年3月销售额",
        ),
        ("Item,2023-03,2024-03,2025-03\nSpend (£000),420,481,625\nHeadcount,21,22,25\n", "in March 2025"),
        (
            "Item,2020Q1,2020Q2,2020Q3\nARR ($ million),58,53,47\n"
            "Free cash flow ($ million),-0.3,-0.4,-2.8\n",
            "in the third quarter of 2020",
        ),
    ],
)
def test_a_month_or_a_quarter_is_that_and_not_the_year_to_date(table, said):
    assert said in jiedu.write(Upload("t.csv", table.encode())).text


@pytest.mark.parametrize(
    ("figures", "basis"),
    [
        ((410, 690, 305, 445, 495, 770, 360, 530), "single"),  # A seasonal trade, whose quarters climb.
        ((1200, 1890, 305, 750, 1245, 2015, 360, 890), "ytd"),  # The same, added up.
        ((90, 95, 100, 105, 110, 115, 120, 125), "single"),
        ((100, 100.01, 100.02, 100.03, 100.04, 100.05, 100.06, 100.07), "single"),
    ],
)
def test_quarters_are_cumulative_only_if_that_makes_them_more_even(figures, basis):
    quarters = ["2023Q3", "2023Q4", *(f"2024Q{n}" for n in (1, 2, 3, 4)), "2025Q1", "2025Q2"]
    rows = "".join(f"{quarter},{figure}\n" for quarter, figure in zip(quarters, figures, strict=True))
    [table] = read_tables(Upload("sales.csv", f"报告期,营业收入\n{rows}".encode()))
    assert subjects(table)[0].basis == basis
