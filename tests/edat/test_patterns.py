"""Set patterns: formulas, formats and rules that are learned from many texts at once. All are invented."""

import json
import random
from pathlib import Path

import pytest
from edat.houses import NAMES, pair, save

import jiedu
from jiedu.claims import Linker
from jiedu.edat.grounding.scene import Scene
from jiedu.edat.pattern.learning import learn_patterns
from jiedu.edat.pattern.pattern import Pattern
from jiedu.edat.style.drafts import draft
from jiedu.edat.style.wording import wording
from jiedu.facts import subjects
from jiedu.tables import read_tables


@pytest.fixture
def facts(tmp_path):
    return lambda pairs: [subjects(table)[0] for table in read_tables(save(tmp_path / "p.jsonl", pairs))]


@pytest.fixture
def learn(facts):
    """From a house, which makes a pair from a random source, to a function that writes as it does."""

    def learn(house, count=80, remark=lambda rng: ""):
        rng = random.Random(0)
        pairs = [house(rng) for _ in range(count)]
        pairs = [one | {"texts": [one["texts"][0] + remark(rng)]} for one in pairs]
        texts = [
            draft(Linker(one).link(one.table.texts[0]), Scene(one, None), wording(one.language))
            for one in facts(pairs)
        ]
        (learned,) = learn_patterns(texts, wording(texts[0].scene.facts.language))
        pattern = Pattern.from_dict(json.loads(json.dumps(vars(learned.pattern))))
        return lambda new: pattern.write(facts([new])[0])

    return learn


def text_of(lines, joint=" "):
    return "\n".join(joint.join(sentence.text for sentence in line) for line in lines)


def credit(rng, name=None, debt=None, profit=None):
    """A ratio that the table does not print, a grade by two lines, and a shortened name."""
    name = name or f"{rng.choice(NAMES)} {rng.choice(['Foods', 'Mills'])} Ltd"
    profit = profit or rng.sample(range(4000, 9000), 2)
    debt = debt or [rng.randrange(5000, 40000) for _ in "12"]
    leverage, growth = debt[1] / profit[1], 100 * (profit[1] / profit[0] - 1)
    grade = "green" if leverage < 2 else "red" if leverage >= 4 else "amber"
    text = (
        f"{name.split()[0]}, FY24\n- EBITDA {'firmed' if growth > 0 else 'softened'} {abs(growth):.0f}% to "
        f"${profit[1] / 1000:.1f}MM\n- Leverage is {leverage:.2f}x, which is {grade}"
    )
    return pair(name, {"EBITDA": profit, "Bank debt": debt}, text, unit="USD thousand")


def test_a_formula_a_format_and_a_grade_are_learned_and_traced(learn):
    lines = learn(credit)(credit(None, "Yarrow Boats Ltd", [9000, 15000], [6250, 5000]))
    assert (
        text_of(lines) == "Yarrow, FY24\n- EBITDA softened 20% to $5.0MM\n- Leverage is 3.00x, which is amber"
    )
    found = {
        one.text[start:end]: (round(fact.value, 2), [cell.address for cell in fact.cells])
        for line in lines
        for one in line
        for start, end, fact in one.figures
    }
    assert found == {"20%": (-20, ["C2", "B2"]), "$5.0MM": (5e6, ["C2"]), "3.00x": (3, ["C3", "C2"])}


def test_a_rise_from_a_loss_is_not_given_as_a_rate(learn):
    assert "firmed" not in text_of(learn(credit)(credit(None, "Yarrow Ltd", [9000, 15000], [-2500, 5000])))


@pytest.mark.parametrize(
    "remark",
    [
        lambda rng: "\n- A new mill opened" * (rng.random() < 0.5),
        lambda rng: "\n- The auditor's view is " + rng.choice(["clean", "qualified"]),
        lambda rng: f"\n- Staff number {rng.randrange(10, 900)}",
        lambda rng: "\n- Staff number 310",
        lambda rng: "\n- The lease runs to 2031",
        lambda rng: ", due to the flood",
    ],
)
def test_what_the_table_does_not_tell_is_left_out(learn, remark):
    new = credit(None, "Yarrow Ltd", [9000, 15000], [6250, 5000])
    assert text_of(learn(credit, remark=remark)(new)) == new["texts"][0]


@pytest.mark.parametrize(
    "change", [{"unit": "EUR thousand"}, {"period": lambda year: f"{year}Q4"}, {"attribute": str.swapcase}]
)
def test_words_that_give_a_unit_or_a_span_are_not_used_of_another(learn, change):
    new = credit(None, "Yarrow Ltd", [9000, 15000], [6250, 5000])
    ((key, value),) = change.items()
    for record in new["records"]:
        record[key] = value(record[key]) + " other" * (key == "attribute") if callable(value) else value
    assert "$" not in text_of(learn(credit)(new))


