import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gazepen.engine.errors import InputError
from gazepen.engine.files.models import encode_parts
from gazepen.engine.study.dataset import load_study
from gazepen.engine.study.folder import read_participant
from gazepen.engine.study.membership import admit
from support.studies import NO_PRACTICE, Scripted, edited, only, shipped, written

SHORT = NO_PRACTICE, only("drag"), ("repeats = 10", "repeats = 1")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def sit(study, trials, id="P01"):
    with Scripted(study, edited(study, "pen-tasks", *SHORT), id) as person:
        for _ in range(trials):
            person.perform()
        return person.runner.file.protocol


def test_an_interrupted_run_resumes_at_the_next_trial_and_changes_no_file(tmp_path):
    with Scripted(tmp_path, edited(tmp_path, "pen-tasks", *SHORT)) as person:
        person.perform()
        person.read()
        person.look(1)
        unfinished = next(tmp_path.rglob("0002*"))
        assert unfinished.read_text().count('"gaze"') >= 45
    before = contents(tmp_path)
    sit(tmp_path, 2)
    assert before.items() <= contents(tmp_path).items()
    person = read_participant(tmp_path / "P01")
    assert [attempt.step.number for attempt in person.attempts if attempt.counts] == [1, 2, 3]
    assert person.finished


def test_a_finished_participant_cannot_be_run_again(tmp_path):
    protocol = sit(tmp_path, 3)
    with pytest.raises(InputError, match="already finished"):
        admit(tmp_path, "P01", protocol, {}, None)


def test_one_participant_cannot_be_run_twice_at_once(tmp_path):
    with Scripted(tmp_path, shipped("catalog")), pytest.raises(InputError, match="another gazepen"):
        Scripted(tmp_path, shipped("catalog"))


@pytest.mark.parametrize(
    ("id", "change", "cause"),
    [
        ("P01", ("attempts = 3", "attempts = 2"), "another protocol, which differs in attempts"),
        ("P02", ("small = 52.5", "small = 60"), "differ in paths_mm.small; keep each protocol"),
        ("P02", ("large = 210\nmedium = 105", "medium = 105\nlarge = 210"), "differ in paths_mm;"),
        ("p01", ("#", "#"), "too alike"),
        ("P-01", ("#", "#"), "too alike"),
    ],
)
def test_what_does_not_belong_in_a_folder_is_refused(tmp_path, id, change, cause):
    sit(tmp_path, 1)
    with pytest.raises(InputError, match=cause):
        Scripted(tmp_path, edited(tmp_path, "pen-tasks", *SHORT, change), id)


def test_comments_and_layout_do_not_make_another_protocol(tmp_path):
    sit(tmp_path, 1)
    changes = ("# Five pen", "# Six pen"), ("large = 210", "large=210.0")
    with Scripted(tmp_path, edited(tmp_path, "pen-tasks", *SHORT, *changes), "P02"):
        assert len(load_study(tmp_path).participants) == 2


def test_people_who_did_different_protocols_are_never_pooled(tmp_path):
    sit(tmp_path, 1)
    with Scripted(tmp_path / "other", shipped("pen-tasks"), "P02"):
        pass
    (tmp_path / "other/P02").rename(tmp_path / "P02")
    with pytest.raises(InputError, match="the protocols of P01 and P02 differ in"):
        load_study(tmp_path)


def test_a_changed_picture_makes_another_protocol(tmp_path):
    path = written(tmp_path, 'kind = "choice"')
    path.write_text(path.read_text().replace('"harbour"', '"a.png"'))
    Image.new("RGB", (8, 8), "red").save(tmp_path / "a.png")
    with Scripted(tmp_path, path):
        Image.new("RGB", (8, 8), "blue").save(tmp_path / "a.png")
    with pytest.raises(InputError, match=r"differ in the file a\.png"):
        Scripted(tmp_path, path, "P02")


