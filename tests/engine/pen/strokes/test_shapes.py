"""Tidying into polygons, elbows and arrows, and replaying what was tidied before there were any."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo import Driver
from gazepen.engine.pen.strokes.shapes import nearest_shape
from support.shapes import MORE_NAMES, drawn


def tidied(points):
    return nearest_shape(np.column_stack([np.arange(len(points)) / 60, points]), 3.8)


@pytest.mark.parametrize("name", MORE_NAMES)
def test_a_wobbly_stroke_becomes_the_shape_that_it_is_near(name):
    rng = np.random.default_rng(0)
    shapes = [tidied(drawn(name, rng)) for _ in range(40)]
    assert [shape and shape.name for shape in shapes].count(name.split()[-1]) >= 34


def test_an_elbow_is_square_and_keeps_its_arrowhead():
    shape = tidied([(100, 100), (300, 108), (295, 300), (280, 275)])
    legs = np.diff(shape.corners[: shape.route])
    assert (shape.name, len(shape.corners)) == ("elbow", 6)
    assert (legs[0].imag, legs[1].real) == pytest.approx((0, 0), abs=1e-6)


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=1, max_size=9))
def test_a_shape_lies_where_its_stroke_did(cells):
    shape = tidied(50.0 * np.array([*cells, cells[0]][: len(cells) + len(cells) % 2]))
    assert shape is None or np.abs(shape.corners - (150 + 150j)).max() < 300


def test_a_pentagon_that_was_recorded_as_an_ellipse_replays_as_one(tmp_path):
    corners = 300 + 300j + 100 * np.exp(2j * np.pi * np.array([*range(5), 0, 0, 0]) / 5)
    phases = ["down", *["move"] * 6, "up"]
    pen = [
        {"t": 0.4 * n, "pen": phase, "x": z.real, "y": z.imag}
        for n, (phase, z) in enumerate(zip(phases, corners.tolist(), strict=True))
    ]
    read = {"t": 2.8, "read": {"outcome": "draw", "tidied": True}}
    lines = [{"gazepen": 2, "recorded": True}, *pen[:-1], read, pen[-1]]
    (path := tmp_path / "old.jsonl").write_text("\n".join(map(json.dumps, lines)), "utf-8")
    assert Driver.replaying(path).result["strokes"][0]["shape"] == "ellipse"
    assert Driver.replaying(path, afresh=True).result["strokes"][0]["shape"] == "pentagon"
