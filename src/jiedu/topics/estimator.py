"""The topic tree in scikit-learn's manner. scikit-learn itself is not needed."""

import inspect
from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np

from jiedu.documents import Corpus, read_corpus
from jiedu.errors import ModelError, OptionError, needs_extra
from jiedu.files import File
from jiedu.topics.nodes import OTHER
from jiedu.topics.tree import Tree


class TopicModel:
    """The parameters are `jiedu.mine`'s, with `random_state` for `seed` and `n_jobs` for `workers`.

    After `fit`, `tree_` is the tree, and `classes_` names the columns that `transform` gives.
    """

    tree_: Tree

    def __init__(
        self,
        domains: File | Mapping[str, Any] | None = None,
        *,
        vectors: str | None = None,
        subtopics: int | None = None,
        sweeps: int | None = None,
        words: File | Iterable[str] = (),
        stop_words: File | Iterable[str] = (),
        membership: bool = True,
        relatedness: bool = True,
        contribution: bool = True,
        random_state: int = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.domains = domains
        self.vectors = vectors
        self.subtopics = subtopics
        self.sweeps = sweeps
        self.words = words
        self.stop_words = stop_words
        self.membership = membership
        self.relatedness = relatedness
        self.contribution = contribution
        self.random_state = random_state
        self.n_jobs = n_jobs

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """`deep` is scikit-learn's; no parameter here is an estimator, so it makes no difference."""
        return {name: getattr(self, name) for name in inspect.signature(TopicModel).parameters}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params().keys():
            raise OptionError(
                f"There is no parameter {min(unknown)!r}.", f"Choose from {', '.join(self.get_params())}."
            )
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        return Tags(
            None,
            TargetTags(required=False),
            TransformerTags(),
            input_tags=InputTags(two_d_array=False, string=True),
        )

    def fit(self, documents: Corpus, y: None = None) -> Self:
        """Mine a tree. `y` is there for pipelines, and is not used."""
        with needs_extra("topics"):
            from jiedu.topics.mining import Run, mine
            from jiedu.topics.outline import read_outline, read_terms
        from jiedu.topics.settings import Settings

        switches = self.membership, self.relatedness, self.contribution
        settings = Settings(self.vectors, self.random_state, self.subtopics, self.sweeps, *switches)
        terms = read_terms(self.words), read_terms(self.stop_words)
        self.tree_ = mine(
            read_corpus(documents), read_outline(self.domains), settings, Run(self._workers), *terms
        )
        return self

    def partial_fit(self, documents: Corpus, y: None = None) -> Self:
        """Update the tree with more documents. Its ids stay."""
        if not hasattr(self, "tree_"):
            return self.fit(documents)
        from jiedu.topics.mining import Run, update

        update(self.tree_, read_corpus(documents), Run(self._workers))
        return self

    def transform(self, documents: Corpus) -> np.ndarray:
        """Documents by `classes_`: their shares of the domains. An unassigned document's row is all 0."""
        classes, assignments = self.classes_, self._tree.assign(documents, workers=self._workers)
        rows = [[assignment.shares.get(name, 0.0) for name in classes] for assignment in assignments]
        return np.array(rows).reshape(-1, len(classes))

    def fit_transform(self, documents: Corpus, y: None = None) -> np.ndarray:
        held = list(read_corpus(documents))
        return self.fit(held).transform(held)

    def predict(self, documents: Corpus) -> np.ndarray:
        """Each document's main domain, or None."""
        return np.array(
            [found.domain for found in self._tree.assign(documents, workers=self._workers)], object
        )

    @property
    def classes_(self) -> list[str]:
        return [*(domain.name for domain in self._tree.domains if domain.id != OTHER), OTHER]

    @property
    def _tree(self) -> Tree:
        if not hasattr(self, "tree_"):
            raise ModelError("This model has not been fitted.", "Call fit first.")
        return self.tree_

    @property
    def _workers(self) -> int | None:
        return None if self.n_jobs == -1 else self.n_jobs
