"""The bridge between the topic tree and the writers: labels for training, an outline, and quotations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from jiedu.context.domains import Domains, TreeSource, open_tree
from jiedu.context.labels import label_pairs
from jiedu.context.quotes import add_quotes

if TYPE_CHECKING:
    from jiedu.commentary import Commentary
    from jiedu.documents.corpus import Corpus

__all__ = ["enrich", "label_pairs"]


def enrich(
    commentaries: Sequence[Commentary], tree: TreeSource | None, documents: Corpus | None
) -> list[str]:
    """Order the sections by the tree and add quotations from the documents, in place. Returns warnings."""
    domains = Domains({} if tree is None else open_tree(tree).lexicon())
    warnings = []
    if tree is not None and not sum(domains.order(commentary) for commentary in commentaries):
        warnings.append("No section matches a domain of the tree, so their order is unchanged.")
    if documents is not None:
        warnings += add_quotes(commentaries, documents, domains)
    return warnings
