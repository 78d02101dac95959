"""One stroke's paper features beside the same from libraries: python -m benchmarks.speed.features

The peer is built from dtaidistance, scikit-learn, SciPy and mahotas, each in its quickest form.
"""

from functools import partial

import mahotas
import numpy as np
from scipy import ndimage
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from gazepen.engine.numeric.samples import Floats, Samples, between
from gazepen.engine.pen.commands import Intent
from gazepen.engine.pen.features import distance, idm, zernike
from gazepen.engine.pen.features.vector import PATH_POINTS, features, measure
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.people import Person
from gazepen.engine.simulation.tasks import perform
from gazepen.engine.simulation.tracker import Tracker

from .dtw import peer_matrix
from .timing import side_by_side

CHARACTERISTIC_CURVES = 15
PATHS_MM = (52.5, 105, 210)
SCREEN = Screen()


def ours(pen: Samples, gaze: Samples, curves: Floats) -> list[Floats]:
    return [rows[0] for rows in features([measure(pen, gaze, SCREEN.px_per_mm)], curves).values()]


def peer(pen: Samples, gaze: Samples, curves: Floats) -> list[Floats]:
    travelled = np.r_[0, np.hypot(*np.diff(pen[:, 1:], axis=0).T).cumsum()]
    path = interpolate(np.linspace(0, travelled[-1], PATH_POINTS), travelled, pen[:, 1:])
    path -= path.mean(axis=0)
    return [peer_gaze(pen, gaze, curves), peer_idm(path), peer_zernike(path)]


def interpolate(wanted: Floats, known: Floats, points: Floats) -> Floats:
    return np.column_stack([np.interp(wanted, known, axis) for axis in points.T])


def peer_gaze(pen: Samples, gaze: Samples, curves: Floats) -> Floats:
    start_s, end_s = pen[[0, -1], 0]
    gaze = between(gaze[~np.isnan(gaze[:, 1])], start_s, end_s)
    times = np.linspace(start_s, end_s, round((end_s - start_s) * distance.RATE_HZ) + 1)
    eye, tip = (interpolate(times, stream[:, 0], stream[:, 1:]) for stream in (gaze, pen))
    curve = ndimage.gaussian_filter1d(
        np.hypot(*(eye - tip).T) / SCREEN.px_per_mm,
        distance.SMOOTHING_SIGMA,
        radius=distance.SMOOTHING_TAPS // 2,
        mode="nearest",
    )
    curve = np.interp(np.linspace(start_s, end_s, distance.CURVE_LENGTH), times, curve)
    points = gaze[:, 1:] / SCREEN.px_per_mm
    scatter = [KMeans(k, n_init=1, random_state=0).fit(points).inertia_ for k in (1, 2, 3)]
    return np.r_[peer_matrix([curve], list(curves))[0], np.divide(scatter, len(points))]


def peer_idm(path: Floats) -> Floats:
    spread = path.std(axis=0)
    cells = path / spread.clip(spread.max() / idm.MAX_STRETCH) * (idm.GRID - 1) / (2 * idm.SPAN_SD)
    columns, rows = np.floor(cells + idm.GRID / 2).astype(int).clip(0, idm.GRID - 1).T
    dx, dy = np.gradient(cells, axis=0).T
    degrees = np.degrees(np.arctan2(dy, dx))
    images = np.zeros((5, idm.GRID, idm.GRID))
    for image, reference in zip(images, (0, 45, 90, 135), strict=False):
        apart = abs((degrees - reference + 90) % 180 - 90)
        np.maximum.at(image, (rows, columns), 1 - apart / 45)
    images[4, rows[[0, -1]], columns[[0, -1]]] = 1
    blurred = ndimage.gaussian_filter(
        images, idm.BLUR_SIGMA, radius=idm.BLUR_TAPS // 2, mode="constant", axes=(1, 2)
    )
    return ndimage.maximum_filter(blurred, (1, 3, 3))[:, ::2, ::2].ravel()


def peer_zernike(path: Floats) -> Floats:
    radius = zernike.RADIUS_PX
    pixels = np.rint(path * (radius - 1) / np.hypot(*path.T).max()).astype(int) + radius
    image = np.zeros((2 * radius + 1, 2 * radius + 1))
    np.add.at(image, tuple(pixels.T), 1)
    return mahotas.features.zernike_moments(image, radius, zernike.ORDER, (radius, radius))[2:]


def main() -> None:
    rng = np.random.default_rng(0)
    curves = abs(rng.normal(size=(CHARACTERISTIC_CURVES, distance.CURVE_LENGTH)).cumsum(axis=1))
    print("stroke             gazepen µs   peer µs   ratio   difference: gaze     IDM  Zernike")
    for intent in (Intent.DRAW, Intent.DRAG):
        for path_mm in PATHS_MM:
            end = 300 + 0.8 * path_mm * SCREEN.px_per_mm, 300 + 0.6 * path_mm * SCREEN.px_per_mm
            pen, gaze = perform(Person(), Tracker(), intent, (300, 300), end, SCREEN, rng)
            jobs = partial(ours, pen, gaze, curves), partial(peer, pen, gaze, curves)
            pairs = zip(*(job() for job in jobs), strict=True)
            apart = "".join(f"{abs(a - b).max() / b.max():9.0e}" for a, b in pairs)
            ours_s, peer_s = side_by_side(*jobs)
            print(
                f"{intent.value} of {path_mm:5} mm{ours_s * 1e6:13.0f}{peer_s * 1e6:10.0f}"
                f"{peer_s / ours_s:7.0f}×{apart:>36}"
            )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
