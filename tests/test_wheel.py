"""The wheel is complete: it writes without the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[1]


def test_the_wheel_holds_every_file_and_writes(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = set(archive.namelist())
    source = ROOT / "src"
    files = [file for file in (source / "jiedu").rglob("*") if file.is_file()]
    wanted = {file.relative_to(source).as_posix() for file in files if "__pycache__" not in file.parts}
    assert wanted - packed == set()

    (tmp_path / "table.csv").write_text("项目,2023年,2024年\n营业收入(万元),800,920\n", "utf-8")
    script = "import jiedu; print(jiedu.__file__, jiedu.write('table.csv').text)"
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "PYTHONUTF8": "1"}
    out = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, encoding="utf-8"
    )
    assert out.startswith(str(tmp_path / "site"))
    assert "增长15.0%" in out
