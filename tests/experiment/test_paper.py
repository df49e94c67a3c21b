from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import jiedu
from jiedu import edat, examples
from jiedu.analyst import Analyst
from jiedu.commentary import Brief
from jiedu.edat import paper
from jiedu.edat.config import PRESETS
from jiedu.edat.inputs import END
from jiedu.edat.paper.counting import KneserNey, template
from jiedu.edat.paper.slots import Slots
from jiedu.edat.paper.writer import CheckedWriter
from jiedu.evaluation.accuracy import accuracy
from jiedu.facts import subjects
from jiedu.files import Upload
from jiedu.tables import read_tables


def tables_of(rows):
    return read_tables(Upload("pairs.jsonl", examples.to_jsonl(rows)))


def revenue(before, now, entity="岚桥食品", year=2024):
    records = [
        {"entity": entity, "attribute": "营业收入", "period": str(period), "value": value, "unit": "万元"}
        for period, value in ((year - 1, before), (year, now))
    ]
    return subjects(tables_of([{"title": "收入", "records": records}])[0])[0]


def test_slots_carry_a_text_from_one_table_to_another():
    words = Slots(revenue("800", "1,920")).words("岚桥食品2024年营业收入为1920万元，2023年为800万元。")
    other = Slots(revenue("5.5", "7.25", "澜溪科技", 2020))
    assert other.text(words) == "澜溪科技2020年营业收入为7.25万元，2019年为5.5万元。"


@pytest.mark.parametrize("language", ["zh", "en"])
def test_words_join_back_into_their_text(language):
    for table in tables_of(examples.house_pairs(5, language=language)):
        slots = Slots(subjects(table)[0])
        assert slots.text(slots.words(table.texts[0])).lower() == table.texts[0].lower()


def test_template_takes_the_commonest_word_at_each_position():
    assert template([[3, 4, 5, 9], [3, 6, 7], [8, 6, 5]]) == [3, 6, 5]


def test_kneser_ney_by_hand():
    # With discounts of 0.5 for a count of one and 1 for two. Word 4 continues two contexts, and 3, 5 and
    # END one each, so P(4) = (2 - 1) / 5 + (2.5 / 5) / 6. The start passes half its mass down to that.
    model = KneserNey([[3, 4], [5, 4]], tokens=6)
    assert model.probabilities([])[4] == pytest.approx(0.5 * (1 / 5 + 0.5 / 6))
    assert model.probabilities([3, 4]).argmax() == END


def test_kneser_ney_is_a_distribution_after_any_context():
    random = np.random.default_rng(0)
    model = KneserNey(random.integers(3, 9, (300, 8)).tolist(), tokens=12)
    for length in range(7):
        assert model.probabilities(random.integers(3, 12, length).tolist()).sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("draft", "kept"),
    [
        ("2024年，营业收入为920万元。", "2024年，营业收入为920万元。"),
        ("营业收入为920万元。营业收入同比下降15.0%。", "营业收入为920万元。"),
        ("营业收入为920万元。经营十分稳健。", "营业收入为920万元。"),
        ("营业收入为800万元，同比下降。", None),
        ("受春节旺季带动，营业收入增长15.0%。", None),
        ("营业收入为920万元，同比增", None),
    ],
)
def test_write_gives_a_reader_only_what_the_table_supports(draft, kept):
    facts = revenue("800", "920")
    [commentary] = CheckedWriter(lambda _: [draft], "zh", Analyst()).write([facts], Brief())
    assert commentary.text == (kept or Analyst().write([facts], Brief())[0].text)
    assert {section.writer for section in commentary.sections} == {"model" if kept else "analyst"}


def test_accuracy_counts_figures_and_directions():
    texts = ["营业收入为920万元，同比增长15.0%。", "营业收入同比下降。员工有310人。"]
    assert accuracy(texts, [revenue("800", "920")] * 2) == (3, pytest.approx(2 / 3), 2, 0.5)


@pytest.mark.parametrize(
    ("variant", "layers"),
    [
        ("edat-plain", {"quantiser", "topic", "attention"}),
        ("edat-no-topic", {"quantiser", "attention"}),
        ("edat-no-quant", {"topic", "attention"}),
        ("eda", {"attention"}),
        ("t-nlm", set()),
        ("template", set()),
        ("kn", set()),
    ],
)
def test_each_system_learns_a_fixed_text_and_loads_again(tmp_path, monkeypatch, variant, layers):
    small = replace(PRESETS["ths"], features=8, hidden=16, epochs=30, learning_rate=0.05, dropout=0.0)
    monkeypatch.setitem(PRESETS, "ths", small)
    rows = examples.house_pairs(40)[::5]
    for row in rows:
        row["texts"] = [f"营业收入为{row['records'][2]['value']}万元。"]
    tables = tables_of(rows)
    jiedu.train(tables[2:], tmp_path, valid=tables[1:2], variant=variant, preset="ths")
    model = edat.load(tmp_path)
    assert variant in paper.VARIANTS
    assert {name.split(".")[0] for name in model.weights} & {
        "quantiser",
        "topic",
        "attention",
        "pointer",
    } == layers
    assert jiedu.write(tables[0], model=tmp_path).text == rows[0]["texts"][0]
    if model.weights:
        [longer] = replace(model, least=12).drafts(subjects(tables[0]))
        assert len(longer) > len(rows[0]["texts"][0])


@pytest.mark.parametrize("variant", ["edat-plain", "template"])
def test_a_system_saved_in_format_1_still_writes(variant):
    """Both were trained on invented pairs that each give only the latest revenue."""
    model = edat.load(Path(__file__).parent / "format-1" / variant)
    [row] = examples.house_pairs(1)
    row["records"][2]["value"] = "456,789"
    assert model.drafts(subjects(tables_of([row])[0])) == ["营业收入为456,789万元。"]
