"""Clusters of points, by repeated halving."""

import heapq

import numpy as np

from jiedu.topics.space import one_hot, unit


def _halves(points: np.ndarray, random: np.random.Generator) -> tuple[float, np.ndarray]:
    """Split along the main axis, then by 2-means. Returns the variance explained, and one side."""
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


def link(
    groups: list[list[int]], likeness: np.ndarray, counted: np.ndarray, needed: float, fixed: int = 0
) -> list[list[int]]:
    """Average linkage: keep joining the two most alike groups, while their mean likeness is as `needed`.

    Only the pairs that are `counted` go into a mean. The first `fixed` groups are never joined to each other.
    """
    groups = list(groups)
    while len(groups) > 1:
        belongs = np.array([np.bincount(group, minlength=len(likeness)) for group in groups], np.float32)
        means = np.triu(
            belongs @ (likeness * counted) @ belongs.T / np.maximum(belongs @ counted @ belongs.T, 1), 1
        )
        means[:, :fixed] = 0
        first, second = np.unravel_index(means.argmax(), means.shape)
        if means[first, second] < needed:
            break
        groups[first] = groups[first] + groups.pop(second)
    return groups
