import pytest
from facts.sheets import EN, ZH, records, table_of
from hypothesis import given
from hypothesis import strategies as st

from jiedu.facts import round_half_away, subjects
from jiedu.language.mentions import find_numbers
from jiedu.language.units import Unit
from jiedu.tables.records import Cell

LABELS = ["营业收入", "营业成本", "净利润", "经营现金流", "总资产", "总负债", "股东权益", "门店数"]
PERIODS = st.sampled_from(["2021 2022 2023 2024", "2023Q3 2023Q4 2024Q1 2024Q3", "2023H1 2023 2024H1 2024"])
ROW = st.lists(st.none() | st.integers(-500, 90_000), min_size=4, max_size=4)
FIGURES = st.lists(ROW, min_size=len(LABELS), max_size=len(LABELS))


def _records(periods, figures, unit="万元"):
    return records(
        periods, [(label, row, {"unit": unit}) for label, row in zip(LABELS, figures, strict=True)]
    )


def _facts(all_records):
    (facts,) = subjects(table_of(all_records))
    found = {}
    for series in facts.series + facts.derived:
        for ask in ("value", "on_year", "on_period", "since_year_end", "streak", "extreme", "cagr", "single"):
            if fact := getattr(series, ask)():
                found[series.label, ask] = (fact.kind, fact.period, fact.state, fact.unit.name, fact.value)
    return found


@given(PERIODS, FIGURES, st.randoms())
def test_reordering_or_transposing_changes_no_fact(periods, figures, random):
    original = _records(periods, figures)
    moved = [record._replace(cell=Cell("", record.cell.column, record.cell.row)) for record in original]
    random.shuffle(moved)
    assert _facts(moved) == _facts(original)


@given(PERIODS, FIGURES, st.sampled_from(["元", "千元", "亿元"]))
def test_a_change_of_unit_changes_no_rate(periods, figures, unit):
    def rates(unit):
        found = _facts(_records(periods, figures, unit)).items()
        return {(name, fact[:3]): fact[4] for name, fact in found if fact[3] != "CNY"}

    assert rates(unit) == pytest.approx(rates("万元"))


@given(
    st.floats(0.001, 9e14) | st.integers(1, 10**13),
    st.sampled_from([1, -1]),
    st.sampled_from(["CNY", "USD", "EUR", "HKD", ""]),
    st.sampled_from([ZH, EN]),
)
def test_numbers_survive_formatting_and_parsing(size, sign, currency, words):
    (read,) = find_numbers(words.amount(sign * size, Unit(currency)))
    assert read.unit.name == currency
    assert abs(read.value - sign * size) <= min(read.step / 2, size * 0.05) * (1 + 1e-6)


@given(st.integers(0, 10**9), st.integers(0, 4))
def test_every_tie_goes_away_from_zero(number, places):
    tie = float(f"{number}5e-{places + 1}")
    assert round_half_away(-tie, places) == float(f"-{number + 1}e-{places}")
