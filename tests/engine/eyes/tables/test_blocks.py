import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.errors import InputError
from gazepen.engine.eyes.tables import blocks
from gazepen.engine.files.importers import tables

CELL = st.text('ab,;\n"é', max_size=4)
ROWS = st.lists(st.tuples(st.just("1"), CELL, st.text("ab.", max_size=3), CELL), max_size=8)


@given(ROWS, st.sampled_from(",;|"), st.sampled_from(["\n", "\r\n"]), st.integers(1, 40))
def test_rows_are_split_as_the_csv_module_splits_them(
    tmp_path_factory, rows, separator, line_end, block_characters
):
    path = tmp_path_factory.mktemp("blocks") / "table.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator, lineterminator=line_end).writerows(["abcd", *rows])

    def opened():
        return tables.open_table(path, [list("abcd").__eq__], "")

    with opened() as table:
        expected = [(line, cells[2]) for line, cells in table.rows()]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tables, "MAX_LINES_ABOVE_HEADER", 0)
        patch.setattr(blocks, "BLOCK_CHARACTERS", block_characters)
        with opened() as table:
            found = list(blocks.blocks(table, [2]))
    assert [
        row for each in found for row in zip(each.lines, each.columns[2], strict=True)
    ] == expected


@pytest.mark.parametrize(("odd", "cause"), [("7,1,2,3", "more cells"), ('7,"1,2', "quote")])
def test_a_fault_deep_among_regular_rows_is_found(tmp_path, monkeypatch, odd, cause):
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 100)
    path = tmp_path / "table.csv"
    path.write_text("\n".join(["t,x,y", *["7,1,2"] * 300, odd, "7,1,2\n"]), encoding="ascii")
    opened = tables.open_table(path, [list("txy").__eq__], "")
    with opened as table, pytest.raises(InputError, match=f"line 302: .*{cause}"):
        list(blocks.blocks(table, [0, 2]))
