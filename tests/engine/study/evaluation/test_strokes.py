from dataclasses import replace

import pytest

from gazepen.engine.files.shipped import load_parts
from gazepen.engine.pen.commands import Intent
from gazepen.engine.study.dataset import LabelledStroke, Study
from gazepen.engine.study.evaluation.options import Options
from gazepen.engine.study.evaluation.strokes import evaluate
from gazepen.engine.study.evaluation.training import fit_parts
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
    parts = fit_parts([study.without({"p2"})], options)
    unseen = study.without({"p0", "p1"})
    assert list(parts) == ["intent"]
    assert margin(Options(parts=parts).predictor(), unseen) > margin(options.predictor(), unseen)


@pytest.mark.parametrize(("people", "predictors"), [(1, ["shipped"]), (3, ["shipped", "fitted"])])
def test_each_stroke_is_scored_once_by_each_predictor(people, predictors):
    result = evaluate(study_of(people), Options(parts=load_parts()))
    assert list(result.outcomes) == predictors
    for name in predictors:
        confusion, kept = result.confusion(name), result.rates(name, "ink_kept")
        draw = list(Intent).index(Intent.DRAW)
        assert (confusion.sum(), len(kept)) == (12 * people, people)
        assert 6 * sum(kept.values()) == pytest.approx(confusion[draw, draw])
