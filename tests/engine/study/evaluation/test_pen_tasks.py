import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from gazepen.demo.report.as_json import as_json
from gazepen.engine.errors import InputError
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.pen.commands import TASKS, Intent
from gazepen.engine.pen.prediction.default import DefaultPredictor
from gazepen.engine.pen.prediction.paper import PaperPredictor
from gazepen.engine.pen.prediction.paper_fit import ALONE, FUSED
from gazepen.engine.pen.prediction.paper_svm_fit import FULL_GRID, NO_SEARCH
from gazepen.engine.pen.prediction.stroke import Hit
from gazepen.engine.study.evaluation import pen_folds, pen_tasks, people
from gazepen.engine.study.evaluation.options import Options
from gazepen.engine.study.evaluation.pen_folds import MethodSet, run_fold
from gazepen.engine.study.evaluation.pen_scores import FoldAnova
from support.pen_trials import examples_of, pen_trials, study_of, without_gaze


@pytest.fixture(autouse=True)
def small_search(monkeypatch):
    monkeypatch.setattr(pen_tasks, "FULL_GRID", FULL_GRID._replace(widths=(1.0,), costs=(10,)))
    monkeypatch.setattr(pen_tasks, "SHARES", (0.2, 1.0))


def summary(trials, **options):
    result = pen_tasks.evaluate(study_of(trials), Options(parts=load_parts(), **options))
    return json.loads(as_json(result.summary()))


def test_the_full_evaluation_has_every_analysis():
    figures = summary(pen_trials(3, 3))
    for scheme in "five-fold", "leave-one-person-out":
        accuracy, by_share, confusion, scores, folds = figures[scheme].values()
        each_fold = [fold["accuracy"]["gaze"] for fold in folds["long"]]
        assert np.mean(each_fold) == pytest.approx(accuracy["long"]["gaze"]["mean"])
        assert np.mean([*scores["gaze"].values()]) == pytest.approx(by_share["1.0"]["gaze"])
        assert list(accuracy) == ["long", "short", "all scales"]
        assert [len(methods) for methods in accuracy.values()] == [8, 8, 8]
        assert by_share["1.0"]["gaze"] > by_share["0.2"]["gaze"] + 0.1
        assert np.sum(confusion["gaze+idm"], axis=1).tolist() == [18] * 5
        assert np.trace(confusion["gaze"]) / 90 == pytest.approx(by_share["1.0"]["gaze"])
    method, scale, both = figures["anova"]["Each kind of feature alone"]["effects"]
    assert (method["df"], scale["df"], both["df"], both["error_df"]) == (2, 2, 4, 36)
    assert method["p"] < 0.01
    means = {
        method: np.mean([row[method]["mean"] for row in figures["five-fold"]["accuracy"].values()])
        for method in figures["accuracy"]
    }
    stacked = (means["gaze+idm"] + means["gaze+zernike"]) / 2
    assert figures["fusions"]["classifier-level fusion"]["mean"] == pytest.approx(stacked)
    against_none = figures["anova"]["Kinds of fusion"]["tukey"][0]
    assert against_none["difference"] == pytest.approx(means["gaze"] - stacked)
    assert any(name.startswith("gaze") for name in figures["mrmr"][:5])
    assert len(figures["mrmr"]) == 10 + 3 + 720 + 47


def test_the_anova_of_folds_and_tukeys_test_agree_with_scipy():
    values = np.random.default_rng(0).normal(size=(3, 4, 5)) + np.arange(3)[:, None, None] / 2
    _, (effect,), pairs = FoldAnova.of("", values[:, 0], ["method"], "abc")
    assert effect[1:] == pytest.approx((2, 12, *stats.f_oneway(*values[:, 0])))
    theirs = stats.tukey_hsd(*values[:, 0]).pvalue[np.triu_indices(3, 1)]
    assert [pair.p for pair in pairs] == pytest.approx(theirs)

    _, effects, (pair,) = FoldAnova.of("", values[:2], ["method", "scale"], "ab")
    assert pair.p == pytest.approx(effects[0].p)
    _, (effect,), (pair,) = FoldAnova.of("", np.repeat([[0.1], [0.7]], 5, axis=1), ["method"], "ab")
    assert np.isnan([effect.p, pair.p]).all()


