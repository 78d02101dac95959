"""Transforming and indexing many strokes at once."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.document.ink import CANVAS, Ink, Nib, transformed
from gazepen.engine.document.ink_layer import InkLayer
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.numeric.transform import Transform


def stroke(id, seed):
    rng = np.random.default_rng(seed)
    count = rng.integers(1, 9)
    pen = np.column_stack([np.arange(count) / 100, rng.uniform(0, 300, (count, 2))])
    return Ink.written(id, CANVAS, Nib(width_mm=rng.uniform(0.3, 3)), pen, 4, rng.random(count))


@pytest.mark.parametrize("factor", [1, 2.5, -1, 1j, 0.3 - 0.4j])
def test_strokes_transformed_together_are_as_if_each_had_been_written_there(factor):
    strokes, way = [stroke(id, id) for id in range(20)], Transform(factor, 70 - 20j)
    for before, after in zip(strokes, transformed(strokes, way, "a"), strict=True):
        pen = np.column_stack([before.offsets[:, 0], way.points(before.points)])
        written = Ink.written(before.id, "a", before.nib, pen, 4 * abs(factor))
        assert (after.id, after.owner, after.pressures) == (before.id, "a", before.pressures)
        assert after.offsets == pytest.approx(written.offsets, abs=1e-3)
        assert (*after.origin, *after.bounds, after.width) == pytest.approx(
            (*written.origin, *written.bounds, written.width), abs=1e-3
        )
    assert transformed([], way, "a") == []


@given(st.lists(st.dictionaries(st.integers(0, 30), st.none() | st.integers(0, 999)), max_size=6))
def test_a_layer_finds_just_the_strokes_that_its_updates_have_left(updates):
    layer, left, area = InkLayer(), {}, Rect(0, 0, 90, 90)
    for seeds in updates:
        strokes = {id: None if seed is None else stroke(id, seed) for id, seed in seeds.items()}
        layer.update(strokes)
        left = {id: ink for id, ink in sorted((left | strokes).items()) if ink}
        assert list(layer) == list(left.values())
        assert layer.near(area) == [ink for ink in left.values() if ink.bounds.overlaps(area)]
