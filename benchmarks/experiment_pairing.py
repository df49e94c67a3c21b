"""How well reports are paired with tables. Give it a split of prospectus_zh.

Each company's tables become the sheets of one workbook, and its paragraphs one report under their headings.
A paragraph counts as linked to its own table when its pair holds figures of that table.
"""

import gzip
import json
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import xlsxwriter

from jiedu.files import Upload
from jiedu.learning import read_pairs
from jiedu.tables import read_tables


def write_company(folder, name, pairs):
    with xlsxwriter.Workbook(folder / f"{name}.xlsx") as book:
        for records in {json.dumps(pair["records"]): pair["records"] for pair in pairs}.values():
            sheet = book.add_worksheet()
            has_measures = all(" / " in record["attribute"] for record in records)
            rows, columns = {}, {}
            for record in records:
                label, measure = (
                    record["attribute"].rsplit(" / ", 1) if has_measures else (record["attribute"], "")
                )
                row = rows.setdefault(label, len(rows) + 1 + has_measures)
                column = columns.setdefault((record["period"], measure), len(columns) + 1)
                sheet.write_string(
                    row,
                    column,
                    record["value"].rstrip("%") + (record["unit"] or "") * (record["value"] != "-"),
                )
            for row, header in enumerate(list(zip(*columns, strict=True))[: 1 + has_measures]):
                sheet.write_row(row, 0, ["项目", *header])
            sheet.write_column(1 + has_measures, 0, rows)
    report = [f"## {pair['title'].split(' > ')[-1]}\n\n{pair['texts'][0]}" for pair in pairs]
    (folder / f"{name}.md").write_text("\n\n".join(report), encoding="utf-8")


def values(table):
    return {round(abs(record.value), 2) for record in table.records if record.value}


def main(source):
    companies = defaultdict(list)
    with gzip.open(source, "rt", encoding="utf-8") as lines:
        for pair in map(json.loads, lines):
            if len({record["entity"] for record in pair["records"]}) == 1:  # Not a comparison with peers.
                companies[pair["id"].split("-")[0]].append(pair)
    with tempfile.TemporaryDirectory() as folder:
        for name, pairs in companies.items():
            write_company(Path(folder), name, pairs)
        found = read_pairs(folder)
    counts = Counter(f"dropped: {dropped.reason}" for dropped in found.dropped)
    for pair in (pair for pairs in companies.values() for pair in pairs):
        [own] = read_tables(Upload("pair.jsonl", json.dumps(pair).encode()))
        for table in [table for table in found.tables if own.texts[0][-20:] in table.texts[0]][:1]:
            counts[
                "linked to its own table" if values(own) & values(table) else "linked to another table"
            ] += 1
    print(f"{sum(map(len, companies.values()))} paragraphs of {len(companies)} companies")
    for outcome, count in counts.most_common():
        print(f"{count:4} {outcome}")


if __name__ == "__main__":
    main(sys.argv[1])
