"""All of the paper's features for a stroke. Training and live prediction both come through here."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...numeric.compiled import kernel
from ...numeric.samples import Floats, Samples
from .distance import gaze_during, normalised_curve
from .dtw import dtw_matrix
from .idm import idm_features
from .variance import MAX_CLUSTERS, gaze_variances
from .zernike import zernike_moments

GAZE, IDM, ZERNIKE = FAMILIES = "gaze", "idm", "zernike"

Features = dict[str, Floats]
"""For each family, a matrix with a row for each stroke."""

PATH_POINTS = 150
"""The paper's resampling parameter, r."""


class StrokeMeasures(NamedTuple):
    """The measures of a stroke that depend on no fitted model."""

    curve_mm: Floats
    """The pen-to-gaze distance over normalised time, which is empty if there was no gaze."""
    variances_mm2: Floats
    idm: Floats
    zernike: Floats


def measure(pen: Samples, gaze: Samples, px_per_mm: float) -> StrokeMeasures:
    path = even_path(pen)
    return StrokeMeasures(
        normalised_curve(pen, gaze) / px_per_mm,
        gaze_variances(gaze_during(pen, gaze)) / px_per_mm**2,
        idm_features(path),
        zernike_moments(path),
    )


def features(strokes: Sequence[StrokeMeasures], characteristic_mm: Floats) -> Features:
    """The strokes' features, as a matrix for each family.

    The gaze features are the DTW distance to each characteristic curve, and then the variances.
    They are NaN for a stroke that has no gaze.
    """
    gaze = np.full((len(strokes), len(characteristic_mm) + MAX_CLUSTERS), np.nan)
    seen = [row for row, stroke in enumerate(strokes) if len(stroke.curve_mm)]
    curves = [strokes[row].curve_mm for row in seen]
    gaze[seen, :-MAX_CLUSTERS] = dtw_matrix(curves, characteristic_mm)
    gaze[:, -MAX_CLUSTERS:] = [stroke.variances_mm2 for stroke in strokes]
    return {
        GAZE: gaze,
        IDM: np.array([stroke.idm for stroke in strokes]),
        ZERNIKE: np.array([stroke.zernike for stroke in strokes]),
    }


@kernel
def even_path(pen: Samples) -> Floats:
    """`PATH_POINTS` rows of x and y, evenly spaced along the stroke, from their centre of mass."""
    travelled = np.zeros(len(pen))
    for row in range(1, len(pen)):
        dx, dy = pen[row, 1] - pen[row - 1, 1], pen[row, 2] - pen[row - 1, 2]
        travelled[row] = travelled[row - 1] + math.sqrt(dx * dx + dy * dy)

    path = np.zeros((PATH_POINTS, 2))
    if travelled[-1] == 0:
        return path
    after = 1
    for point in range(1, PATH_POINTS):
        wanted = travelled[-1] * (point / (PATH_POINTS - 1))
        while travelled[after] < wanted:
            after += 1
        share = (wanted - travelled[after - 1]) / (travelled[after] - travelled[after - 1])
        for axis in range(2):
            start, end = pen[after - 1, axis + 1], pen[after, axis + 1]
            path[point, axis] = start - pen[0, axis + 1] + share * (end - start)

    for axis in range(2):
        total = 0.0
        for point in range(PATH_POINTS):
            total += path[point, axis]
        for point in range(PATH_POINTS):
            path[point, axis] -= total / PATH_POINTS
    return path
