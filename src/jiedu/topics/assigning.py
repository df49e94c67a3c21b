"""File documents in a tree, a batch at a time."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from jiedu.cluster import map_ordered
from jiedu.documents import Document
from jiedu.topics.batches import batched
from jiedu.topics.nodes import OTHER, Assignment

if TYPE_CHECKING:
    from jiedu.topics.tree import Tree

_BATCH_CHARACTERS = 3_000_000
_LEAST_SHARE = 0.005  # Smaller shares are left out.


def assign(
    tree: Tree, documents: Iterable[Document], workers: int | None, ray: str | None
) -> Iterator[Assignment]:
    model = tree.model
    by_id = {domain.id: domain.name for domain in tree.domains}
    names = [by_id.get(column, OTHER) for column in tree.columns]
    owners = tree.owners(model.parents[1:])
    waiting: deque[list[Document]] = deque()

    def texts() -> Iterator[list[str]]:
        for batch in batched(documents, lambda document: len(document.text) + 100, _BATCH_CHARACTERS):
            waiting.append(batch)
            yield [document.text for document in batch]

    for mains, shares in map_ordered(
        partial(model.place, domain_of=owners), texts(), ray=ray, workers=workers
    ):
        for document, main, row in zip(
            waiting.popleft(), mains.tolist(), shares.round(3).tolist(), strict=True
        ):
            if main < 0:
                reason = (
                    "It has only stop words, numbers or signs." if document.text.strip() else "It is empty."
                )
                yield Assignment(document.id, None, None, {}, document.problem or reason)
            else:
                kept = sorted(
                    ((-share, name) for share, name in zip(row, names, strict=True) if share >= _LEAST_SHARE)
                )
                mixture = {name: -share for share, name in kept}
                yield Assignment(document.id, names[owners[main]], tree.leaves[main] or None, mixture)
