"""Several folders and returned files as one study, and what is logged of how they differ."""

import shutil
import zipfile

import numpy as np
import pytest

from gazepen.engine.errors import InputError
from gazepen.engine.files.models import encode_parts
from gazepen.engine.study import load_study, results_file
from gazepen.engine.study.results_file import write_results
from support.studies import Scripted, written

QUESTION = """[questionnaires.q]
questions = [{ kind = "scale", text = "It was eesy to use.", low = "Disagree", high = "Agree" }]
[[blocks]]
trials = ["task"]
questionnaires = ["q"]"""


def sit(study, id, *changes):
    study.mkdir(exist_ok=True)
    path = written(study, 'kind = "choice"', "conditions = { a = {}, b = {} }", rest=QUESTION)
    for old, new in changes:
        path.write_text(path.read_text().replace(old, new))
    with Scripted(study, path, id) as person:
        person.read()
        person.look(1)
        person.tap(person.place(-60, 0))
    return study


def returned(study, id):
    write_results(study / id, path := study.with_name(f"{id}.gazepen-results"))
    return path


def test_folders_and_returned_files_pool_and_their_orders_are_compared(tmp_path):
    one, file = sit(tmp_path / "one", "P01"), returned(sit(tmp_path / "two", "P02"), "P02")
    study = load_study(one, file)
    assert [(each.person, len(each.samples().gaze)) for each in study.trials] == [
        ("P01", 60),
        ("P02", 60),
    ]
    assert study.identical_orders
    shutil.move(file, sit(one, "P03"))
    study = load_study(one)
    assert (len(study.participants), study.identical_orders) == (3, False)


def test_duplicates_are_caught(tmp_path):
    one = sit(tmp_path / "one", "P01")
    for copy in (one, returned(one, "P01")):
        with pytest.raises(InputError, match="hold the same sitting"):
            load_study(one, copy)
    with pytest.raises(InputError, match="different sittings under one ID, P01"):
        load_study(one, sit(tmp_path / "two", "P01", ("Do it.", "Go.")))


def test_corrected_wording_is_an_amendment(tmp_path):
    sit(tmp_path, "P01")
    for id in ("P02", "P03"):
        sit(tmp_path, id, ("Do it.", "Do it now."), ("eesy", "easy"))
    assert [
        (each.setting, each.after, each.people) for each in load_study(tmp_path).amendments
    ] == [
        ("trials.task.instruction", "Do it now.", ("P02", "P03")),
        ("questionnaires.q.questions.1.text", "It was easy to use.", ("P02", "P03")),
    ]


@pytest.mark.parametrize("change", [('low = "Disagree"', 'low = "Agree"'), ("eesy to use", "slow")])
def test_a_question_that_asks_something_else_is_no_amendment(tmp_path, change):
    with pytest.raises(InputError, match=r"differ in questionnaires\.q\.questions\.1"):
        sit(sit(tmp_path, "P01"), "P02", change)


def test_a_returned_file_that_is_damaged_oversized_or_strays_is_refused(tmp_path, monkeypatch):
    file = returned(sit(tmp_path / "one", "P01"), "P01")
    whole = file.read_bytes()
    file.write_bytes(whole[:-40])
    with pytest.raises(InputError, match="or is damaged"):
        load_study(file)
    file.write_bytes(whole)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("P01/../../stray.jsonl", "")
    with pytest.raises(InputError, match="or is damaged"):
        load_study(file)
    monkeypatch.setattr(results_file, "MAX_BYTES", len(whole) + 500)
    with pytest.raises(InputError, match="may hold at most"):
        load_study(file)


@pytest.mark.parametrize("simulated", [True, False])
def test_a_model_fitted_to_simulated_people_is_recorded(tmp_path, simulated):
    model = encode_parts({"part": {"simulated": np.array(simulated)}})
    path = written(tmp_path, 'kind = "free", seconds = 1')
    with Scripted(tmp_path, path, model=model) as person:
        person.read()
        person.wait(2)
    assert load_study(tmp_path).participants[0].simulated_model == simulated
