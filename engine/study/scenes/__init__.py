"""The kinds of scene that a trial can show."""

from .canvas import CanvasScene
from .catalog import CatalogScene

AnyScene = CanvasScene | CatalogScene
