import pytest

from gazepen.engine.script.files import read_script
from gazepen.engine.study.dataset import load_study


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*json*")}


@pytest.fixture
def simulate(gazepen, tmp_path):
    def run(protocol, out, seed=0):
        options = "--people", 1, "--repeats", 1, "--seed", seed, "--out", tmp_path / out
        return gazepen("simulate", protocol, *options)

    return run


@pytest.mark.parametrize(("kind", "trials"), [("pen-tasks", 15), ("catalog", 3), ("compare", 30)])
def test_simulated_people_finish_and_are_marked_in_every_file(simulate, tmp_path, kind, trials):
    assert simulate(kind, "out")[0] == 0
    study = load_study(tmp_path / "out")
    assert (study.kind, study.source) == (kind, "simulated")
    assert [(each.finished, each.trials) for each in study.participants] == [(True, trials)]
    assert all(each.valid_share > 0.8 for each in study.participants)
    assert all(read_script(path).header.simulated for path in tmp_path.rglob("*.jsonl"))


def test_the_seed_settles_every_byte(simulate, tmp_path):
    for out, seed in (("a", 1), ("b", 1), ("c", 2)):
        simulate("pen-tasks", out, seed)
    assert files_in(tmp_path / "a") == files_in(tmp_path / "b") != files_in(tmp_path / "c")


def test_an_existing_study_is_left_alone(simulate, tmp_path):
    simulate("catalog", "out")
    before = files_in(tmp_path)
    assert "already holds a study" in simulate("catalog", "out", seed=1)[2]
    assert files_in(tmp_path) == before


def test_an_unknown_protocol_lists_the_known_ones(simulate):
    assert "pen-tasks, catalog, compare" in simulate("pens", "out")[2]
