"""Tables of several things with several lines each, and the text's thread through them. All invented."""

import pytest
from claims.test_free_wording import verdict

SEGMENTS = """$ million,2023,2024
Net sales,,
Bakery,400,500
Dairy,300,270
Total net sales,700,770
Operating income,,
Bakery,48,85
Dairy,30,-6
Total operating income,78,79
"""
PLANTS = """Plant,Output 2023 (tonnes),Output 2024 (tonnes),Cost 2024 ($),Yield 2024 (%)
Alder,1200,1500,61500,97.2
Birch,900,810,38880,91.6
Cedar,700,840,29400,95.4
"""
FUNDS = """基金,规模（亿元）,2023年收益率,2024年收益率
青岚成长,46.8,-14.2%,18.6%
白鹭红利,82.3,6.4%,15.1%
云溪医药,19.5,-8.7%,-12.4%
"""
MONTHS = """月份,吞吐量（万吨）
2025年1月,2860
2025年2月,2340
2025年3月,2950
"""


@pytest.mark.parametrize(
    ("table", "text", "true", "false"),
    [
        (SEGMENTS, "Bakery was the standout, with sales up {}%.", "25", "10"),
        (SEGMENTS, "Bakery sold $500 million. Its operating income was ${} million.", "85", "79"),
        (SEGMENTS, "Dairy swung to an operating loss of ${} million in 2024.", "6", "9"),
        (PLANTS, "The three plants' output was {} tonnes in 2024.", "3,150", "2,800"),
        (PLANTS, "Birch's output fell 10%. Its yield was {}%.", "91.6", "95.4"),
        (PLANTS, "Alder's yield was 97.2%, the {} of the plants.", "highest", "lowest"),
        (PLANTS, "Yield was above 95% at {} of the three plants.", "two", "one"),
        (PLANTS, "{} was the only plant to report lower output.", "Birch", "Cedar"),
        (PLANTS, "Alder and {} had a yield above 95%.", "Cedar", "Birch"),
        (PLANTS, "The average yield was {}%.", "94.7", "92.7"),
        (FUNDS, "青岚成长2024年{}18.6%。", "上涨", "下跌"),
        (MONTHS, "吞吐量始终在{}万吨以上。", "2300", "2500"),
    ],
)
def test_a_true_sentence_is_supported_and_its_twin_is_wrong(table, text, true, false):
    assert [verdict(table, text.format(word)) for word in (true, false)] == ["supported", "wrong"]


@pytest.mark.parametrize(
    ("table", "text", "true", "false"),
    [
        (SEGMENTS, "Bakery sold $500 million. Its operating margin was {}%.", "17.0", "10.3"),
        (PLANTS, "Cedar's cost per tonne was ${} in 2024.", "35.00", "41.00"),
    ],
)
def test_a_ratio_of_two_columns_is_supported_only_for_its_own_row(table, text, true, false):
    assert verdict(table, text.format(true)) == "supported" != verdict(table, text.format(false))


def test_the_only_one_is_wrong_if_there_is_another():
    assert verdict(PLANTS, "Alder was the only plant to report higher output.") == "wrong"


@pytest.mark.parametrize("text", ["云溪医药成长性最好。", "调整后，2024年青岚成长收益率为17.0%。"])
def test_words_that_the_table_does_not_measure_raise_no_alarm(text):
    assert verdict(FUNDS, text) == "unverifiable"
