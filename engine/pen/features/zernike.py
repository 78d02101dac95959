"""Zernike moments (Khotanzad & Hong 1990), to order 12 as in Çığ & Sezgin (2015, Table 3)."""

import math

import numpy as np
from numpy.typing import NDArray

from ...numeric.compiled import kernel
from ...numeric.samples import Floats

ORDER = 12

RADIUS_PX = 64
"""The radius of the disc on which the stroke is drawn, about its centre of mass."""

MOMENTS = [(n, m) for n in range(2, ORDER + 1) for m in range(n % 2, n + 1, 2)]
"""Order and repetition. Orders 0 and 1 hold only the mass and its centre, which are fixed."""

_POWERS = ORDER // 2 + 1


def _polynomials() -> Floats:
    """For each moment, the weights that make it out of `_power_sums`."""
    weights = np.zeros((len(MOMENTS), ORDER + 1, _POWERS))
    for moment, (n, m) in enumerate(MOMENTS):
        half = (n - m) // 2
        for s in range(half + 1):
            coefficient = (-1) ** s * math.comb(n - s, s) * math.comb(n - 2 * s, half - s)
            weights[moment, m, half - s] = coefficient * (n + 1) / math.pi
    return weights.reshape(len(MOMENTS), -1)


_POLYNOMIALS = _polynomials().astype(complex)


def zernike_moments(path: Floats) -> Floats:
    """The 47 Zernike magnitudes of an `even_path`, with every point weighted equally."""
    return np.abs(_POLYNOMIALS @ _power_sums(path).ravel()) / len(path)


@kernel
def _power_sums(path: Floats) -> NDArray[np.complex128]:
    """At row m and column k, the sum of z^m |z|^2k over the inked pixels z of the unit disc."""
    farthest = 0.0
    for point in range(len(path)):
        farthest = max(farthest, path[point, 0] ** 2 + path[point, 1] ** 2)
    # A pixel's room is left so that rounding keeps every point inside the disc.
    scale = (RADIUS_PX - 1) / math.sqrt(farthest) if farthest > 0 else 0.0

    sums = np.zeros((ORDER + 1, _POWERS), np.complex128)
    for point in range(len(path)):
        x = np.rint(path[point, 0] * scale) / RADIUS_PX
        y = np.rint(path[point, 1] * scale) / RADIUS_PX
        turned = 1 + 0j
        for m in range(ORDER + 1):
            real, imaginary = turned.real, turned.imag
            for k in range((ORDER - m) // 2 + 1):
                sums[m, k] += complex(real, imaginary)
                real *= x * x + y * y
                imaginary *= x * x + y * y
            turned *= complex(x, y)
    return sums
