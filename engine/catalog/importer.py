"""Reads a catalog from a spreadsheet, or from a shop's export."""

import logging
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..files.importers.tables import Column, Table, key_of, open_table
from ..files.importers.text import WORKBOOK_SUFFIXES
from ..numeric.geometry import MAX_COORDINATE_PX, Rect
from .columns import (
    AUTOMATIC,
    FIELDS,
    Columns,
    ImportOptions,
    column_called,
    draft_lines,
    field_columns,
)
from .images import find_images
from .prices import shown_price
from .products import Catalog, Product
from .shops import Record, Records, plain_text, shop_products, without_html

MAX_PRODUCTS = 20_000
MAX_ROWS = 200_000
"""The most rows. It exceeds `MAX_PRODUCTS`, since shops give each variant its own row."""
MAX_CATALOG_BYTES = 32 * 2**20
MAX_ATTRIBUTES = 200
PREVIEW_ROWS = 4
NO_CATEGORY = "Other"

_PLACE = ("x", "y", "width", "height")
_RULES = "-=_*`~ "
_TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum", "summe", "gesamt"}
_CONTROLS_TO_SPACES = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")

_LOOKS = {
    "price": ("price", re.compile(r"^\D{0,12}\d[\d\s.,'’-]*\D{0,12}$")),
    "image": (
        "picture",
        re.compile(r"//|\.(png|jpe?g|gif|webp|svg|bmp|tiff?|hei[cf]|avif)\b", re.I),
    ),
}
"""For the fields whose loss is reported, what a message calls each and how its cells look."""

_log = logging.getLogger(__name__)


class ImportedCatalog(NamedTuple):
    """A catalog, and what the user should know about how its file was read."""

    catalog: Catalog
    guessed_encoding: str | None
    """The encoding that was taken for a file that is not Unicode, unless the user gave one."""
    unrecognised: Sequence[str]
    """Which of "price" and "picture" no heading gave, although a column looks like it."""
    drafts: int
    """How many products were left out as drafts or archived."""


class Preview(NamedTuple):
    """The top of a table, from which the user can choose its columns and encoding."""

    headings: list[str]
    rows: list[Record]
    fields: dict[str, str]
    """The heading that each field would be taken from."""
    encoding: str | None
    """The encoding in which the file was read, or None for a workbook."""


def read_catalog(path: Path, options: ImportOptions = AUTOMATIC) -> Catalog:
    """The products in a table. Whatever was guessed, missed or left out is logged."""
    return import_catalog(path, options).catalog


def preview_catalog(path: Path, options: ImportOptions = AUTOMATIC) -> Preview:
    """The first rows of a table, even if it cannot be read as a catalog with these options."""
    with _open(path, options, guess=True) as table:
        headings = list(map(_tidy, table.headings))
        rows = [dict(zip(headings, map(_tidy, cells), strict=False)) for cells in table.peek(50)]
    empty = [at for at, heading in enumerate(headings) if not any(row.get(heading) for row in rows)]
    fields = field_columns(headings, options.columns, empty)
    return Preview(
        list(dict.fromkeys(filter(None, headings))),
        rows[:PREVIEW_ROWS],
        {field: headings[index] for field, index in fields.items()},
        None if path.suffix.lower() in WORKBOOK_SUFFIXES else table.lines.encoding,
    )


def import_catalog(path: Path, options: ImportOptions = AUTOMATIC) -> ImportedCatalog:
    """Does what `read_catalog` does, and also returns what it logs."""
    with _open(path, options) as table:
        headings = list(map(_tidy, table.headings))
        rows = _read_rows(table, headings)
    if (shop_records := shop_products(headings, rows)) is None:
        everything = _plain_records(table, headings, rows, options.columns)
    else:
        everything = _with_chosen_columns(shop_records, headings, rows, options.columns)
    drafts = draft_lines(headings, rows) & everything.keys()
    records = {line: record for line, record in everything.items() if line not in drafts}
    _check_records(records, table, len(drafts))
    catalog = _catalog_of(records, table)

    notices = [] if options.encoding else table.encoding_notice("--catalog-encoding")
    encoding = table.lines.encoding if notices else None
    missed = _unrecognised(catalog, records, options.columns)
    if missed:
        words = " or ".join(_LOOKS[field][0] for field in missed)
        example = ",".join(f"{field}=HEADING" for field in missed)
        notices.append(
            f"no {words} column was recognised; name it with --catalog-columns {example}"
        )
    if drafts:
        notices.append(f"products left out as drafts or archived: {len(drafts):,}")
    for notice in notices:
        _log.warning("%s: %s", path, notice)
    return ImportedCatalog(catalog, encoding, [_LOOKS[field][0] for field in missed], len(drafts))


