"""Training pairs labelled by a mined tree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

from jiedu.errors import OptionError
from jiedu.lexicon import Lexicon
from jiedu.tables.records import Table
from jiedu.topics import Tree


def label_pairs(tables: Sequence[Table], tree: Tree | str | PathLike[str]) -> tuple[list[Table], Lexicon]:
    """The pairs with the tree's domains as their topics, and each domain's words.

    Pairs with one title take their majority's domain, because a new table has only its title to go by.
    A pair that the tree cannot place keeps the topic that it had.
    """
    opened = Tree.load(tree)
    lexicon = opened.lexicon()
    votes: dict[tuple[str | None, str], Counter[str]] = defaultdict(Counter)
    for table, assignment in zip(tables, opened.assign(map(_as_document, tables)), strict=True):
        if assignment.domain in lexicon:
            votes[table.topic, table.title][assignment.domain] += 1
    if not votes:
        raise OptionError(
            "None of the pairs fits a domain of the topic tree.",
            "Mine documents in the pairs' language and on their subjects, or leave out --topics.",
        )
    winners = {title: counts.most_common(1)[0][0] for title, counts in votes.items()}
    return [replace(t, topic=winners.get((t.topic, t.title), t.topic)) for t in tables], lexicon


def _as_document(table: Table) -> str:
    return "\n".join(
        [table.title, *dict.fromkeys(record.indicator for record in table.records), *table.texts]
    )
