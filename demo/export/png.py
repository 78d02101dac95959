"""The canvas as pixels."""

import math
from pathlib import Path

import pygame

from ...engine.document.document import Document
from ...engine.numeric.geometry import Frame, Rect
from ..ui.painter import Painter, to_image
from ..ui.pictures import Pictures
from ..ui.theme import Theme
from ..views import scene

SCALE = 2
MOST_PIXELS = 36_000_000
LONGEST_SIDE_PX = 16_000


def write_png(document: Document, page: Rect, theme: Theme, path: Path) -> None:
    """At twice the size for sharpness, or as large as the limits allow."""
    scale = min(
        SCALE,
        math.sqrt(MOST_PIXELS / (page.width * page.height)),
        LONGEST_SIDE_PX / max(page.width, page.height),
    )
    surface = pygame.Surface((math.ceil(page.width * scale), math.ceil(page.height * scale)), 0, 32)
    surface.fill(theme.paper)
    view = Frame(scale, -page.x * scale, -page.y * scale)
    painter = Painter(surface, Pictures())
    scene.finish(scene.paint_canvas(painter, document, document.stacked, view, theme))
    to_image(surface).save(path, "PNG", compress_level=3)
