"""The fitted models that ship with gazepen."""

from functools import cache
from os import PathLike
from pathlib import Path

from .models import Parts, decode_parts

_FOLDER = Path(__file__).parents[2] / "content" / "models"


def load_parts(model: str | PathLike[str] | bytes | None = None) -> Parts:
    """The shipped parts, with those of a model file, or of its bytes, in their place."""
    if model is None:
        return dict(_shipped_parts())
    return _shipped_parts() | decode_parts(model if isinstance(model, bytes) else Path(model))


@cache
def _shipped_parts() -> Parts:
    files = sorted(_FOLDER.glob("*.npz"))
    return {name: part for path in files for name, part in decode_parts(path).items()}
