"""Mine documents into a topic tree."""

import copy
import os
from collections.abc import Iterable, Mapping
from typing import Any

from jiedu import files, store
from jiedu.documents import Corpus, read_corpus
from jiedu.errors import OptionError, needs_extra
from jiedu.progress import Progress, silent
from jiedu.topics import Tree
from jiedu.topics.settings import Settings
from jiedu.topics.tree import KIND


def mine(
    docs: Corpus,
    output: str | os.PathLike[str] | None = None,
    *,
    domains: files.File | Mapping[str, Any] | None = None,
    vectors: str | os.PathLike[str] | None = None,
    seed: int = 0,
    subtopics: int | None = None,
    sweeps: int | None = None,
    words: files.File | Iterable[str] = (),
    stop_words: files.File | Iterable[str] = (),
    membership: bool = True,
    relatedness: bool = True,
    contribution: bool = True,
    update: Tree | str | os.PathLike[str] | None = None,
    text_column: str | None = None,
    workers: int | None = None,
    ray: str | None = None,
    progress: Progress = silent,
) -> Tree:
    """Find the subtopics under each domain, and the aspects that they share. Saves the tree in `output`.

    `domains` maps names to seed words; without it, domains are discovered. `vectors` is a BERT model's name
    or folder, or "corpus". `update` names a tree to add the documents to, whose own settings then apply.
    An interrupted run resumes from `output`.
    """
    with needs_extra("topics"):
        from jiedu.topics import mining
        from jiedu.topics.outline import read_outline, read_terms

    model = None if vectors is None else str(vectors)
    settings = Settings(model, seed, subtopics, sweeps, membership, relatedness, contribution)
    outline, terms = read_outline(domains), (read_terms(words), read_terms(stop_words))
    checkpoint = None
    if output is not None:
        store.check_target(output, KIND)
        checkpoint = store.checkpoint_of(output)
    source = files.name_of(docs) if isinstance(docs, str | os.PathLike | files.Upload) else ""
    run = mining.Run(workers, ray, checkpoint, progress, source)
    documents = read_corpus(docs, text_column=text_column)
    if update is None:
        tree = mining.mine(documents, outline, settings, run, *terms)
    elif settings != Settings() or outline.domains or any(terms):
        raise OptionError(
            "An update keeps the tree's own domains and settings.", "Leave them out, or mine anew."
        )
    else:
        tree = copy.deepcopy(Tree.load(update))
        mining.update(tree, documents, run)
    if output is not None:
        tree.save(output)
        store.discard(store.checkpoint_of(output))
    return tree
