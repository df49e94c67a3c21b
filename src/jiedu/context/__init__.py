"""The bridge between the topic tree and the writers: labels for training, an outline, and quotations."""

from collections.abc import Sequence
from os import PathLike

from jiedu.commentary import Commentary
from jiedu.context.domains import Domains
from jiedu.context.labels import label_pairs
from jiedu.context.quotes import add_quotes
from jiedu.documents import Corpus
from jiedu.topics import Tree

__all__ = ["enrich", "label_pairs"]


def enrich(
    commentaries: Sequence[Commentary], tree: Tree | str | PathLike[str] | None, documents: Corpus | None
) -> list[str]:
    """Order the sections by the tree and add quotations from the documents, in place. Returns warnings."""
    domains = Domains({} if tree is None else Tree.load(tree).lexicon())
    warnings = []
    if tree is not None and not sum(domains.order(commentary) for commentary in commentaries):
        warnings.append("No section matches a domain of the tree, so their order is unchanged.")
    if documents is not None:
        warnings += add_quotes(commentaries, documents, domains)
    return warnings
