"""Batched beam search (eq. 21), free or under rules that say what may come next."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from jiedu.edat.inputs import END, PAD, UNKNOWN, Source
from jiedu.edat.network import Grid, Layers, Memory, Network

_MOST_TABLES, _MOST_RECORDS = 64, 2048  # In a batch.
_PRUNE = 2.0  # In log-probability.

Step = tuple[float, int, int]  # A score, a parent in the beam, and a token.


class Rules(Protocol):
    """One table's rules. A position is whatever they need to remember about the text so far."""

    @property
    def start(self) -> Any: ...

    def options(self, position: Any) -> tuple[list[int], list[float]]:
        """The tokens that may come next, and a reward to add to the log-probability of each."""

    def after(self, position: Any, token: int) -> Any:
        """The next position, or None if the token leads nowhere."""


class Candidate(NamedTuple):
    score: float
    tokens: tuple[int, ...]  # Without END.
    position: Any = None


def search(
    network: Network, sources: Sequence[Source], beam: int, rules: Sequence[Rules] | None = None
) -> list[list[Candidate]]:
    """Up to `beam` candidates for each source, best first. A beam of 1 is greedy search.

    Without rules, candidates are ranked by log-probability per token. With rules, probabilities are
    normalised over the tokens allowed, and the rules' rewards take care of length.
    """
    found: dict[int, list[Candidate]] = {}
    for numbers in _batches(sources):
        beams = [Beam(beam, rules[number] if rules else None) for number in numbers]
        _run(network, network.encode([sources[number] for number in numbers]), beams)
        found.update(zip(numbers, (beam.ranked() for beam in beams), strict=True))
    return [found[number] for number in range(len(sources))]


class Beam:
    """One table's candidates. Each that ends takes a place in the beam with it."""

    def __init__(self, width: int, rules: Rules | None) -> None:
        self.width, self.rules = width, rules
        self.live = [Candidate(0.0, (), rules.start if rules else None)]
        self.ended: list[Candidate] = []

    def extend(self, scores: np.ndarray) -> list[int]:
        """Take the best steps, given the scores [live, tokens]. Returns each live candidate's parent."""
        steps = self._allowed_steps(self.rules, scores) if self.rules else self._free_steps(scores)
        before, self.live, parents = self.live, [], []
        # Under rules, a candidate far behind the best, or behind one that has ended, is dropped.
        floor = max((one.score for one in self.ended if self.rules), default=-math.inf)
        for score, parent, token in sorted(steps, reverse=True):
            if len(self.live) + len(self.ended) == self.width or score < floor:
                break
            _, tokens, position = before[parent]
            if token == END:
                self.ended.append(Candidate(score, tokens, position))
            elif not self.rules or (position := self.rules.after(position, token)):
                self.live.append(Candidate(score, (*tokens, token), position))
                parents.append(parent)
            else:
                continue
            if self.rules:
                floor = max(floor, score - _PRUNE * (token != END))
        if not self.live and not self.ended:
            self.ended = before  # The rules allow nothing more.
        return parents

    def _free_steps(self, scores: np.ndarray) -> list[Step]:
        scores = scores.copy()
        scores[:, (PAD, UNKNOWN)] = -np.inf
        scores -= scores.max(1, keepdims=True)
        scores += np.array([[one.score] for one in self.live]) - np.log(np.exp(scores).sum(1, keepdims=True))
        best = np.argpartition(-scores, min(self.width, scores.size) - 1, axis=None)[: self.width]
        parents, tokens = np.unravel_index(best, scores.shape)
        return list(zip(scores[parents, tokens].tolist(), parents.tolist(), tokens.tolist(), strict=True))

    def _allowed_steps(self, rules: Rules, scores: np.ndarray) -> list[Step]:
        """Rules leave so few tokens that plain Python is quicker than NumPy."""
        steps = []
        for parent, candidate in enumerate(self.live):
            tokens, rewards = rules.options(candidate.position)
            own = scores[parent].take(tokens).tolist()
            top = max(own, default=0.0)
            base = candidate.score - top - math.log(sum([math.exp(score - top) for score in own]) or 1)
            steps += [(base + a + b, parent, token) for a, b, token in zip(own, rewards, tokens, strict=True)]
        return steps

    def ranked(self) -> list[Candidate]:
        found = [*self.ended, *self.live]
        return sorted(found, key=lambda one: -one.score / (1 if self.rules else len(one.tokens) + 1))


def _batches(sources: Sequence[Source]) -> Iterator[list[int]]:
    """The sources' numbers, in groups of about one size, so that little is padding."""
    batch: list[int] = []
    for number in sorted(range(len(sources)), key=lambda number: len(sources[number].values)):
        if batch and (len(batch) == _MOST_TABLES or len(batch) * len(sources[number].values) > _MOST_RECORDS):
            yield batch
            batch = []
        batch.append(number)
    yield from [batch] if batch else []


def _grid(widths: np.ndarray, layers: Layers) -> Grid:
    firsts, tables = widths.cumsum() - widths, np.arange(len(widths)).repeat(widths)
    rows = firsts[:, None] + np.minimum(np.arange(widths.max()), widths[:, None] - 1)
    places = np.arange(len(tables)) - firsts[tables]
    cells = (layers.array(tables[:, None]), layers.array(places[:, None]))
    return Grid(layers.array(tables), (layers.array(rows), 0), cells)


def _run(network: Network, memory: Memory, beams: list[Beam]) -> None:
    layers = network.layers
    state = (memory.start, 0 * memory.start)
    for _ in range(network.config.length):
        widths = np.array([len(beam.live) for beam in beams])
        grid = _grid(widths, layers)
        tokens = np.array([[one.tokens[-1] if one.tokens else PAD] for beam in beams for one in beam.live])
        outputs, state = network.advance(network.inputs(memory, layers.array(tokens), grid), state)
        scores = layers.numpy(network.scores(memory, outputs, grid))[:, 0]
        rows = [
            first + parent
            for beam, first in zip(beams, (widths.cumsum() - widths).tolist(), strict=True)
            for parent in beam.extend(scores[first : first + len(beam.live)])
        ]
        if not rows:
            return
        going = [number for number, beam in enumerate(beams) if beam.live]
        if len(going) < len(beams):
            beams = [beams[number] for number in going]
            memory = Memory(*(part[layers.array(np.array(going))] for part in memory))
        kept = layers.array(np.array(rows))
        state = (state[0][kept], state[1][kept])
