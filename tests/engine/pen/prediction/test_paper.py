import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen import content
from gazepen.engine.errors import InputError
from gazepen.engine.eyes.gaze.cleaning import clean_samples
from gazepen.engine.files.models import decode_parts, encode_parts
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.pen.commands import TASKS
from gazepen.engine.pen.prediction.paper import PaperPredictor, measured
from gazepen.engine.pen.prediction.paper_fit import BEST, Classifiers
from gazepen.engine.pen.prediction.paper_svm_fit import NO_SEARCH
from gazepen.engine.pen.prediction.stroke import Hit, Stroke
from gazepen.engine.screen import Screen
from support.pen_trials import examples_of, pen_trials

ARRAYS = decode_parts(content.MODELS / "paper.npz")["paper"]
SHIPPED = PaperPredictor.from_arrays(ARRAYS)


def test_the_shipped_model_tells_new_simulated_drags_from_drawing():
    trials = [trial for trial in pen_trials(8, 1, 99) if trial.task in trial.stroke.possible]
    right = [SHIPPED.predict(trial.stroke)[trial.task] > 0.5 for trial in trials]
    assert np.mean(right) > 0.8


def test_a_stored_predictor_gives_the_answers_that_evaluation_scores(monkeypatch):
    classifiers = Classifiers(examples_of(pen_trials(3, 2)), NO_SEARCH)
    stored = decode_parts(encode_parts({"paper": classifiers.predictor().to_arrays()}))
    predictor = PaperPredictor.from_arrays(stored["paper"])

    monkeypatch.setattr(Stroke, "possible", TASKS)
    unseen = [trial.stroke for trial in pen_trials(8, 1, 99)]
    scored = classifiers.classify([*map(measured, unseen)], [BEST])[BEST.name]
    likeliest = [np.argmax([*predictor.predict(stroke).values()]) for stroke in unseen]
    assert np.mean(scored == likeliest) > 0.9
    for stroke in unseen:
        exact = classifiers.predictor().predict(stroke)
        assert predictor.predict(stroke) == pytest.approx(exact, abs=0.005)


def test_a_finer_display_changes_nothing():
    stroke = pen_trials(2, 1)[0].stroke
    zoom = np.array([1, 2, 2])
    finer = Stroke(stroke.pen * zoom, stroke.gaze * zoom, stroke.hit, Screen(px_per_mm=7.6))
    assert SHIPPED.predict(finer) == pytest.approx(SHIPPED.predict(stroke))


def samples(positions, least):
    rows = st.lists(st.tuples(st.floats(0, 3), positions, positions), min_size=least)
    return rows.map(lambda rows: np.array(sorted(rows)).reshape(-1, 3))


@given(samples(st.floats(-1e5, 1e5), 1), samples(st.floats(), 0))
def test_any_stroke_gets_probabilities_within_what_is_possible(pen, gaze):
    stroke = Stroke(pen, clean_samples(gaze), Hit(Rect(0, 0, 90, 90), (0, 0), (0, 50)), Screen())
    p = SHIPPED.predict(stroke)
    assert sum(p[intent] for intent in stroke.possible) == pytest.approx(1)
    assert {intent for intent in TASKS if p[intent] > 0} == set(stroke.possible)


def test_it_explains_a_stroke_by_its_curve_and_those_of_every_task():
    stroke = pen_trials(2, 1)[0].stroke
    watched = replace(stroke, gaze=stroke.pen + np.array([0, 38, 0]))
    curve_mm, characteristic_mm = SHIPPED.explain(watched)
    assert curve_mm == pytest.approx([10] * 100)
    assert all(len(characteristic_mm[intent]) >= 3 for intent in TASKS)


@pytest.mark.parametrize("name", ARRAYS)
def test_a_damaged_model_is_refused(name):
    others = {key: array for key, array in ARRAYS.items() if key != name}
    array = ARRAYS[name]
    for damaged in None, np.stack([array, array]), np.full(array.shape, np.nan), np.array("?"):
        with pytest.raises(InputError, match="damaged"):
            PaperPredictor.from_arrays(others if damaged is None else others | {name: damaged})


def test_live_prediction_needs_no_fitting_library():
    script = "import sys, gazepen.engine.pen.prediction.paper; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sklearn", "scipy.cluster"} & set(modules)
