"""A preview of where connectors would go if a selection were moved."""

from collections.abc import Iterator

from ..numeric.transform import IDENTITY, Transform
from .connectors import follow_anchors
from .document import Change, Document, Entity
from .ink import CANVAS, Ink
from .selection import Selection


class Followers:
    """The connectors that are anchored in a selection and are no part of it, in canvas units."""

    def __init__(self, selection: Selection) -> None:
        document = selection.document
        tidied = [ink for layer in document.layers.values() for ink in layer.tidied.values()]
        self._objects = [item for item in selection.objects if not item.pinned]
        names = {item.id for item in self._objects}
        chosen = {id for ids in selection.ink_ids.values() for id in ids.tolist() if tidied}
        moving = names | {ink.id for ink in tidied if ink.id in chosen or ink.owner in names}

        def on_canvas(ink: Ink) -> Ink:
            return ink.transformed(document.placement_of(ink.owner) or IDENTITY, CANVAS)

        self.connectors = [
            on_canvas(ink)
            for ink in tidied
            if ink.tidied and ink.id not in moving and not moving.isdisjoint(ink.tidied.anchors)
        ]
        anchors = {each for ink in self.connectors if ink.tidied for each in ink.tidied.anchors}
        shapes = [on_canvas(ink) for ink in tidied if ink.id in anchors]
        self._shapes = [ink for ink in shapes if ink.id in moving]
        objects = (item for item in document.stacked if item.id in anchors or item.id in names)
        self._still: list[Entity] = [*objects, *shapes, *self.connectors]

    def after(self, transform: Transform) -> Iterator[Ink]:
        """The connectors once the selection has taken this transform. The document is untouched."""
        if not self.connectors:
            return
        moves = [Change(item, item.transformed(transform)) for item in self._objects]
        moves += (Change(ink, ink.transformed(transform, CANVAS)) for ink in self._shapes)
        trial = Document(self._still)
        trial.apply(moves)
        trial.apply(list(follow_anchors(trial, moves)))
        yield from trial.ink_with(ink.id for ink in self.connectors)
