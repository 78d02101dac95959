"""The fitted models that ship with gazepen."""

from collections.abc import Iterator, Mapping
from functools import cache
from os import PathLike
from pathlib import Path

from .models import Arrays, Parts, decode_parts

_FOLDER = Path(__file__).parents[2] / "content" / "models"


def load_parts(model: str | PathLike[str] | bytes | None = None) -> Parts:
    """The shipped model parts, overridden by those of any model file, or of its bytes."""
    if model is None:
        return _ShippedParts()
    return {**_ShippedParts(), **decode_parts(model if isinstance(model, bytes) else Path(model))}


class _ShippedParts(Mapping[str, Arrays]):
    """The shipped parts by name. Each has a file of that name, which is read when first used."""

    def __getitem__(self, name: str) -> Arrays:
        if name not in _names():
            raise KeyError(name)
        return _part(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_names())

    def __len__(self) -> int:
        return len(_names())


@cache
def _names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.npz"))


@cache
def _part(name: str) -> Arrays:
    return decode_parts(_FOLDER / f"{name}.npz")[name]
