import pytest
from facts.sheets import EN, ZH, subject

from jiedu.errors import OptionError
from jiedu.facts import load_settings

SETTINGS = """\
indicators:
  churn:
    zh: 客户流失率
    en: customer churn
    aliases: [流失率，退订率]
    kind: rate
    good: down
  营业收入:
    aliases: [开票额]
bands:
  churn: {high: 5%, source: our plan}
  流动比率: [120%, 1.5]
  debt_ratio: none
phrases:
  zh: {anything: text}
"""


@pytest.fixture
def load(tmp_path):
    def saved(text):
        (tmp_path / "jiedu.yaml").write_text(text, encoding="utf-8")
        return load_settings(tmp_path / "jiedu.yaml")

    return saved


def test_indicators_and_bands_are_overridden_for_that_run_only(load):
    rows = [
        ("退订率", [4, 6], {"unit": "%"}),
        ("开票额", [8, 9]),
        ("流动比率", [1.5, 1.6]),
        ("资产负债率", [80, 90]),
    ]
    settings = load(SETTINGS)
    facts = subject("2023 2024", *rows, settings=settings)
    churn = facts.get("churn")
    assert (EN.name(churn), churn.on_year().good, churn.level()) == ("customer churn", -1, "high")
    assert facts.revenue.label == "开票额"
    assert (facts.get("current_ratio").level(), facts.get("debt_ratio").level()) == ("high", None)
    assert settings.phrases == {"zh": {"anything": "text"}}
    plain = subject("2023 2024", *rows)
    assert (plain.revenue, plain.get("current_ratio").level()) == (None, "usual")


def test_a_new_name_is_always_printed(load):
    settings = load("indicators:\n  revenue: {zh: 集团营业额, en: billings}")
    for label in ("营业收入", "Revenue"):
        revenue = subject("2024", (label, [5]), settings=settings).revenue
        assert (ZH.name(revenue), EN.name(revenue)) == ("集团营业额", "billings")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("band:\n  roe: [1, 2]", "line 1: .*Use one of: indicators, bands"),
        ("bands:\n  roe: [1, 2]\n  curent_ratio: [1, 2]", "line 3: .*Did you mean current_ratio"),
        ("bands:\n  roe: [9, 2]", "line 2: .*above its high end"),
        ("bands:\n  roe:\n    low: lots", "line 3: .*not a number"),
        ("bands:\n  debt_ratio: [0.4, 0.6]", "line 2: .*per cent"),
        ("bands:\n  roe: [1, 2]\n  roe: [2, 3]", "line 3: .*twice"),
        ("indicators:\n  roe:\n    good: yes", "line 3: .*up, down, neither"),
        ("indicators:\n  roe:\n    zh: [a]", "line 3: .*plain text"),
        ("indicators:\n  revenu:\n    good: up", "line 2: .*Did you mean revenue"),
        ("indicators:\n\troe: {}", "line 2: .*not valid YAML"),
        ("bands:\n  流动比率：[1, 2]", "line 1: .*half-width colon"),
        ("phrases: &a\n  zh: *a", "line 2: .*alias"),
    ],
)
def test_a_fault_is_reported_with_its_line(load, text, message):
    with pytest.raises(OptionError, match=message):
        load(text)