def test_with_shuffled_labels_every_accuracy_falls_to_chance():
    figures = summary(pen_trials(3, 6), shuffle_labels=True)
    for scheme in "five-fold", "leave-one-person-out":
        for scale, methods in figures[scheme]["accuracy"].items():
            trials = 180 if scale == "all scales" else 90
            standard_error = (0.2 * 0.8 / trials) ** 0.5
            means = [each["mean"] for each in methods.values()]
            assert means == pytest.approx([0.2] * 8, abs=3.5 * standard_error)


def test_nothing_is_fitted_to_the_test_trials():
    examples = examples_of(pen_trials(3, 2))
    mislabelled = replace(examples, labels=np.r_[examples.labels[:40], [0] * 20])
    compared = MethodSet(
        ALONE + FUSED, NO_SEARCH, DefaultPredictor.from_arrays(load_parts()["intent"])
    )

    together = run_fold(examples, (np.arange(40), np.arange(40, 60)), compared, [1.0])
    apart = run_fold(
        mislabelled[np.arange(50)], (np.arange(40), np.arange(40, 50)), compared, [1.0]
    )
    for method, answers in apart.answers[1.0].items():
        assert (answers == together.answers[1.0][method][:10]).all()


def test_a_person_is_scored_only_by_models_of_the_others():
    """Each person gives the tasks different names, so only a leak could beat chance."""
    tasks = TASKS
    trials = [
        replace(trial, person=str(turn), task=tasks[(tasks.index(trial.task) + turn) % 5])
        for turn in (0, 1)
        for trial in pen_trials(1, 2)
    ]
    assert summary(trials)["leave-one-person-out"]["by_share"]["1.0"]["gaze"] < 0.1


def test_a_large_study_has_no_more_folds_and_none_trains_on_more(monkeypatch):
    monkeypatch.setattr(people, "MAX_GROUPS", 2)
    monkeypatch.setattr(pen_folds, "MAX_TRAINING_TRIALS", 15)
    trained, classifiers = [], pen_folds.Classifiers
    monkeypatch.setattr(
        pen_folds, "Classifiers", lambda *given: trained.append(given[0]) or classifiers(*given)
    )
    found = summary([replace(each, scale="long") for each in pen_trials(3, 1)])
    found = found["leave-one-person-out"]
    assert [fold["people"] for fold in found["folds"]["all scales"]] == [["p0", "p2"], ["p1"]]
    assert list(found["scores"]["gaze"]) == ["p0", "p1", "p2"]
    assert {tuple(np.bincount(each.labels)) for each in trained} == {(2,) * 5, (3,) * 5}


def test_one_person_doing_each_task_once_a_scale_gets_five_folds_over_all_scales():
    figures = summary(pen_trials(1, 1))
    assert list(figures["five-fold"]["accuracy"]) == ["all scales"]
    assert "leave-one-person-out" not in figures


def test_people_who_stopped_early_or_had_no_tracker_are_still_scored():
    first, second, third = (pen_trials(3, 1)[start : start + 10] for start in (0, 10, 20))
    figures = summary([*first, *without_gaze(second), third[0]])
    assert np.sum(figures["leave-one-person-out"]["confusion"]["gaze+idm"]) == 21


def test_without_a_tracker_only_the_pen_is_scored():
    figures = summary(without_gaze(pen_trials(2, 1)))
    scored = [method for method, accuracy in figures["accuracy"].items() if accuracy is not None]
    assert scored == ["idm", "zernike", "default"]
    assert len(figures["mrmr"]) == 720 + 47


@pytest.mark.parametrize("count", [1, 3, 4])
def test_too_few_trials_are_refused(count):
    with pytest.raises(InputError, match=rf"too few trials \({count}\)"):
        summary(pen_trials(1, 1)[:count])


def test_too_many_trials_are_refused():
    with pytest.raises(InputError, match="the limit is 10,000"):
        summary(pen_trials(1, 1) * 1001)


def test_a_model_trained_without_a_tracker_or_without_some_tasks_still_predicts(caplog):
    trials = [trial for trial in pen_trials(2, 1) if trial.task is not Intent.DRAW]
    parts = pen_tasks.fit_parts(without_gaze(trials), Options(parts=load_parts()))
    pen_tasks.warn_of_gaps(without_gaze(trials))
    assert list(parts) == ["paper"]
    assert "no trials of draw" in caplog.text
    assert "no trial has gaze" in caplog.text

    predictor, stroke = PaperPredictor.from_arrays(parts["paper"]), trials[0].stroke
    assert predictor.predict(stroke)[Intent.DRAG] == pytest.approx(1)
    assert predictor.predict(replace(stroke, hit=Hit()))[Intent.DRAW] == 1
