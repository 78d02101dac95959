"""A photograph or drawing, perhaps with a caption."""

from .base import CanvasObject


class Picture(CanvasObject, frozen=True):
    """A photograph or drawing, perhaps with a caption."""
