"""Other names for rows, figures that are worked out, and what must stay unverifiable. All invented."""

import pytest

import jiedu
from jiedu.files import Upload

REGIONS = """Sales ($ million),2022,2023,2024
North America,300,340,400
Asia Pacific,200,260,320
Europe,280,270,230
Latin America,40,30,50
Total,820,900,1000
"""
QUARTERS = """Item ($ thousand),Q1 2024,Q2 2024,Q3 2024,Q4 2024
Revenue,1210,1340,1425,1530
Research and development,121,150,163,187
"""
WEEKS = """Week ending,Admissions
2024-09-08,412
2024-09-15,438
2024-09-22,395
"""
ACCOUNTS = """单位：万元
项目,2022年,2023年,2024年
营业收入,7150,8120,9338
净利润,640,750,612
销售费用,410,452,517
"""


def verdict(table, text):
    verdicts = {claim.verdict for claim in jiedu.check(Upload("t.csv", table.encode()), text).claims}
    return next(one for one in ("wrong", "unverifiable", "supported") if one in verdicts)


@pytest.mark.parametrize(
    ("table", "text", "true", "false"),
    [
        (REGIONS, "APAC sales were ${} million in 2024.", "320", "230"),
        (REGIONS, "Europe and Asia Pacific together sold ${} million in 2024.", "550", "590"),
        (REGIONS, "The top two regions accounted for {}% of sales in 2024.", "72", "63"),
        (REGIONS, "Excluding Europe, sales were ${} million in 2024.", "770", "730"),
        (REGIONS, "{} of the four regions grew in 2024.", "Three", "Two"),
        (REGIONS, "Asia Pacific overtook Europe in {}.", "2024", "2023"),
        (REGIONS, "Latin America accounted for one in {} of sales in 2024.", "twenty", "five"),
        (REGIONS, "{} posted double-digit growth in 2024.", "North America", "Europe"),
        (REGIONS, "Europe's sales fell to ${} million.", "230", "270"),
        (QUARTERS, "Revenue in the first half of 2024 was ${} thousand.", "2,550", "2,750"),
        (QUARTERS, "R&D was ${} thousand in the final quarter.", "187", "163"),
        (WEEKS, "Admissions were 438 in the week ending {} September.", "15", "22"),
        (ACCOUNTS, "{}年公司增收不增利。", "2024", "2023"),
        (ACCOUNTS, "2024年营收{}亿元。", "0.93", "0.81"),
    ],
)
def test_a_true_sentence_is_supported_and_its_twin_is_wrong(table, text, true, false):
    assert [verdict(table, text.format(word)) for word in (true, false)] == ["supported", "wrong"]


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (ACCOUNTS, "2024年海外营业收入9,338万元。"),
        (ACCOUNTS, "竞争对手2024年营业收入9,338万元。"),
        (ACCOUNTS, "预计2025年营业收入9,338万元。"),
        (ACCOUNTS, "若剔除一次性损益，2024年净利润为612万元。"),
        (REGIONS, "Online sales in Europe were $230 million in 2024."),
        (REGIONS, "A competitor's sales in Europe were $230 million in 2024."),
        (REGIONS, "South America sold $400 million in 2024."),
        (REGIONS, "Europe's sales per store were $230 million in 2024."),
        (REGIONS, "Europe did not reach $230 million in 2024."),
        (REGIONS, "Europe is expected to reach $230 million."),
    ],
)
def test_the_right_digits_do_not_support_a_claim_about_something_else(table, text):
    assert verdict(table, text) == "unverifiable"


def test_a_verb_takes_no_subject_from_its_cause():
    text = "2024年净利润下降。The decline was driven by selling expenses."
    assert verdict(ACCOUNTS, text) != "wrong"


def test_a_year_that_looks_unfinished_stays_the_one_spoken_of():
    table = "单位：万元\n项目,2022年,2023年,2024年\n营业收入,3059,3292,1078\n总资产,6691,6556,6056\n"
    assert verdict(table, "2024年营业收入1078万元。总资产6556万元。") == "wrong"


def test_a_trailing_twelve_months_column_is_a_period():
    table = "Item ($ million),2022-09,2023-09,2024-09,TTM\nRevenue,700,810,905,968\n"
    assert verdict(table, "For the trailing twelve months, revenue was $968 million.") == "supported"
