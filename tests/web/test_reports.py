"""HTML, Word, Excel and Markdown, read back with independent libraries."""

import io
import json
import subprocess
import sys
import zipfile
from datetime import date, datetime

import docx
import lxml.html
import openpyxl
import pytest
import xlsxwriter
from docx.shared import Pt
from lxml import etree
from markdown_it import MarkdownIt
from openpyxl.styles import Color, PatternFill

import jiedu
from jiedu import examples, report
from jiedu.errors import OptionError, UnreadableError
from jiedu.report.view import ILLUSTRATED

EXAMPLES = [examples.FOLDER / name for name in ("company_zh.csv", "company_en.csv", "airline.csv")]
CHART = {"c": "http://schemas.openxmlformats.org/drawingml/2006/chart"}
HOSTILE = ["<script>alert(1)</script>", "=1+1", "{{ x }}", "{=A1}", "<r><t>x</t></r>", "[a](b) *c* &amp; \"'"]


def html_of(result):
    return lxml.html.fromstring(result.render("html").decode())


def word_of(result, **options):
    return docx.Document(io.BytesIO(result.render("docx", **options)))


def excel_of(result):
    return openpyxl.load_workbook(io.BytesIO(result.render("xlsx")))


def charts_in(content):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        names = [name for name in package.namelist() if "/charts/chart" in name and name.endswith(".xml")]
        return [etree.fromstring(package.read(name)) for name in sorted(names)]


def values_in(chart):
    return [round(float(value), 6) for value in chart.xpath("//c:val//c:v/text()", namespaces=CHART)]


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_every_format_holds_every_section(file):
    result = jiedu.write(file)
    texts = {
        "text": result.render("text").decode(),
        "json": json.loads(result.render("json"))["text"],
        "md": lxml.html.fromstring(MarkdownIt().render(result.render("md").decode())).text_content(),
        "html": html_of(result).text_content(),
        "docx": "\n".join(paragraph.text for paragraph in word_of(result).paragraphs),
        "xlsx": "\n".join(str(row[0]) for row in excel_of(result).worksheets[0].values),
    }
    assert set(texts) == set(report.FORMATS)
    missing = [
        (name, s.topic) for name, text in texts.items() for s in result[0].sections if s.text not in text
    ]
    assert missing == []


def test_a_figure_has_its_formula_and_cells(small):
    page = html_of(jiedu.write(small))
    figure = page.xpath("//span[@class='sentence']/span[.='15.0%']")[0]
    assert "(920万元 − 800万元) ÷ 800万元" in figure.get("title")
    cells = [page.xpath(f"//td[@data-cell='{cell}']/text()") for cell in json.loads(figure.get("data-cells"))]
    assert cells == [["920"], ["800"]]


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_html_shows_every_cell_that_it_cites_and_loads_nothing(file):
    page = html_of(jiedu.write(file))
    cited = {cell for cells in page.xpath("//@data-cells") for cell in json.loads(cells)}
    assert cited == set(page.xpath("//@data-cell"))
    assert page.xpath("//@src | //link | //@href[not(starts-with(., '#'))]") == []


@pytest.mark.parametrize("count", [3, 500])
def test_a_panel_is_trimmed_to_the_cited_rows_and_their_header(market, count):
    page = html_of(jiedu.write(market(count), entity="Firm 2", topic="growth"))
    assert page.xpath("//aside//tbody/tr/th/text()") == ["1", "6", "7"]


def test_a_merged_heading_stands_over_each_of_its_columns(table):
    file = table(",2023年,,2024年,", "项目,金额,占比,金额,占比", "甲,100,25%,110,23%", "乙,300,75%,360,77%")
    header = html_of(jiedu.write(file)).xpath("//tr[@class='head']")[0]
    assert [(cell.text, cell.get("colspan")) for cell in header[2:]] == [("2023年", "2"), ("2024年", "2")]


def test_the_unit_line_stands_over_the_source_cells():
    assert "USD in thousands" in html_of(jiedu.write(EXAMPLES[1])).xpath("//aside/h3")[0].text


def test_word_has_real_headings_and_an_editable_chart(small):
    result = jiedu.write(small)
    document = word_of(result)
    assert result[0].sections[0].topic in [p.text for p in document.paragraphs if p.style.name == "Heading 1"]
    assert "Microsoft YaHei" in document.styles["Normal"].element.rPr.rFonts.attrib.values()
    assert [cell.text for cell in document.tables[0].rows[1].cells][:2] == ["920万元", "80万元"]
    assert values_in(charts_in(result.render("docx"))[0])[:2] == [800, 920]
    chart = next(rel.target_part for rel in document.part.rels.values() if rel.reltype.endswith("/chart"))
    data = openpyxl.load_workbook(io.BytesIO(chart.rels["rId1"].target_part.blob)).active
    assert [row[:2] for row in data.values][1:] == [("2023", 800), ("2024", 920)]


