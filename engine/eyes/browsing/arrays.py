"""Checks on the arrays of a model part, which may come from any file."""

import numpy as np

from ...errors import InputError
from ...files.models import Arrays


def checked_arrays(arrays: Arrays, shapes: dict[str, tuple[int, ...]], part: str) -> Arrays:
    """The named arrays of a part, each of which must hold finite floats in the given shape."""
    for name, shape in shapes.items():
        array = arrays.get(name, np.empty(0))
        if array.shape != shape or array.dtype.kind != "f" or not np.isfinite(array).all():
            raise InputError(f"the model's {part} part is damaged, or from another version")
    return {name: arrays[name] for name in shapes}
