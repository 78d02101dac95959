"""Pictures at the sizes in which they are shown, decoded away from the frame."""

import logging
import math
import threading
from collections import deque
from pathlib import Path

import pygame

from ... import content
from ...engine.errors import InputError
from ...engine.importers import pictures
from ...engine.importers.pictures import raster, svg
from ...engine.numeric.geometry import Rect
from .sprites import surface_cache

Source = bytes | str | Path
"""A picture's bytes, or its path."""

Size = tuple[int, int]

PLACEHOLDER = content.PICTURES / "placeholder.svg"
LARGEST_DECODED_PIXELS = 6_000_000

log = logging.getLogger(__name__)


class Pictures:
    """With `background`, a size that is not ready yet is stood in for by the last one that was."""

    def __init__(self, *, background: bool = False) -> None:
        self.arrivals = 0
        self.arrived_at: dict[Source, int] = {}
        """For each picture, what `arrivals` was when it last came in."""
        self._background = background
        self._ready = surface_cache(96)
        self._latest: dict[Source, Size] = {}
        self._waiting: dict[Source, Size] = {}
        self._arrived: deque[tuple[Source, Size, pygame.Surface]] = deque()
        self._lock = threading.Lock()
        self._working = False

    @property
    def busy(self) -> bool:
        return self._working or bool(self._arrived)

    def get(self, source: Source, box: Size) -> tuple[pygame.Surface | None, bool]:
        """The picture fitted to `box` or standing in for that, and whether it is final."""
        shrink = min(math.sqrt(LARGEST_DECODED_PIXELS / (box[0] * box[1])), 1)
        box = math.ceil(box[0] * shrink), math.ceil(box[1] * shrink)
        if (source, box) in self._ready:
            return self._ready[source, box], True
        # A picture that was pushed out at this very size would be pushed out again while waiting.
        if not self._background or self._latest.get(source) == box:
            surface = self._ready[source, box] = fitted(source, box)
            return surface, True
        self._request(source, box)
        return self._ready.get((source, self._latest.get(source))), False

    def collect(self) -> None:
        """Takes in what has been decoded since the last frame."""
        while self._arrived:
            source, box, surface = self._arrived.popleft()
            self._ready[source, box] = surface
            self._latest[source] = box
            self.arrivals += 1
            self.arrived_at[source] = self.arrivals

    def _request(self, source: Source, box: Size) -> None:
        with self._lock:
            self._waiting.pop(source, None)
            self._waiting[source] = box
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, name="pictures", daemon=True).start()

    def _work(self) -> None:
        """Newest first: older requests may have scrolled out of sight."""
        while True:
            with self._lock:
                if not self._waiting:
                    self._working = False
                    return
                source, box = self._waiting.popitem()
            self._arrived.append((source, box, fitted(source, box)))
            with self._lock:
                if self._waiting.get(source) == box:
                    del self._waiting[source]


def fitted(source: Source, box: Size) -> pygame.Surface:
    """As large as fits in `box`. What cannot be read is shown as the placeholder."""
    try:
        data = source if isinstance(source, bytes) else Path(source).read_bytes()
        rect = Rect(0, 0, *box).fitted(*pictures.size_of(data))
        size = max(round(rect.width), 1), max(round(rect.height), 1)
        if pictures.is_svg(data):
            image = svg.render(data, size)
        else:
            image = raster.decode(data, size).convert("RGBA")
        # Blits are many times faster with the channels in the screen's order.
        return pygame.image.frombuffer(image.tobytes("raw", "BGRA"), image.size, "BGRA")
    except (InputError, OSError, pygame.error) as error:
        if source == PLACEHOLDER:
            raise
        log.warning("%s: %s", "a picture" if isinstance(source, bytes) else source, error)
        return fitted(PLACEHOLDER, box)
