"""The kernel against arithmetic done by hand, and the whole model against a planted tree."""

from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from scipy import sparse
from topics.invented import domains_of, mine, planted, texts

import jiedu
from jiedu.evaluation.topics import nmi
from jiedu.topics import knowledge
from jiedu.topics.sweeps import Dishes, Shard, resample

TABLE = np.array([[4.0, 2.5, 1.5, 9.0], [1.5, 6.0, 3.0, 9.0], [2.0, 1.5, 5.0, 9.0]], np.float32)
BOOST = np.array([[1.0, 1.2, 1.0, 1.0], [1.1, 1.0, 1.4, 1.0], [1.0, 1.0, 1.3, 1.0]], np.float32)
DISHES = Dishes(
    np.array([0, 0, 1, 2]), np.array([0.5, 1.0, 2.0, 1.0], np.float32), TABLE, BOOST, TABLE.sum(axis=0)
)
PRIOR = np.array([0.5, 0.75 * 1.0, 0.25 * 2.0, 0.0])
WORDS = [0, 1, 2]


def exact(before, after):
    """The chance that one sweep gives `after`, as a product of each token's conditional."""
    chance, seats = 1.0, list(before)
    for token, word in enumerate(WORDS):
        others = np.bincount([s for at, s in enumerate(seats) if at != token and s >= 0], minlength=4)
        own = BOOST[word] * (np.arange(4) == before[token])
        weights = (others + PRIOR) * (TABLE[word] - own) / (TABLE.sum(axis=0) - own)
        seats[token] = after[token]
        chance *= weights[after[token]] / weights.sum()
    return chance


@pytest.mark.parametrize("before", [(1, 2, 2), (-1, -1, -1)])
def test_draws_match_the_exact_conditional(before):
    membership = np.array([[0.75, 0.25, 0.0]], np.float32)
    shard = Shard(np.array(WORDS, np.int32), np.array([0, 3]), membership, np.array([3]), np.array([0, 1]))
    draws, seats = 20_000, np.array(before, np.int16)
    seen = Counter(tuple(resample(shard, seats, DISHES, salt)[0].tolist()) for salt in range(draws))
    expected = {after: draws * exact(before, after) for after in product(range(3), repeat=3)}
    assert seen.keys() <= expected.keys()  # The closed topic is never drawn.
    chi_square = sum((seen[after] - count) ** 2 / count for after, count in expected.items())
    assert chi_square < 54.1  # The 99.9% point for 26 degrees of freedom.


def links(aspects):
    return {
        pair for pair in combinations(sorted(aspects), 2) if aspects[pair[0]] == aspects[pair[1]] is not None
    }


@pytest.mark.parametrize(
    "options", [{}, {"seed": 1, "domains": 3, "each": 40, "length": 30}, {"seed": 2, "pool": 100}]
)
def test_a_planted_tree_is_recovered(options):
    documents, truth, domains = planted(**options)
    tree = mine(documents, domains)
    found = [assignment.subtopic for assignment in jiedu.assign(tree, documents)]
    assert nmi(truth, found) >= 0.9

    origin = {
        name: Counter(t for t, f in zip(truth, found, strict=True) if f == name).most_common(1)[0][0]
        for name in set(found)
    }
    true_links = links({name: planted_as[2] for name, planted_as in origin.items()})
    our_links = links({name: tree.topic(name).aspect for name in origin})
    assert 2 * len(true_links & our_links) / (len(true_links) + len(our_links)) >= 0.9
    assert all(
        tree.topic(name).aspect is None for name, planted_as in origin.items() if planted_as[2] is None
    )


def test_domains_are_discovered():
    documents = [text for subject in ("bank", "solar", "farm", "school") for text in texts(subject, 60)]
    assert nmi([number // 60 for number in range(240)], domains_of(mine(documents, None), documents)) == 1


@pytest.mark.parametrize("switch", ["membership", "relatedness", "contribution"])
def test_each_kind_of_knowledge_can_be_switched_off(plant, switch):
    documents, _, domains, whole = plant
    without = mine(documents, domains, **{switch: False})
    assert not np.array_equal(without.model.counts.words, whole.model.counts.words)
    assert all(domain.documents > 200 for domain in without.domains[:4])


def test_relatedness_counts_a_topics_other_similar_words():
    graph = sparse.csr_array(np.array([[0, 1, 1], [1, 0, 0], [1, 0, 0]], np.float32))
    sets = np.array([[True, False], [True, False], [True, True]])
    assert knowledge.relatedness(graph, sets).tolist() == [[2, 1], [1, 0], [1, 0]]


def test_contribution_above_subtopics_is_probability_times_count():
    counts, parents = np.array([[3, 1, 0], [1, 1, 2]], np.float32), np.array([0, 0, 1])
    by_domain = [[3 / 4 * 3 + 1 / 2, 0], [1 / 4 + 1 / 2, 2]]
    assert knowledge.domain_contribution(counts, parents) == pytest.approx(np.array(by_domain))
    at_root = np.array([4 / 6 * 4, 2 / 6 * 2 + 2])
    assert knowledge.root_contribution(counts, parents) == pytest.approx(at_root / at_root.max())
