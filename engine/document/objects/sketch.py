"""Sketches: ink that is grouped."""

from .base import CanvasObject


class Sketch(CanvasObject, frozen=True):
    """Ink that a document holds as one object. It has no body, so the pen writes through it."""

    solid = False
