"""Bundled examples. Every company, figure and document in them is invented."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from jiedu import store
from jiedu.examples.corpus import documents
from jiedu.examples.pairs import house_pairs

__all__ = ["FOLDER", "documents", "files", "house_pairs", "save", "to_jsonl"]

FOLDER = Path(__file__).parent
_FIXED = (
    "company_zh.csv",
    "company_en.csv",
    "airline.csv",
    "key_figures.csv",
    "draft_zh.txt",
    "draft_en.txt",
    "domains.yaml",
)


def to_jsonl(rows: Iterable[Mapping[str, Any]]) -> bytes:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def files() -> dict[str, bytes]:
    """The name and content of each example, the rule-generated ones included."""
    pairs = house_pairs(250)
    return {
        **{name: (FOLDER / name).read_bytes() for name in _FIXED},
        "documents.jsonl": to_jsonl(documents()),
        "pairs.jsonl": to_jsonl(pairs[:200]),
        "pairs_test.jsonl": to_jsonl(pairs[200:]),
    }


def save(folder: Path) -> None:
    """Write every example into `folder`."""
    for name, content in files().items():
        store.write_file(folder / name, content)
