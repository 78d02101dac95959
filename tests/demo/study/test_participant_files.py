import shutil
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gazepen.demo.study.participant_files import make_files
from gazepen.demo.study.protocols import assets_in, open_protocol
from gazepen.engine.errors import InputError
from gazepen.engine.study import load_study, participant_file
from gazepen.engine.study.participant_file import read_assignment, read_participant_file
from support.sittings import CHOICE, take_part
from support.studies import written

SHOP = """[scenes.own]
kind = "catalog"
file = "shop.csv"
still = true
[trials.buy]
instruction = "Buy one."
scene = "own"
goal = { kind = "choice" }
[[blocks]]
trials = ["task", "buy"]"""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Two people's files. The researcher's own folder is gone."""
    own, out = tmp_path_factory.mktemp("own"), tmp_path_factory.mktemp("files")
    path = written(own, CHOICE, "conditions = { a = {}, b = {} }", rest=SHOP)
    path.write_text(path.read_text().replace('"harbour"', '"a.png"'))
    Image.new("RGB", (8, 8), "red").save(own / "a.png")
    (own / "shop.csv").write_text("name,category,price,image\nA,C,$4,a.png\nB,C,$5,a.png\n")
    list(make_files(open_protocol(str(path)), None, out, 2))
    shutil.rmtree(own)
    return out


def test_a_file_runs_the_study_and_one_file_comes_back(study, files, tmp_path):
    (desk := tmp_path / "desk").mkdir()
    path, results = shutil.copy(files / "P02.gazepen-study", desk), desk / "P02.gazepen-results"
    before = set(tmp_path.rglob("*"))
    (desk / ".P02.gazepen-unpacked-by-a-crash").mkdir()
    assert "Stopped" in study(path, id=None, at_sitting=lambda *at: take_part(*at, steps=1))[1]
    assert len(load_study(results).trials) == 1
    assert f"to send back is {results}" in study(path, id=None)[1]
    made = set(tmp_path.rglob("*")) - before
    assert {each for each in made if desk / "P02-data" not in each.parents} == {
        desk / "P02-data",
        results,
    }
    loaded = load_study(results)
    assert [(each.id, each.order, each.finished) for each in loaded.participants] == [
        ("P02", ("b", "a"), True)
    ]
    assert all(each.picture for each in loaded.catalog_trials[0].catalog.products.values())

    results.unlink()
    assert "finished; send back P02.gazepen-results" in study(path, id=None)[2]
    shutil.rmtree(desk / "P02-data")
    assert "these results would be replaced" in study(path, id=None)[2]


def test_more_files_take_the_next_ids_and_orders(gazepen, tmp_path):
    for options in ([2], [1], [1, "--order", 1, "--participant", "spare"]):
        assert gazepen("study", "catalog", "--out", tmp_path, "--files", *options)[0] == 0
    made = [read_assignment(path) for path in tmp_path.iterdir()]
    orders = {each.participant: each.order for each in made}
    assert orders == {"P01": 0, "P02": 1, "P03": 2, "spare": 1}


@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_damage_anywhere_is_harmless_or_gets_a_message(files, tmp_path_factory, share, flip):
    folder, data = tmp_path_factory.mktemp("cut"), (files / "P01.gazepen-study").read_bytes()
    at = int(share * len(data))
    (path := folder / "P01.gazepen-study").write_bytes(
        data[:at] + bytes([data[at] ^ flip]) + data[at + 1 :]
    )
    try:
        outcome = read_participant_file(path, folder, assets_in(None)).assignment.participant
    except InputError as error:
        outcome = error.cause
    assert outcome == "P01" or "damaged" in outcome or "at most" in outcome


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"P01"', b'"../P01"', "cannot be a participant's ID"),
        (b'"version":3}', b'"version":4}', "newer gazepen"),
        (b'"file":"a.png"', b'"file":"own.png"', "cannot be run: there is no file"),
    ],
)
def test_a_file_reaches_nothing_outside_itself(
    gazepen, files, tmp_path, monkeypatch, old, new, cause
):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (8, 8)).save("own.png")
    with (
        zipfile.ZipFile(files / "P01.gazepen-study") as whole,
        zipfile.ZipFile(path := tmp_path / "P01.gazepen-study", "w") as edited,
    ):
        for name in whole.namelist():
            edited.writestr(name, whole.read(name).replace(old, new))
    code, _, errors = gazepen(path)
    assert (code, cause in errors) == (1, True)
    assert {each.name for each in tmp_path.iterdir()} == {"own.png", path.name}


def test_an_oversized_file_is_refused(gazepen, files, monkeypatch):
    monkeypatch.setattr(participant_file, "MAX_BYTES", 100)
    assert "may hold at most" in gazepen(files / "P01.gazepen-study")[2]
