"""Training that is stopped, killed or out of space, bad options, and models that are damaged or old."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from edat.houses import desk_pairs, pair, save

import jiedu
from jiedu import store
from jiedu.edat import loop
from jiedu.edat.model import FORMAT
from jiedu.errors import OutputError

# It dies without warning, as under kill -9, at its nth attempt to put a file in place.
KILLED = """
import os, pathlib, sys
import jiedu
from jiedu.edat import loop, training
loop._SECONDS_BETWEEN_CHECKPOINTS, training._FEWEST_STEPS = 0, 1
left, replace = int(sys.argv[3]), pathlib.Path.replace
def dying(path, target):
    global left
    if not (left := left - 1):
        os._exit(9)
    return replace(path, target)
pathlib.Path.replace = dying
jiedu.train(sys.argv[1], sys.argv[2])
"""


@pytest.fixture
def pairs(tmp_path, monkeypatch):
    monkeypatch.setattr("jiedu.edat.training._FEWEST_STEPS", 1)
    return save(tmp_path / "pairs.jsonl", desk_pairs(20))


@pytest.fixture
def previous(desk, tmp_path):
    return Path(shutil.copytree(desk, tmp_path / "model"))


def contents(folder):
    saved = store.load(folder, "model", FORMAT)
    return saved.data, {name: array.tolist() for name, array in saved.arrays.items()}


# Twelve checkpoints of three files each come first, and then the model's three.
@pytest.mark.parametrize("moment", [17, 39])
def test_after_a_kill_the_previous_model_survives_and_the_run_resumes(pairs, previous, desk, moment):
    killed = subprocess.run([sys.executable, "-c", KILLED, pairs, previous, str(moment)], check=False)
    assert killed.returncode == 9
    assert contents(previous) == contents(desk)
    report = jiedu.train(pairs, previous)
    assert (report.resumed, report.steps) == (True, 12)
    assert contents(previous) != contents(desk)
    assert len(list(previous.iterdir())) == 3


def test_ctrl_c_says_how_to_resume(cli, pairs, tmp_path, monkeypatch):
    step, calls = loop._step, iter(range(1000))

    def interrupted(*arguments):
        if next(calls) == 5:
            raise KeyboardInterrupt
        return step(*arguments)

    monkeypatch.setattr(loop, "_step", interrupted)
    command = ("train", pairs, "-o", tmp_path / "model")
    status, _, err = cli(*command)
    assert (status, "again to resume" in err) == (130, True)
    assert "interrupted" in cli("write", pairs, "--model", tmp_path / "model").err
    assert "resuming" in cli(*command).out


@pytest.mark.parametrize("files_that_fit", [0, 1, 2])
def test_on_a_full_disk_the_previous_model_survives(pairs, previous, desk, monkeypatch, files_that_fit):
    room = iter(range(files_that_fit))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OutputError, match="No space left"):
        jiedu.train(pairs, previous)
    assert contents(previous) == contents(desk)


@pytest.mark.parametrize("pattern", ["arrays-*", "data-*", "jiedu.json"])
def test_a_damaged_model_gets_a_message_that_names_the_file(cli, pairs, previous, pattern):
    (file,) = previous.glob(pattern)
    file.write_bytes(file.read_bytes()[:-20])
    status, out, err = cli("write", pairs, "--model", previous)
    assert (status, out, file.name in err, "damaged" in err) == (2, "", True, True)


def test_a_newer_model_asks_for_a_newer_jiedu(cli, pairs, previous):
    manifest = previous / "jiedu.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 99}))
    assert "Upgrade jiedu" in cli("write", pairs, "--model", previous).err


def test_a_model_of_format_1_opens_and_writes_the_same(write):
    new = desk_pairs(4, seed=1)
    assert [one.text for one in write(new, Path(__file__).with_name("format-1"))] == [
        p["texts"][0] for p in new
    ]


def test_training_never_writes_into_someone_elses_folder(cli, pairs):
    status, _, err = cli("train", pairs, "-o", pairs.parent)
    assert (status, "holds other files" in err, [*pairs.parent.iterdir()]) == (2, True, [pairs])


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--variant", "gpt"),
        ("--preset", "big"),
        ("--minutes", 0),
        ("--minutes", "nan"),
        ("--seed", -1),
        ("--device", "tpu"),
    ],
)
def test_a_bad_option_is_refused_before_any_work(cli, pairs, tmp_path, option, value):
    status, _, err = cli("train", pairs, "-o", tmp_path / "model", option, value)
    assert (status, str(value) in err, (tmp_path / "model").exists()) == (2, True, False)


def test_texts_that_state_nothing_of_their_tables_give_no_model(cli, tmp_path):
    pairs = save(
        tmp_path / "pairs.jsonl", [pair("澜溪科技", {"营业收入": [800, 700]}, "员工310人，士气高涨。")]
    )
    status, _, err = cli("train", pairs, "-o", tmp_path / "model")
    assert (status, "None of the texts" in err, (tmp_path / "model").exists()) == (2, True, False)
