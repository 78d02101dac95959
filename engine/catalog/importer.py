"""Reads a catalog from a spreadsheet, or from a shop's export."""

import logging
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from ..errors import InputError
from ..files.importers.tables import Column, Table, key_of, open_table
from ..numeric.geometry import MAX_COORDINATE_PX, Rect
from .products import Catalog, Product
from .shops import Record, Records, plain_text, shop_products

MAX_PRODUCTS = 20_000
MAX_ROWS = 200_000
"""In a shop's export, each variant and each picture has a row."""
MAX_CATALOG_BYTES = 32 * 2**20
MAX_ATTRIBUTES = 200
MAX_PICTURE_WARNINGS = 10
NO_CATEGORY = "Other"

_HEADINGS = {
    "name": (
        "name productname itemname title producttitle itemtitle product item "
        "nom nombre nome produktname artikelname bezeichnung artikel produkt produit producto"
    ),
    "category": (
        "category categories productcategory productcategories itemcategory maincategory "
        "categoryname producttype department collection "
        "kategorie kategorien warengruppe catégorie catégories categoría categorías categoria type"
    ),
    "price": (
        "price productprice itemprice unitprice sellingprice retailprice regularprice listprice "
        "saleprice preis prix precio prezzo preço"
    ),
    "caption": (
        "caption shortdescription description productdescription itemdescription "
        "beschreibung descripción"
    ),
    "image": "image images productimage imageurl imagesrc imagelink imagefile picture photo bild",
}
"""For each field, the keys of its usual headings, best first."""
_RANKS = {
    key: (field, rank) for field in _HEADINGS for rank, key in enumerate(_HEADINGS[field].split())
}
_UNIT = re.compile(
    r"[(\[].*[)\]]|[ _,](in )?(usd|eur|gbp|chf|cad|aud|jpy|cny|inr)\b|[ _](in|ex)c?l?\W+(vat|tax)",
    re.IGNORECASE,
)
_LONGEST_HEADING = 100
_PLACE = ("x", "y", "width", "height")
_RULES = "-=_*`~ "
_TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum", "summe", "gesamt"}
_ADDRESS = re.compile(r"([a-z][a-z0-9+.-]+:)?//", re.IGNORECASE)
_CONTROLS_TO_SPACES = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")

_log = logging.getLogger(__name__)


def read_catalog(path: Path, encoding: str | None = None) -> Catalog:
    """The products in a table. A missing picture is logged, and its product gets none."""
    if path.stat().st_size > MAX_CATALOG_BYTES:
        raise InputError(f"a catalog may be at most {MAX_CATALOG_BYTES >> 20} MB", path)
    # A lone "Product" or "Title" may be a title, so it is taken only if no fuller header is found.
    tests = [_has_name_and_more, lambda cells: "name" in _fields(cells)]
    with open_table(path, tests, "a catalog needs 'name' or 'title'", encoding=encoding) as table:
        headings = list(map(_tidy, table.headings))
        rows = _read_rows(table, headings)
    records = shop_products(headings, rows)
    if records is None:
        records = _plain_records(table, headings, rows)
    _check_records(records, table)

    # Without x and y, a width and a height are the product's own, and so attributes.
    fixed = _is_fixed(headings)
    rects = _read_rects(table, records) if fixed else {}
    spellings = _usual_spellings(each.get("category", NO_CATEGORY) for each in records.values())
    categories = [spellings[each.get("category", NO_CATEGORY)] for each in records.values()]
    names = _distinct([each["name"] for each in records.values()], categories)
    images = _find_images(records, path)
    reserved = {*_HEADINGS, *(_PLACE if fixed else ())}
    return Catalog(
        Product(
            name=name,
            category=category,
            price=record.get("price", ""),
            caption=record.get("caption", ""),
            image=images.get(line),
            attributes=tuple(pair for pair in record.items() if pair[0] not in reserved),
            rect=rects.get(line),
        )
        for (line, record), name, category in zip(records.items(), names, categories, strict=True)
    )


