"""The training loop (eq. 20): validation, early stopping, a time budget, and a checkpoint to resume from."""

import hashlib
import math
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from jiedu import store
from jiedu.edat.config import Config
from jiedu.edat.inputs import PAD, Example, padded
from jiedu.edat.network import Network, Sizes
from jiedu.edat.run import Run
from jiedu.edat.torch_layers import TorchLayers
from jiedu.errors import ModelError, OptionError

_CHECKPOINT, _FORMAT = "model checkpoint", 1
_SECONDS_BETWEEN_CHECKPOINTS = 20.0
_STEPS_BETWEEN_VALIDATIONS = 20  # At least: an epoch of a small set is too short to judge by.
_WARM_UP = 0.03  # The share of the run over which the rate rises.

Weights = dict[str, np.ndarray]


@dataclass
class Log:
    """How far a run has come."""

    steps: int = 0
    seconds: float = 0.0
    losses: list[float] = field(default_factory=list)  # Per token, at each validation.
    resumed: bool = False
    device: str = "cpu"


class Fitted(NamedTuple):
    weights: Weights  # Those with the best validation loss.
    log: Log


def fit(
    config: Config,
    sizes: Sizes,
    topics: tuple[np.ndarray, np.ndarray],
    train: Sequence[Example],
    valid: Sequence[Example],
    run: Run,
) -> Fitted:
    """Train a network. Without validation examples, the last weights are kept."""
    torch.manual_seed(run.seed)
    layers = TorchLayers(config, sizes, choose_device(run.device))
    network = Network(config, sizes, topics, layers)
    optimiser = torch.optim.Adam(layers.parameters(), config.learning_rate, fused=True)
    checkpoint = _Checkpoint(run.checkpoint, _fingerprint(config, sizes, train, run.seed), layers, optimiser)
    log, best = checkpoint.load()
    per_epoch = math.ceil(len(train) / config.batch)
    last_step, between = config.epochs * per_epoch, max(per_epoch, _STEPS_BETWEEN_VALIDATIONS)
    budget = math.inf if run.seconds is None else run.seconds  # A resumed run has spent some of it.
    began = time.monotonic() - log.seconds
    batches: list[list[Example]] = []
    done, stale = log.steps / last_step, False
    try:
        while done < 1 and not stale:
            epoch, number = divmod(log.steps, per_epoch)
            if number == 0 or not batches:
                batches = _batches(train, config.batch, np.random.default_rng([run.seed, epoch]))
            if config.decay or run.seconds is not None:
                factor = min((done + 1 / last_step) / _WARM_UP, 1.0, 1.5 * (1 - done))
                optimiser.param_groups[0]["lr"] = config.learning_rate * factor
            torch.manual_seed(run.seed + log.steps)  # Dropout then repeats in a resumed run.
            loss = _step(network, layers, optimiser, batches[number])
            log.steps, log.seconds = log.steps + 1, time.monotonic() - began
            done = min(1.0, max(log.steps / last_step, log.seconds / max(budget, 1e-9)))
            if valid and (log.steps % between == 0 or done == 1):
                log.losses.append(_validate(network, layers, valid))
                since_best = len(log.losses) - 1 - int(np.argmin(log.losses))
                best, stale = best if since_best else layers.weights(), since_best >= config.patience
            validated = f", validation {log.losses[-1]:.3f}" if log.losses else ""
            run.progress("training", 1.0 if stale else done, f"epoch {epoch + 1}, loss {loss:.3f}{validated}")
            if log.seconds - checkpoint.seconds > _SECONDS_BETWEEN_CHECKPOINTS:
                checkpoint.save(log, best)
    except KeyboardInterrupt:
        checkpoint.save(log, best)
        raise
    return Fitted(best or layers.weights(), log)


def choose_device(asked: str | None) -> str:
    if asked == "cuda" and not torch.cuda.is_available():
        raise OptionError("torch finds no CUDA device.", "Leave out --device, or install torch for CUDA.")
    return asked or ("cuda" if torch.cuda.is_available() else "cpu")


def _batches(examples: Sequence[Example], size: int, random: np.random.Generator) -> list[list[Example]]:
    """Batches in random order, each of tables and texts of about one length, so that little is padding."""
    lengths = np.array([len(example.source.values) + len(example.target) for example in examples])
    order = np.argsort(lengths * random.uniform(0.85, 1.15, len(examples)), kind="stable")
    firsts = random.permutation(range(0, len(order), size))
    return [[examples[number] for number in order[first : first + size]] for first in firsts]


