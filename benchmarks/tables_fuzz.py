"""Fuzz the number, period and table readers with atheris. It is too slow for CI.

    python benchmarks/tables_fuzz.py numbers|periods|tables -max_total_time=600 -timeout=5

Random bytes seldom spell a date, so each input is made of the words and marks that the readers know.
"""

import math
import sys

import atheris

with atheris.instrument_imports(include=["jiedu"]):
    from jiedu.errors import JieduError
    from jiedu.files import Upload
    from jiedu.language.dates import parse_period
    from jiedu.language.mentions import find_numbers, find_periods
    from jiedu.language.numbers import parse_number
    from jiedu.language.units import split_unit
    from jiedu.tables import read_tables
    from jiedu.tables.timeline import DateOrderError, in_sequence, read_periods

MARKS = [*"0123456789 .,-/()%$'*~:e", "00", "000", "１", "，", "٣", "²", "İ", "\n"]
NUMBERS = [
    *MARKS,
    *"万亿元倍成半两三十百零点多约至股",
    *[
        "个百分点",
        "分之",
        "百分之",
        "million",
        "bn",
        "USD",
        "percent",
        "per ",
        "in ",
        "bps",
        "two ",
        "thirds",
        "of ",
        "half",
        "单位",
    ],
]
PERIODS = [
    *MARKS,
    *"年月日季度报末初半上下前第一二三十两止至财个〇QHM",
    *[
        "2024",
        "2023",
        "1500",
        "2199",
        "12",
        "31",
        "29",
        "FY",
        "Jan",
        "Feb",
        "Sept",
        "first ",
        "quarter",
        "months ended ",
        "weeks ended ",
        "year ",
        "本期",
        "YTD",
        "截至",
        ",",
    ],
]
_CELLS = (
    "||||2023|2024|2024-06-30|01/02/2024|Q1|1月|Jan|Mar 20|本期|上年同期|期初|累计|TTM|FY24|1|5|12.5|1,250|-3"
    "|2010|18%|--|$5|45657|000742|项目|年份|月份|日期|公司|代码|地区|单位|行次|备注|update_flag|Scenario|金额"
    "|占比|同比|预算|万元|%|营业收入|净利润(万元)|其中:出口|合计|甲公司|乙公司|华东|流动资产：|单位：万元"
    "|编制单位：甲公司|2024年利润表|2024年收入|12 Months Ended|注：未经审计|收入增长，表现良好。"
)
CELLS = _CELLS.split("|")


def _pieces(data: bytes, words: list[str]) -> list[str]:
    return [words[byte % len(words)] for byte in data]


def _check_spans(text: str, mentions: list) -> None:
    edges = [edge for mention in mentions for edge in (mention.start, mention.end)]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)


def numbers(data: bytes) -> None:
    text = "".join(_pieces(data, NUMBERS))
    found = find_numbers(text)
    _check_spans(text, found)
    split_unit(text)
    assert all(math.isfinite(n.value) for n in (*found, parse_number(text), parse_number(text, ",")) if n)


def periods(data: bytes) -> None:
    text = "".join(_pieces(data, PERIODS))
    _check_spans(text, find_periods(text))
    labels = text.split(",")
    try:
        found = read_periods(in_sequence(labels), anchor=parse_period(labels[0]))
    except DateOrderError:
        return
    assert all(period.start <= period.end > period.year_before().end for period in found.values())


def tables(data: bytes) -> None:
    cells, width = _pieces(data[1:], CELLS), 2 + sum(data[:1]) % 5
    text = "\n".join("\t".join(cells[at : at + width]) for at in range(0, len(cells), width))
    try:
        [table] = read_tables(Upload("fuzz.tsv", text.encode()))
    except JieduError:
        return
    assert table.records
    assert len({record.cell for record in table.records}) == len(table.records)


if __name__ == "__main__":
    target = {"numbers": numbers, "periods": periods, "tables": tables}[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
