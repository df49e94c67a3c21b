from collections import Counter

import pytest
from claims.wordings import FILES, read_wordings

KINDS = ["true", "figure", "direction", "period", "row", "unit"]


def judged(paths):
    return [(wording, wording.verdict()) for path in paths for wording in read_wordings(path)]


def share_called(verdicts, verdict, kinds):
    counts = Counter(found for wording, found in verdicts if wording.kind in kinds)
    return counts[verdict] / counts.total()


def share_right(verdicts, kind):
    return share_called(verdicts, "supported" if kind == "true" else "wrong", [kind])


@pytest.fixture(scope="module")
def sentences():
    return judged(FILES[:6])


@pytest.fixture(scope="module")
def paragraphs():
    """Freer prose: brokers' notes, news, e-mail and chat summaries."""
    return judged(FILES[6:15])


@pytest.fixture(scope="module")
def harder():
    """Long sentences on a wide range of tables. Some are beyond the checker."""
    return judged(FILES[15:35])


def test_no_true_sentence_is_called_wrong_and_no_other_is_passed(sentences):
    assert [w.text for w, found in sentences if w.kind in ("true", "open") and found == "wrong"] == []
    assert [w.text for w, found in sentences if w.kind != "true" and found == "supported"] == []


@pytest.mark.parametrize("kind", KINDS)
def test_95_percent_of_each_kind_get_the_right_verdict(sentences, kind):
    assert share_right(sentences, kind) >= 0.95


def test_free_prose_raises_no_false_alarm_and_seldom_passes_a_fault(paragraphs):
    assert [w.text for w, found in paragraphs if w.kind in ("true", "open") and found == "wrong"] == []
    faults = [found for wording, found in paragraphs if wording.kind != "true"]
    assert faults.count("supported") <= 0.01 * len(faults)


@pytest.mark.parametrize("kind", KINDS)
def test_free_prose_keeps_its_accuracy(paragraphs, kind):
    assert share_right(paragraphs, kind) >= 0.88


@pytest.mark.parametrize("kind", KINDS)
def test_harder_prose_keeps_its_accuracy(harder, kind):
    assert share_right(harder, kind) >= 0.92


def test_harder_prose_seldom_raises_a_false_alarm_or_passes_a_fault(harder):
    assert share_called(harder, "wrong", ["true"]) <= 0.015
    assert share_called(harder, "supported", KINDS[1:]) <= 0.005


@pytest.mark.parametrize(("files", "least", "alarms"), [(FILES[35:53], 0.91, 0.02), (FILES[53:], 0.86, 0.03)])
def test_office_prose_keeps_its_accuracy(files, least, alarms):
    """Written as the held-out sets were: wide tables, derived figures and two or three claims a sentence."""
    verdicts = judged(files)
    assert min(share_right(verdicts, kind) for kind in KINDS) >= least
    assert share_called(verdicts, "wrong", ["true"]) <= alarms
    assert share_called(verdicts, "supported", KINDS[1:]) <= 0.01


@pytest.mark.parametrize(("tables", "least"), [("statements", 0.88), ("business", 0.88), ("public", 0.77)])
def test_wordings_that_the_checker_was_not_tuned_on_get_no_worse(tables, least):
    verdicts = judged(sorted((FILES[0].parent / "held_out").glob(f"{tables}_*.txt")))
    assert min(share_right(verdicts, kind) for kind in KINDS) >= least
