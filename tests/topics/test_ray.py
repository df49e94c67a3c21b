"""A real cluster on this machine: a head that runs no tasks, and two worker nodes."""

import socket

import pytest
from local_ray import local_cluster
from topics.invented import mine

import jiedu
from jiedu.errors import OptionError
from jiedu.topics import intake

pytest.importorskip("ray")


def test_the_tree_is_the_same_when_a_worker_is_killed(plant, monkeypatch):
    monkeypatch.setattr(intake, "SAMPLE_BYTES", 1_000_000)  # So that the workers also tokenise.
    documents, _, domains, _ = plant
    alone = mine(documents, domains, sweeps=12)
    with local_cluster() as (cluster, nodes):

        def kill_one(stage, done, status):
            if status == "sweep 6":
                cluster.remove_node(nodes.pop(), allow_graceful=False)

        assert jiedu.assign(alone, documents, ray=cluster.address) == jiedu.assign(alone, documents)
        survived = mine(documents, domains, sweeps=12, ray=cluster.address, progress=kill_one)
    assert len(nodes) == 1
    assert survived.to_dict() == alone.to_dict()
    assert (survived.model.dishes.table == alone.model.dishes.table).all()


def test_a_wrong_address_fails_at_once(corpus):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # Ours, and not listening.
        for address in (f"127.0.0.1:{silent.getsockname()[1]}", "no-port"):
            with pytest.raises(OptionError, match="No Ray cluster answers"):
                mine(corpus, ray=address)
