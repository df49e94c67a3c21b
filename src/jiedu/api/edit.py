"""Rename and merge the topics of a saved tree."""

import os
from collections.abc import Iterable, Mapping, Sequence

from jiedu.topics import Tree


def edit(
    tree: str | os.PathLike[str],
    *,
    rename: Mapping[str, str] | None = None,
    merge: Iterable[Sequence[str]] = (),
) -> Tree:
    """Merge each group of topics into its first, then rename. The folder changes only if all of it works."""
    opened = Tree.load(tree)
    for group in merge:
        opened.merge(*group)
    for topic, name in (rename or {}).items():
        opened.rename(topic, name)
    opened.save(tree)
    return opened
