"""Score a trained model on pairs, or a topic tree on documents."""

from __future__ import annotations

import json
from os import PathLike
from typing import TYPE_CHECKING, Any

from jiedu import store
from jiedu.errors import OptionError, needs_extra

if TYPE_CHECKING:
    from jiedu.documents import Corpus
    from jiedu.learning import PairsSource

_MEANINGS = {
    "bleu_4": "0 to 100",
    "rouge_4": "recall",
    "rouge_l": "F1",
    "length_ratio": "to the references",
    "topic_consistency": "the references' centre words that the texts have",
    "figure_accuracy": "figures that state a fact of the table",
    "direction_accuracy": "rises and falls that the table bears out",
    "fallback": "texts that the built-in analyst writes, in whole or part",
}


class Scores(dict[str, Any]):
    """Each score by name. One that has nothing to count is None."""

    warnings: list[str]

    def to_text(self) -> str:
        width = max(map(len, self)) + 2
        return "\n".join(
            f"{name:{width}}{_shown(value):9}{_MEANINGS.get(name, '')}".rstrip()
            for name, value in self.items()
        )

    def to_json(self) -> str:
        return json.dumps(self, ensure_ascii=False)


def evaluate(
    folder: str | PathLike[str],
    data: PairsSource | Corpus,
    *,
    text_column: str | None = None,
    **read_options: Any,
) -> Scores:
    """Score what `folder` holds: a model from `train` on pairs, or a tree from `mine` on documents.

    `text_column` is for documents. Other keywords are those of `jiedu.tables.ReadOptions`, for pairs.
    """
    is_tree = store.kind_of(folder) == "tree"
    if misplaced := list(read_options) if is_tree else ["text_column"] * (text_column is not None):
        option, kind = misplaced[0].replace("_", "-"), "a tree" if is_tree else "a model"
        raise OptionError(f"--{option} does not apply to {kind}.", "Leave it out.", file=folder)
    return _of_tree(folder, data, text_column) if is_tree else _of_model(folder, data, read_options)


def _of_tree(folder: str | PathLike[str], documents: Corpus, text_column: str | None) -> Scores:
    with needs_extra("topics"):
        from jiedu.evaluation.topics import score_tree
        from jiedu.topics import Tree

        scores = Scores(score_tree(Tree.load(folder), documents, text_column=text_column))
    scores.warnings = []
    return scores


def _of_model(folder: str | PathLike[str], source: PairsSource, read_options: dict[str, Any]) -> Scores:
    from jiedu.edat import load
    from jiedu.evaluation.writing import score_model
    from jiedu.learning import read_pairs
    from jiedu.tables import ReadOptions

    model = load(folder)
    pairs = read_pairs(source, ReadOptions(**read_options))
    scores = Scores(score_model(model, pairs.tables)[0])
    scores.warnings = [*pairs.warnings, *(pairs.to_text().splitlines() if pairs.dropped else ())]
    return scores


def _shown(value: object) -> str:
    return "n/a" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
