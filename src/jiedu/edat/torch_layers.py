"""The network's layers as PyTorch modules."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import matmul

import numpy as np
import torch
from torch import Tensor, nn

from jiedu.edat.config import Config
from jiedu.edat.inputs import PAD, Column
from jiedu.edat.network import Sizes, State, plan


class TorchLayers(nn.Module):
    def __init__(self, config: Config, sizes: Sizes, device: str) -> None:
        super().__init__()
        self.rate, self.device = config.dropout, device
        for name, (kind, inputs, outputs) in plan(config, sizes).items():
            if kind == "embedding":
                self.add_module(name, nn.Embedding(inputs, outputs, padding_idx=PAD))
            elif kind == "linear":
                self.add_module(name, nn.Linear(inputs, outputs))
            else:
                self.add_module(name, nn.LSTM(inputs, outputs, batch_first=True))
        self.to(device)

    def weights(self) -> dict[str, np.ndarray]:
        return {name: self.numpy(weight).copy() for name, weight in self.state_dict().items()}

    def restore(self, weights: Mapping[str, np.ndarray]) -> None:
        self.load_state_dict({name: torch.tensor(weight) for name, weight in weights.items()})

    def array(self, values: np.ndarray) -> Tensor:
        return torch.tensor(values, device=self.device)

    def numpy(self, values: Tensor) -> np.ndarray:
        return values.detach().float().cpu().numpy()

    def embed(self, name: str, ids: Tensor) -> Tensor:
        return getattr(self, name)(ids)

    def bag(self, name: str, ids: Tensor, weights: Tensor) -> Tensor:
        table = getattr(self, name).weight
        return nn.functional.embedding_bag(ids, table, mode="sum", per_sample_weights=weights)

    def records(self, columns: Sequence[Column]) -> Tensor:
        # Unlike indexing, an embedding adds up its gradients in a fixed order.
        return self.join([nn.functional.embedding(one.which, reduce(matmul, one.factors)) for one in columns])

    def linear(self, name: str, inputs: Tensor) -> Tensor:
        return getattr(self, name)(inputs)

    def lstm(self, name: str, inputs: Tensor, state: State | None = None) -> tuple[Tensor, State]:
        start = state and tuple(part[None].contiguous() for part in state)
        outputs, (output, cell) = getattr(self, name)(inputs, start)
        return outputs, (output[0], cell[0])

    def join(self, parts: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(parts), dim=-1)

    def tanh(self, inputs: Tensor) -> Tensor:
        return inputs.tanh()

    def softmax(self, inputs: Tensor) -> Tensor:
        return inputs.softmax(-1)

    def dropout(self, inputs: Tensor) -> Tensor:
        return nn.functional.dropout(inputs, self.rate, self.training)
