"""Scores for a trained model, on pairs that it has not seen."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from jiedu.analyst import Analyst
from jiedu.commentary import Brief
from jiedu.edat import AnyModel
from jiedu.edat.paper import PaperModel
from jiedu.evaluation.accuracy import accuracy
from jiedu.evaluation.consistency import centre_words, topic_consistency
from jiedu.evaluation.overlap import overlap
from jiedu.facts import subjects
from jiedu.tables.records import Table


def score_model(model: AnyModel, tables: Sequence[Table]) -> tuple[dict[str, Any], list[str]]:
    """The scores, and the texts that were scored.

    Ours is scored on what `write` gives, the analyst's sections included. The paper's systems are scored
    on their own unchecked text, as in the paper; their `fallback` is the share that `write` would replace.
    """
    chosen = [subjects(table)[0] for table in tables]
    if isinstance(model, PaperModel):
        texts = model.drafts(chosen)
        commentaries = model.writer(Analyst()).check(chosen, texts, Brief())
    else:
        commentaries = model.writer(Analyst()).write(chosen, Brief())
        texts = [commentary.text for commentary in commentaries]
    mined = model.themes.centre
    references = [table.texts for table in tables]
    return {
        "variant": model.variant,
        "pairs": len(tables),
        **overlap(texts, references)._asdict(),
        "topic_consistency": topic_consistency(
            texts, [first for first, *_ in references], mined or centre_words(tables)
        ),
        "centre_words": "tree" if mined else "references",
        **accuracy(texts, chosen)._asdict(),
        "fallback": fmean(any(s.writer == "analyst" for s in one.sections) for one in commentaries),
    }, texts