@pytest.mark.parametrize(
    ("began", "resumed", "cause"),
    [(1, 2, "with another --model"), (1, None, "with --model"), (None, 1, "without --model")],
)
def test_a_run_resumes_only_with_the_model_that_it_began_with(tmp_path, began, resumed, cause):
    models = {number: encode_parts({"part": {"a": np.array(number)}}) for number in (1, 2)}
    for _ in ("start", "resumption"):
        with Scripted(tmp_path, shipped("compare"), model=models.get(began)):
            pass
    with pytest.raises(InputError, match=f"P01 began {cause}"):
        Scripted(tmp_path, shipped("compare"), model=models.get(resumed))


@pytest.mark.parametrize("id", ["", "..", "a/b", "=1+1", "-x", "Jo Doe", "P1\n", "nul", "x" * 33])
def test_an_id_must_be_a_plain_code(tmp_path, id):
    with pytest.raises(InputError, match="cannot be a participant's ID"):
        admit(tmp_path, id, shipped("catalog").protocol, {}, None)


def test_a_newcomer_takes_the_order_of_someone_who_withdrew(tmp_path):
    for id in "ABC":
        protocol = sit(tmp_path, 0, id)
    assert admit(tmp_path, "D", protocol, {}, None)[1:3] == (3, None)
    shutil.rmtree(tmp_path / "B")
    assert admit(tmp_path, "D", protocol, {}, None)[1:3] == (1, None)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    study = tmp_path_factory.mktemp("whole")
    sit(study, 3, "P01")
    sit(study, 3, "P02")
    return study


@given(st.sampled_from(["*.ndjson", "0002*"]), st.floats(0, 1))
def test_a_file_cut_anywhere_loses_only_what_was_cut(whole, tmp_path_factory, pattern, share):
    study = shutil.copytree(whole, tmp_path_factory.mktemp("cut") / "study")
    path = next((study / "P02").rglob(pattern))
    kept = path.read_bytes()[: int(share * path.stat().st_size)]
    path.write_bytes(kept)
    if pattern == "0002*":
        expected = 2 + any(b'"up"' in line and line.endswith(b"}") for line in kept.splitlines())
    else:
        expected = max((kept + b"\n").count(b"}\n") - 1 if share < 1 else 3, 0)
    loaded = load_study(study)
    assert len(loaded.pen_trials) == 3 + expected
    assert sum(participant.trials for participant in loaded.participants) == 3 + expected


def test_a_copied_participant_is_refused_but_a_renamed_one_is_not(whole, tmp_path):
    study = shutil.copytree(whole, tmp_path / "study")
    shutil.copytree(study / "P01", study / "P01 copy")
    with pytest.raises(InputError, match="P01 and P01 copy hold the same sitting"):
        load_study(study)
    shutil.rmtree(study / "P01")
    assert len(load_study(study).pen_trials) == 6


def test_a_journal_loads_as_an_editor_saves_it_and_an_empty_one_is_named(whole, tmp_path, caplog):
    study = shutil.copytree(whole, tmp_path / "study")
    saved, emptied = sorted(study.rglob("*.ndjson"))
    saved.write_text(saved.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    emptied.write_bytes(b"")
    assert len(load_study(study).pen_trials) == 3
    assert f"{emptied}: empty" in caplog.text


def test_a_run_resumes_after_its_journal_was_cut(tmp_path):
    sit(tmp_path, 2)
    journal = next(tmp_path.rglob("*.ndjson"))
    journal.write_bytes(journal.read_bytes()[:-20])
    sit(tmp_path, 2)
    assert len(load_study(tmp_path).pen_trials) == 3
    assert len(list(tmp_path.rglob("0002*"))) == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"done"', '"done', "line 2: this journal is damaged"),
        ('"0001-', '"../0001-', "line 2: this journal is damaged"),
        ('{"task":"drag"', '{"task":"fly"', "line 2: this journal is damaged"),
        ('"version":3}\n', '"version":4}\n', "newer gazepen"),
    ],
)
def test_a_damaged_or_newer_journal_is_refused(tmp_path, old, new, message):
    sit(tmp_path, 2)
    journal = next(tmp_path.rglob("*.ndjson"))
    journal.write_text(journal.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=message):
        load_study(tmp_path)


def test_one_participants_folder_is_a_study_and_an_empty_one_is_not(whole, tmp_path):
    assert [each.id for each in load_study(whole / "P02").participants] == ["P02"]
    with pytest.raises(InputError, match="no study data"):
        load_study(tmp_path)
