"""A sheet that is no statement is not read by a statement's customs. The figures are invented."""

import pytest

import jiedu
from jiedu.files import Upload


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
