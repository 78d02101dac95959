"""Small pictures of documents, made while they are being shown and stored nowhere."""

from collections.abc import Iterator
from contextlib import suppress

import pygame

from ...engine.document.store import read_document
from ...engine.errors import InputError
from ...engine.numeric.geometry import Rect
from ..background import Jobs, awaited, reporting, thread_pool
from ..storage.recent import RecentDocument
from ..ui.sprites import surface_of
from ..ui.theme import Theme
from ..ui.widgets import Ui

LARGEST_PREVIEWED_BYTES = 512 * 2**20

_MOST_BOXES_TALL = 12


class Thumbnails:
    """Draws one document at a time, between frames, and only those that are asked for."""

    def __init__(self) -> None:
        self._made: dict[RecentDocument, pygame.Surface | None] = {}
        self._jobs = Jobs("Drawing a thumbnail")
        self._frame: Ui | None = None

    def get(self, ui: Ui, document: RecentDocument, box: Rect) -> pygame.Surface | None:
        """None until it is ready, and for good if the document cannot be read."""
        if document not in self._made:
            ui.animate()
            if not self._jobs:
                self._jobs.add(self._make(document, (int(box.width), int(box.height)), ui.theme))
            if ui is not self._frame:
                self._frame = ui
                self._jobs.advance()
        return self._made.get(document)

    def _make(self, recent: RecentDocument, box: tuple[int, int], theme: Theme) -> Iterator[None]:
        from ..export.png import rendering

        surface = None
        with reporting("Drawing a thumbnail"), suppress(InputError, OSError), thread_pool() as pool:
            if recent.path.stat().st_size <= LARGEST_PREVIEWED_BYTES:
                saved = yield from awaited(pool.submit(read_document, recent.path))
                extent, (width, height) = saved.document.extent(), box
                # Long notes would be a sliver, so their top is shown.
                boxes = _MOST_BOXES_TALL if extent and extent.height > 2 * extent.width else 1
                image = yield from rendering(saved.document, (width, boxes * height), theme)
                surface = surface_of(image.crop((0, 0, image.width, min(image.height, height))))
        self._made[recent] = surface
