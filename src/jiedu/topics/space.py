"""The corpus's own word space (a tf-idf SVD), and clusters in it. Both only give the sampler its start."""

import heapq

import numpy as np
from scipy import sparse

DIMENSIONS = 100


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


def _halves(points: np.ndarray, random: np.random.Generator) -> tuple[float, np.ndarray]:
    """Split along the main axis, and improve that by 2-means. Returns the variance explained, and one side."""
    spread = points - points.mean(axis=0)
    axis = random.standard_normal(points.shape[1], np.float32)
    for _ in range(8):
        axis = (spread @ axis) @ spread
        axis /= max(float(np.linalg.norm(axis)), 1e-20)
    side, gain = spread @ axis > 0, 0.0
    for _ in range(6):
        inside = int(side.sum())
        if inside in (0, len(points)):
            return 0.0, side
        total = side.astype(np.float32) @ spread
        near, far = total / inside, -total / (len(points) - inside)
        gain = float(total @ (near - far))
        side = spread @ (near - far) > (near @ near - far @ far) / 2
    return gain, side


def divide(
    points: np.ndarray,
    groups: list[np.ndarray],
    least_gain: float,
    most: int,
    random: np.random.Generator,
) -> list[np.ndarray]:
    """Keep halving the group that gains most by it, while that explains `least_gain` of variance."""
    heap: list[tuple[float, int, np.ndarray, np.ndarray]] = []

    def push(members: np.ndarray) -> None:
        gain, side = _halves(points[members], random)
        is_real = min(side.sum(), (~side).sum()) >= 2
        heapq.heappush(heap, (-gain * is_real, int(members[0]), members, side))

    for members in groups:
        push(members)
    while heap and len(heap) < most and -heap[0][0] > least_gain:
        _, _, members, side = heapq.heappop(heap)
        push(members[side])
        push(members[~side])
    return [members for _, _, members, _ in sorted(heap, key=lambda entry: entry[1])]


def settle(points: np.ndarray, groups: list[np.ndarray], rounds: int = 5) -> list[np.ndarray]:
    """Let points move to the nearest group (spherical k-means), which halving alone cannot do."""
    members = np.concatenate(groups)
    labels, rows = np.repeat(np.arange(len(groups)), list(map(len, groups))), points[members]
    for _ in range(rounds):
        labels = (rows @ unit(one_hot(labels, len(groups)).T @ rows).T).argmax(axis=1)
    return [np.sort(members[labels == label]) for label in np.unique(labels)]
