import pytest
from hypothesis import given
from hypothesis import strategies as st

from jiedu.language.mentions import find_numbers
from jiedu.language.numbers import is_missing, parse_number
from jiedu.language.units import NO_UNIT, PERCENT, POINTS, TIMES, Unit, parse_unit, split_unit


@pytest.mark.parametrize(
    ("text", "value", "name", "decimals"),
    [
        ("(1,250.5)", -1250.5, "", 1),
        ("－３２０", -320, "", 0),
        ("−7.50", -7.5, "", 2),
        ("12-", -12, "", 0),
        ("1.14亿", 114_000_000, "", 2),
        ("5.6萬元", 56_000, "CNY", 1),
        ("$(114)", -114, "USD", 0),
        ("-$4.1bn", -4_100_000_000, "USD", 1),
        ("(3.6)%", -3.6, "%", 1),
        ("1 234 567", 1_234_567, "", 0),
        ("12,34,567", 1_234_567, "", 0),
        ("1.25E+3", 1250, "", 0),
        ("减少2.5个百分点", -2.5, "points", 1),
        ("45.2p", 45.2, "pence", 1),
    ],
)
def test_a_cell_is_read_as_printed(text, value, name, decimals):
    number = parse_number(text)
    assert (number.value, number.unit.name, number.decimals) == (value, name, decimals)


@pytest.mark.parametrize(
    "text", ["1,2", "1-2", "12abc", "7 2.09%", "1.2.3", "(5", "1e999", "Q1", "<0.1", "--5"]
)
def test_what_is_not_one_figure_is_refused(text):
    assert parse_number(text) is None


@pytest.mark.parametrize(
    "text", ["", " ", "--", "—", "N/A", "False", "nan", "#DIV/0!", "不适用", "..", "n.m."]
)
def test_marks_for_no_figure(text):
    assert is_missing(text) and parse_number(text) is None


def test_a_cells_own_unit_overrides_its_headers():
    assert parse_number("860元", unit=Unit("CNY", 1e4)).value == 860
    assert parse_number("1.2亿", unit=Unit("CNY", 1e4))[:2] == (120_000_000, Unit("CNY", 1e8))
    assert parse_number("$992", unit=Unit("", 1e6))[:2] == (992_000_000, Unit("USD", 1e6))


@pytest.mark.parametrize(
    ("label", "name", "unit"),
    [
        ("净利润(扣除非经常性损益后)(万元)", "净利润(扣除非经常性损益后)", Unit("CNY", 1e4)),
        ("资产负债率（合并，%）", "资产负债率（合并）", PERCENT),
        ("每股收益(元/股)", "每股收益", Unit("CNY", 1, "share")),
        ("发电量(亿千瓦时)", "发电量", Unit("千瓦时", 1e8)),
        ("收入（港币千元）", "收入", Unit("HKD", 1e3)),
        ("Revenue in billion U.S. dollars", "Revenue", Unit("USD", 1e9)),
        ("Visitors in 1,000s", "Visitors", Unit("", 1e3)),
        ("Traffic in million passengers", "Traffic", Unit("passengers", 1e6)),
        ("Sales (RMB'000)", "Sales", Unit("CNY", 1e3)),
        ("Billion U.S. dollars", "", Unit("USD", 1e9)),
        ("Shares Mil", "Shares", Unit("", 1e6)),
        ("Number of people in millions", "Number of people", Unit("", 1e6)),
        ("Output (in billion chained 2012 U.S. dollars)", "Output", Unit("USD", 1e9)),
        ("Jobs (in millions, seasonally adjusted)", "Jobs", Unit("", 1e6)),
        ("Revenue USD Mil", "Revenue", Unit("USD", 1e6)),
        ("Gross margin %", "Gross margin", PERCENT),
    ],
)
def test_a_label_gives_up_its_unit(label, name, unit):
    assert split_unit(label) == (name, unit)


@pytest.mark.parametrize(
    "label",
    [
        "Ships by brand",
        "Receivable days",
        "over 250 millions",
        "100-500 million U.S. dollars",
        "Top 10%",
        "Number of shares",
        "Deaths per 1,000 births",
        "Euro (EUR) to koruna rate",
    ],
)
def test_no_unit_is_invented(label):
    assert split_unit(label) == (label, NO_UNIT)


def test_two_currencies_are_no_unit():
    assert parse_unit("USD EUR") is None


@pytest.mark.parametrize(
    ("text", "printed", "value", "unit", "step", "bound"),
    [
        ("2024年营收4.83亿元，", "4.83亿元", 483_000_000, Unit("CNY", 1e8), 1e6, "exact"),
        ("增长约两成", "两成", 20, PERCENT, 10, "about"),
        ("上升２.５个百分点", "２.５个百分点", 2.5, POINTS, 0.1, "exact"),
        ("收入2000万元", "2000万元", 20_000_000, Unit("CNY", 1e4), 1e4, "exact"),
        ("员工300多人", "300多人", 300, Unit("人"), 1, "over"),
        ("是上年的1.5倍", "1.5倍", 1.5, TIMES, 0.1, "exact"),
        ("增速为-3.2%", "-3.2%", -3.2, PERCENT, 0.1, "exact"),
        ("In Q3 2019 it was nearly $4.1 billion.", "$4.1 billion", 4.1e9, Unit("USD", 1e9), 1e8, "nearly"),
        ("M2 rose by 56 percent in 2018", "56 percent", 56, PERCENT, 1, "exact"),
        ("cut by a quarter to", "a quarter", 25, PERCENT, 5, "exact"),
        ("市值三千亿", "三千亿", 3e11, Unit("", 1e11), 1e11, "exact"),
        ("12月Cargo为5吨", "5吨", 5, Unit("吨"), 1, "exact"),
        ("half of sales", "half", 50, PERCENT, 10, "exact"),
    ],
)
def test_a_figure_in_a_sentence(text, printed, value, unit, step, bound):
    [found] = find_numbers(text)
    assert (text[found.start : found.end], found.value, found.unit) == (printed, value, unit)
    assert (found.step, found.bound) == (pytest.approx(step), bound)


def test_lists_and_ranges_in_a_sentence():
    assert [found.value for found in find_numbers("分别为100，200和10%-15%")] == [100, 200, 10, 15]
    assert [found.value for found in find_numbers("3至5亿元")] == [3e8, 5e8]


@given(
    st.decimals(-(10**12), 10**12, places=2), st.sampled_from([("", 1), ("万元", 10**4), (" million", 10**6)])
)
def test_numbers_survive_printing_and_parsing(amount, suffix):
    words, scale = suffix
    printed = f"{amount:,}"
    continental = printed.translate(str.maketrans(",.", ".,"))
    bracketed = f"({printed[1:]})" if amount < 0 else printed
    expected = float(amount * scale)
    assert parse_number(printed + words).value == expected
    assert parse_number(bracketed + words).value == expected
    assert parse_number(continental + words, ",").value == expected
    assert [found.value for found in find_numbers(f"为{printed}{words}。")] == [expected]


def test_a_fraction_that_sizes_a_change_is_a_figure():
    texts = ["up by almost a half", "a reduction of one quarter", "赚了412个亿", "about a third-party fee"]
    assert [[number.value for number in find_numbers(text)] for text in texts] == [[50], [25], [412e8], []]