def test_word_keeps_a_minus_sign_with_its_amount(table):
    document = word_of(jiedu.write(table("Item (USD million),2023,2024", "Operating cash flow,10,-13")))
    assert "$13 million" in "".join(document.element.xpath("//w:noBreakHyphen/../w:t/text()"))


def test_html_word_and_excel_draw_the_same_charts():
    result = jiedu.write(EXAMPLES[0])
    word, excel = ([values_in(chart) for chart in charts_in(result.render(f))] for f in ("docx", "xlsx"))
    drawn = [len(svg.xpath(".//title")) for svg in html_of(result).xpath("//figure/svg")]
    assert word == excel
    assert drawn == [len(values) for values in word]
    assert len(drawn) >= 5


@pytest.fixture
def letterhead(tmp_path):
    def make(*paragraphs):
        document = docx.Document()
        document.styles["Heading 1"].font.size = Pt(31)
        document.styles["Title"].delete()
        document.sections[0].header.paragraphs[0].text = "Acme Research"
        for text in paragraphs:
            document.add_paragraph(text)
        document.save(tmp_path / "house.docx")
        return tmp_path / "house.docx"

    return make


def test_a_template_keeps_its_look_and_places_the_report(small, letterhead):
    result = jiedu.write(small)
    document = word_of(result, template=letterhead("Cover", "{{ report }}", "Disclaimer"))
    texts = [paragraph.text for paragraph in document.paragraphs if paragraph.text]
    assert (texts[0], texts[1], texts[-1]) == ("Cover", result[0].title, "Disclaimer")
    assert "{{ report }}" not in texts
    assert document.sections[0].header.paragraphs[0].text == "Acme Research"
    assert document.styles["Heading 1"].font.size == Pt(31)


def test_a_dotx_template_gives_a_document(small, letterhead, tmp_path):
    with (
        zipfile.ZipFile(letterhead("Cover")) as source,
        zipfile.ZipFile(tmp_path / "house.dotx", "w") as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"document.main+xml", b"template.main+xml"))
    assert word_of(jiedu.write(small), template=tmp_path / "house.dotx").paragraphs[0].text == "Cover"


def test_a_bad_template_is_refused(small):
    with pytest.raises(UnreadableError, match="not a Word template"):
        jiedu.write(small).render("docx", template=small)
    with pytest.raises(OptionError, match="Word reports only"):
        jiedu.write(small).render("html", template=small)


def links_in(book, sheet):
    """Each link's text, and the value of the cell that it leads to."""
    for cell in (cell for row in sheet.iter_rows() for cell in row if cell.hyperlink):
        name, _, address = cell.hyperlink.location.rpartition("!")
        yield cell.value, book[name[1:-1].replace("''", "'")][address].value


def test_excel_links_figures_to_a_copy_of_the_data(small):
    book = excel_of(jiedu.write(small))
    assert list(book["数据"].values)[2:] == [("营业收入", 800, 920), ("净利润", 100, 80)]
    assert {("920万元", 920), ("15.0%", 920), ("B3", 800), ("80万元", 80)} <= set(
        links_in(book, book["解读"])
    )


def test_excel_gives_a_csv_its_numbers_and_dates_but_leaves_codes(table):
    rows = ('000742,2023-12-31,"(1,200)",18.4%', '000742,2024-12-31,"$1,500",20.0%')
    sheet = excel_of(jiedu.write(table("Code,Date,Revenue,Gross margin", *rows)))["Data"]
    assert list(sheet.values)[1] == ("000742", datetime(2023, 12, 31), -1200, 0.184)
    assert (sheet["C3"].value, sheet["C3"].number_format) == (1500, '"$"#,##0')


@pytest.fixture
def workbook(tmp_path):
    """Gross profit is a formula on this sheet. Net income comes from a hidden sheet, and from an add-in."""
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        sheet, private = book.add_worksheet("Commentary"), book.add_worksheet("Payroll")
        book.add_worksheet("It's").write("A1", "note")
        private.write_row("A1", ["Director", 77])
        private.hide()
        sheet.merge_range("A1:C1", "Results", book.add_format({"bold": True, "bg_color": "#4F81BD"}))
        sheet.write("A2", "USD million")
        sheet.write_row("B2", [date(2023, 12, 31), date(2024, 12, 31)], book.add_format({"num_format": 15}))
        sheet.write_row("A3", ["Revenue", 800, 920], book.add_format({"num_format": "#,##0.0", "top": 1}))
        sheet.write_row("A4", ["Cost of sales", 500, 600])
        sheet.write_column("A5", ["Gross profit", "Net income"])
        formulas = {"B5": ("=B3-B4", 300), "C5": ("=ROUND(C3-C4,0)", 320), "B6": ("=Payroll!B1", 77)}
        for address, (formula, result) in (formulas | {"C6": ("=VENDOR(A6)", 90)}).items():
            sheet.write_formula(address, formula, None, result)
        sheet.set_column_pixels("A:A", 210)
        sheet.freeze_panes(2, 1)
    return tmp_path / "in.xlsx"