def _loss(network: Network, layers: TorchLayers, batch: Sequence[Example]) -> torch.Tensor:
    """The summed negative log-likelihood of a batch."""
    tokens = layers.array(padded([[PAD, *example.target] for example in batch])).long()
    with torch.autocast("cpu", torch.bfloat16, enabled=layers.device == "cpu" and _has_bfloat16()):
        memory = network.encode([example.source for example in batch])
        states, _ = network.advance(network.inputs(memory, tokens[:, :-1]), (memory.start, 0 * memory.start))
        scores = network.scores(memory, states)
    if any(example.options for example in batch):
        scores = scores.masked_fill(layers.array(_barred(batch, scores.shape)), -math.inf)
    return torch.nn.functional.cross_entropy(
        scores.flatten(0, 1).float(), tokens[:, 1:].flatten(), ignore_index=PAD, reduction="sum"
    )


def _barred(batch: Sequence[Example], shape: Sequence[int]) -> np.ndarray:
    """Search chooses only among what the rules allow, so the network need learn nothing else."""
    barred = np.zeros(tuple(shape), dtype=bool)
    for steps, example in zip(barred, batch, strict=True):
        steps[: len(example.options)] = True
        for step, token, options in zip(steps, example.target, example.options, strict=False):
            step[options] = step[token] = False
    return barred


@cache
def _has_bfloat16() -> bool:
    """A CPU without the instructions emulates them, many times slower than float32."""
    # Older releases of torch do not say.
    capabilities = torch.cpu.get_capabilities() if hasattr(torch.cpu, "get_capabilities") else {}
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


def _step(network: Network, layers: TorchLayers, optimiser: torch.optim.Adam, batch: list[Example]) -> float:
    layers.train()
    optimiser.zero_grad()
    loss = _loss(network, layers, batch) / sum(len(example.target) for example in batch)
    loss.backward()
    torch.nn.utils.clip_grad_norm_(layers.parameters(), 1.0)
    optimiser.step()
    return loss.item()


@torch.no_grad()
def _validate(network: Network, layers: TorchLayers, valid: Sequence[Example]) -> float:
    layers.eval()
    total = sum(
        _loss(network, layers, batch).item() for batch in _batches(valid, 64, np.random.default_rng(0))
    )
    return total / sum(len(example.target) for example in valid)


def _fingerprint(config: Config, sizes: Sizes, train: Sequence[Example], seed: int) -> str:
    digest = hashlib.sha256(repr((config, sizes, seed)).encode())
    for source, target, _ in train:
        digest.update(repr((source.fields, source.values.tolist(), source.topic, target)).encode())
    return digest.hexdigest()


@dataclass
class _Checkpoint:
    """A run's state. One that is damaged, or from other data or settings, is not resumed."""

    folder: Path | None
    fingerprint: str
    layers: TorchLayers
    optimiser: torch.optim.Adam
    seconds: float = 0.0  # How far into the run it was last saved.

    def save(self, log: Log, best: Weights) -> None:
        self.seconds = log.seconds
        if self.folder is None:
            return
        arrays = {f"now/{name}": weight for name, weight in self.layers.weights().items()}
        arrays |= {f"best/{name}": weight for name, weight in best.items()}
        for number, moments in self.optimiser.state_dict()["state"].items():
            arrays |= {f"{number}/{name}": self.layers.numpy(moment) for name, moment in moments.items()}
        store.save(self.folder, _CHECKPOINT, _FORMAT, {"run": self.fingerprint, "log": asdict(log)}, arrays)

    def load(self) -> tuple[Log, Weights]:
        fresh: tuple[Log, Weights] = Log(device=self.layers.device), {}
        if self.folder is None or not store.exists(self.folder):
            return fresh
        try:
            saved = store.load(self.folder, _CHECKPOINT, _FORMAT)
        except ModelError:
            store.discard(self.folder)
            return fresh
        if saved.data["run"] != self.fingerprint:
            return fresh
        groups: dict[str, Weights] = {}
        for key, array in saved.arrays.items():
            group, name = key.split("/")
            groups.setdefault(group, {})[name] = array
        self.layers.restore(groups.pop("now"))
        best = groups.pop("best", {})
        moments = {int(n): {k: torch.tensor(v) for k, v in group.items()} for n, group in groups.items()}
        self.optimiser.load_state_dict({**self.optimiser.state_dict(), "state": moments})
        log = Log(**saved.data["log"] | {"resumed": True, "device": self.layers.device})
        self.seconds = log.seconds
        return log, best
