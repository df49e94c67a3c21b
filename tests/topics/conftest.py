import json

import pytest
from topics.invented import mine, planted, texts


@pytest.fixture(scope="session")
def corpus():
    return texts("bank", 100) + texts("solar", 100)


@pytest.fixture(scope="session")
def tree(corpus):
    return mine(corpus)


@pytest.fixture(scope="session")
def plant():
    """A planted corpus, its truth and seeds, and the tree mined from it."""
    documents, truth, domains = planted()
    dated = [{"text": text, "date": f"{2021 + number % 3}-06-15"} for number, text in enumerate(documents)]
    return documents, truth, domains, mine(dated, domains)


@pytest.fixture
def files(tmp_path, corpus):
    """The corpus and its domains, as files."""
    rows = [
        {"id": f"n{number}", "text": text, "labels": ["银行" if number < 100 else "光伏"]}
        for number, text in enumerate(corpus)
    ]
    (tmp_path / "docs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "domains.yaml").write_text("银行: [银行, 贷款]\n光伏: [光伏, 组件]\n", encoding="utf-8")
    return tmp_path / "docs.jsonl", "--domains", tmp_path / "domains.yaml", "--vectors", "corpus"
