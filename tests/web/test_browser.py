"""The web page, the HTML report and the explorer, in real Chromium."""

import copy

import docx
import openpyxl
import pytest
from playwright.sync_api import expect

import jiedu
from jiedu import examples
from jiedu.server.app import create_app
from jiedu.topics.nodes import Passage

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def address(serving):
    with serving(create_app()) as url:
        yield url


@pytest.fixture
def send(page, address):
    """Open the page and choose a file."""

    def choose(file):
        page.goto(address)
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Choose a file").click()
        chooser.value.set_files(file)

    return choose


@pytest.fixture
def show(page, tmp_path):
    """Open HTML as a file."""

    def open_file(content):
        (tmp_path / "page.html").write_bytes(content.encode() if isinstance(content, str) else content)
        page.goto((tmp_path / "page.html").as_uri())

    return open_file


def download(page, button, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=button, exact=True).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def is_too_wide(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_upload_gives_the_commands_text_and_traces_a_figure(page, send, small):
    send(small)
    expect(page.locator(".topic p").first).to_have_text(jiedu.write(small)[0].sections[0].text)
    page.locator(".sentence .figure", has_text="15.0%").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("(920万元 − 800万元) ÷ 800万元")
    expect(page.locator(".lit")).to_have_text(["800", "920"])


def test_edit_by_keyboard_then_download(page, send, small, tmp_path):
    def reword(figure, text):
        page.locator(f".sentence:has-text('{figure}') + .edit").focus()
        page.keyboard.press("Enter")
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(text)
        page.keyboard.press("Enter")

    send(small)
    reword("15.0%", "2024年营业收入增长25.0%。")
    expect(page.locator(".findings .wrong")).to_contain_text("15.0%")
    expect(page.locator(".findings")).to_be_focused()
    mine = "2024年营业收入达到920万元。"
    reword("25.0%", mine)
    expect(page.locator(".findings .supported")).to_be_visible()
    expect(page.locator(".edited .figure")).to_have_text("920万元")

    assert any(
        mine in paragraph.text for paragraph in docx.Document(download(page, "Word", tmp_path)).paragraphs
    )
    sheet = openpyxl.load_workbook(download(page, "Excel", tmp_path)).active
    assert any(mine in str(row[0]) for row in sheet.values)
    page.get_by_role("button", name="Restore").click()
    expect(page.locator(".sentence .figure", has_text="15.0%")).to_be_visible()


def test_an_edit_is_set_aside_in_another_language_and_a_template_is_used(page, send, small, tmp_path):
    template = docx.Document()
    template.add_paragraph("Cover")
    template.save(tmp_path / "house.docx")
    send(small)
    page.locator(".edit").first.click()
    page.get_by_role("textbox", name="Your wording").fill("经营平稳。")
    page.get_by_role("button", name="Check and keep").click()
    expect(page.locator(".edited")).to_have_text("经营平稳。")
    page.locator("#template").set_input_files(tmp_path / "house.docx")
    page.get_by_label("Language").select_option("en")
    assert docx.Document(download(page, "Word", tmp_path)).paragraphs[0].text == "Cover"
    expect(page.locator("#aside")).to_contain_text("Edits set aside: 1")
    page.get_by_label("Language").select_option("zh")
    expect(page.locator(".edited")).to_have_text("经营平稳。")


def test_an_error_names_its_cause_and_a_dropped_file_clears_it(page, send, table):
    send(table("only", "words", name="notes.csv"))
    expect(page.get_by_role("alert")).to_contain_text("notes.csv: There are no figures")
    expect(page.get_by_role("button", name="Excel")).to_be_hidden()
    dropped = page.evaluate_handle("""() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["Region,Sales\\n<img src=x>,300\\n{{ x }},200"], "<b>.csv"));
        return transfer;
    }""")
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(page.locator(".topic p").first).to_contain_text("<img src=x>")
    expect(page.locator("#file-name")).to_have_text("<b>.csv")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_correct_how_a_table_is_read(page, send, table):
    send(table("Item,2023,2024", "Revenue,800,920"))
    page.get_by_text("How it was read").click()
    expect(page.locator("#reading-detail")).to_contain_text("Periods across")
    page.get_by_label("Unit").fill("EUR million")
    page.keyboard.press("Enter")
    expect(page.locator(".topic p").first).to_contain_text("920 million")


def test_choose_an_entity_and_download_everyone(page, send, market, tmp_path):
    send(market(8))
    expect(page.locator(".report h1")).to_contain_text("Firm 0")
    page.locator("[name=entity]").fill("Firm 7")
    page.keyboard.press("Enter")
    expect(page.locator(".report h1")).to_contain_text("Firm 7")
    page.get_by_label("all 8").check()
    assert len(docx.Document(download(page, "Word", tmp_path)).tables[0].rows) == 1 + 8


def test_the_example_on_a_phone_in_chinese(page, address):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(address)
    page.get_by_role("button", name="中文").click()
    page.get_by_role("button", name="中文财务报表").click()
    page.get_by_label("期间", exact=True).select_option("2023年")
    expect(page.locator(".masthead")).to_contain_text("2023年")
    page.get_by_label("篇幅").select_option("long")
    page.get_by_label("偿债能力", exact=True).uncheck()
    expect(page.locator(".topic h2", has_text="偿债能力")).to_have_count(0)
    expect(page.locator(".topic h2", has_text="盈利能力")).to_be_visible()
    assert not is_too_wide(page)


def test_the_page_asks_for_the_token(page, serving):
    with serving(create_app(token="0123456789abcdef")) as address:
        page.goto(address)
        page.get_by_role("button", name="Airline traffic").click()
        page.get_by_label("access token").fill("0123456789abcdef")
        page.keyboard.press("Enter")
        expect(page.locator(".report h1")).to_contain_text("Kestrel Bay")


def test_a_report_file_traces_by_keyboard(page, show, small):
    show(jiedu.write(small).render("html"))
    page.keyboard.press("Tab")
    expect(page.get_by_role("tooltip")).to_contain_text("营业收入")
    expect(page.locator(".lit")).to_have_text("920")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()


@pytest.mark.parametrize("name", ["company_zh.csv", "company_en.csv", "airline.csv"])
def test_nothing_in_a_report_is_clipped(page, show, name):
    show(jiedu.write(examples.FOLDER / name).render("html"))
    clipped = page.evaluate("""() => [...document.querySelectorAll("text, .grid table")].filter((part) => {
        const [own, frame] = [part, part.closest("svg, .grid")].map((node) => node.getBoundingClientRect());
        return own.left < frame.left - 1 || own.right > frame.right + 1 || own.top < frame.top - 1;
    }).map((part) => part.textContent)""")
    assert clipped == []
    page.set_viewport_size({"width": 340, "height": 700})
    assert not is_too_wide(page)


@pytest.mark.parametrize("count", [10, 150])
def test_the_index_finds_and_opens_a_report(page, show, market, count):
    show(jiedu.write(market(count)).render("html"))
    page.get_by_role("searchbox").fill(f"firm {count - 1}")
    page.get_by_role("link", name=f"Firm {count - 1}", exact=True).click()
    expect(page.locator("h1:visible")).to_contain_text(f"Firm {count - 1}")
    page.locator(".figure:visible").first.hover()
    expect(page.locator(".lit")).to_have_text(str(1010 + count - 1))
    page.get_by_role("link", name="All reports").click()
    expect(page.get_by_role("searchbox")).to_be_visible()


def test_the_explorer(page, show, tree):
    tree = copy.deepcopy(tree)
    domain = tree.domains[0]
    subtopic = domain.subtopics[0]
    hostile = "<script>alert(1)</script> =1+1 {{ x }} needle"
    subtopic.passages = [Passage("<i>doc</i>", hostile)]
    show(jiedu.show(tree, format="html"))
    expect(page.locator("#overview .chart:visible polyline")).not_to_have_count(0)
    expect(page.locator(".crossings tbody tr")).to_have_count(len(tree.aspects))

    page.locator("nav a", has_text=domain.name).first.click()
    expect(page.locator("h1:visible")).to_have_text(domain.name)
    expect(page.locator(".word:visible")).to_have_text(domain.words)

    page.get_by_role("searchbox").fill("NEEDLE")
    expect(page.locator(".hits mark")).to_have_text("needle")
    page.locator(".hits a").click()
    expect(page.locator("h1:visible")).to_have_text(subtopic.label)
    expect(page.locator("blockquote:visible p")).to_have_text(hostile)
    page.set_viewport_size({"width": 360, "height": 700})
    assert not is_too_wide(page)
