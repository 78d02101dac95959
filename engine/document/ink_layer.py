"""All the ink of one owner, with an index that finds strokes by place."""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from ..numeric.geometry import Rect
from ..numeric.samples import Floats
from .ink import Ink, boxes_of

_DEPTH = attrgetter("depth")


class InkLayer:
    """All the ink of one owner."""

    def __init__(self, strokes: Iterable[Ink] = ()) -> None:
        self.tidied: dict[int, Ink] = {}
        """The layer's tidied shapes and connectors, by id."""
        self._strokes: dict[int, Ink] = {}
        self._has_pieces = False
        # Left, top, right, bottom and id, a column for each stroke that was ever here.
        self._table: Floats = np.empty((5, 0))
        self._slots: dict[int, int] = {}
        self.update({ink.id: ink for ink in strokes})

    def __len__(self) -> int:
        return len(self._strokes)

    def __iter__(self) -> Iterator[Ink]:
        return (self._strokes[id] for id in sorted(self._strokes))

    def __getitem__(self, id: int) -> Ink:
        return self._strokes[id]

    def unordered(self) -> Iterable[Ink]:
        return self._strokes.values()

    @property
    def bounds(self) -> Rect:
        """The box around all the layer's strokes, of which there must be at least one."""
        return _around(self._table)

    def update(self, strokes: Mapping[int, Ink | None]) -> None:
        """Puts each stroke in place of any with its id. None removes that stroke."""
        slots = self._slots
        for id in self.tidied.keys() & strokes.keys():
            del self.tidied[id]
        gone = [id for id, ink in strokes.items() if ink is None and id in self._strokes]
        for id in gone:
            del self._strokes[id]
        self._table[:, [slots[id] for id in gone]] = np.nan
        put = {id: ink for id, ink in strokes.items() if ink is not None}
        self._strokes |= put
        self.tidied |= {id: ink for id, ink in put.items() if ink.tidied is not None}
        self._has_pieces |= any(ink.cut_from is not None for ink in put.values())
        places = [slots.setdefault(id, len(slots)) for id in put]
        if len(slots) > self._table.shape[1]:
            self._table = np.hstack([self._table, np.full((5, len(slots)), np.nan)])
        x, y, width, height = boxes_of(list(put.values())).T
        self._table[:, places] = x, y, x + width, y + height, list(put)

    def near(self, area: Rect) -> list[Ink]:
        """The strokes whose bounds meet `area`, lowest first."""
        strokes = self.having(np.sort(self.boxes_near(area)[4]).astype(int).tolist())
        return sorted(strokes, key=_DEPTH) if self._has_pieces else strokes

    def boxes_near(self, area: Rect) -> Floats:
        """Left, top, right, bottom and id, with a column for each stroke that meets `area`."""
        _, top, _, bottom, _ = self._table[:, : len(self._slots)]
        table = self._table.take(np.flatnonzero((top <= area.bottom) & (bottom >= area.y)), axis=1)
        return table.compress((table[0] <= area.right) & (table[2] >= area.x), axis=1)

    def bounds_of(self, ids: NDArray[np.int64]) -> Rect:
        """The box around the strokes with these ids, of which there must be at least one."""
        table = self._table[:, : len(self._slots)]
        present = np.nan_to_num(table[4], nan=-1).astype(np.int64)
        chosen = np.isin(present, ids)
        return _around(table if chosen.all() else table[:, chosen])

    def among(self, ids: set[int]) -> list[Ink]:
        """The layer's strokes that have one of these ids. Unknown ids are ignored."""
        return self.having(sorted(self._strokes.keys() & ids))

    def having(self, ids: Iterable[int]) -> list[Ink]:
        """The strokes with these ids, in this order. Each id must be in the layer."""
        return list(map(self._strokes.__getitem__, ids))


def _around(table: Floats) -> Rect:
    left, top = np.fmin.reduce(table[:2], axis=1).tolist()
    right, bottom = np.fmax.reduce(table[2:4], axis=1).tolist()
    return Rect.spanning((left, top), (right, bottom))
