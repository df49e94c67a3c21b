"""The network, the search and the loop, on a task small enough to learn in a second."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from jiedu import store
from jiedu.edat.config import PRESETS, Config
from jiedu.edat.inputs import END, PAD, UNKNOWN, Example, Source, Vocabulary, batch_of
from jiedu.edat.loop import fit
from jiedu.edat.network import Network, Sizes
from jiedu.edat.numpy_layers import NumpyLayers
from jiedu.edat.run import Run
from jiedu.edat.search import search
from jiedu.edat.themes import Themes
from jiedu.edat.torch_layers import TorchLayers

CONFIG = Config(features=12, hidden=24, dropout=0.1, learning_rate=0.03, epochs=14, length=6)
SIZES = Sizes(words=10, tokens=6, fields=1)
TOPICS = (np.array([[3, 4], [5, 6]]), np.full((2, 2), 0.5, dtype=np.float32))
SWITCHES = [{}, {"topic": False}, {"quantise": False}, {"attend": False}, {"point": False}]


def examples(count, seed=0):
    """Say the topic, then point at the one record that is large."""
    random = np.random.default_rng(seed)
    found = []
    for _ in range(count):
        size, topic = random.integers(2, 7), int(random.integers(2))
        values, large = random.uniform(0, 9, size), int(random.integers(size))
        values[large] += 200
        source = Source((list(map(tuple, random.integers(3, 10, (size, 2)).tolist())),), values, topic)
        found.append(Example(source, [3 + topic, SIZES.tokens + large, END]))
    return found


def untrained(config):
    torch.manual_seed(0)
    layers = TorchLayers(config, SIZES, "cpu").eval().requires_grad_(False)
    return Network(config, SIZES, TOPICS, layers), Network(
        config, SIZES, TOPICS, NumpyLayers(layers.weights())
    )


def scores(network, sources, tokens):
    memory = network.encode(sources)
    inputs = network.inputs(memory, network.layers.array(np.array(tokens)))
    states, _ = network.advance(inputs, (memory.start, 0 * memory.start))
    return network.layers.numpy(network.scores(memory, states))


@pytest.mark.parametrize("switches", SWITCHES)
def test_numpy_gives_the_scores_that_torch_does(switches):
    sources = [example.source for example in examples(5)]
    first, second = (
        scores(one, sources, [[PAD, 3, 4]] * 5) for one in untrained(replace(CONFIG, **switches))
    )
    np.testing.assert_allclose(first, second, atol=1e-5)


def test_attention_sums_to_one_and_skips_padding():
    _, network = untrained(CONFIG)
    sources = [example.source for example in examples(6)]
    memory = network.encode(sources)
    for source, weights in zip(sources, network.attention(memory, memory.start[:, None]), strict=True):
        assert weights[0, : len(source.values)].sum() == pytest.approx(1)


def test_the_ths_preset_has_the_papers_six_intervals():
    source = Source(([(1,)] * 7,), np.array([-3, 0, 0.9, 1, 49.9, 50, 100]), 0)
    intervals, which, _ = batch_of([source], PRESETS["ths"]).intervals
    assert intervals[which].tolist() == [[1, 2, 2, 3, 4, 5, 6]]


def test_beam_one_equals_greedy():
    _, network = untrained(CONFIG)
    for source, *_ in examples(8):
        tokens = []
        while len(tokens) < CONFIG.length:
            last = scores(network, [source], [[PAD, *tokens]])[0, -1]
            last[[PAD, UNKNOWN]] = -np.inf
            if last.argmax() == END:
                break
            tokens.append(int(last.argmax()))
        assert search(network, [source], 1)[0][0].tokens == tuple(tokens)


def test_a_batch_equals_one_by_one_on_either_backend():
    with_torch, with_numpy = untrained(CONFIG)
    sources = [example.source for example in examples(9)]
    alone = [search(with_numpy, [source], 3)[0][0].tokens for source in sources]
    for network in (with_numpy, with_torch):
        assert [found[0].tokens for found in search(network, sources, 3)] == alone


def test_it_learns_to_use_topics_and_values():
    weights, _ = fit(CONFIG, SIZES, TOPICS, examples(256), examples(32, 1), Run())
    new = examples(40, 2)
    found = search(Network(CONFIG, SIZES, TOPICS, NumpyLayers(weights)), [one.source for one in new], 3)
    assert [[*best[0].tokens, END] for best in found] == [one.target for one in new]


def test_training_stops_when_validation_gets_worse():
    contrary = [Example(source, [7 - target[0], *target[1:]]) for source, target, _ in examples(16, 1)]
    _, log = fit(
        replace(CONFIG, epochs=10_000, decay=False, patience=2), SIZES, TOPICS, examples(64), contrary, Run()
    )
    assert len(log.losses) - 1 - np.argmin(log.losses) == 2


def test_a_spent_budget_ends_training_with_a_validated_model():
    _, log = fit(replace(CONFIG, epochs=10_000), SIZES, TOPICS, examples(64), examples(8), Run(seconds=0))
    assert (log.steps, len(log.losses)) == (1, 1)


def stop_at(share):
    def progress(stage, done, status):
        if done >= share:
            raise KeyboardInterrupt

    return progress


def test_a_resumed_run_ends_with_the_weights_of_an_unbroken_one(tmp_path):
    data = replace(CONFIG, epochs=4), SIZES, TOPICS, examples(96), []
    with pytest.raises(KeyboardInterrupt):
        fit(*data, Run(checkpoint=tmp_path, progress=stop_at(0.4)))
    resumed, unbroken = fit(*data, Run(checkpoint=tmp_path)), fit(*data, Run())
    assert resumed.log.resumed
    for name, weight in unbroken.weights.items():
        np.testing.assert_array_equal(resumed.weights[name], weight)


def test_a_checkpoint_of_other_data_or_a_damaged_one_is_not_resumed(tmp_path):
    config = replace(CONFIG, epochs=2)
    with pytest.raises(KeyboardInterrupt):
        fit(config, SIZES, TOPICS, examples(64), [], Run(checkpoint=tmp_path, progress=stop_at(0.5)))
    assert not fit(config, SIZES, TOPICS, examples(64, 1), [], Run(checkpoint=tmp_path)).log.resumed
    (tmp_path / store.MANIFEST).write_text("{")
    assert not fit(config, SIZES, TOPICS, examples(64), [], Run(checkpoint=tmp_path)).log.resumed


def test_an_unseen_title_takes_the_nearest_topic_and_a_mined_topic_keeps_its_words():
    titles, texts = [["debt", "ratios"], ["sales", "ratios"]], [["loan", "the"], ["orders", "the"]]
    themes = Themes.learn(
        ["solvency", "growth"], titles, texts, 10, {"growth": {"demand": 3.0, "price": 1.0}}
    )
    assert themes.number(None, ["net", "sales"]) == themes.number("growth", []) == 1
    assert themes.words["solvency"]["loan"] > themes.words["solvency"]["the"]
    ids, weights = themes.arrays(Vocabulary.of(["demand", "price"]))
    assert (ids[1].tolist(), weights[1].tolist()) == ([3, 4], [0.75, 0.25])
