"""The pen's path as a shape, without its timing."""

import math

import numpy as np

from ...numeric.compiled import kernel
from ...numeric.samples import Floats, Samples

PATH_POINTS = 150
"""The paper's resampling parameter, r."""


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
