"""Whether texts are true to their tables. A text with its direction swapped can still score BLEU 86."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from jiedu.claims import Linker
from jiedu.facts import Facts


class Accuracy(NamedTuple):
    figures: int
    figure_accuracy: float | None  # Those that state a fact of the table, in a claim that is not wrong.
    directions: int  # Words of rise and fall that the table can test.
    direction_accuracy: float | None


def accuracy(texts: Sequence[str], subjects: Sequence[Facts]) -> Accuracy:
    """As the linker reads them. A share is None where there is nothing to count."""
    figures: Counter[bool] = Counter()
    directions: Counter[bool] = Counter()
    for text, facts in zip(texts, subjects, strict=True):
        for clause in Linker(facts).link(text).clauses:
            for mention in clause.mentions:
                claim = next((one for one in clause.claims if one.start <= mention.start < one.end), None)
                is_wrong = claim is not None and claim.verdict == "wrong"
                if mention.kind == "figure" and (mention.facts or mention.text not in facts.table.title):
                    figures[bool(mention.facts) and not is_wrong] += 1
                elif mention.kind == "direction" and claim and claim.verdict != "unverifiable":
                    directions[not (is_wrong and claim.aspect in ("direction", "trend", "comparison"))] += 1
    return Accuracy(figures.total(), _share(figures), directions.total(), _share(directions))


def _share(counts: Counter[bool]) -> float | None:
    return counts[True] / counts.total() if counts else None
