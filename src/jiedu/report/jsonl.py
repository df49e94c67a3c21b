"""JSON Lines: one object for each commentary, in input order."""

import json
from collections.abc import Sequence

from jiedu.commentary import Commentary


def render(commentaries: Sequence[Commentary]) -> str:
    return "".join(json.dumps(c.to_dict(), ensure_ascii=False) + "\n" for c in commentaries)
