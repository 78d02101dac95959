"""Fits the simulated hand's two timings to single human strokes, and prints their quartiles.

python -m benchmarks.models.hand DATA
"""

import sys
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares

from gazepen.engine.numeric.paths import positions
from gazepen.engine.numeric.samples import Samples
from gazepen.engine.simulation.hand import Aimed, Steered

from .. import sized
from ..accuracy.recordings import DRAGS, STRAIGHT, directness_of, read_drawings
from ..accuracy.scripts import print_table

STROKES = sized(250, 5)
PHASES = np.linspace(0, 1, 41)
LIMITS = {
    Aimed: ((-0.2, 0.25, 0.4, 0, 0.65), (0.24, 0.9, 1.3, 0.64, 1.1)),
    Steered: ((0, -0.3, 0.6), (1, 0.5, 1.8)),
}


def fitted(kind: type[Aimed | Steered], pen: Samples) -> list[float]:
    """The timing's parameters, then the stroke's bow and its duration."""
    path, times = positions(pen) - positions(pen)[0], pen[:, 0] - pen[0, 0]
    path = np.interp(PHASES, times / times[-1], path / path[-1])

    def misfit(values: np.ndarray) -> np.ndarray:
        done = kind(*values).progress(PHASES)
        return done / done[-1] - path.real

    timing = least_squares(misfit, np.mean(LIMITS[kind], axis=0), bounds=LIMITS[kind]).x
    waves = np.sin(np.pi * np.outer(path.real.clip(0, 1), (1, 2)))
    return [*timing, abs(np.linalg.lstsq(waves, path.imag, rcond=None)[0][0]), times[-1]]


def main(data: Path) -> None:
    drawings, rng = read_drawings(data), np.random.default_rng(0)
    mice, fingers = ([each.strokes[0] for each in drawings if each.source == s] for s in DRAGS[:2])
    ink = [pen for each in drawings if not each.source.drags for pen in each.strokes]
    lines = [pen for pen in ink if directness_of(pen) > STRAIGHT]
    sets = ("Mouse drags", Aimed, mice), ("Lines", Steered, lines), ("Finger drags", Aimed, fingers)
    for title, kind, pens in sets:
        fits = [fitted(kind, pens[at]) for at in rng.choice(len(pens), STROKES)]
        rows = [[f"{x:.3f}" for x in row] for row in np.percentile(fits, (25, 50, 75), axis=0)]
        print_table(f"{title}: quartiles", [*kind._fields, "bow", "seconds"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