def test_texts_that_only_report_rises_are_no_pattern_for_a_fall(learn):
    write = learn(lambda rng: credit(rng, profit=sorted(rng.sample(range(4000, 9000), 2))))
    assert write(credit(None, "Yarrow Ltd", [9000, 15000], [5000, 6250]))
    assert not write(credit(None, "Yarrow Ltd", [9000, 15000], [6250, 5000]))


def stores(rng, sales=None):
    names = rng.sample(["枫桥店", "柳湾店", "松岭店", "荷塘店", "竹园店", "梅坡店"], rng.randint(3, 5))
    sales = sales or {name: rng.sample(range(300, 990), 2) for name in names}
    total = [sum(values[at] for values in sales.values()) for at in (0, 1)]
    top, best = max(sales, key=lambda n: sales[n][1]), max(sales, key=lambda n: sales[n][1] / sales[n][0])
    text = (
        f"{len(sales)}家门店共卖出{total[1]}万元。{top}以{sales[top][1]}万元夺魁，"
        f"占{100 * sales[top][1] / total[1]:.1f}%；{best}势头最好。"
    )
    rows = [pair(name, {"销售额": values})["records"] for name, values in (sales | {"合计": total}).items()]
    return {"title": "", "records": [record for row in rows for record in row], "texts": [text]}


def test_members_are_chosen_by_their_role(learn):
    write = learn(stores)
    new = stores(random.Random(1), {"东门店": [100, 200], "西门店": [500, 600], "南门店": [250, 200]})
    assert text_of(write(new), "") == "3家门店共卖出1000万元。西门店以600万元夺魁，占60.0%；东门店势头最好。"
    tied = stores(random.Random(1), {"东门店": [100, 600], "西门店": [500, 600], "南门店": [250, 200]})
    assert "夺魁" not in text_of(write(tied), "")


def bulletin(rng, rows=None):
    """The same sentence for whichever indicators the table has."""
    pool = {"货运量": "万吨", "出口额": "亿元", "快递量": "万件", "游客量": "万人次", "用电量": "亿千瓦时"}
    rows = rows or {
        name: (pool[name], rng.sample(range(200, 900), 2)) for name in rng.sample(sorted(pool), 2)
    }
    clauses = (
        f"{name}{'走旺' if new > old else '转淡'}，全年{new}{unit}，{new / old - 1:+.1%}"
        for name, (unit, (old, new)) in rows.items()
    )
    county = rng.choice(["青岚县", "白鹭县", "云溪县"])
    records = [pair(county, {name: values}, unit=unit)["records"] for name, (unit, values) in rows.items()]
    return {"title": "", "records": [r for row in records for r in row], "texts": ["；".join(clauses) + "。"]}


def test_an_unseen_indicator_keeps_its_own_unit_and_a_rate_is_not_taken_for_an_amount(learn):
    write = learn(bulletin)
    new = bulletin(random.Random(1), {"造林面积": ("公顷", [400, 500]), "茶叶产值": ("万元", [800, 600])})
    assert text_of(write(new), "") == "造林面积走旺，全年500公顷，+25.0%；茶叶产值转淡，全年600万元，-25.0%。"
    rates = bulletin(random.Random(1), {"入住率": ("%", [40, 50]), "茶叶产值": ("万元", [800, 600])})
    assert "+25.0%" not in text_of(write(rates), "")


def test_one_companys_own_names_are_not_written_of_another(learn):
    def own(rng):
        one = credit(rng, "Arlow Mills Ltd")
        return one | {"texts": [one["texts"][0].replace("Leverage", "Leverage at Dunmore")]}

    write = learn(own)
    assert "Dunmore" in text_of(write(own(random.Random(5))))
    assert not write(credit(None, "Yarrow Ltd", [9000, 15000], [6250, 5000]))


def test_a_trained_pattern_is_reported_and_renders_in_every_format(trained, tmp_path):
    rng = random.Random(0)
    model, report = trained([credit(rng) for _ in range(60)], minutes=0.05)
    assert (report.patterned, report.clauses_dropped) == (54, {})
    new = credit(None, "Yarrow Ltd", [9000, 15000], [6250, 5000])
    result = jiedu.write(save(tmp_path / "new.jsonl", [new]), model=model)
    assert result.text == new["texts"][0]
    assert "÷" in result.render("html").decode()
    assert all(result.render(format) for format in ("json", "md", "docx", "xlsx"))
    short = jiedu.write(tmp_path / "new.jsonl", model=model, length="short")
    assert short.text == "Yarrow, FY24\n- EBITDA softened 20% to $5.0MM"


def test_a_slip_in_a_past_text_does_not_let_a_fall_be_called_a_rise(learn):
    def mostly_rising(rng):
        one = credit(rng, profit=sorted(rng.sample(range(4000, 9000), 2), reverse=rng.random() < 0.03))
        return one | {"texts": [one["texts"][0].replace("softened", "firmed")]}

    assert "firmed" not in text_of(
        learn(mostly_rising, 150)(credit(None, "Yarrow Ltd", [9000, 9000], [8000, 4000]))
    )


