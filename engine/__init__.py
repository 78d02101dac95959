"""The gazepen library, which reads strokes and gaze. It has no window, devices or clock."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .eyes.browsing.reader import BrowsingReader
    from .pen.commands import Intent
    from .pen.features.dtw import dtw_matrix
    from .pen.strokes.reader import StrokeReader
    from .pen.strokes.reading import Reading
    from .pen.strokes.target import Target

__all__ = ["BrowsingReader", "Intent", "Reading", "StrokeReader", "Target", "dtw_matrix"]

_HOMES = {
    "BrowsingReader": ".eyes.browsing.reader",
    "Intent": ".pen.commands",
    "Reading": ".pen.strokes.reading",
    "StrokeReader": ".pen.strokes.reader",
    "Target": ".pen.strokes.target",
    "dtw_matrix": ".pen.features.dtw",
}


def __getattr__(name: str) -> Any:
    # The names are imported lazily, since some load numba, which is slow.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_HOMES[name], __name__), name)
    return value
