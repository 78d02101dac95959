import math
import subprocess
import sys

import numpy as np
import pytest

from gazepen.engine.eyes.gaze.cleaning import clean_point, clean_samples
from gazepen.engine.numeric.geometry import Rect

WINDOW = Rect(0, 0, 1000, 800)


@pytest.mark.parametrize("window", [WINDOW, None])
@pytest.mark.parametrize(
    "point", [None, (0, 0), (-1.0, -1.0), (math.nan, 5), (5, math.inf), (-32768, -32768), (1e8, 1)]
)
def test_each_way_of_saying_no_eyes_is_lost(point, window):
    assert clean_point(point, window) is None


@pytest.mark.parametrize("point", [(0, 1), (1, 1), (-1, 0), (-999, 400), (1999, 1599)])
def test_gaze_at_or_just_off_the_window_is_kept(point):
    assert clean_point(point, WINDOW) == point


def test_gaze_far_off_the_window_is_lost():
    assert clean_point((2001, 400), WINDOW) is None
    assert clean_point((2001, 400)) == (2001, 400)


@pytest.mark.parametrize("window", [WINDOW, None])
def test_arrays_and_live_samples_agree(window):
    values = [0, -1, 1, 500, -1000, 1600, 2000, 1e8, math.nan, -math.inf]
    rows = np.random.default_rng(0).choice(values, (500, 3))
    live = [(t, *(clean_point((x, y), window) or (math.nan,) * 2)) for t, x, y in rows.tolist()]
    np.testing.assert_array_equal(clean_samples(rows, window), live)


def test_cleaning_needs_no_compiler():
    code = "import sys, gazepen.engine.eyes.gaze.cleaning; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
