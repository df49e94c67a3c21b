from collections import Counter

import pytest
from claims.wordings import FILES, read_wordings


def verdict(wording):
    linked = wording.linker.link(wording.text)
    found = {claim.verdict for clause in linked.clauses if not clause.cause for claim in clause.claims}
    return "wrong" if linked.wrong else "supported" if found == {"supported"} else "unverifiable"


@pytest.fixture(scope="module")
def verdicts():
    return [(wording, verdict(wording)) for path in FILES for wording in read_wordings(path)]


def test_no_true_sentence_is_called_wrong_and_no_other_is_passed(verdicts):
    assert [w.text for w, found in verdicts if w.kind in ("true", "open") and found == "wrong"] == []
    assert [w.text for w, found in verdicts if w.kind != "true" and found == "supported"] == []


@pytest.mark.parametrize("kind", ["true", "figure", "direction", "period", "row", "unit"])
def test_95_percent_of_each_kind_get_the_right_verdict(verdicts, kind):
    counts = Counter(found for wording, found in verdicts if wording.kind == kind)
    assert counts["supported" if kind == "true" else "wrong"] >= 0.95 * counts.total() > 0
