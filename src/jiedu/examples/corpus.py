"""Rule-generated research notes on invented companies."""

import re
from pathlib import Path
from random import Random
from typing import Any

import yaml

from jiedu.examples.names import company

_LEAD = "澜溪科技"  # The company of company_zh.csv. The findings agree with its table for 2024.
_OTHER_COMPANIES = 60


def documents(count: int = 360, seed: int = 0) -> list[dict[str, Any]]:
    """Rows of a documents file. `domain` and `aspect` say what was planted, for scoring."""
    plan = yaml.safe_load(Path(__file__).with_name("documents.yaml").read_bytes())
    subtopics = [(name, sub) for name, domain in plan["domains"].items() for sub in domain["subtopics"]]
    random = Random(seed)
    rows = []
    for number in range(count):
        domain, subtopic = subtopics[number % len(subtopics)]
        if number < len(subtopics):
            entity, year = _LEAD, 2024
        else:
            entity, year = company(random.randrange(_OTHER_COMPANIES)), random.randint(2021, 2024)
        aspect = subtopic.get("aspect")
        sentences = [
            *random.sample(plan["domains"][domain]["common"], 2),
            *subtopic["own"],
            *(random.sample(plan["aspects"][aspect], 3) if aspect else ()),
        ]
        random.shuffle(sentences)
        body = re.sub(r"\{(.+?)\}", lambda slot: random.choice(slot[1].split("|")), "".join(sentences))
        rows.append(
            {
                "id": f"虚构纪要{number + 1:03}",
                "date": f"{year + 1}-{random.randint(2, 4):02}-{random.randint(1, 28):02}",
                "text": f"{entity}{year}年{subtopic['finding']}{body}",
                "domain": domain,
                "aspect": aspect,
            }
        )
    return rows
