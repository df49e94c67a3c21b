"""How fast a panel is read, in CPU time: opened, then every entity's records built.

python benchmarks/tables.py PANEL.csv.gz
"""

import sys
from time import process_time

from jiedu.tables import read_tables


def main(path: str) -> None:
    start = process_time()
    [table] = read_tables(path)
    opened = process_time()
    cells = sum(len(records) for records in table.by_entity.values())
    done = process_time()
    print(f"opened in {opened - start:.2f} s; {cells:,} records in {done - opened:.2f} s more")
    print(f"{len(table.by_entity) / (done - start):,.0f} entities a second")


if __name__ == "__main__":
    main(sys.argv[1])
