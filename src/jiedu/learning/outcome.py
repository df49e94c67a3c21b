"""What reading pairs gives: the pairs, and an account of what was linked and dropped."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from jiedu.tables.records import Table

_SHOWN = 3  # Places for each reason.


class Dropped(NamedTuple):
    place: str
    reason: str
    text: str = ""


@dataclass
class Pairs:
    tables: list[Table] = field(default_factory=list)  # Each with its texts. An id says where they stood.
    linked: int = 0  # Passages that were matched to a table here. A pairs file needs no matching.
    dropped: list[Dropped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def to_text(self) -> str:
        lines = []
        if self.linked:
            topics = Counter(table.topic for table in self.tables if table.topic)
            listed = ", ".join(f"{topic} {count}" for topic, count in topics.most_common(10))
            made = f"Linked {self.linked} passages to their tables, as {len(self.tables)} pairs"
            lines.append(f"{made}: {listed}{', ...' * (len(topics) > 10)}." if topics else f"{made}.")
        places = defaultdict(list)
        for dropped in self.dropped:
            places[dropped.reason].append(dropped.place)
        for reason, found in places.items():
            more = f"; and {len(found) - _SHOWN} more" * (len(found) > _SHOWN)
            lines.append(f"Dropped {len(found)} ({reason}): {'; '.join(found[:_SHOWN])}{more}.")
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        return {
            "pairs": [
                {"id": table.id, "topic": table.topic, "texts": list(table.texts)} for table in self.tables
            ],
            "dropped": [dropped._asdict() for dropped in self.dropped],
            "warnings": self.warnings,
        }
