"""The corpus's own word space: a tf-idf SVD, to which an encoder's word vectors may be added."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

DIMENSIONS = 100
ENCODER = 0.7  # The weight of the encoder's word vectors beside the corpus's own.


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-9)[:, None]


def centred(rows: np.ndarray) -> np.ndarray:
    """Directions from the mean, so that what all rows share makes no two of them alike."""
    return unit(rows - rows.mean(axis=0))


def one_hot(labels: np.ndarray, width: int) -> sparse.csr_array:
    ones = np.ones(len(labels), np.float32)
    return sparse.csr_array((ones, labels, np.arange(len(labels) + 1)), shape=(len(labels), width))


def sums_by(labels: np.ndarray, width: int, rows: sparse.csr_array) -> np.ndarray:
    """Words by labels: the sum of the rows under each label."""
    places = rows.indices.astype(np.int64) * width + np.repeat(labels, np.diff(rows.indptr))
    return np.bincount(places, rows.data, rows.shape[1] * width).reshape(-1, width).astype(np.float32)


def idf_of(counts: sparse.csr_array) -> np.ndarray:
    spread = np.bincount(counts.indices, minlength=counts.shape[1])
    return (1 + np.log((1 + counts.shape[0]) / (1 + spread))).astype(np.float32)


def tf_idf(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    """Rows of unit length, in which a repeated word counts by its logarithm."""
    values = (1 + np.log(counts.data)) * idf[counts.indices]
    owners = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    values /= np.sqrt(np.bincount(owners, values**2)).astype(np.float32)[owners]
    return sparse.csr_array((values, counts.indices, counts.indptr), shape=counts.shape)


def principal_axes(rows: np.ndarray, most: int) -> np.ndarray:
    """Up to `most` orthonormal columns along which the rows vary most."""
    values, axes = np.linalg.eigh((rows.T @ rows).astype(np.float64))
    return axes[:, values >= 1e-6 * values[-1]][:, ::-1][:, :most].astype(np.float32)


def reduced(vectors: np.ndarray) -> np.ndarray:
    """Unit word vectors in fewer dimensions, chosen by the commonest words."""
    return unit(vectors @ principal_axes(vectors[:5000], DIMENSIONS))


def word_basis(weights: sparse.csr_array, random: np.random.Generator) -> np.ndarray:
    """Words by dimensions: the leading right singular vectors, by randomised subspace iteration."""
    passages, words = weights.shape
    wanted = int(np.clip(passages // 5, 4, DIMENSIONS))  # Fewer than passages, or nothing is smoothed.
    rows = random.standard_normal((passages, min(wanted + 12, words)), np.float32)
    for _ in range(3):
        basis = weights.T @ rows
        basis = basis @ principal_axes(basis, basis.shape[1])
        basis /= np.linalg.norm(basis, axis=0)
        rows = weights @ basis
    return basis @ principal_axes(rows, wanted)


@dataclass
class Space:
    """The sample's passages as points."""

    idf: np.ndarray
    weights: sparse.csr_array  # tf-idf
    word_features: np.ndarray
    features: np.ndarray  # weights @ word_features
    points: np.ndarray  # The features, centred and scaled.
    vectors: np.ndarray  # One for each word, of unit length.

    @classmethod
    def of(cls, counts: sparse.csr_array, random: np.random.Generator) -> "Space":
        idf = idf_of(counts)
        weights = tf_idf(counts, idf)
        basis = word_basis(weights, random)
        features = weights @ basis
        points = centred(unit(features))
        return cls(idf, weights, basis, features, points, unit(weights.T @ points))

    def with_encoder(self, vectors: np.ndarray) -> "Space":
        features = self.weights @ vectors
        scale = ENCODER * np.linalg.norm(self.features) / max(np.linalg.norm(features), 1e-9)
        return replace(
            self,
            word_features=np.hstack([self.word_features, scale * vectors]),
            features=np.hstack([self.features, scale * features]),
            points=np.hstack([self.points, ENCODER * centred(unit(features))]),
            vectors=reduced(np.hstack([self.vectors, ENCODER * vectors])),
        )
