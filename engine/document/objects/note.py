"""A card of typed text."""

from .base import CanvasObject


class Note(CanvasObject, frozen=True):
    """A card of typed text."""
