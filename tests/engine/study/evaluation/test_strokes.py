from dataclasses import replace

import pytest

from gazepen.demo.report.models import verdict_on
from gazepen.engine.errors import InputError
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.pen.commands import TASKS, Intent
from gazepen.engine.study.dataset import LabelledStroke, Study
from gazepen.engine.study.evaluation.models import Comparison
from gazepen.engine.study.evaluation.options import Options
from gazepen.engine.study.evaluation.strokes import evaluate, rates
from gazepen.engine.study.evaluation.training import compare_left_out, examples_of, fit_parts
from support.pen_trials import pen_trials, without_gaze


def study_of(people):
    """Their commands are slow and their ink is quick, whatever the shipped predictor expects."""
    strokes = []
    for trial in without_gaze(pen_trials(people, 3)):
        pen, dragged = trial.stroke.pen.copy(), trial.task is Intent.DRAG
        pen[:, 0] = (pen[:, 0] - pen[0, 0]) * (3 if dragged else 0.5)
        if dragged or trial.task is Intent.DRAW:
            strokes.append(LabelledStroke(trial.person, trial.task, replace(trial.stroke, pen=pen)))
    return Study("sketching", True, [], labelled_strokes=strokes)


def margin(predictor, study):
    """How much likelier it finds the true intent than chance does."""
    return sum(predictor.predict(s.stroke)[s.intent] - 0.5 for s in study.labelled_strokes)


def test_training_fits_the_pens_evidence_with_no_gaze_at_all():
    options, study = Options(parts=load_parts()), study_of(3)
    parts = fit_parts(study.without({"p2"}), options)
    unseen = study.without({"p0", "p1"})
    assert list(parts) == ["intent"]
    assert margin(Options(parts=parts).predictor(), unseen) > margin(options.predictor(), unseen)


@pytest.mark.parametrize(("people", "predictors"), [(1, ["shipped"]), (3, ["shipped", "fitted"])])
def test_each_stroke_is_scored_once_by_each_predictor(people, predictors):
    result = evaluate(study_of(people), Options(parts=load_parts()))
    assert list(result.outcomes) == predictors
    for name in predictors:
        confusion, kept = result.confusion(name), rates(result.outcomes[name], "ink_kept")
        draw = TASKS.index(Intent.DRAW)
        assert (confusion.sum(), len(kept)) == (12 * people, people)
        assert 6 * sum(kept.values()) == pytest.approx(confusion[draw, draw])


def test_a_new_model_is_tested_only_on_people_that_it_has_not_seen():
    options, study = Options(parts=load_parts()), study_of(3)
    (comparison,) = compare_left_out(study, ["intent"], options)
    unseen = evaluate(study, options).outcomes["fitted"]
    kept, run = (rates(unseen, rate) for rate in ("ink_kept", "commands_run"))
    assert comparison.model == pytest.approx({each: (kept[each] + run[each]) / 2 for each in kept})


@pytest.mark.parametrize(
    ("gains", "said"),
    [
        ([0.1, 0.2, 0.15, 0.12], "model beats the shipped one"),
        ([0.3, -0.2, 0.1, 0.0], "does not beat the shipped one. On 4 people"),
        ([0, 0, 0], "does not beat the shipped one."),
        ([-0.1, -0.2, -0.15, -0.12], "and is worse"),
        ([0.3], "too few for a test"),
        ([], "too few people to tell"),
    ],
)
def test_only_a_significant_gain_beats_the_shipped_model(gains, said):
    model = {f"p{number}": 0.6 + gain for number, gain in enumerate(gains)}
    comparison = Comparison.of("intent", dict.fromkeys(model, 0.6), model)
    assert said in verdict_on(comparison, "new model", "people")


def test_a_copy_under_another_id_is_refused():
    study = study_of(1)
    copies = [replace(each, person="twin") for each in study.labelled_strokes]
    with pytest.raises(InputError, match="p0 and twin hold the same sitting"):
        examples_of([study, replace(study, labelled_strokes=copies)])
