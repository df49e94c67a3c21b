"""How often quarters are rightly judged to be cumulative or single, where only the figures can say.

python benchmarks/basis.py DATA/tables/ashare_ratios_quarterly/panel.csv.gz

Each company gives a run of its revenue as reported, which is cumulative, and a run taken apart into quarters.
The constants in `facts/basis.py` were chosen on the first 900 companies, which are left out here.
"""

import random
import sys
from collections import defaultdict

import pandas

from jiedu.facts import subjects
from jiedu.files import Upload
from jiedu.tables import read_tables


def runs(company):
    figures = dict(zip(company.period, company.revenue, strict=True))
    yield "ytd", list(figures.items())
    before = {period: figures.get(f"{period[:-1]}{int(period[-1]) - 1}") for period in figures}
    known = (period for period in figures if before[period] or period.endswith("Q1"))
    yield "single", [(period, figures[period] - (before[period] or 0)) for period in known]


def main(path):
    panel = pandas.read_csv(path, dtype=str)
    panel["revenue"] = pandas.to_numeric(panel.business_income, errors="coerce")
    right = defaultdict(list)
    for code, company in list(panel[panel.revenue > 0].groupby("code"))[900:]:
        for basis, run in runs(company):
            for length in (length for length in (2, 4, 8) if length <= len(run)):
                start = random.Random(code).randrange(len(run) - length + 1)
                rows = "".join(f"{period},{value:.2f}\n" for period, value in run[start : start + length])
                [table] = read_tables(Upload("run.csv", f"报告期,营业收入\n{rows}".encode()))
                right[length, basis].append(subjects(table)[0].basis == basis)
    for (length, basis), found in sorted(right.items()):
        print(f"{length} quarters, {basis:6} {sum(found) / len(found):.1%} of {len(found):,}")


if __name__ == "__main__":
    main(sys.argv[1])
