import pytest

from jiedu.evaluation.consistency import topic_consistency
from jiedu.evaluation.overlap import overlap, rouge_l, rouge_n


def test_c19_scoring_chinese():
    same = overlap(["营业收入稳步增长"], [["营业收入稳步增长"]])
    assert (same.rouge_l, same.rouge_4, same.bleu_4) == (1.0, 1.0, pytest.approx(100))
    other = overlap(["收入增长15%"], [["成本下降15%"]])
    assert other.rouge_l == pytest.approx(2 / 6)  # Of six tokens, only "15" and "%" are shared.
    assert same.tokenizer == other.tokenizer == "zh"
    assert "tok:zh" in same.signature


def test_english_is_scored_by_word_against_the_best_reference():
    texts = ["sales rose by a tenth", "costs fell in the year"]
    scores = overlap(texts, [["profit was flat", "sales rose by a tenth"], ["costs fell in the year"]])
    assert (scores.tokenizer, scores.rouge_l, scores.bleu_4) == ("13a", 1.0, pytest.approx(100))


def test_rouge_by_hand():
    assert rouge_n("abcdx", "abcdef", 4) == pytest.approx(1 / 3)
    assert rouge_n("aaaaaaa", "aaaab", 4) == pytest.approx(1 / 2)  # A repeat earns nothing more.
    assert rouge_l("axbxc", "abcd") == pytest.approx(2 * 3 / 9)
    assert rouge_l("", "") == rouge_n("", "", 4) == 0


def test_topic_consistency_is_equation_22():
    texts = ["偿债能力稳健", "Retail margin rose"]
    references = ["偿债能力增强，流动比率上升", "AI margin fell"]
    assert topic_consistency(texts, references, ["偿债能力", "流动比率", "margin", "AI", "稳健"]) == 2 / 4
    assert topic_consistency(texts, references, ["现金"]) is None
