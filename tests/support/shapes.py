"""Shapes as a hand draws them: leaning, wobbling, and not quite closed."""

import numpy as np

from gazepen.engine.numeric.paths import evenly_spaced

NAMES = ("line", "arrow", "rectangle", "triangle", "ellipse")


def drawn(name, rng, centre=(960, 600), wobble=0.015):
    size, aspect = rng.uniform(120, 450), rng.uniform(0.4, 1)
    barb = rng.uniform(0.12, 0.3) * np.exp(1j * np.radians(rng.uniform(20, 45)))
    corners = {
        "line": [0, 1],
        "arrow": [0, 1, 1 - barb, 1, 1 - barb.conjugate()],
        "rectangle": [0, 1, 1 + aspect * 1j, aspect * 1j, 0],
        "triangle": [0, 1, rng.uniform(0.1, 0.9) + (0.2 + aspect) * 1j, 0],
        "ellipse": [complex(np.cos(a), aspect * np.sin(a)) / 2 for a in np.linspace(0, 6.28, 60)],
    }[name]
    path = evenly_spaced(np.array(corners, complex), 120)
    if name not in ("line", "arrow"):
        path = np.tile(np.roll(path[:-1], rng.integers(119)), 2)[: rng.integers(113, 128)]
    knots = rng.normal(0, wobble, (2, 9 if name != "line" else 4)).T @ (1, 1j)
    path = path + np.interp(np.linspace(0, len(knots) - 1, len(path)), range(len(knots)), knots)
    path = (path - path.mean()) * size * np.exp(2j * np.pi * rng.random()) + complex(*centre)
    return [(round(point.real), round(point.imag)) for point in path]