def test_excel_keeps_a_workbooks_names_and_formatting(workbook):
    book = excel_of(jiedu.write(workbook))
    assert book.sheetnames[:3] == ["Commentary (2)", "Commentary", "It's"]
    sheet = book["Commentary"]
    assert (sheet["A1"].font.bold, sheet["A1"].fill.fgColor.rgb) == (True, "FF4F81BD")
    assert (sheet["C2"].value, sheet["C2"].number_format) == (datetime(2024, 12, 31), "d-mmm-yy")
    assert (sheet["C3"].number_format, sheet["C3"].border.top.style) == ("#,##0.0", "thin")
    assert (str(sheet.merged_cells), sheet.freeze_panes) == ("A1:C1", "B3")
    assert sheet.column_dimensions["A"].width == 30


def test_excel_keeps_a_theme_colour_and_its_tint(tmp_path):
    source = openpyxl.Workbook()
    for row in (["Item", 2023, 2024], ["Revenue", 800, 920]):
        source.active.append(row)
    source.active["A1"].fill = PatternFill("solid", Color(theme=4))
    source.active["B1"].fill = PatternFill("solid", Color(theme=0, tint=-0.25))  # White, a quarter darker.
    source.save(tmp_path / "in.xlsx")
    sheet = excel_of(jiedu.write(tmp_path / "in.xlsx"))["Sheet"]
    assert [sheet[address].fill.fgColor.rgb for address in ("A1", "B1")] == ["FF4F81BD", "FFBFBFBF"]


def test_excel_keeps_the_formulas_that_still_work_and_every_result(workbook):
    content = jiedu.write(workbook).render("xlsx")
    formulas, results = (
        list(openpyxl.load_workbook(io.BytesIO(content), data_only=data_only)["Commentary"].values)[4:]
        for data_only in (False, True)
    )
    assert formulas == [("Gross profit", "=B3-B4", "=ROUND(C3-C4,0)"), ("Net income", 77, 90)]
    assert results == [("Gross profit", 300, 320), ("Net income", 77, 90)]


def test_excel_leaves_out_sheets_that_are_hidden_or_not_chosen(workbook):
    assert "Payroll" not in excel_of(jiedu.write(workbook)).sheetnames
    assert "It's" not in excel_of(jiedu.write(workbook, sheet=1)).sheetnames


def test_a_streamed_workbook_holds_the_same_cells_and_heights(market, monkeypatch):
    def contents():
        return [
            (list(sheet.values), [sheet.row_dimensions[n].height for n in range(1, sheet.max_row + 1)])
            for sheet in excel_of(jiedu.write(market(9)))
        ]

    in_memory = contents()
    monkeypatch.setattr("jiedu.report.excel._REPORTS_IN_MEMORY", 1)
    assert contents() == in_memory


def test_excel_copies_decimal_commas_as_the_numbers_they_are(table):
    book = excel_of(jiedu.write(table("Item;2023;2024", "Revenue;1.200;1.380,5")))
    assert list(book["Data"].values)[1] == ("Revenue", 1200, 1380.5)


def test_excel_leaves_out_the_figures_of_entities_that_were_not_asked_for(market):
    sheet = excel_of(jiedu.write(market(20), entity="Firm 3", topic="growth"))["Data"]
    rows = {number: row for number, row in enumerate(sheet.values, 1) if any(row)}
    assert rows.pop(1)[0] == "Company"
    assert rows == {8: ("Firm 3", 2023, 1003, 100), 9: ("Firm 3", 2024, 1013, 101)}


def test_excel_stacks_pairs_and_links_each_to_its_own(table):
    def pair(name, value):
        records = [
            {"attribute": "Revenue", "period": y, "value": v} for y, v in (("2023", 100), ("2024", value))
        ]
        return json.dumps({"id": name, "title": name, "records": records})

    book = excel_of(jiedu.write(table(pair("First", 110), pair("Second", 150), name="pairs.jsonl")))
    assert {("10.0%", 110), ("50.0%", 150)} <= set(links_in(book, book["Commentary"]))