def _open(path: Path, options: ImportOptions, guess: bool = False) -> AbstractContextManager[Table]:
    if path.stat().st_size > MAX_CATALOG_BYTES:
        raise InputError(f"a catalog may be at most {MAX_CATALOG_BYTES >> 20} MB", path)
    named = {field for field, heading in options.columns.chosen.items() if heading}

    def has_fields(count: int, cells: list[str]) -> bool:
        fields = field_columns(list(map(_tidy, cells)), options.columns)
        return fields.keys() >= {"name", *named} and len(fields) >= count

    wanted = [repr(heading) for heading in options.columns.chosen.values() if heading]
    expected = f"a catalog needs {' and '.join(wanted)}, as its columns were named"
    if "name" not in named:
        also = f", and {' and '.join(wanted)} as named" if wanted else ""
        expected = f"a catalog needs 'name' or 'title' (or --catalog-columns name=HEADING){also}"
    # A lone "Product" or "Title" may be a title, so it is taken only if no fuller header is found.
    tests = [partial(has_fields, 2), partial(has_fields, 1)]
    return open_table(
        path, tests, expected, encoding=options.encoding, max_bytes=MAX_CATALOG_BYTES, guess=guess
    )


def _catalog_of(records: Records, table: Table) -> Catalog:
    # Without x and y, a width and a height are the product's own, and so attributes.
    fixed = _is_fixed(table.headings)
    rects = _read_rects(table, records) if fixed else {}
    spellings = _usual_spellings(each.get("category", NO_CATEGORY) for each in records.values())
    categories = [spellings[each.get("category", NO_CATEGORY)] for each in records.values()]
    names = _distinct([each["name"] for each in records.values()], categories)
    images = find_images(records, table.path)
    reserved = {*FIELDS, *(_PLACE if fixed else ())}
    return Catalog(
        Product(
            name=name,
            category=category,
            price=shown_price(record.get("price", "")),
            caption=record.get("caption", ""),
            image=images.get(line),
            attributes=tuple(
                (heading, text)
                for heading, cell in record.items()
                if heading not in reserved and (text := without_html(cell))
            ),
            rect=rects.get(line),
        )
        for (line, record), name, category in zip(records.items(), names, categories, strict=True)
    )


def _is_fixed(headings: Sequence[str]) -> bool:
    return {"x", "y"} <= set(map(key_of, headings))


def _tidy(text: str) -> str:
    text = text if text.isprintable() else text.translate(_CONTROLS_TO_SPACES)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _read_rows(table: Table, headings: list[str]) -> Records:
    """Reads the rows, without empty cells, unnamed columns, rules or repeats of the header."""
    folded = [heading.casefold() for heading in headings]
    for heading, count in Counter(filter(None, folded)).items():
        if count > 1:
            table.only([index for index, other in enumerate(folded) if other == heading])
    rows: Records = {}
    for line, cells in table.rows():
        if len(rows) == MAX_ROWS:
            raise InputError(f"a catalog may have {MAX_ROWS:,} rows", table.path, line)
        if any(map(str.strip, cells[len(headings) :])):
            raise table.too_wide(line)
        pairs = (
            (at, _tidy(cell)) for at, cell in zip(headings, cells, strict=False) if at and cell
        )
        row = {heading: cell for heading, cell in pairs if cell}
        if any(cell != heading and cell.strip(_RULES) for heading, cell in row.items()):
            rows[line] = row
    return rows


