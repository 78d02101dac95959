import pytest

from gazepen.demo.study.protocols import open_protocol
from gazepen.engine.errors import InputError
from gazepen.engine.study.protocol_file import MAX_PROTOCOL_BYTES
from support.studies import edited, shipped


def read(path):
    return open_protocol(str(path))


def test_pen_tasks_has_the_papers_settings():
    protocol = shipped("pen-tasks").protocol
    assert protocol.paths_mm == {"large": 210, "medium": 105, "small": 52.5}
    assert (protocol.repeats, len(protocol.tasks), protocol.least_valid_gaze) == (10, 5, 0.8)


def test_catalog_has_the_papers_settings():
    file = shipped("catalog")
    assert [len(group) for group in file.catalog.categories.values()] == [4, 4, 4, 4]
    assert (file.protocol.input_s, file.protocol.free_viewing_s) == (30, 60)


@pytest.mark.parametrize(
    ("kind", "old", "new", "cause"),
    [
        ("pen-tasks", "repeats = 10", "repeats = 0", "repeats: expected int >= 1"),
        ("pen-tasks", "repeats = 10", "repeats = ten", "not valid TOML"),
        ("pen-tasks", "repeats = 10", "repeets = 10", "repeets: there is no such setting"),
        ("pen-tasks", "version = 1", "version = 2", "reads only version 1"),
        ("pen-tasks", '"pen-tasks"', '"pens"', "kind: 'pens' is not one of"),
        ("pen-tasks", '["drag", ', '["drug", ', "tasks: 'drug' is not one of"),
        ("pen-tasks", '["drag", ', '["draw", ', "'draw' is listed twice"),
        ("pen-tasks", '["large", ', '["huge", ', "no path called 'huge'"),
        ("pen-tasks", "small = 52.5", "small = 52,5", "not valid TOML"),
        ("pen-tasks", "small = 52.5", "small = 5.25", "paths_mm.small: a path is 10 to 2000 mm"),
        ("pen-tasks", "small = 52.5", "small = nan", "paths_mm.small: a path is"),
        ("pen-tasks", "small = 52.5", "very-small = 52.5", "20 letters and digits"),
        ("pen-tasks", "\ndrag.text", '\ndrag.audio = "no.wav"\ndrag.text', "there is no file"),
        ("pen-tasks", "\nposture.text", "\nposture.words", "posture.words: there is no such"),
        ("catalog", "input_s = 30", 'catalog = "no.csv"\ninput_s = 30', "there is no file"),
        ("catalog", "products = [", 'products = ["Yacht",', "no product called 'Yacht'"),
        ("compare", 'low = "Perfect"', "low = 1", "tlx.low: expected str, got int"),
        ("compare", '"prediction", "overlay"', '"button"', "'button' is listed twice"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, kind, old, new, cause):
    path = edited(tmp_path, kind, (old, new))
    text = path.read_text(encoding="utf-8")
    line = text.count("\n", 0, text.index(new) + new.startswith("\n")) + 1
    with pytest.raises(InputError, match=cause) as caught:
        read(path)
    assert (caught.value.path, caught.value.line) == (path, line)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "'kind' is missing"),
        ('kind = "compare"'.encode("utf-16"), "not UTF-8"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b" " * (MAX_PROTOCOL_BYTES + 1), "at most 1 MB"),
    ],
    ids=["empty", "utf-16", "deep", "large"],
)
def test_other_files_are_refused(tmp_path, data, cause):
    (tmp_path / "p.toml").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "p.toml")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    original = shipped("compare")
    text = original.path.read_text(encoding="utf-8")
    (tmp_path / "p.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read(tmp_path / "p.toml").protocol == original.protocol


def test_a_catalog_is_found_beside_the_protocol_and_loses_its_fixed_layout(tmp_path):
    rows = [f"{name},Shop,0,0,50,50" for name in shipped("catalog").protocol.products]
    (tmp_path / "shop.csv").write_text("\n".join(["name,category,x,y,width,height", *rows]))
    path = edited(tmp_path, "catalog", ("input_s", 'catalog = "shop.csv"\ninput_s'))
    products = read(path).catalog.products.values()
    assert {(product.category, product.rect) for product in products} == {("Shop", None)}
