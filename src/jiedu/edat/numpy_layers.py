"""The network's layers over saved weights, for writing without torch, whose import takes over a second."""

from collections.abc import Mapping, Sequence

import numpy as np

from jiedu.edat.network import State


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

    def linear(self, name: str, inputs: np.ndarray) -> np.ndarray:
        return _product(inputs, self._weights[f"{name}.weight"]) + self._weights[f"{name}.bias"]

    def lstm(self, name: str, inputs: np.ndarray, state: State | None = None) -> tuple[np.ndarray, State]:
        weights = self._weights
        recurrent = weights[f"{name}.weight_hh_l0"]
        size = recurrent.shape[1]
        from_inputs = _product(inputs, weights[f"{name}.weight_ih_l0"])
        from_inputs += weights[f"{name}.bias_ih_l0"] + weights[f"{name}.bias_hh_l0"]
        output, cell = state or np.zeros((2, len(inputs), size), dtype=np.float32)
        outputs = np.empty((*inputs.shape[:2], size), dtype=np.float32)
        for step in range(inputs.shape[1]):
            gates = from_inputs[:, step] + _product(output, recurrent)  # In torch's order: i, f, g, o.
            opened = 0.5 * np.tanh(0.5 * gates) + 0.5  # The sigmoid, which cannot overflow in this form.
            cell = opened[:, size : 2 * size] * cell + opened[:, :size] * np.tanh(gates[:, 2 * size : -size])
            outputs[:, step] = output = opened[:, -size:] * np.tanh(cell)
        return outputs, (output, cell)

    def join(self, parts: Sequence[np.ndarray]) -> np.ndarray:
        return np.concatenate(parts, axis=-1, dtype=np.float32)

    def tanh(self, inputs: np.ndarray) -> np.ndarray:
        return np.tanh(inputs)

    def softmax(self, inputs: np.ndarray) -> np.ndarray:
        powers = np.exp(inputs - inputs.max(-1, keepdims=True))
        return powers / powers.sum(-1, keepdims=True)

    def dropout(self, inputs: np.ndarray) -> np.ndarray:
        return inputs


def _product(inputs: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """One large matrix product is far quicker than NumPy's loop over the leading axes."""
    return (inputs.reshape(-1, inputs.shape[-1]) @ weight.T).reshape(*inputs.shape[:-1], -1)
