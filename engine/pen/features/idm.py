"""Image deformation model features (Ouyang & Davis 2009), as set by Çığ & Sezgin (2015, Table 3).

Five small images of a stroke, blurred and halved: four for its orientation and one for its ends.
"""

import math

import numpy as np

from ...numeric.compiled import kernel, subroutine
from ...numeric.samples import Floats

ORIENTATIONS = 4
GRID = 24

IDM_NAMES = [
    f"{image}, row {row}, column {column}"
    for image in ("0°", "45°", "90°", "135°", "ends")
    for row, column in np.ndindex(GRID // 2, GRID // 2)
]

SPAN_SD = 2.5
"""The images' reach each way from the centre of mass, in standard deviations."""

MAX_STRETCH = 10.0
"""The limit on stretching one axis more than the other, which would magnify a line's tremor."""

BLUR_TAPS = 25
BLUR_SIGMA = 3.0


def _blur_matrix() -> Floats:
    """The matrix of a Gaussian blur along one axis, with zero padding."""
    reach = BLUR_TAPS // 2
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / BLUR_SIGMA) ** 2)
    shifts = [np.eye(GRID, k=shift) for shift in range(-reach, reach + 1)]
    return np.average(shifts, axis=0, weights=bell)


_BLUR = _blur_matrix()


def idm_features(path: Floats) -> Floats:
    """The 720 features of an `even_path`."""
    return _halve(_BLUR @ _render(path) @ _BLUR).ravel()


@kernel
def _render(path: Floats) -> Floats:
    images = np.zeros((ORIENTATIONS + 1, GRID, GRID))
    x_cells, y_cells = _cells_per_px(path)
    last = len(path) - 1
    for point in range(len(path)):
        row, column = _cell(path[point, 1] * y_cells), _cell(path[point, 0] * x_cells)
        if point == 0 or point == last:
            images[ORIENTATIONS, row, column] = 1

        before, after = max(point - 1, 0), min(point + 1, last)
        dx, dy = path[after, 0] - path[before, 0], path[after, 1] - path[before, 1]
        # The ink is shared between the two orientations on either side of its own.
        angle = math.atan2(dy * y_cells, dx * x_cells) * ORIENTATIONS / math.pi
        below = math.floor(angle)
        for nearby in range(below, below + 2):
            image = nearby % ORIENTATIONS
            images[image, row, column] = max(images[image, row, column], 1 - abs(angle - nearby))
    return images


@subroutine
def _cells_per_px(path: Floats) -> tuple[float, float]:
    x_squares = y_squares = 0.0
    for point in range(len(path)):
        x_squares += path[point, 0] ** 2
        y_squares += path[point, 1] ** 2
    x_sd, y_sd = math.sqrt(x_squares / len(path)), math.sqrt(y_squares / len(path))
    least_sd = max(x_sd, y_sd) / MAX_STRETCH
    if least_sd == 0:
        return 0.0, 0.0
    cells_per_sd = (GRID - 1) / (2 * SPAN_SD)
    return cells_per_sd / max(x_sd, least_sd), cells_per_sd / max(y_sd, least_sd)


@subroutine
def _cell(offset: float) -> int:
    """The grid cell at an offset from the centre, clamped to the grid."""
    return min(max(math.floor(offset + GRID / 2), 0), GRID - 1)


@kernel
def _halve(images: Floats) -> Floats:
    """Downsamples by max pooling, over 3×3 blocks with a stride of 2."""
    halved = np.empty((len(images), GRID // 2, GRID // 2))
    tallest = np.empty(GRID)
    for image in range(len(images)):
        for row in range(0, GRID, 2):
            for column in range(GRID):
                tallest[column] = max(
                    images[image, max(row - 1, 0), column],
                    images[image, row, column],
                    images[image, row + 1, column],
                )
            for column in range(0, GRID, 2):
                halved[image, row // 2, column // 2] = max(
                    tallest[max(column - 1, 0)], tallest[column], tallest[column + 1]
                )
    return halved
