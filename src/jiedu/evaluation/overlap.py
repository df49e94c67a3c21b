"""How far texts agree with their references, word for word: BLEU and ROUGE."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple

from jiedu.errors import needs_extra
from jiedu.language.script import has_han

References = Sequence[Sequence[str]]  # For each text, one or more.


class Overlap(NamedTuple):
    bleu_4: float  # 0 to 100, over the whole set.
    rouge_4: float  # Recall, as in the paper: 0 to 1, the mean over texts.
    rouge_l: float  # F1: 0 to 1, the mean over texts.
    length_ratio: float  # BLEU falls steeply when this is below 1.
    tokenizer: str
    signature: str  # sacreBLEU's, for citing.


def overlap(texts: Sequence[str], references: References) -> Overlap:
    """Every score splits text in the same way: Chinese into characters, and the rest into words."""
    with needs_extra("train"):
        from sacrebleu import BLEU

    name = "zh" if any(has_han(reference) for some in references for reference in some) else "13a"
    bleu = BLEU(tokenize=name, force=True)
    # sacreBLEU takes one list for each rank of reference, with None where a text has fewer.
    score = bleu.corpus_score(texts, list(zip_longest(*references)))
    split = [
        (bleu.tokenizer(text).split(), [bleu.tokenizer(reference).split() for reference in some])
        for text, some in zip(texts, references, strict=True)
    ]
    return Overlap(
        bleu_4=score.score,
        rouge_4=fmean(max(rouge_n(text, reference, 4) for reference in some) for text, some in split),
        rouge_l=fmean(max(rouge_l(text, reference) for reference in some) for text, some in split),
        length_ratio=score.ratio,
        tokenizer=name,
        signature=str(bleu.get_signature()),
    )


def rouge_n(text: Sequence[str], reference: Sequence[str], n: int) -> float:
    found, wanted = (
        Counter(tuple(words[start : start + n]) for start in range(len(words) - n + 1))
        for words in (text, reference)
    )
    return (found & wanted).total() / max(1, wanted.total())


def rouge_l(text: Sequence[str], reference: Sequence[str]) -> float:
    lengths = [0] * (len(reference) + 1)  # Of the longest common subsequence with each prefix.
    for word in text:
        before = lengths.copy()
        for place, other in enumerate(reference):
            lengths[place + 1] = (
                before[place] + 1 if word == other else max(before[place + 1], lengths[place])
            )
    return 2 * lengths[-1] / max(1, len(text) + len(reference))
