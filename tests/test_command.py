"""How the command ends when its output cannot be delivered."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from jiedu import examples

WRITE = [sys.executable, "-m", "jiedu", "write", examples.FOLDER / "company_en.csv"]


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_is_quiet_and_is_not_a_wrong_claim():
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(WRITE, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_one_message():
    with Path("/dev/full").open("wb") as full:
        run = subprocess.run(WRITE, stdout=full, stderr=subprocess.PIPE, text=True)
    (message,) = run.stderr.splitlines()
    assert run.returncode == 2
    assert "No space left" in message


def test_an_output_that_ends_in_a_slash_makes_no_file(tmp_path):
    run = subprocess.run([*WRITE, "-o", "reports/"], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 2
    assert "Name a file" in run.stderr
    assert not list(tmp_path.iterdir())
