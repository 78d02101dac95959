"""Finding things by place, for an edit that asks about many places."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from .geometry import Rect
from .samples import Floats

Thing = TypeVar("Thing")


class BoxIndex(Generic[Thing]):
    """Things and their upright boxes, which are measured at the first search."""

    def __init__(self, things: Sequence[Thing], box_of: Callable[[Thing], Rect]) -> None:
        self._things = things
        self._box_of = box_of

    def meeting(self, area: Rect) -> list[Thing]:
        """The things whose boxes overlap or touch the area, in their original order."""
        left, top, right, bottom = self._edges
        meets = (left <= area.right) & (right >= area.x) & (top <= area.bottom) & (bottom >= area.y)
        return [self._things[place] for place in np.flatnonzero(meets).tolist()]

    @cached_property
    def _edges(self) -> tuple[Floats, ...]:
        x, y, width, height = np.reshape(list(map(self._box_of, self._things)), (-1, 4)).T.copy()
        return x, y, x + width, y + height
