"""Small workbooks that would take gigabytes are refused, and the reading process survives."""

import pytest

from playground.files import FileProblem, read_table
from playground.memory import BUDGET, MB
from tests.files.hostile_workbooks import HOSTILE_WORKBOOKS, make_ods


@pytest.mark.parametrize("name", HOSTILE_WORKBOOKS)
def test_the_refusal_names_a_limit(name, monkeypatch):
    monkeypatch.setattr(BUDGET, "limit_bytes", 512 * MB)
    with pytest.raises(FileProblem, match=r"limit (of|is) \d|too many cells"):
        read_table(HOSTILE_WORKBOOKS[name]())


def test_an_ordinary_ods_file_with_repeated_rows_opens():
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(
        f'<table:table-row table:number-rows-repeated="3">{cell.format(x)}{cell.format(y)}'
        "</table:table-row>"
        for x, y in [(1.5, 0), (2.5, 1)]
    )
    padding = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'  # noqa: E501
    table = read_table(make_ods(rows + padding))
    assert table.columns[0].numbers.tolist() == [1.5] * 3 + [2.5] * 3
