"""The HTTP routes and their guards, through a test client or on loopback."""

import io
import json
import shutil
import socket
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import unquote

import anyio
import docx
import httpx
import pytest
from edat.houses import desk_pairs, save
from fastapi import Response
from fastapi.testclient import TestClient
from starlette.exceptions import HTTPException

import jiedu
from jiedu import examples
from jiedu.server import lanes, work
from jiedu.server.app import create_app

TOKEN = "0123456789abcdef"
OWN = "http://127.0.0.1:8000"


def upload(file):
    return {"table": (file.name, file.read_bytes())}


@pytest.mark.parametrize("name", ["company_zh.csv", "company_en.csv", "airline.csv"])
@pytest.mark.parametrize("options", [{}, {"lang": "en", "length": "long", "period": "2023"}])
def test_command_python_and_http_give_the_same(cli, client, name, options):
    file = examples.FOLDER / name
    flags = [part for option, value in options.items() for part in (f"--{option}", value)]
    command = [json.loads(line) for line in cli("write", file, "--format", "json", *flags).out.splitlines()]
    python = [commentary.to_dict() for commentary in jiedu.write(file, **options)]
    assert command == python == client.post("/v1/write", files=upload(file), data=options).json()
    assert command[0]["claims"]


def test_check_mirrors_its_command(cli, client):
    file, draft = examples.FOLDER / "company_zh.csv", examples.FOLDER / "draft_zh.txt"
    command = json.loads(cli("check", file, draft, "--format", "json").out)
    as_file = client.post("/v1/check", files={**upload(file), "text": (draft.name, draft.read_bytes())})
    as_field = client.post("/v1/check", files=upload(file), data={"text": draft.read_text("utf-8")})
    assert command == as_file.json() == as_field.json()
    assert "wrong" in [claim["verdict"] for claim in command["claims"]]
    as_text = client.post(
        "/v1/check", files=upload(file), data={"text": draft.read_text("utf-8"), "format": "text"}
    )
    assert as_text.text + "\n" == cli("check", file, draft).out


def test_assign_mirrors_its_command_with_the_tree_loaded_once(cli, tree, tmp_path):
    docs = tmp_path / "docs.jsonl"
    docs.write_bytes(examples.to_jsonl(examples.documents()[:5]))
    tree.save(tmp_path / "tree")
    command, table = (cli("assign", tmp_path / "tree", docs, "--format", f).out for f in ("json", "csv"))
    client = TestClient(create_app(work.Loaded.from_paths(None, tmp_path / "tree", None)), base_url=OWN)
    (tmp_path / "tree").rename(tmp_path / "gone")
    reply = client.post("/v1/assign", files={"docs": (docs.name, docs.read_bytes())}).json()
    assert reply == [json.loads(line) for line in command.splitlines()]
    assert all(row["domain"] for row in reply)
    as_csv = client.post("/v1/assign", files={"docs": (docs.name, docs.read_bytes())}, data={"format": "csv"})
    assert as_csv.text == table


def test_a_house_style_is_loaded_once_and_safe_to_share_between_requests(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "edat" / "format-1", tmp_path / "model")
    file = save(tmp_path / "new.jsonl", desk_pairs(4, seed=1))
    expected = [commentary.to_dict() for commentary in jiedu.write(file, model=tmp_path / "model")]
    client = TestClient(create_app(work.Loaded.from_paths(tmp_path / "model", None, None)), base_url=OWN)
    (tmp_path / "model").rename(tmp_path / "gone")
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda _: client.post("/v1/write", files=upload(file)).json(), range(8))
    assert list(replies) == [expected] * 8
    assert "model" in [section["writer"] for section in expected[0]["sections"]]


def test_assign_without_a_tree_says_how_to_give_one(client):
    reply = client.post("/v1/assign", files={"docs": ("a.txt", b"text")})
    assert (reply.status_code, "--topics" in reply.json()["detail"]) == (422, True)


