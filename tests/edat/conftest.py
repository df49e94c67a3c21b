import itertools
from importlib import import_module
from types import SimpleNamespace

import pytest
import torch
from edat.houses import desk_pairs, save

import jiedu
from jiedu import examples


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """These networks are too small to gain from more, and tests may run side by side."""
    torch.set_num_threads(1)


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """A text read or a step taken costs 1/64 s, so that a time budget buys the same work on any machine."""
    clock = SimpleNamespace(monotonic=itertools.count(step=1 / 64).__next__)
    for module in ("jiedu.api.train", "jiedu.edat.training", "jiedu.edat.loop"):
        monkeypatch.setattr(import_module(module), "time", clock)


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """Train on some pairs. Gives the model's folder and the report."""

    def train(pairs, **options):
        folder = tmp_path_factory.mktemp("house")
        return folder / "model", jiedu.train(save(folder / "pairs.jsonl", pairs), folder / "model", **options)

    return train


@pytest.fixture(scope="session")
def desk(trained):
    return trained(desk_pairs(200))[0]


@pytest.fixture(scope="session")
def chinese(trained):
    return trained(examples.house_pairs(200))[0]


@pytest.fixture
def write(tmp_path):
    return lambda pairs, model, **options: jiedu.write(
        save(tmp_path / "new.jsonl", pairs), model=model, **options
    )
