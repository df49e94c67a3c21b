"""Trained models, used as people use them."""

import json
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from edat.houses import desk_pairs, pair, save

import jiedu
from jiedu import examples
from jiedu.analyst import Analyst
from jiedu.commentary import Brief
from jiedu.edat import load
from jiedu.edat.grounding.grammar import Rules
from jiedu.edat.inputs import END, PAD
from jiedu.edat.outline import scenes_of
from jiedu.edat.search import search
from jiedu.edat.writer import HouseWriter
from jiedu.facts import subjects
from jiedu.tables import read_tables


def writers(commentary):
    return {section.writer for section in commentary.sections}


@pytest.fixture(scope="module")
def festive(trained):
    text = "受春节旺季带动，岚桥食品收入增长15.0%。"
    return trained(
        [pair("岚桥食品", {"营业收入": [base, base * 23 // 20]}, text) for base in range(800, 1000, 20)]
    )


def test_c18_nothing_of_the_old_text_leaks(festive, write):
    model, report = festive
    (written,) = write([pair("澜溪科技", {"营业收入": [800, 700]})], model)
    assert (written.text, writers(written)) == ("澜溪科技收入下降12.5%。", {"model"})
    assert report.clauses_dropped == {"cause": 10}
    assert report.dropped_examples == {"cause": ["受春节旺季带动"]}


def test_c18_from_one_pair_whose_table_does_not_name_the_company(trained, write):
    model, _ = trained(
        [pair("", {"营业收入": [800, 920]}, "受春节旺季带动，岚桥食品收入增长15.0%。")], minutes=0.02
    )
    (written,) = write([pair("澜溪科技", {"营业收入": [800, 700]})], model)
    assert "下降12.5%" in written.text
    assert not any(old in written.text for old in ("岚桥", "春节", "15.0", "{"))


def network_only(folder):
    return replace(load(folder), patterns=[])


@pytest.mark.parametrize("opened", [load, network_only])
@pytest.mark.parametrize("reverse", [False, True])
def test_an_english_style_in_words_that_jiedu_does_not_know_is_kept(desk, write, reverse, opened):
    pairs = desk_pairs(50, seed=1, reverse=reverse)
    assert [one.text for one in write(pairs, opened(desk))] == [one["texts"][0] for one in pairs]


@pytest.mark.parametrize("reverse", [False, True])
def test_a_chinese_style_is_kept_but_not_its_causes(chinese, write, reverse):
    pairs = examples.house_pairs(50, seed=1, reverse=reverse)
    for written, reference in zip(write(pairs, chinese), pairs, strict=True):
        clauses = reference["texts"][0].split("，")
        assert written.text == "，".join(
            one for one in clauses if not one.startswith(("受", "得益", "由于", "因"))
        )


def test_reading_stops_at_half_the_budget_and_says_so(trained):
    _, report = trained(desk_pairs(48), minutes=1 / 60)  # Half a second is 32 ticks of the steady clock.
    assert report.texts == 33
    assert "15 texts were not read (the time budget ran out)." in report.warnings


def test_recurring_news_is_not_taken_for_style(trained, write):
    rng, pairs = random.Random(0), desk_pairs(60)
    for one in pairs[::7]:
        one["texts"][0] += rng.choice([" A new plant opened.", " The chair stepped down."])
    model, report = trained(pairs, minutes=0.04)
    assert report.clauses_dropped["wording"] >= 7
    assert not any("plant" in clause.text or "chair" in clause.text for clause in load(model).grammar.clauses)


def test_praise_learned_only_from_rises_is_not_given_to_a_fall(trained, write):
    pairs = [
        pair(
            f"{name}公司",
            {"营业收入": [500, 500 + 25 * n]},
            f"【快报】营业收入增长{5 * n:.1f}%。再创佳绩，可喜可贺。",
        )
        for n, name in enumerate("甲乙丙丁戊己庚辛", 1)
    ]
    model, _ = trained(pairs, minutes=0.05)
    up, down = write([pair("澜溪科技", {"营业收入": values}) for values in ([700, 770], [800, 700])], model)
    assert up.text == "【快报】营业收入增长10.0%。再创佳绩，可喜可贺。"
    assert down.text == "【快报】营业收入下降12.5%。"


@pytest.mark.parametrize(
    ("profit", "said"),
    [
        ([-50, 100], "扭亏为盈"),
        ([80, -20], "由盈转亏"),
        ([-200, -50], "亏损收窄75.0%"),
        ([10000, 9998], "基本持平"),
    ],
)
def test_a_change_that_the_house_never_saw_is_worded_by_the_formatter(chinese, write, profit, said):
    table = pair("澜溪科技", {"营业收入": [800, 920], "净利润": profit}, title="成长能力", topic="成长能力")
    (written,) = write([table], chinese)
    assert writers(written) == {"model"}
    assert "较上年走高15.0%" in written.text
    assert said in written.text


def test_every_figure_leads_to_its_cells(desk, write):
    table = pair("Kelso", {"Revenue": [800, 920], "Operating expenses": [500, 450]}, unit="USD million")
    (written,) = write([table], desk)
    found = {
        sentence.text[start:end]: sorted(cell.address for cell in fact.cells)
        for sentence in written.sections[0].sentences
        for start, end, fact in sentence.figures
    }
    assert found == {"15.0%": ["B2", "C2"], "$920m": ["C2"], "10.0%": ["B3", "C3"], "$450m": ["C3"]}


def test_a_batch_equals_one_by_one_and_a_reloaded_model_writes_the_same(desk, tmp_path):
    tables = read_tables(save(tmp_path / "new.jsonl", desk_pairs(12, seed=2)))
    facts, model = [subjects(table)[0] for table in tables], network_only(desk)
    model.save(tmp_path / "copy")
    together = HouseWriter(model, Analyst()).write(facts, Brief())
    alone = [load(tmp_path / "copy").writer(Analyst()).write([one], Brief())[0] for one in facts]
    assert [one.text for one in together] == [one.text for one in alone]


def test_beam_one_equals_greedy_under_the_rules(desk, tmp_path):
    model = load(desk)
    network = model.network
    for table in read_tables(save(tmp_path / "new.jsonl", desk_pairs(8, seed=3))):
        (scene,) = scenes_of(subjects(table)[0], model, Brief())
        rules, source = Rules(model.grammar, scene, model.least), model.source(scene)
        memory, position, tokens = network.encode([source]), rules.start, []
        while True:
            inputs = network.inputs(memory, np.array([[PAD, *tokens]]))
            states, _ = network.advance(inputs, (memory.start, 0 * memory.start))
            scores = network.scores(memory, states)[0, -1]
            options = zip(*rules.options(position), strict=True)
            best_first = sorted(((scores[token] + reward, token) for token, reward in options), reverse=True)
            token = next(token for _, token in best_first if token == END or rules.after(position, token))
            if token == END:
                break
            position = rules.after(position, token)
            tokens.append(token)
        assert search(network, [source], 1, [rules])[0][0].tokens == tuple(tokens) != ()


def test_a_whole_statement_gets_a_section_for_each_topic_of_the_house(chinese):
    statement = examples.FOLDER / "company_zh.csv"
    (written,) = jiedu.write(statement, model=chinese)
    assert {section.topic for section in written.sections} == set(load(chinese).outlines)
    assert writers(written) == {"model"}
    assert not jiedu.check(statement, written.text).wrong
    (one_topic,) = jiedu.write(statement, model=chinese, topic="solvency")
    assert [section.topic for section in one_topic.sections] == ["偿债能力"]


def test_each_company_of_a_panel_gets_its_own_text_for_the_period_asked(desk, tmp_path):
    panel = tmp_path / "panel.csv"
    panel.write_text(
        "Company,Year,Revenue (USD million),Operating expenses (USD million)\n"
        "Kelso,2022,800,500\nKelso,2023,920,450\nKelso,2024,1000,400\n"
        "Lydd,2022,400,100\nLydd,2023,300,110\nLydd,2024,600,120\n"
    )
    kelso, lydd = jiedu.write(panel, model=desk, period="2023")
    assert kelso.text.startswith("Desk note on Kelso: in FY23, revenue ticked north 15.0% to $920m.")
    assert lydd.text.endswith("ticked north 10.0% to $110m. Batten down the hatches.")


@pytest.mark.parametrize(
    ("table", "why"),
    [
        (pair("澜溪科技", {"营业收入": [800, 700]}), "English only"),
        (
            pair("", {"Otter sightings": [12, 19], "Heron nests": [4, 3]}, unit=None),
            "nothing like this table",
        ),
    ],
)
def test_the_analyst_writes_what_the_model_cannot_and_says_so(desk, write, table, why):
    (written,) = write([table], desk)
    assert writers(written) == {"analyst"}
    assert why in written.warnings[-1]


def test_a_sentence_that_the_linker_rejects_is_not_printed(desk, tmp_path):
    model = network_only(desk)
    model.notation.scale_words["1e+06"] = "bn"  # Every amount now comes out a thousand times too large.
    (written,) = jiedu.write(save(tmp_path / "new.jsonl", desk_pairs(1, seed=3)), model=model)
    assert writers(written) == {"analyst"}


def test_writing_does_not_import_torch(desk, tmp_path):
    table = save(tmp_path / "new.jsonl", desk_pairs(1))
    script = (
        "import sys, jiedu; jiedu.write(sys.argv[1], model=sys.argv[2]); sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, table, desk], check=True)


def test_the_command_trains_and_writes(cli, tmp_path):
    pairs = save(tmp_path / "pairs.jsonl", desk_pairs(20))
    status, out, err = cli("train", pairs, "-o", tmp_path / "model", "--minutes", 0.03)
    assert (status, "Kept" in out, "training 100%" in err) == (0, True, True)
    assert not (tmp_path / "model" / "checkpoint").exists()
    first = cli("write", pairs, "--model", tmp_path / "model", "--format", "json").out.splitlines()[0]
    assert json.loads(first)["sections"][0]["writer"] == "model"


def test_signs_derived_ratios_and_verdicts_by_size_are_learned(trained, write):
    def note(name, sales, profit):
        growth, margin = 100 * (sales[1] / sales[0] - 1), 100 * profit[1] / sales[1]
        verdict = "高歌猛进" if growth >= 15 else "稳步前行" if growth > 0 else "逆风而行"
        moved = f"{'▲' if profit[1] > profit[0] else '▼'}{abs(profit[1] - profit[0]) / 10:.1f}%"
        text = (
            f"{name}营收{sales[1] / 1e4:.2f}亿元（同比{growth:+.1f}%），{verdict}！"
            f"净利{profit[1]}万元，{moved}，"
            f"净利率{margin:.1f}%。"
        )
        return pair(name, {"营业收入": sales, "净利润": profit}, text)

    rng = random.Random(0)
    past = [
        note(
            f"云{'杉松柏桦'[n % 4]}科技",
            [20000, 100 * rng.randint(150, 260) + 7],
            [1000, rng.randint(600, 1400)],
        )
        for n in range(90)
    ]
    model, _ = trained(past)
    new = [
        note("澜溪科技", [30000, sales], [1000, profit]) for sales, profit in [(37800, 1250), (32100, 820)]
    ]
    assert [one.text for one in write(new, model)] == [one["texts"][0] for one in new]


def test_free_prose_keeps_the_title_whole_and_gives_no_row_as_the_whole(trained, write):
    rng, things = random.Random(0), ["kite", "drum", "lamp", "sled", "vase", "harp"]

    def ranking(thing, values, text=""):
        records = [
            {"entity": town, "attribute": "Number of shops in thousands", "value": str(value)}
            for town, value in zip(["Arlow", "Brindle", "Corvex"], values, strict=True)
        ]
        return {
            "title": f"Number of {thing} shops in Elbonia in 2019, by town",
            "records": records,
            "texts": [text],
        }

    past = []
    for number in range(40):
        values, thing = sorted(rng.sample(range(11, 99), 3), reverse=True), things[number % 6]
        verb = "".join(rng.sample("bdfgklmnprst", 5)) + "ed"  # No two texts are worded alike.
        text = f"This chart shows the number of {thing} shops. Arlow {verb} {values[0]} thousand of them."
        past.append(ranking(thing, values, text))
    model, report = trained(past)
    (written,) = write([ranking("flute", [75, 40, 12])], model)
    assert written.text.startswith(
        "This chart shows the number of flute shops in Elbonia in 2019, by town. "
        "The number of flute shops in Elbonia was highest for Arlow with 75 thousand shops."
    )
    assert report.figures_restated == 40


def test_the_network_does_not_guess_a_word_that_the_table_does_not_decide(trained, write):
    rng, pairs = random.Random(0), desk_pairs(80)
    for one in pairs:
        one["texts"][0] = one["texts"][0].replace(
            "m. Over", f"m under {rng.choice(['plan A', 'plan B', 'plan C'])}. Over"
        )
    folder, _ = trained(pairs, minutes=0.06)
    assert not any("plan" in one.text for one in write(desk_pairs(10, seed=1), network_only(folder)))


def test_a_verdict_stays_with_its_row_its_year_and_its_sign(trained, write):
    rng = random.Random(0)

    def house(profit, debt, years=(2023, 2024)):
        verdicts = (
            "胜过去岁" if profit[1] > profit[0] else "略输去岁",
            "头重脚轻" if debt[1] > 60 else "下盘扎实",
        )
        text = f"净利润{profit[1]}万元，{verdicts[0]}。期末负债比{debt[1]}万元，{verdicts[1]}。"
        return pair(
            f"{rng.choice('甲乙丙丁')}公司", {"净利润": profit, "期末负债比": debt}, text, years=years
        )

    pairs = [house(rng.sample(range(100, 900), 2), rng.sample(range(20, 99), 2)) for _ in range(80)]
    model, _ = trained(pairs, minutes=0.05)
    usual, quarters, loss = (
        house([500, 400], [50, 70]),
        house([500, 400], [50, 70], ("2024Q1", "2024Q2")),
        house([-450, -200], [50, 70]),
    )
    texts = [one.text for one in write([usual, quarters, loss], model)]
    assert texts[0] == usual["texts"][0]
    assert "去岁" not in texts[1] + texts[2] and "万元，头重脚轻" not in texts[1].partition("期末负债比")[0]
