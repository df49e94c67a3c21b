"""Short ways to read a table in a test. All names and figures in these tests are invented."""

from datetime import date
from textwrap import dedent

from jiedu.files import Upload
from jiedu.language.periods import Period, span
from jiedu.tables import ReadOptions, read_tables


def read(content, name="table.csv", **options):
    content = dedent(content).lstrip("\n").encode() if isinstance(content, str) else content
    [table] = read_tables(Upload(name, content), ReadOptions(**options))
    return table


def figures(table):
    """Each value under the non-empty ones of its entity, indicator and measure, and its period."""
    found = {}
    for record in table.records:
        key = ("|".join(filter(None, (record.entity, record.indicator, record.measure))), record.period)
        assert found.setdefault(key, record.value) == record.value, f"{key} has two values"
    return found


def record(table, address):
    [found] = [record for record in table.records if record.cell.address == address]
    return found


def year(number):
    return span(number, 12, 12)


def month(number, part):
    return span(number, part, 1)


def day(text, months=0):
    return Period(date.fromisoformat(text), months)
