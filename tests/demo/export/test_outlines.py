import numpy as np
import pytest
import shapely

from gazepen.demo.export.outlines import discs_of, outlines_of
from gazepen.demo.ui.stamp import discs
from gazepen.engine.document.ink import CANVAS, Ink, Nib

PX_PER_MM = 4


def strokes(seed):
    """Dots, ticks and wandering lines, finely and coarsely sampled, with and without pressure."""
    rng = np.random.default_rng(seed)
    for count in (1, 2, 3, 40, 1, 25):
        steps = np.exp(1j * rng.normal(0, 0.5, count).cumsum()) * rng.choice([1, 3, 20])
        pen = np.column_stack([np.arange(count) / 100, steps.cumsum().real, steps.cumsum().imag])
        pressures = 0.2 + 0.02 * np.arange(count) if rng.random() < 0.5 else ()
        nib = Nib("red", rng.choice([0.4, 2]), highlighter=bool(rng.random() < 0.2))
        yield Ink.written(0, CANVAS, nib, pen, PX_PER_MM, pressures)


def area_of(x, y, radii):
    circles = shapely.buffer(shapely.points(x, y), radii)
    return shapely.union_all(
        shapely.convex_hull(shapely.union(circles, [*circles[1:], circles[-1]]))
    )


@pytest.mark.parametrize("seed", range(5))
def test_an_outline_is_the_line_that_the_screen_draws(seed):
    inks = list(strokes(seed))
    corners, counts = outlines_of(inks)
    for ink, polygon in zip(inks, np.split(corners * PX_PER_MM, counts.cumsum()[:-1]), strict=True):
        on_screen = area_of(*discs(ink, 1).T)
        exported = shapely.make_valid(
            shapely.Polygon(np.c_[polygon.real, polygon.imag]), method="structure"
        )
        assert on_screen.buffer(1).contains(exported)
        assert exported.buffer(1).contains(on_screen)


def test_a_stroke_does_not_depend_on_its_neighbours_in_the_batch():
    inks = [ink for ink in strokes(0) if ink.sample_count < 4]
    alone = np.concatenate([discs_of([ink]).centres for ink in inks])
    assert discs_of(inks).centres == pytest.approx(alone, abs=1e-4)
