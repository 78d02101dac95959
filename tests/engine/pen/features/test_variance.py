import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from gazepen.engine.numeric.samples import NO_SAMPLES
from gazepen.engine.pen.features.distance import gaze_during
from gazepen.engine.pen.features.variance import gaze_variances
from support.pen_trials import pen_trials


def timed(points):
    return np.column_stack([np.arange(len(points), dtype=float), points])


def test_it_does_as_well_as_scikit_learn_with_ten_starts():
    ratios = []
    for trial in pen_trials(2, 1):
        gaze = gaze_during(trial.stroke.pen, trial.stroke.gaze)
        best = [KMeans(k, n_init=10, random_state=0).fit(gaze[:, 1:]).inertia_ for k in (1, 2, 3)]
        ratios.append(gaze_variances(gaze) * len(gaze) / best)
    assert np.median(ratios, axis=0) == pytest.approx([1, 1, 1])
    assert np.mean(ratios) < 1.03


def test_two_fixations_are_two_tight_clusters():
    variances = gaze_variances(timed([(0, 1), (0, -1)] * 5 + [(10, 1), (10, -1)] * 5))
    assert variances == pytest.approx([26, 1, 0.5])


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 50)), min_size=1))
def test_more_clusters_never_raise_the_variance(points):
    one, two, three = gaze_variances(timed(points))
    assert one == pytest.approx(np.var(points, axis=0).sum())
    assert one >= two >= three >= 0


def test_no_gaze_has_no_variance():
    assert np.isnan(gaze_variances(NO_SAMPLES)).all()
