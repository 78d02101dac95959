"""Reads a catalog from CSV, as spreadsheets save it."""

import logging
import math
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..catalog.products import Catalog, Product
from ..errors import InputError
from ..events.actions import MAX_COORDINATE_PX
from ..numeric.geometry import Rect
from .tables import Column, Table, key_of, open_table

MAX_PRODUCTS = 20_000
MAX_CATALOG_BYTES = 32 * 2**20
MAX_COLUMNS = 200
MAX_PICTURE_WARNINGS = 10

_REQUIRED = ("name", "category")
_FIELDS = (*_REQUIRED, "price", "caption", "image")
_PLACE = ("x", "y", "width", "height")
_CONTROLS_TO_SPACES = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")

_Records = dict[int, dict[str, str]]
"""For each line, its cells by field or attribute name."""

_log = logging.getLogger(__name__)


def read_catalog(path: Path) -> Catalog:
    """A picture that is missing is logged as a warning, and its product gets none."""
    if path.stat().st_size > MAX_CATALOG_BYTES:
        raise InputError(f"a catalog may be at most {MAX_CATALOG_BYTES >> 20} MB", path)
    with open_table(path, _is_header, "a catalog needs 'name' and 'category'") as table:
        names = _column_names(table)
        records = _read_records(table, names)
    _check_names(records, path)

    # Without x and y, a width and a height are the product's own, and so attributes.
    fixed = {"x", "y"} <= set(names)
    rects = _read_rects(table, records) if fixed else {}
    categories = _usual_spellings(record["category"] for record in records.values())
    images = _find_images(records, path)
    reserved = _FIELDS + _PLACE if fixed else _FIELDS
    return Catalog(
        Product(
            name=record["name"],
            category=categories[record["category"]],
            price=record.get("price", ""),
            caption=record.get("caption", ""),
            image=images.get(line),
            attributes=tuple(pair for pair in record.items() if pair[0] not in reserved),
            rect=rects.get(line),
        )
        for line, record in records.items()
    )


def _is_header(cells: list[str]) -> bool:
    return set(map(key_of, cells)).issuperset(_REQUIRED)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_CONTROLS_TO_SPACES).split())


def _column_names(table: Table) -> list[str]:
    """Fields in their standard spelling, attributes in the user's, and "" for unnamed columns."""
    keys = [key_of(heading) for heading in table.headings]
    fields = _FIELDS + _PLACE if {"x", "y"} <= set(keys) else _FIELDS
    names = [
        key if key in fields else _tidy(heading)
        for key, heading in zip(keys, table.headings, strict=True)
    ]
    named = list(filter(None, names))
    if len(named) > MAX_COLUMNS:
        cause = f"a catalog may have at most {MAX_COLUMNS} columns"
        raise InputError(cause, table.path, table.header_line)
    for name in named:
        table.only([index for index, other in enumerate(names) if other == name])
    return names


def _read_records(table: Table, names: list[str]) -> _Records:
    """Empty cells are left out."""
    records: _Records = {}
    for line, cells in table.rows():
        if len(records) == MAX_PRODUCTS:
            raise InputError(f"a catalog may hold {MAX_PRODUCTS:,} products", table.path, line)
        if any(map(str.strip, cells[len(names) :])):
            raise table.too_wide(line)
        pairs = zip(names, map(_tidy, cells), strict=False)
        records[line] = {name: value for name, value in pairs if name and value}
    if not records:
        raise InputError("there are no products below the headings", table.path, table.header_line)
    return records


def _check_names(records: _Records, path: Path) -> None:
    first_lines: dict[str, int] = {}
    for line, record in records.items():
        if "name" not in record:
            raise InputError("this row has no name; give it one or remove it", path, line)
        name = record["name"]
        if "category" not in record:
            raise InputError(f"{name!r} has no category; give it one or remove it", path, line)
        if (first := first_lines.setdefault(name, line)) != line:
            raise InputError(f"{name!r} is already the name on line {first}", path, line)


def _read_rects(table: Table, records: _Records) -> dict[int, Rect]:
    """A place for every product, or for none if those columns are empty."""
    columns = [
        Column(name, [record.get(name, "") for record in records.values()]) for name in _PLACE
    ]
    if not any(any(column.cells) for column in columns):
        return {}
    values = [numbers.tolist() for numbers in table.numbers(list(records), columns)]
    rects = dict(zip(records, map(Rect, *values), strict=True))
    for line, rect in rects.items():
        for name, value in zip(_PLACE, rect, strict=True):
            lowest = -MAX_COORDINATE_PX if name in ("x", "y") else 0
            if math.isnan(value):
                cause = f"{name} is missing; a fixed layout needs x, y, width and height throughout"
                raise InputError(cause, table.path, line)
            if not lowest < value < MAX_COORDINATE_PX:
                cause = f"{name} must lie between {lowest:,.0f} and {MAX_COORDINATE_PX:,.0f} pixels"
                raise InputError(cause, table.path, line)
    return rects


def _usual_spellings(categories: Iterable[str]) -> dict[str, str]:
    """Maps "Toys", "toys" and "Toys." to whichever of them is most common."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for category in categories:
        spellings[unicodedata.normalize("NFKC", category).casefold().rstrip(".")][category] += 1
    return {
        spelling: counts.most_common(1)[0][0]
        for counts in spellings.values()
        for spelling in counts
    }


def _find_images(records: _Records, path: Path) -> dict[int, str]:
    named = {line: record["image"] for line, record in records.items() if "image" in record}
    found = {}
    for line, name in named.items():
        picture = (path.parent / name.replace("\\", "/")).absolute()
        with suppress(OSError, ValueError):  # No file can have such a name.
            if picture.is_file():
                found[line] = str(picture)

    missing = [line for line in named if line not in found]
    for line in missing[:MAX_PICTURE_WARNINGS]:
        _log.warning("%s", InputError(f"the picture {named[line]!r} is missing", path, line))
    if unlisted := missing[MAX_PICTURE_WARNINGS:]:
        _log.warning("%s: %d more pictures are missing", path, len(unlisted))
    return found
