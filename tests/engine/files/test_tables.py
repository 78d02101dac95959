from gazepen.engine.files.tables import write_table


def test_cells_are_written_as_a_spreadsheet_should_read_them(tmp_path):
    path = tmp_path / "table.csv"
    write_table(path, ["=a", "b"], [("=1+1", "茶, 2"), (True, -1 / 3), (None, float("nan"))])
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    assert lines == ["'=a,b", '\'=1+1,"茶, 2"', "1,-0.333333", ","]
