"""File documents in a topic tree."""

import os

from jiedu.documents import Corpus
from jiedu.topics import Assignment, Tree


def assign(
    tree: Tree | str | os.PathLike[str],
    docs: Corpus,
    *,
    text_column: str | None = None,
    workers: int | None = None,
    ray: str | None = None,
) -> list[Assignment]:
    """One assignment for each document, in order. `Tree.assign` gives the same as a stream."""
    return list(Tree.load(tree).assign(docs, text_column=text_column, workers=workers, ray=ray))
