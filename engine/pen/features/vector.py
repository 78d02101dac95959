"""All of the paper's features for a stroke. Training and live prediction both come through here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...numeric.samples import Floats, Samples
from .distance import gaze_during, normalised_curve
from .dtw import dtw_matrix
from .idm import idm_features
from .path import even_path
from .variance import MAX_CLUSTERS, gaze_variances
from .zernike import zernike_moments

GAZE, IDM, ZERNIKE = FAMILIES = "gaze", "idm", "zernike"

Features = dict[str, Floats]
"""For each family, a matrix with a row for each stroke."""


class StrokeMeasures(NamedTuple):
    """What can be said of a stroke before anything has been fitted."""

    curve_mm: Floats
    """Empty if there was no gaze."""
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
    """Gaze features are the distance to each characteristic curve, and then the variances.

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