def _plain_records(table: Table, headings: list[str], rows: Records, columns: Columns) -> Records:
    """The rows as records, with fields under standard names and attributes under the user's."""
    filled = set().union(*rows.values())
    empty = [index for index, heading in enumerate(headings) if heading not in filled]
    fields = {field: headings[at] for field, at in field_columns(headings, columns, empty).items()}
    if _is_fixed(headings):
        fields |= {key_of(heading): heading for heading in headings if key_of(heading) in _PLACE}
    attributes = {
        at: at.capitalize() if at in FIELDS else at
        for at in headings
        if at and at not in fields.values()
    }
    if len(attributes) > MAX_ATTRIBUTES:
        cause = f"a catalog may have at most {MAX_ATTRIBUTES} attributes"
        raise InputError(cause, table.path, table.header_line)
    is_description = key_of(fields.get("caption", "")) != "caption"

    def record_of(row: Record) -> Record:
        record = {field: row[at] for field, at in fields.items() if at in row}
        if is_description and "caption" in record:
            record["caption"] = plain_text(record["caption"])
        return record | {attributes[at]: cell for at, cell in row.items() if at in attributes}

    records = {line: record_of(row) for line, row in rows.items()}
    return {
        line: record
        for number, (line, record) in enumerate(records.items())
        if not _is_total(record) and (number or not _is_units(record))
    }


def _with_chosen_columns(
    records: Records, headings: list[str], rows: Records, columns: Columns
) -> Records:
    """A shop's records, with each field that the user chose taken from the product's first row."""
    for field, name in columns.chosen.items():
        index = column_called(name, headings)
        for line, record in records.items():
            record.pop(field, None)
            if index is not None and (cell := rows[line].get(headings[index])):
                record[field] = plain_text(cell) if field == "caption" else cell
    return records


def _unrecognised(catalog: Catalog, records: Records, columns: Columns) -> list[str]:
    """The fields that no product has, although an attribute looks like one."""
    values = [value for each in catalog.products.values() for _, value in each.attributes]
    return [
        field
        for field, (_, look) in _LOOKS.items()
        if field not in columns.chosen
        and not any(field in record for record in records.values())
        and any(map(look.search, values))
    ]


def _is_total(record: Record) -> bool:
    return key_of(record.get("name", "")) in _TOTALS and "category" not in record


def _is_units(record: Record) -> bool:
    """Whether a row just below the headings gives units, such as (EUR) or kg."""
    has_digits = any(map(str.isdigit, "".join(record.values())))
    return not (has_digits or "name" in record or "category" in record)


def _check_records(records: Records, table: Table, drafts: int) -> None:
    if drafts and not records:
        cause = f"every product is marked as a draft or archived ({drafts:,} in all)"
        raise InputError(cause, table.path)
    if not records:
        raise InputError("there are no products below the headings", table.path, table.header_line)
    for count, (line, record) in enumerate(records.items()):
        if count == MAX_PRODUCTS:
            raise InputError(f"a catalog may hold {MAX_PRODUCTS:,} products", table.path, line)
        if "name" not in record:
            raise InputError("this row has no name; give it one or remove it", table.path, line)


def _distinct(names: Sequence[str], categories: Sequence[str]) -> list[str]:
    """Makes names unique, by adding the category if that differs, and otherwise a number."""
    homes = Counter(name for name, _ in set(zip(names, categories, strict=True)))
    repeats: Counter[str] = Counter()
    taken: dict[str, None] = {}
    for name, category in zip(names, categories, strict=True):
        distinct = stem = f"{name} ({category})" if homes[name] > 1 else name
        while distinct in taken:
            repeats[stem] += 1
            distinct = f"{stem} ({repeats[stem] + 1})"
        taken[distinct] = None
    return list(taken)


def _read_rects(table: Table, records: Records) -> dict[int, Rect]:
    """Each product's rectangle in a fixed layout, or none if those columns are empty."""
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