@pytest.mark.parametrize(
    ("content", "fields", "cause"),
    [
        (b"", {}, "empty"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"only\nwords", {}, "no figures"),
        (b"Item,2024\nRevenue,1", {"entity": "Nobody"}, "Nobody"),
        (b"Item,2024\nRevenue,1", {"length": "epic"}, "length"),
        (b"Item,2024\nRevenue,1", {"edits": "{"}, "edits"),
        (b"Item,2024\nRevenue,1", {"edits": '[{"id": "a", "original": "b", "text": ""}]'}, "no sentence"),
        (b"Item,2024\nRevenue,1", {"model": "a-folder"}, "model"),
        (b"Item,2024\nRevenue,1", {"output": "report.txt"}, "output"),
    ],
)
def test_a_bad_request_gets_a_4xx_with_the_cause(client, content, fields, cause):
    reply = client.post("/v1/write", files={"table": ("t.csv", content)}, data=fields)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


def test_no_field_names_a_path_on_the_server(client, small, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("营业收入为920万元。", encoding="utf-8")
    assert client.post("/v1/write", data={"table": str(small)}).status_code == 422
    assert client.post("/v1/write", files={"table": (str(small), b"")}).status_code == 422
    assert client.post("/v1/write", files=upload(small), data={"template": str(secret)}).status_code == 422
    assert "920" not in client.post("/v1/check", files=upload(small), data={"text": str(secret)}).text
    assert client.get("/static/%2e%2e/app.py").status_code == 404


def test_options_in_the_address_are_refused_rather_than_ignored(client, small):
    assert client.post("/v1/write?lang=en", files=upload(small)).status_code == 400


def test_a_downloads_name_holds_only_words(client):
    table = '"<script>{{ x }} =1+1 ""岚桥""",,\nItem,2023,2024\nRevenue,800,920'.encode()
    reply = client.post("/v1/write", files={"table": ("../=a;b.csv", table)}, data={"format": "xlsx"})
    name = unquote(reply.headers["content-disposition"].split("''")[1])
    assert "岚桥" in name
    assert name.removesuffix(".xlsx").replace("-", "").isalnum()


def edit_of(client, file, figure, text):
    preview = client.post("/v1/preview", files=upload(file)).json()
    original = next(sentence["text"] for sentence in preview["sentences"] if figure in sentence["text"])
    return {"edits": json.dumps([{"id": preview["id"], "original": original, "text": text}])}


def test_a_true_edit_is_traced_to_its_cells(client, small):
    edits = edit_of(client, small, "15.0%", "2024年营业收入比2023年多了120万元。")
    written = client.post("/v1/write", files=upload(small), data=edits).json()[0]
    claim = next(claim for claim in written["claims"] if "120万元" in claim["text"])
    assert set(claim["cells"]) == {"B3", "C3"}
    assert written["warnings"] == []


def test_a_false_edit_is_kept_but_flagged_in_the_download(client, small):
    edits = edit_of(client, small, "15.0%", "2024年营业收入增长25.0%。")
    content = client.post("/v1/write", files=upload(small), data={**edits, "format": "docx"}).content
    document = docx.Document(io.BytesIO(content))
    note = next(paragraph.text for paragraph in document.paragraphs if "与表格不符" in paragraph.text)
    assert "25.0%" in note and "15.0%" in note
    assert "25.0%" not in [row.cells[0].text for table in document.tables for row in table.rows]


@pytest.mark.parametrize("format", ["json", "md", "html", "docx", "xlsx"])
def test_every_sentence_can_be_removed(client, small, format):
    preview = client.post("/v1/preview", files=upload(small)).json()
    edits = [{"id": preview["id"], "original": s["text"], "text": ""} for s in preview["sentences"]]
    reply = client.post("/v1/write", files=upload(small), data={"edits": json.dumps(edits), "format": format})
    assert reply.status_code == 200
    assert preview["sentences"][0]["text"].encode() not in reply.content


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Origin": OWN}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "other.example@localhost"}, 403),
        ({"Host": "192.0.2.7:8000"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, small, headers, status):
    assert client.post("/v1/write", files=upload(small), headers=headers).status_code == status
    assert client.get("/", headers=headers).status_code == status


def test_a_token_guards_the_work_but_not_the_page(small):
    client = TestClient(create_app(token=TOKEN, allow_hosts=["reports.example"]), base_url=OWN)

    def status(**headers):
        return client.post("/v1/write", files=upload(small), headers=headers).status_code

    assert [status(), status(Authorization="Bearer wrong"), status(Authorization=TOKEN)] == [401] * 3
    assert status(Authorization=f"Bearer {TOKEN}") == 200
    assert status(Authorization=f"Bearer {TOKEN}", Host="reports.example") == 200
    assert status(Authorization=f"Bearer {TOKEN}", Origin="https://reports.example") == 200
    assert status(Authorization=f"Bearer {TOKEN}", Host="other.example") == 403
    assert [client.get(path).status_code for path in ("/", "/healthz")] == [200, 200]


@pytest.mark.parametrize(
    "options",
    [("--host", "0.0.0.0"), ("--host", ""), ("--allow-host", "reports.example"), ("--token", "short")],
)
def test_serve_will_not_open_up_without_a_good_token(cli, monkeypatch, options):
    monkeypatch.delenv("JIEDU_TOKEN", raising=False)
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("It tried to listen."))
    run = cli("serve", *options)
    assert (run.status, "JIEDU_TOKEN" in run.err) == (2, True)


def test_a_port_in_use_is_a_plain_error(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("serve", "--port", taken.getsockname()[1])
    assert (run.status, "--port" in run.err) == (2, True)


def test_uploads_are_limited_whether_or_not_they_declare_a_length():
    client = TestClient(create_app(upload_bytes=1000), base_url=OWN)
    request = client.build_request("POST", "/v1/write", files={"table": ("t.csv", b"1," * 1000)})
    kind = {"Content-Type": request.headers["Content-Type"]}
    body = request.read()
    for content in (body, iter([body])):
        reply = client.post("/v1/write", content=content, headers=kind)
        assert (reply.status_code, reply.json()["code"]) == (413, "too-large")


def test_uploads_are_not_kept(client, small, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.chdir(scratch)
    large = small.read_bytes() + (b"\n" + b" " * 20_000) * 60  # Past the size that is held in memory.
    assert client.post("/v1/write", files={"table": ("t.csv", large)}, data={"format": "xlsx"}).is_success
    assert list(scratch.iterdir()) == []


def test_pages_allow_nothing_from_elsewhere(client):
    assert "default-src 'none'; script-src 'self'" in client.get("/").headers["content-security-policy"]
    assert [client.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]
    assert {"/v1/write", "/v1/check", "/v1/assign", "/healthz"} <= set(
        client.get("/openapi.json").json()["paths"]
    )


def test_heavy_work_does_not_block_other_requests(serving, small, monkeypatch):
    started, finish = threading.Semaphore(0), threading.Event()

    def heavy(form, loaded):
        started.release()
        finish.wait(60)
        return Response()

    monkeypatch.setattr(work, "inspect", heavy)
    large = {"table": ("t.csv", b"1" * 1_000_000)}
    with serving(create_app()) as address, ThreadPoolExecutor() as pool:
        session = httpx.Client(base_url=address, timeout=30, trust_env=False)
        try:
            waiting = [pool.submit(session.post, "/v1/inspect", files=large) for _ in range(5)]
            assert started.acquire(timeout=30) and started.acquire(timeout=30)
            assert session.get("/healthz").is_success
            assert session.post("/v1/write", files=upload(small)).is_success
            assert not started.acquire(blocking=False)  # Only two large uploads are worked on at once.
        finally:
            finish.set()
        assert [request.result().status_code for request in waiting] == [200] * 5


def test_a_full_queue_turns_requests_away(monkeypatch):
    monkeypatch.setattr(lanes, "_WAITING", 0)
    with pytest.raises(HTTPException, match="429"):
        anyio.run(lanes.Lanes().run, 1, print)