def test_many_entities_get_an_index_with_the_most_notable_first(market):
    result = jiedu.write(market(ILLUSTRATED + 2))
    assert html_of(result).xpath("//table[@class='listing']//a/text()")[0] == "Firm 7"

    document = word_of(result)
    assert document.tables[0].rows[1].cells[1].text == "Firm 7"
    anchors = document.element.xpath("//w:hyperlink/@w:anchor")
    assert anchors == document.element.xpath("//w:bookmarkStart/@w:name")
    assert len(anchors) == len(result)

    book = excel_of(result)
    links = list(links_in(book, book["Contents"]))
    assert links[0][0] == "Firm 7"
    assert [name in title for name, title in links] == [True] * len(result)


@pytest.mark.parametrize("hostile", HOSTILE)
def test_a_cell_stays_text_in_every_format(table, hostile):
    cell = '"' + hostile.replace('"', '""') + '"'
    result = jiedu.write(table("Region,Sales", f"{cell},300", "North,200", "South,100"))
    assert hostile in result.text

    for markup in (result.render("html").decode(), result._repr_html_()):
        page = lxml.html.fromstring(markup)
        assert hostile in page.xpath("//span[@class='sentence']/..")[0].text_content()
        assert hostile in page.xpath("//figure//text/text()")
        assert len(page.xpath("//script")) == markup.startswith("<!doctype")

    markdown = result.render("md").decode()
    rendered = lxml.html.fromstring(MarkdownIt().render(markdown))
    assert hostile in rendered.text_content()
    assert {element.tag for element in rendered} == {"h1", "h2", "p"}
    assert "{{" not in markdown

    assert any(hostile in paragraph.text for paragraph in word_of(result).paragraphs)
    assert hostile in charts_in(result.render("docx"))[0].xpath("//c:cat//c:v/text()", namespaces=CHART)

    book = excel_of(result)
    assert book["Data"]["A2"].value == hostile
    assert [c.value for sheet in book for row in sheet.iter_rows() for c in row if c.data_type == "f"] == []


def test_control_characters_reach_no_terminal_and_break_no_file(table):
    result = jiedu.write(table("Region,Sales", "No\x07rth,300", "South,100", "West,50"))
    assert b"\x07" not in result.render("text") + result.render("md") + result.render("json")
    assert any("South" in paragraph.text for paragraph in word_of(result).paragraphs)
    assert len(charts_in(result.render("docx"))) == len(charts_in(result.render("xlsx"))) == 1


def test_check_marks_up_the_text(small):
    text = "<script>x</script>\n2024年营业收入增长20.0%，净利润为80万元。\n员工310人。"
    result = jiedu.check(small, text)
    for markup in (result.render("html"), result._repr_html_()):
        page = lxml.html.fromstring(markup)
        assert [p.text_content() for p in page.xpath("//section[@class='marked']/p")] == text.split("\n")
        assert "20.0%" in page.xpath("//mark[@class='claim wrong']/text()")[0]
        assert "80万元" in page.xpath("//mark[@class='claim supported']/text()")[0]
        assert "15.0%" in page.xpath("//li[@class='wrong']//strong/text()")[0]


def test_a_notebook_shows_only_the_most_notable(market):
    page = lxml.html.fromstring(jiedu.write(market(10))._repr_html_())
    assert "Firm 7" in page.xpath("//h1/text()")[0]
    assert len(page.xpath("//article")) == 3
    assert "Showing 3 of 10." in page.text_content()


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_results_convert_to_data_frames(small, library):
    result = jiedu.write(small)
    frame = result.to_frame(library)
    assert "".join(frame["text"]) == result.text.replace("\n", "")
    assert any("C3" in list(cells) for cells in frame["cells"])


def test_the_format_follows_the_outputs_name():
    assert report.choose_format(None, "Report.DOCX") == "docx"
    assert report.choose_format("md", "report.txt") == "md"
    assert report.choose_format(None) == "text"
    with pytest.raises(OptionError, match="Choose from text, md"):
        report.choose_format("pdf")
    with pytest.raises(OptionError, match="For a PDF, print the html"):
        report.choose_format(None, "report.pdf")
    with pytest.raises(OptionError, match="cannot hold json"):
        report.choose_format("json", "report.docx")
    assert report.format_among(("csv", "json"), None, "out.txt") == "csv"
    assert report.format_among(("csv", "json"), None, "out.jsonl") == "json"
    with pytest.raises(OptionError, match=r"does not write \.html"):
        report.format_among(("csv", "json"), None, "out.html")


def test_plain_formats_load_no_report_libraries(small):
    code = (
        "import jiedu, sys; result = jiedu.write(sys.argv[1]);"
        "[result.render(name) for name in ('text', 'md', 'json')];"
        "print(*{'jinja2', 'docx', 'xlsxwriter', 'fastapi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, small], text=True) == "\n"
