"""The network's layers over saved weights, for writing without torch, whose import takes over a second."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from jiedu.edat.inputs import Column
from jiedu.edat.network import State


class Joined:
    """Records' vectors, left as columns, so that a layer multiplies each distinct vector only once."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns

    def __getitem__(self, places: tuple[np.ndarray, ...]) -> "Joined":
        return Joined([column._replace(which=column.which[places]) for column in self.columns])

    def steps(self, weight: np.ndarray) -> Iterator[np.ndarray]:
        """The product with `weight`, a record at a time: all at once, it would not fit the CPU's cache."""
        parts = zip(self.columns, np.split(weight, len(self.columns), axis=1), strict=True)
        products = [np.linalg.multi_dot([*column.factors, own.T]) for column, own in parts]
        firsts = np.cumsum([0, *map(len, products[:-1])])
        places = np.stack([column.which for column in self.columns]) + firsts[:, None, None]
        table = np.concatenate(products)
        return (table.take(places[..., step], axis=0).sum(0) for step in range(places.shape[2]))


class NumpyLayers:
    """`weights` is the state dict of `TorchLayers`."""

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._weights = weights

    def array(self, values: np.ndarray) -> np.ndarray:
        return values

    def numpy(self, values: np.ndarray) -> np.ndarray:
        return values

    def embed(self, name: str, ids: np.ndarray) -> np.ndarray:
        return self._weights[f"{name}.weight"][ids]

    def bag(self, name: str, ids: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return (weights[..., None, :].astype(np.float32) @ self.embed(name, ids))[..., 0, :]

    def records(self, columns: Sequence[Column]) -> Joined:
        return Joined(columns)

    def linear(self, name: str, inputs: np.ndarray | Joined) -> np.ndarray:
        return _product(inputs, self._weights[f"{name}.weight"]) + self._weights[f"{name}.bias"]

    def lstm(
        self, name: str, inputs: np.ndarray | Joined, state: State | None = None
    ) -> tuple[np.ndarray, State]:
        weights = self._weights
        recurrent = weights[f"{name}.weight_hh_l0"]
        size, bias = recurrent.shape[1], weights[f"{name}.bias_ih_l0"] + weights[f"{name}.bias_hh_l0"]
        output, cell = state or (None, np.float32(0))
        outputs = []
        for gates in _steps(inputs, weights[f"{name}.weight_ih_l0"]):  # In torch's order: i, f, g, o.
            gates += bias
            if output is not None:
                gates += output @ recurrent.T
            candidate = np.tanh(gates[:, 2 * size : -size])
            opened = _sigmoid(gates)
            cell = opened[:, size : 2 * size] * cell + opened[:, :size] * candidate
            outputs.append(output := opened[:, -size:] * np.tanh(cell))
        return np.stack(outputs, axis=1), (output, cell)

    def join(self, parts: Sequence[np.ndarray]) -> np.ndarray:
        return np.concatenate(parts, axis=-1, dtype=np.float32)

    def tanh(self, inputs: np.ndarray) -> np.ndarray:
        return np.tanh(inputs)

    def softmax(self, inputs: np.ndarray) -> np.ndarray:
        powers = np.exp(inputs - inputs.max(-1, keepdims=True))
        return powers / powers.sum(-1, keepdims=True)

    def dropout(self, inputs: np.ndarray) -> np.ndarray:
        return inputs


def _sigmoid(values: np.ndarray) -> np.ndarray:
    """In place, and by way of tanh, which cannot overflow."""
    values *= 0.5
    np.tanh(values, out=values)
    values *= 0.5
    values += 0.5
    return values


def _steps(inputs: np.ndarray | Joined, weight: np.ndarray) -> Iterator[np.ndarray]:
    return (
        inputs.steps(weight) if isinstance(inputs, Joined) else iter(_product(inputs, weight).swapaxes(0, 1))
    )


def _product(inputs: np.ndarray | Joined, weight: np.ndarray) -> np.ndarray:
    if isinstance(inputs, Joined):
        return np.stack(list(inputs.steps(weight)), axis=1)
    # One large matrix product is far quicker than NumPy's loop over the leading axes.
    return (inputs.reshape(-1, inputs.shape[-1]) @ weight.T).reshape(*inputs.shape[:-1], -1)
