"""Plain text: a title, then a line for each section."""

from collections.abc import Sequence

from jiedu.commentary import Commentary


def render(commentaries: Sequence[Commentary]) -> str:
    return "\n".join(map(_one, commentaries))


def _one(commentary: Commentary) -> str:
    colon = "：" if commentary.language == "zh" else ": "
    lines = [commentary.title] if commentary.title else []
    lines += [f"{s.topic}{colon}{s.text}" if s.topic else s.text for s in commentary.sections]
    return "".join(f"{line}\n" for line in lines)
