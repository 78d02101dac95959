"""Finding a clear place for a new note, list or text."""

import itertools
import math

from ..document.document import Document
from ..document.ink import CANVAS
from ..numeric.geometry import Point, Rect

_STEPS = 12
"""How many places are tried across the window, and down it."""


def has_ink(document: Document, box: Rect) -> bool:
    """Whether ink that would be drawn over a new object lies in this box of the canvas."""
    if (loose := document.layers.get(CANVAS)) and loose.boxes_near(box).size:
        return True
    return any(
        layer.boxes_near(item.placement.inverse.bounds(box)).size
        for item in document.shown
        if (layer := document.layers.get(item.id)) and document.extent_of(item).overlaps(box)
    )


def clear_centre(document: Document, box: Rect, window: Rect) -> Point:
    """The nearest place on the canvas for `box` that has no ink and, if possible, no object.

    If the `window` has no such place, it lies beside all the ink, out of view.
    """
    room = Rect.around(
        window.centre, max(window.width - box.width, 0), max(window.height - box.height, 0)
    )
    shares = [step / _STEPS for step in range(_STEPS + 1)]
    grid = itertools.product(shares, shares)
    centres = [(room.x + across * room.width, room.y + down * room.height) for across, down in grid]
    centres.sort(key=lambda centre: math.dist(centre, box.centre))
    others = [
        item.bounds
        for item in document.shown
        if item is not document.open_pdf and item.bounds.overlaps(window)
    ]
    places = [box, *(Rect.around(centre, box.width, box.height) for centre in centres)]
    # The sort is stable, so the nearest still come first among those that cover no object.
    places.sort(key=lambda place: any(map(place.overlaps, others)))
    if place := next((place for place in places if not has_ink(document, place)), None):
        return place.centre
    inked = (
        placement.bounds(layer.bounds).right
        for owner, layer in document.layers.items()
        if layer and (placement := document.placement_of(owner))
    )
    return max(inked) + 0.6 * box.width, box.centre[1]
