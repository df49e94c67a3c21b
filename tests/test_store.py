import errno
import json
import os

import numpy as np
import pytest

from jiedu import store
from jiedu.errors import ModelError, OutputError


def save(folder, mark, kind="model", version=1):
    store.save(folder, kind, version, {"名称": mark}, {"weights": np.full((2, 3), mark).T})


def mark_of(folder):
    saved = store.load(folder, "model", 1)
    assert saved.arrays["weights"].tolist() == [[saved.data["名称"]] * 2] * 3
    return saved.data["名称"]


def test_a_second_save_replaces_the_first_and_keeps_the_users_files(tmp_path):
    save(tmp_path, 1)
    (tmp_path / "notes.txt").write_text("mine")
    save(tmp_path, 2)
    assert mark_of(tmp_path) == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert len(list(tmp_path.iterdir())) == 4


@pytest.mark.parametrize("files_that_fit", [0, 1, 2])
def test_a_full_disk_leaves_the_previous_model(tmp_path, monkeypatch, files_that_fit):
    save(tmp_path, 1)
    room = iter(range(files_that_fit))

    def fsync(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OutputError, match="No space left"):
        save(tmp_path, 2)
    assert mark_of(tmp_path) == 1
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize("pattern", ["jiedu.json", "data-*", "arrays-*"])
def test_a_truncated_file_is_named(tmp_path, pattern):
    save(tmp_path, 1)
    (file,) = tmp_path.glob(pattern)
    file.write_bytes(file.read_bytes()[:-2])
    with pytest.raises(ModelError, match=f"{file.name}: This file is damaged"):
        mark_of(tmp_path)


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    save(tmp_path, 1, version=2)
    with pytest.raises(ModelError, match=r"format 2.*Upgrade"):
        mark_of(tmp_path)


def test_a_tree_is_neither_opened_nor_overwritten_as_a_model(tmp_path):
    save(tmp_path, 1, kind="tree")
    with pytest.raises(ModelError, match="holds a tree"):
        mark_of(tmp_path)
    with pytest.raises(OutputError, match="holds a tree"):
        save(tmp_path, 2)
    assert json.loads((tmp_path / "jiedu.json").read_text())["kind"] == "tree"


def test_an_unrelated_folder_is_refused(tmp_path):
    (tmp_path / "thesis.docx").write_text("years of work")
    with pytest.raises(OutputError, match="holds other files"):
        save(tmp_path, 1)
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.docx"]


def test_an_interrupted_first_run_says_how_to_resume(tmp_path):
    save(store.checkpoint_of(tmp_path), 1, kind="checkpoint")
    with pytest.raises(ModelError, match="Run it again"):
        mark_of(tmp_path)
    save(tmp_path, 2)
    store.discard(store.checkpoint_of(tmp_path))
    assert mark_of(tmp_path) == 2
    assert not store.checkpoint_of(tmp_path).exists()


def test_an_output_never_overwrites_an_input(tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("figures")
    with pytest.raises(OutputError, match="overwrite an input"):
        store.write_file(tmp_path / "." / "table.csv", b"report", inputs=[table])
    assert table.read_text() == "figures"


def test_an_output_never_overwrites_part_of_a_model(tmp_path):
    save(tmp_path, 1)
    for file in list(tmp_path.iterdir()):
        with pytest.raises(OutputError, match="part of a saved model"):
            store.write_file(file, b"report")
    assert mark_of(tmp_path) == 1
