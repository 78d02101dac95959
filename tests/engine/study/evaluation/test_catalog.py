from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from gazepen.engine.errors import InputError
from gazepen.engine.eyes.browsing.interpret import interpret
from gazepen.engine.eyes.browsing.states import STATES
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.numeric.samples import NO_SAMPLES
from gazepen.engine.simulation.browsing import Shopper, browse
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.study.dataset import CatalogTrial, Study
from gazepen.engine.study.evaluation.catalog import evaluate, fit_parts
from gazepen.engine.study.evaluation.options import Options
from support.browsing import CATALOG, REGIONS, SCREEN


@pytest.fixture(scope="module")
def trials():
    rng = np.random.default_rng(0)

    def trial(person, state):
        gaze, choice = browse(Shopper(), state, CATALOG, REGIONS, SCREEN, 60, rng)
        gaze = Tracker(60).record(gaze, SCREEN, rng)
        return CatalogTrial(person, state, gaze, SCREEN, CATALOG, REGIONS, choice)

    return [trial(person, state) for person in "abcde" for state in STATES]


def summary(trials, **options):
    study = Study("catalog", True, [], catalog_trials=trials)
    return evaluate(study, Options(**options)).summary()


def test_each_method_is_scored_on_three_states_and_each_pair(trials):
    result = summary(trials)
    assert result["accuracy"]["gazepen"] > 0.85
    assert 0.45 < result["accuracy"]["triplets"] < result["accuracy"]["gazepen"]
    by_person = result["states"][" vs ".join(STATES)]["triplets"]["scores"]
    assert np.mean([by_person[each] for each in "abcde"]) == result["accuracy"]["triplets"]
    speeds = result["states"][" vs ".join(STATES)]["speeds"]["scores"]
    test = result["baselines"][" vs ".join(STATES)]["speeds"]
    assert (test.t, test.p) == pytest.approx(
        stats.ttest_rel([*by_person.values()], [*speeds.values()])
    )
    assert result["accuracy"]["bigrams"] > 0.45
    assert result["accuracy"]["speeds"] > 0.45
    assert [row["gazepen"] > 0.85 for row in result["pairs"].values()] == [True] * 3


def test_shuffled_labels_give_chance(trials):
    result = summary(trials, shuffle_labels=True)
    assert list(result["accuracy"].values()) == pytest.approx([1 / 3] * 4, abs=0.1)
    for row in result["pairs"].values():
        assert list(row.values()) == pytest.approx([1 / 2] * 4, abs=0.12)


def test_nobody_is_scored_by_a_model_that_saw_them(trials):
    """Two people with opposite habits can only be wrong about each other."""
    opposite = [replace(trials[3 + n], state=STATES[n - 1]) for n in range(3)]
    assert summary(trials[:3] + opposite, quick=True)["accuracy"]["gazepen"] < 0.15


def test_the_fitted_part_reads_states_as_the_study_named_them(trials):
    renamed = dict(zip(STATES, STATES[::-1], strict=True))
    parts = {**load_parts(), **fit_parts(replace(t, state=renamed[t.state]) for t in trials[3:])}
    changes = interpret(trials[0].gaze, SCREEN, CATALOG, REGIONS, parts).states
    assert (trials[0].state, changes[0].state) == ("input", "free-viewing")


def test_a_study_of_choices_alone_has_no_states_to_tell_apart(trials):
    choices = [trial for trial in trials if trial.state == "decision"]
    assert evaluate(Study("own", True, [], catalog_trials=choices), Options()) is None


def test_too_little_gaze_is_explained(trials):
    with pytest.raises(InputError, match="input task has usable gaze from 1 of"):
        summary(trials[:3])
    with pytest.raises(InputError, match="input task has usable gaze from 0 of"):
        fit_parts(replace(trial, gaze=NO_SAMPLES) for trial in trials)
