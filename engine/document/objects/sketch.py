"""Ink that is handled as one object, with no body of its own."""

from .base import CanvasObject


class Sketch(CanvasObject, frozen=True):
    """Ink that is handled as one object, with no body of its own."""
