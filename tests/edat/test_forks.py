import os
import sys
import threading
from dataclasses import replace

import pytest
from edat.houses import desk_pairs, save
from threadpoolctl import threadpool_limits

import jiedu
from jiedu.edat import load
from jiedu.forks import shared_out

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 1)  # Other tests may leave idle threads.
    with threadpool_limits(3, "blas"):
        yield


def doubled(items):
    return [(2 * item, os.getpid()) for item in items]


@pytest.mark.parametrize(("size", "is_shared"), [(0, False), (63, False), (65, True), (100, True)])
def test_results_keep_their_order(size, is_shared):
    found = shared_out(doubled, range(size), 32)
    assert [value for value, _ in found] == list(range(0, 2 * size, 2))
    assert any(process != os.getpid() for _, process in found) == is_shared


def test_nothing_is_forked_beside_another_thread_or_on_one_core(monkeypatch):
    with threadpool_limits(1):
        assert {process for _, process in shared_out(doubled, range(100), 32)} == {os.getpid()}
    monkeypatch.setattr(threading, "active_count", lambda: 2)
    assert {process for _, process in shared_out(doubled, range(100), 32)} == {os.getpid()}


def test_an_error_in_a_child_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        shared_out(lambda items: [1 / (item - 1) for item in items], range(100), 32)


def test_a_model_writes_the_same_on_one_core_as_on_several(desk, tmp_path):
    pairs, model = save(tmp_path / "new.jsonl", desk_pairs(70, seed=4)), replace(load(desk), patterns=[])
    shared = list(jiedu.write(pairs, model=model))
    with threadpool_limits(1):
        alone = list(jiedu.write(pairs, model=model))
    assert {section.writer for one in shared for section in one.sections} == {"model"}
    assert [one.text for one in shared] == [one.text for one in alone]


def test_a_market_is_written_the_same_on_one_core_as_on_several(tmp_path):
    rows = (f"Firm {n} Ltd,{year},{100 + n * (year - 2022)}" for n in range(320) for year in (2023, 2024))
    (table := tmp_path / "market.csv").write_text("\n".join(["Company,Year,Revenue ($m)", *rows]))
    shared = jiedu.write(table, format="json").render()
    with threadpool_limits(1):
        assert shared == jiedu.write(table, format="json").render()
    assert shared.count(b"\n") == 320
