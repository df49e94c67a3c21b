import pytest

import jiedu
from jiedu.files import Upload


@pytest.fixture
def write():
    """Commentary on an invented table, given as the lines of a csv file."""

    def run(*rows, **options):
        return jiedu.write(Upload("table.csv", "\n".join(rows).encode()), **options)

    return run
