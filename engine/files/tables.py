"""Writing CSV tables that spreadsheets and statistics programs both read as they are meant."""

import csv
import math
from collections.abc import Iterable, Sequence
from pathlib import Path

DECIMALS = 6
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    # The byte order mark tells spreadsheets that this is UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(cell, columns))
        writer.writerows(map(cell, row) for row in rows)


def cell(value: object) -> object:
    """A value as a CSV cell: 0 or 1 for a bool, empty for NaN, and text never as a formula."""
    if isinstance(value, float):
        return None if math.isnan(value) else round(value, DECIMALS)
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_FORMULA_STARTS) else value
    return int(value) if isinstance(value, bool) else value
