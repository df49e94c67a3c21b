"""Vendors' files agree with themselves: what is worked out from levels matches the rates that they print."""

import pytest

from jiedu.facts import subjects
from jiedu.tables import read_tables


@pytest.mark.parametrize(
    ("file", "key", "aspect", "ask"),
    [
        ("002180_main_year.xls", "total_revenue", "on_year", "on_year"),
        ("stock_profit_sheet_by_quarterly_em_df.csv", "revenue", "on_period", "on_period"),
        ("AAPL Key Ratios.csv", "revenue", "on_year", "on_year"),
        ("月度数据.csv", "m2", "on_year", "on_year"),
        ("stock_financial_analysis_indicator.csv", "total_assets", "growth", "on_year"),
    ],
)
def test_worked_rates_match_printed_ones(shared, file, key, aspect, ask):
    (facts,) = subjects(read_tables(shared / "raw_tables" / file)[0])
    series = facts.get(key)
    assert getattr(series, ask)().value == pytest.approx(facts.twin(series, aspect).value().value, abs=0.06)


def test_a_quarterly_panel_is_cumulative_and_its_banks_are_known(shared):
    (table,) = read_tables(shared / "tables" / "ashare_ratios_quarterly" / "panel.csv.gz")
    (bank,) = subjects(table, entity="000001")
    assert (bank.basis, bank.is_financial, bank.get("gross_margin")) == ("ytd", True, None)