def dated(rng, periods, words, revenue=None, gearing=None):
    revenue = revenue or rng.sample(range(2000, 9000), len(periods))
    gearing = gearing or rng.sample(range(20, 55), len(periods))
    record = "，创下新高" * (revenue[-1] == max(revenue))
    text = f"{words}，营业收入{revenue[-1]}万元{record}；资产负债率{gearing[-1]}%，家底殷实。"
    name = rng.choice(["岚桥食品", "澜溪科技", "云杉机械"])
    rows = [("营业收入", revenue, "万元"), ("资产负债率", gearing, "%")]
    records = [pair(name, {row: values}, unit=unit, years=periods)["records"] for row, values, unit in rows]
    return {"title": "", "records": [r for row in records for r in row], "texts": [text]}


def test_a_verdict_or_a_record_is_not_carried_past_what_the_texts_tested(learn):
    write = learn(lambda rng: dated(rng, (2022, 2023, 2024), "2024年"))
    new = dated(random.Random(0), range(2020, 2025), "", [9000, 8800, 3000, 3500, 4000], [40, 50, 60, 80, 97])
    assert text_of(write(new), "") == "2024年，营业收入4000万元；资产负债率97%。"


def test_a_date_that_never_varied_still_follows_the_table(learn):
    write = learn(lambda rng: dated(rng, ("2023年1-3月", "2024年1-3月"), "2024年1-3月"))
    new = dated(random.Random(0), ("2024年4-6月", "2025年4-6月"), "", [5000, 4000], [30, 40])
    assert text_of(write(new), "").startswith("2025年4-6月，营业收入4000万元")


def test_a_reason_is_left_out_even_if_it_always_goes_with_a_fall(learn):
    def blaming(rng):
        one = credit(rng)
        return one | {"texts": [one["texts"][0] + ", hit by weak demand" * ("softened" in one["texts"][0])]}

    new = credit(None, "Yarrow Ltd", [9000, 15000], [6250, 5000])
    assert text_of(learn(blaming)(new)) == new["texts"][0]


def test_a_model_of_format_2_opens_and_writes_the_same(write):
    new = [credit(random.Random(seed)) for seed in range(100, 110)]
    written = write(new, Path(__file__).with_name("format-2"))
    assert [one.text for one in written] == [one["texts"][0] for one in new]


def occupancy(rng, values=None, words=None):
    old, new = values or rng.sample(range(50, 90), 2)
    text = words or f"Occupancy was {new}%, {'better than' if new > old else 'short of'} last year"
    return pair(rng.choice(NAMES), {"Occupancy": [old, new]}, text.format(new=new) + ".", unit="%")


def test_no_change_is_not_worded_as_a_fall(learn):
    write, rng = learn(occupancy), random.Random(1)
    assert text_of(write(occupancy(rng, [70, 60]))) == "Occupancy was 60%, short of last year."
    assert "last year" not in text_of(write(occupancy(rng, [70, 70])))


@pytest.mark.parametrize(
    ("words", "doubtful"),
    [
        ("Occupancy rose to {new}%", "rose"),
        ("Occupancy was {new}%, a record", "record"),
        ("Occupancy was {new}%, after the refit", "refit"),
    ],
)
def test_usual_words_that_the_tables_did_not_bear_out_are_left_out(learn, words, doubtful):
    def house(rng, values=None):
        one = occupancy(rng, values, words)
        old, new = (record["value"] for record in one["records"])
        return one | {"texts": [f"A year ago it was {old}%. Rooms filled: {new}%. {one['texts'][0]}"]}

    text = text_of(learn(house)(house(random.Random(1), [70, 60])))
    assert "Rooms filled: 60%" in text and doubtful not in text


def test_the_fastest_riser_is_not_named_when_all_fell(learn):
    def rising(rng):
        names = rng.sample(["枫桥店", "柳湾店", "松岭店", "荷塘店"], 3)
        return stores(
            rng,
            {name: sorted(rng.sample(range(300, 990), 2)) for name in names[:1]}
            | {name: rng.sample(range(300, 990), 2) for name in names[1:]},
        )

    falling = stores(random.Random(1), {"东门店": [200, 190], "西门店": [600, 500], "南门店": [250, 200]})
    text = text_of(learn(rising)(falling), "")
    assert "夺魁" in text and "势头最好" not in text


def test_a_usual_row_that_is_passed_over_is_reported(trained, write):
    rng = random.Random(0)
    model, _ = trained([credit(rng) for _ in range(60)], minutes=0.05)
    usual, loss = (
        credit(None, "Yarrow Ltd", [9000, 15000], profit) for profit in ([6250, 5000], [-2500, 5000])
    )
    assert write([usual], model).warnings == []
    assert "no wording for EBITDA" in write([loss], model).warnings[0]
