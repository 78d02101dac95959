"""A kind of object."""

from gazepen.engine.document.objects.base import CanvasObject
from gazepen.engine.numeric.geometry import Rect


class Stamp(CanvasObject, frozen=True):
    icon = "star"

    @classmethod
    def natural_size(cls, text, content, room):
        return 120, 80

    def draw(self, drawing):
        drawing.box(Rect(0, 0, *self.size), "note")
        drawing.line(self.text, (10, 10), 100, 16)
        yield
