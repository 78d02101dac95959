"""Long columns of numbers as lines of text, many times faster than a cell at a time."""

from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from ...files.tables import DECIMALS


def lines_of(
    columns: Sequence[NDArray[Any]],
    *,
    separator: str,
    missing: str,
    start: str = "",
    end: str = "\n",
) -> str:
    """A line for each row, with `missing` for NaN and None. Any text must be plain words."""
    cells = (each.round(DECIMALS) if each.dtype == float else each for each in columns)
    rows = list(zip(*(each.tolist() for each in cells), strict=True))
    if not rows:
        return ""
    text = msgspec.json.encode(rows).decode()[2:-2].replace('"', "").replace("null", missing)
    return start + text.replace(",", separator).replace(f"]{separator}[", end + start) + end


def flags(values: NDArray[Any]) -> NDArray[np.object_]:
    """The values as 0 and 1 without a decimal point, and None for NaN."""
    cells = np.nan_to_num(values).astype(int).astype(object)
    cells[np.isnan(values)] = None
    return cells
