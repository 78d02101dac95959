import math
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine import dtw_matrix
from gazepen.engine.pen.features.warping import alignment, dtw_distance


def plain_dtw(a, b):
    """`hypot` keeps this right at any magnitude."""
    best = {(-1, -1): 0.0}
    for i, x in enumerate(map(float, a)):
        for j, y in enumerate(map(float, b)):
            before = min(best.get(at, math.inf) for at in [(i - 1, j), (i, j - 1), (i - 1, j - 1)])
            best[i, j] = math.hypot(before, x - y)
    return best[len(a) - 1, len(b) - 1]


def assert_agrees(a, b, reference=plain_dtw):
    expected = np.reshape([[reference(x, y) for y in b] for x in a], (len(a), len(b)))
    np.testing.assert_allclose(dtw_matrix(a, b), expected, rtol=1e-4, atol=0, strict=True)


def walks(count, longest, seed=0):
    rng = np.random.default_rng(seed)
    return [rng.normal(size=rng.integers(1, longest)).cumsum() for _ in range(count)]


curves = st.lists(st.floats(-1e100, 1e100).filter(lambda x: not 0 < abs(x) < 1e-100), min_size=1)


@given(st.lists(curves, max_size=4), st.lists(curves, max_size=10))
def test_any_collections_agree_with_plain_python(a, b):
    assert_agrees(a, b)


def test_a_worked_example():
    assert dtw_matrix([[0, 1, 2]], [[0, 0, 1, 2, 2], [3], [0, 4]]).tolist() == [
        [0, pytest.approx(14**0.5), pytest.approx(5**0.5)]
    ]


@pytest.mark.parametrize(("rows", "columns"), [(1, 15), (15, 1), (9, 9), (3, 140), (140, 3)])
def test_ragged_collections_of_any_size(rows, columns):
    assert_agrees(walks(rows, 18), walks(columns, 18, seed=1))


@pytest.mark.parametrize("scale", [1e-300, 1e-30, 1e-20, 1e-7, 1e19, 1e39, 1e300])
def test_any_magnitude(scale):
    assert_agrees(*([scale * curve for curve in walks(3, 20, seed)] for seed in (0, 1)))


def test_offsets_that_single_precision_would_swallow():
    offsets = 0, 1e3, 1e6, 1e12
    a, b = ([curve + x for curve, x in zip(walks(4, 20, s), offsets, strict=True)] for s in (0, 1))
    assert_agrees(a, b)
    assert_agrees(a[3:], b)


@pytest.mark.parametrize("nudge", [0, 1e-12, 1e-6, 1e-4, 1e-2])
def test_curves_that_nearly_coincide(nudge):
    a = [100 * np.sin(np.linspace(0, turns, 40)) for turns in (3, 7)]
    assert_agrees(a, [curve + nudge for curve in a])


def test_rounding_does_not_pile_up_along_long_curves():
    for length in 1500, 40_000:
        assert dtw_matrix([np.zeros(length)], [[0.1, 0.1]])[0, 0] == pytest.approx(
            0.1 * length**0.5, rel=1e-4
        )
    assert_agrees(walks(2, 600), walks(15, 600, seed=1), dtw_distance)


@pytest.mark.parametrize(
    "given_as",
    [
        lambda rows: rows.tolist(),
        lambda rows: tuple(rows.astype(np.float32)),
        lambda rows: rows.astype(np.uint8),
        lambda rows: np.asfortranarray(rows, float),
        lambda rows: [np.repeat(row, 2)[::2] for row in rows],
        lambda rows: (row for row in rows),
    ],
)
def test_any_container_of_numbers(given_as):
    rows = np.random.default_rng(0).integers(0, 256, (4, 9))
    expected = [[plain_dtw(x, y) for y in rows] for x in rows]
    np.testing.assert_allclose(dtw_matrix(given_as(rows), given_as(rows)), expected, rtol=1e-4)


@pytest.mark.parametrize(
    ("b", "message"),
    [
        ([[1.0], []], "curve 1 of b is empty"),
        (np.empty((2, 0)), "curve 0 of b is empty"),
        ([[1, math.nan]], "curve 0 of b has a value that is not finite"),
        ([[1], [2], [-math.inf, 1]], "curve 2 of b has a value that is not finite"),
        ([1.0, 2.0], "flat sequence of numbers"),
        (np.ones((2, 3, 2)), "flat sequence of numbers"),
        ([["1"]], "flat sequence of numbers"),
        ([[1j]], "flat sequence of numbers"),
        ([[None]], "flat sequence of numbers"),
    ],
)
def test_a_bad_curve_is_named(b, message):
    with pytest.raises(ValueError, match=message):
        dtw_matrix([[1, 2]], b)
    with pytest.raises(ValueError, match=message.replace("of b", "of a")):
        dtw_matrix(b, [])


def test_a_processor_without_wide_vectors_agrees(tmp_path):
    a, b = [[0.0, 1, 5, 2, 2, 7, 3]], [[1.0, 4, 2], [6.0, 0, 0, 3, 8]]
    script = f"from gazepen.engine import dtw_matrix; print(*dtw_matrix({a}, {b})[0])"
    settings = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | settings)
    assert [*map(float, printed.split())] == pytest.approx([plain_dtw(a[0], y) for y in b])


@given(*[st.lists(st.integers(-9, 9), min_size=1, max_size=12)] * 2)
def test_the_alignment_is_a_path_whose_cost_is_the_distance(a, b):
    a, b = np.array(a, float), np.array(b, float)
    path = alignment(a, b)
    assert path[[0, -1]].tolist() == [[0, 0], [len(a) - 1, len(b) - 1]]
    assert {*map(tuple, np.diff(path, axis=0))} <= {(0, 1), (1, 0), (1, 1)}
    assert math.dist(a[path[:, 0]], b[path[:, 1]]) == pytest.approx(plain_dtw(a, b))
