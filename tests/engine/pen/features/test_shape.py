"""The features of the pen's path alone: IDM and Zernike."""

from math import factorial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from gazepen.engine.pen.features.idm import idm_features
from gazepen.engine.pen.features.vector import even_path
from gazepen.engine.pen.features.zernike import zernike_moments


def path_through(points):
    return even_path(np.column_stack([np.zeros(len(points)), points]))


SCRIBBLE = np.random.default_rng(0).normal(size=(25, 2)).cumsum(axis=0)


def test_points_are_evenly_spaced_however_the_pen_was_sampled():
    path = path_through([(0, 0), (0, 0), (1, 0), (100, 0), (100, 49), (100, 49)])
    corner = [(x, 0) for x in range(101)] + [(100, y) for y in range(1, 50)]
    np.testing.assert_allclose(path, corner - np.mean(corner, axis=0), atol=1e-9)


def test_idm_agrees_with_scipy():
    path = path_through(SCRIBBLE)
    unit = path / path.std(axis=0)
    images = np.zeros((5, 24, 24))
    for index, (point, (dx, dy)) in enumerate(zip(unit, np.gradient(unit, axis=0), strict=True)):
        column, row = (min(max(round((value + 2.5) / 5 * 23), 0), 23) for value in point)
        cosines = [np.cos(np.arctan2(dy, dx) - np.radians(45 * turn)) for turn in range(4)]
        ink = [*(1 - np.degrees(np.arccos(np.abs(cosines))) / 45), index in (0, 149)]
        images[:, row, column] = np.maximum(images[:, row, column], ink)
    blurred = ndimage.gaussian_filter(images, 3, radius=12, mode="constant", axes=(1, 2))
    expected = ndimage.maximum_filter(blurred, (1, 3, 3))[:, ::2, ::2]
    np.testing.assert_allclose(idm_features(path), expected.ravel(), atol=1e-7)


@pytest.mark.parametrize(("end", "image"), [((9, 0), 0), ((9, 9), 1), ((0, -9), 2), ((-9, 9), 3)])
def test_a_straight_line_inks_only_its_own_orientation(end, image):
    ink = idm_features(path_through([(0, 0), end])).reshape(5, -1).sum(axis=1)
    assert np.flatnonzero(ink > 1e-9).tolist() == [image, 4]


def test_zernike_agrees_with_the_textbook_polynomials():
    path = path_through(SCRIBBLE)
    z = np.rint(path * 63 / np.hypot(*path.T).max()) @ [1, 1j] / 64

    def moment(n, m):
        radial = sum(
            (-1) ** s
            * factorial(n - s)
            / (factorial(s) * factorial((n + m) // 2 - s) * factorial((n - m) // 2 - s))
            * abs(z) ** (n - 2 * s)
            for s in range((n - m) // 2 + 1)
        )
        return (n + 1) / np.pi * abs(np.mean(radial * np.exp(-1j * m * np.angle(z))))

    expected = [moment(n, m) for n in range(2, 13) for m in range(n + 1) if (n - m) % 2 == 0]
    assert zernike_moments(path) == pytest.approx(expected)


def test_zernike_ignores_place_size_and_rotation():
    turned = 40 * SCRIBBLE @ [[0.6, 0.8], [-0.8, 0.6]] + 500
    before, after = (zernike_moments(path_through(points)) for points in (SCRIBBLE, turned))
    assert after == pytest.approx(before, abs=0.05 * before.max())


@given(st.lists(st.tuples(st.floats(-1e6, 1e6), st.floats(-1e6, 1e6)), min_size=1))
def test_any_path_has_720_and_47_finite_features(points):
    path = path_through(points)
    assert np.isfinite(idm_features(path)).sum() == 720
    assert np.isfinite(zernike_moments(path)).sum() == 47
