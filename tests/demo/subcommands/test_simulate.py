import pytest

from gazepen.engine.study.dataset import load_study
from gazepen.engine.workspace.script.files import read_script
from support.studies import edited, written


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*json*")}


@pytest.fixture
def simulate(gazepen, tmp_path):
    def run(protocol, out, seed=0):
        options = "--people", 1, "--repeats", 1, "--seed", seed, "--out", tmp_path / out
        return gazepen("simulate", protocol, *options)

    return run


@pytest.mark.parametrize(
    ("kind", "trials"),
    [("pen-tasks", 15), ("catalog", 3), ("compare", 30), ("adaptation", 6), ("sketching", 15)],
)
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
    assert "adaptation, catalog, compare, mode-switching" in simulate("pens", "out")[2]


def test_sketching_gives_strokes_of_every_intent(simulate, tmp_path):
    simulate("sketching", "out")
    strokes = load_study(tmp_path / "out").labelled_strokes
    assert len({each.intent for each in strokes}) == 5
    assert all(each.intent in each.stroke.possible for each in strokes)


@pytest.mark.parametrize(
    ("scene", "goal"),
    [
        ("board", 'kind = "place", object = "memo", at_mm = [-60, 0]'),
        ("board", 'kind = "size", object = "photo", width_mm = 25'),
        ("board", 'kind = "scroll", object = "rows", position = 0.6'),
        ("board", 'kind = "line", from_mm = [-60, 0], to_mm = [0, 50]'),
        ("board", 'kind = "choice"'),
        ("board", 'kind = "free", seconds = 4'),
        ("shop", 'kind = "free", seconds = 2, may_finish = true'),
    ],
)
def test_any_goal_can_be_rehearsed_in_any_mode(simulate, tmp_path, scene, goal):
    names = "predict", "button", "barrel", "hold", "given"
    modes = "\n".join(f'conditions.{name}.mode = "{name}"' for name in names)
    assert simulate(written(tmp_path, goal, modes, scene=scene), "out")[0] == 0
    trials = load_study(tmp_path / "out").trials
    assert [trial.measures.get("completed", 1) for trial in trials] == [1] * 5


def test_mode_switching_can_be_rehearsed_with_no_tracker(gazepen, tmp_path):
    path = edited(tmp_path, "mode-switching", ("repeats = 2", "repeats = 1"))
    options = "--people", 1, "--repeats", 1, "--no-gaze", "--out", tmp_path / "out"
    assert gazepen("simulate", path, *options)[0] == 0
    study = load_study(tmp_path / "out")
    timed = {each.condition for each in study.trials if "switch_cost_s" in each.measures}
    assert timed == {"barrel", "hold", "button", "predict"}
    assert [(each.finished, each.valid_share) for each in study.participants] == [(True, None)]
    assert not any(len(trial.samples().gaze) for trial in study.trials)


def test_an_output_that_is_a_file_is_left_alone(simulate, tmp_path):
    (tmp_path / "out").write_text("mine")
    assert "out is not a folder" in simulate("catalog", "out")[2]
    assert (tmp_path / "out").read_text() == "mine"
