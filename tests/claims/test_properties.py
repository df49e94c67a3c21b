from itertools import pairwise

import pytest
from claims.wordings import FILES, read_wordings
from hypothesis import given, settings
from hypothesis import strategies as st

import jiedu
from jiedu.claims import Linker
from jiedu.files import Upload

WORDINGS = [wording for path in FILES for wording in read_wordings(path)]
ROWS = ["营业收入", "营业成本", "净利润", "经营活动产生的现金流量净额", "应收账款", "总资产", "总负债"]


def wrong_claims(result):
    return [claim for each in result for claim in Linker(each.facts).link(each.text).wrong]


@settings(max_examples=30)
@given(st.lists(st.integers(1, 90_000), min_size=21, max_size=21), st.sets(st.integers(6, 11)), st.booleans())
def test_check_finds_nothing_wrong_in_what_write_produces(values, negative, in_english):
    cells = [str(-value if number in negative else value) for number, value in enumerate(values)]
    rows = [",".join([row, *cells[3 * number : 3 * number + 3]]) for number, row in enumerate(ROWS)]
    table = Upload("t.csv", "\n".join(["单位：万元", "项目,2022年,2023年,2024年", *rows]).encode())
    assert wrong_claims(jiedu.write(table, lang="en" if in_english else "zh", length="long")) == []


@pytest.mark.parametrize("lang", ["zh", "en"])
@pytest.mark.parametrize("name", ["company_zh.csv", "company_en.csv", "airline.csv", "key_figures.csv"])
def test_check_supports_nearly_all_that_write_says_of_the_examples(name, lang):
    from jiedu import examples

    table = examples.FOLDER / name
    result = jiedu.check(table, jiedu.write(table, lang=lang, length="long").text + "\n")
    assert result.wrong == []
    assert sum(claim.verdict == "supported" for claim in result.claims) >= 0.85 * len(result.claims) > 0


@given(st.data())
def test_spans_are_in_order_whatever_the_text(data):
    first, second = data.draw(st.sampled_from(WORDINGS)), data.draw(st.sampled_from(WORDINGS))
    cut = data.draw(st.integers(0, len(first.text)))
    text = first.text[:cut] + data.draw(st.text(max_size=5)) + second.text[cut // 2 :]
    linked = first.linker.link(text)
    for spans in (linked.mentions, linked.claims):
        assert all(text[span.start : span.end] == span.text for span in spans)
        assert all(a.end <= b.start for a, b in pairwise(spans))
