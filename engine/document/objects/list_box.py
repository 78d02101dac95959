"""A titled list of rows that scrolls."""

from .base import CanvasObject


class ListBox(CanvasObject, frozen=True, tag="list"):
    """A titled list of rows that scrolls."""
