"""Saved models and trees: versioned folders of safetensors and JSON, written whole or not at all.

A folder holds `jiedu.json`, which names its data files and their checksums. Data files are named after
their contents, so a save never changes a file that the current `jiedu.json` points to. Replacing
`jiedu.json` is the one step that switches from the old model to the new, on any operating system.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jiedu.errors import ModelError, OutputError

if TYPE_CHECKING:
    import numpy as np

MANIFEST = "jiedu.json"
_OURS = re.compile(r"(data|arrays)-[0-9a-f]{16}\.(json|safetensors)|\..+\.\d+\.partial")
_RESTORE = "Restore the folder from a copy, or make it again."


@dataclass(frozen=True)
class Saved:
    """The contents of a folder."""

    version: int
    data: dict[str, Any]
    arrays: dict[str, np.ndarray]


def write_file(path: str | os.PathLike[str], content: bytes, *, inputs: Iterable[Path] = ()) -> None:
    """Write a file whole or leave it as it was. It may not be one of `inputs`, or part of a saved model."""
    target = Path(path)
    if target.exists() and any(source.exists() and target.samefile(source) for source in inputs):
        raise OutputError("The output would overwrite an input.", "Choose another name.", file=path)
    if target.is_dir() or str(path).endswith(("/", os.sep)):
        raise OutputError("This is a folder.", "Name a file to write.", file=path)
    if exists(target.parent) and (target.name == MANIFEST or _OURS.fullmatch(target.name)):
        raise OutputError("This file is part of a saved model or tree.", "Choose another name.", file=path)
    _write(target, content)


def _write(target: Path, content: bytes) -> None:
    try:
        if target.exists() and not target.is_file():  # A device or a pipe cannot be replaced.
            target.write_bytes(content)
        else:
            _replace(target.resolve(), content)
    except OSError as error:
        raise OutputError(
            f"Could not write: {error.strerror}.",
            "Check the free space and your permissions, and close the file if another program has it open.",
            file=target,
        ) from error


def _replace(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def check_target(folder: str | os.PathLike[str], kind: str) -> None:
    """Refuse a folder that holds anything but a saved `kind`. Call it before a long job starts."""
    path = Path(folder)
    if not path.exists():
        return
    remedy = "Choose a new or empty folder."
    if not path.is_dir():
        raise OutputError("This is a file, not a folder.", remedy, file=folder)
    if (path / MANIFEST).exists():
        if (found := kind_of(path)) != kind:
            raise OutputError(f"This folder holds a {found}, not a {kind}.", remedy, file=folder)
    elif any(not _is_leftover(entry) for entry in path.iterdir()):
        raise OutputError("This folder holds other files.", remedy, file=folder)


def _is_leftover(entry: Path) -> bool:
    """An interrupted first run leaves its checkpoint and loose data files, but no manifest."""
    return entry.name in (checkpoint_of(entry.parent).name, ".DS_Store") or bool(_OURS.fullmatch(entry.name))


def checkpoint_of(folder: str | os.PathLike[str]) -> Path:
    """Where a running job keeps its state, apart from the finished model in `folder`."""
    return Path(folder) / "checkpoint"


def save(
    folder: str | os.PathLike[str],
    kind: str,
    version: int,
    data: Mapping[str, Any],
    arrays: Mapping[str, np.ndarray],
) -> None:
    """Save a model. If this fails or is killed, the folder still opens as the model it held before."""
    import numpy as np
    from safetensors.numpy import save as to_bytes

    check_target(folder, kind)
    path = Path(folder)
    parts = {
        ("data", "json"): json.dumps(data, ensure_ascii=False).encode(),
        ("arrays", "safetensors"): to_bytes({k: np.asarray(v, order="C") for k, v in arrays.items()}),
    }
    files = {}
    for (part, suffix), content in parts.items():
        digest = hashlib.sha256(content).hexdigest()
        files[part] = {"name": f"{part}-{digest[:16]}.{suffix}", "sha256": digest}
        _write(path / files[part]["name"], content)
    manifest = {"kind": kind, "format": version, "files": files}
    _write(path / MANIFEST, json.dumps(manifest, indent=2).encode())
    _remove_data(path, keep={file["name"] for file in files.values()})


def discard(folder: str | os.PathLike[str]) -> None:
    """Remove a saved folder, such as a finished job's checkpoint. Other people's files in it stay."""
    path = Path(folder)
    if path.is_dir():
        (path / MANIFEST).unlink(missing_ok=True)
        _remove_data(path, keep=set())
        if not any(path.iterdir()):
            path.rmdir()


def _remove_data(path: Path, keep: set[str]) -> None:
    for entry in path.iterdir():
        if _OURS.fullmatch(entry.name) and entry.name not in keep:
            entry.unlink(missing_ok=True)


def exists(folder: str | os.PathLike[str]) -> bool:
    """Whether a save to this folder has finished."""
    return (Path(folder) / MANIFEST).is_file()


def kind_of(folder: str | os.PathLike[str]) -> str:
    """What a folder holds: "model", "tree", or a checkpoint of one."""
    return _manifest(Path(folder))[0]


def load(folder: str | os.PathLike[str], kind: str, newest: int) -> Saved:
    """Open a saved `kind` whose format version is at most `newest`."""
    from safetensors.numpy import load as from_bytes

    path = Path(folder)
    found, version, files = _manifest(path)
    if found != kind:
        raise ModelError(f"This folder holds a {found}, not a {kind}.", f"Name a {kind}'s folder.", file=path)
    if version > newest:
        raise ModelError(
            f"This {kind} has format {version}, and this jiedu reads up to {newest}.",
            "Upgrade jiedu.",
            file=path,
        )
    data, arrays = (_verified(path / name, digest) for name, digest in files)
    return Saved(version, json.loads(data), from_bytes(arrays))


def _manifest(path: Path) -> tuple[str, int, list[tuple[str, str]]]:
    if not exists(path):
        if exists(checkpoint_of(path)):
            raise ModelError("The run that makes this was interrupted.", "Run it again to resume.", file=path)
        raise ModelError(
            "There is no saved model or tree here.",
            "Name a folder made by `jiedu train` or `jiedu mine`.",
            file=path,
        )
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        files = [manifest["files"][part] for part in ("data", "arrays")]
        return manifest["kind"], int(manifest["format"]), [(Path(f["name"]).name, f["sha256"]) for f in files]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError("This file is damaged.", _RESTORE, file=path / MANIFEST) from error


def _verified(file: Path, digest: str) -> bytes:
    try:
        content = file.read_bytes()
    except OSError as error:
        raise ModelError(f"Could not read this file: {error.strerror}.", _RESTORE, file=file) from error
    if hashlib.sha256(content).hexdigest() != digest:
        raise ModelError("This file is damaged: its checksum does not match.", _RESTORE, file=file)
    return content
