"""Shapes as a hand draws them: leaning, wobbling, and not quite closed."""

import numpy as np

from gazepen.engine.numeric.paths import evenly_spaced

NAMES = ("line", "arrow", "rectangle", "triangle", "ellipse")
MORE_NAMES = ("diamond", "parallelogram", "pentagon", "hexagon", "elbow", "one-barbed arrow")


def drawn(name, rng, centre=(960, 600), wobble=0.015):
    size, aspect = rng.uniform(120, 450), rng.uniform(0.4, 1)
    barb = rng.uniform(0.12, 0.3) * np.exp(1j * np.radians(rng.uniform(20, 45)))
    down = aspect * 1j
    corners = {
        "line": [0, 1],
        "arrow": [0, 1, 1 - barb, 1, 1 - barb.conjugate()],
        "one-barbed arrow": [0, 1, 1 - barb * 0.7],
        "elbow": [0, 1, 1 + down] if size < 280 else [0, 0.5, 0.5 + down, 1 + down],
        "rectangle": [0, 1, 1 + down, down, 0],
        "triangle": [0, 1, rng.uniform(0.1, 0.9) + (0.2 + aspect) * 1j, 0],
        "ellipse": [complex(np.cos(a), aspect * np.sin(a)) / 2 for a in np.linspace(0, 6.28, 60)],
        "diamond": [0, 0.6 - 0.6 * down, 1.2, 0.6 + 0.6 * down, 0],
        "parallelogram": [0, 1, 1 + down - 0.45 * aspect, down - 0.45 * aspect, 0],
        "pentagon": 0.7 * np.exp(2j * np.pi * np.arange(6) / 5),
        "hexagon": 0.8 * np.exp(2j * np.pi * np.arange(7) / 6),
    }[name]
    path = evenly_spaced(np.array(corners, complex), 120)
    if abs(path[-1] - path[0]) < 0.01:
        path = np.tile(np.roll(path[:-1], rng.integers(119)), 2)[: rng.integers(113, 128)]
    knots = rng.normal(0, wobble, (2, 9 if name != "line" else 4)).T @ (1, 1j)
    path = path + np.interp(np.linspace(0, len(knots) - 1, len(path)), range(len(knots)), knots)
    # A square that stands on its corner is a diamond.
    turn = rng.uniform(-0.1, 0.1) if name in ("diamond", "elbow") else 2 * np.pi * rng.random()
    turn = turn % 0.5 if name in ("rectangle", "parallelogram") else turn
    path = (path - path.mean()) * size * np.exp(1j * turn) + complex(*centre)
    return [(round(point.real), round(point.imag)) for point in path]