def _fields(headings: Sequence[str]) -> dict[str, int]:
    """The column of each field that has one. "Price" is best, then the first like "Price (€)"."""
    plain = (unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]) for heading in headings)
    keys = [key_of(_UNIT.sub("", heading)) for heading in plain]
    found = sorted(
        (_RANKS[key], not headings[index].isalpha(), index)
        for index, key in enumerate(keys)
        if key in _RANKS
    )
    return {field: index for (field, _), _, index in reversed(found)}


def _has_name_and_more(cells: Sequence[str]) -> bool:
    fields = _fields(cells)
    return "name" in fields and len(fields) > 1


def _is_fixed(headings: Sequence[str]) -> bool:
    return {"x", "y"} <= set(map(key_of, headings))


def _tidy(text: str) -> str:
    text = text if text.isprintable() else text.translate(_CONTROLS_TO_SPACES)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _read_rows(table: Table, headings: list[str]) -> Records:
    """Empty cells, unnamed columns, ruled lines and repeats of the header are left out."""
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


def _plain_records(table: Table, headings: list[str], rows: Records) -> Records:
    """Fields under their standard names, and attributes under the user's."""
    names = {headings[index]: field for field, index in _fields(headings).items()}
    if _is_fixed(headings):
        names |= {heading: key_of(heading) for heading in headings if key_of(heading) in _PLACE}
    if sum(map(bool, headings)) - len(names) > MAX_ATTRIBUTES:
        cause = f"a catalog may have at most {MAX_ATTRIBUTES} attributes"
        raise InputError(cause, table.path, table.header_line)
    names |= {at: at.capitalize() for at in headings if at in _HEADINGS and at not in names}
    described = {at for at in names if names[at] == "caption" and key_of(at) != "caption"}
    records = {
        line: {names.get(at, at): plain_text(row[at]) if at in described else row[at] for at in row}
        for line, row in rows.items()
    }
    return {
        line: record
        for number, (line, record) in enumerate(records.items())
        if not _is_total(record) and (number or not _is_units(record))
    }


def _is_total(record: Record) -> bool:
    return key_of(record.get("name", "")) in _TOTALS and "category" not in record


def _is_units(record: Record) -> bool:
    """Whether a row just below the headings is of the kind that says (EUR) or kg."""
    has_digits = any(map(str.isdigit, "".join(record.values())))
    return not (has_digits or "name" in record or "category" in record)


def _check_records(records: Records, table: Table) -> None:
    if not records:
        raise InputError("there are no products below the headings", table.path, table.header_line)
    for count, (line, record) in enumerate(records.items()):
        if count == MAX_PRODUCTS:
            raise InputError(f"a catalog may hold {MAX_PRODUCTS:,} products", table.path, line)
        if "name" not in record:
            raise InputError("this row has no name; give it one or remove it", table.path, line)


def _distinct(names: Sequence[str], categories: Sequence[str]) -> list[str]:
    """A name that several categories share gets its category, and any other repeat a number."""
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


def _find_images(records: Records, path: Path) -> dict[int, str]:
    """An address is never fetched. A file of its name beside the catalog stands in for it."""
    folder = path.parent.absolute()
    found, missing, addresses = {}, [], 0
    for line, record in records.items():
        if not (name := record.get("image", "").replace("\\", "/")):
            continue
        is_address = _ADDRESS.match(name) and not Path(name).is_relative_to(folder)
        picture = folder / (Path(unquote(name.partition("?")[0])).name if is_address else name)
        with suppress(OSError, ValueError):  # No file can have such a name.
            if picture.is_file():
                found[line] = str(picture)
                continue
        if is_address:
            addresses += 1
        else:
            missing.append(InputError(f"the picture {record['image']!r} is missing", path, line))

    for fault in missing[:MAX_PICTURE_WARNINGS]:
        _log.warning("%s", fault)
    if unlisted := missing[MAX_PICTURE_WARNINGS:]:
        _log.warning("%s: %d more pictures are missing", path, len(unlisted))
    if addresses:
        advice = "gazepen fetches nothing, so save the pictures beside this file"
        _log.warning("%s: pictures given as addresses: %d; %s", path, addresses, advice)
    return found
