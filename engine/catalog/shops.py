"""Turns the product exports of Shopify and WooCommerce into one plain record for each product."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from html.parser import HTMLParser

from ..files.importers.tables import key_of
from .prices import price_value

LONGEST_DESCRIPTION = 400
_LONGEST_HTML = 10_000

Record = dict[str, str]
"""A row's cells that are not empty, by column."""
Records = dict[int, Record]
"""Records by the line on which each starts."""

_SHOPIFY_CATEGORIES = (
    *("type", "customproducttype"),
    *("productcategory", "category", "standardproducttype", "standardizedproducttype"),
)
_WOOCOMMERCE_COLUMNS = {"regularprice", "categories", "parent"}
_WOOCOMMERCE_TYPE = re.compile(r"simple|variable|variation|grouped|external")
_WOOCOMMERCE_ATTRIBUTE = re.compile("brands|tags|weight|length|width|height")
_METAFIELD = re.compile(r"(.+) \(product\.metafields\.(?!mm-google|shopify--).*\)")
_MARKUP = re.compile(r"</?[a-z][^<>]*>|&#?\w+;", re.IGNORECASE)
_INLINE_TAGS = {"a", "b", "em", "font", "i", "small", "span", "strong", "sub", "sup", "u"}


def shop_products(headings: Sequence[str], rows: Records) -> Records | None:
    """A shop's export as one record for each product, or None if it is no shop's export.

    Stock, tax and the like are left out. A product with variants takes their lowest price.
    """
    keys = {key_of(heading): heading for heading in headings}
    if "title" in keys and keys.keys() & {"handle", "urlhandle"} and "name" not in keys:
        read = _shopify
    elif {"type", "name"} <= keys.keys() and keys.keys() & _WOOCOMMERCE_COLUMNS:
        if not any(_WOOCOMMERCE_TYPE.match(row.get(keys["type"], "")) for row in rows.values()):
            return None
        read = _woocommerce
    else:
        return None
    keyed = {line: {key_of(at): row[at] for at in row} for line, row in rows.items()}
    return _with_short_categories(read(keyed, keys))


def plain_text(description: str) -> str:
    """The start of a description, without its HTML if it has any."""
    text = " ".join(without_html(description).split())
    return text if len(text) <= LONGEST_DESCRIPTION else f"{text[:LONGEST_DESCRIPTION]}…"


def without_html(text: str) -> str:
    """What a browser would show of a cell that holds HTML. Any other cell is left as it is."""
    if not _MARKUP.search(text, 0, _LONGEST_HTML):
        return text
    parser = _TextParser()
    parser.feed(text[:_LONGEST_HTML])
    parser.close()
    return " ".join("".join(parser.pieces).split())


def _shopify(rows: Records, headings: dict[str, str]) -> Records:
    """Reads Shopify's export, in which rows with the same handle are one product."""
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for line, row in rows.items():
        groups[_cell(row, "handle", "urlhandle") or str(line)].append(line)

    metafields = {key: at[1] for key in headings if (at := _METAFIELD.fullmatch(headings[key]))}
    products = {}
    for lines in groups.values():
        variants = [rows[line] for line in lines]
        whole = {key: cell for row in reversed(variants) for key, cell in row.items()}
        product = {
            "name": _cell(whole, "title"),
            "category": _cell(whole, *_SHOPIFY_CATEGORIES),
            "price": _lowest(_cell(row, "variantprice", "price") for row in variants),
            "caption": plain_text(_cell(whole, "bodyhtml", "description")),
            "image": _cell(whole, "imagesrc", "productimageurl", "variantimage"),
        }
        attributes = {"Vendor": _cell(whole, "vendor")}
        for number in (1, 2, 3):
            values = dict.fromkeys(_cell(row, f"option{number}value") for row in variants)
            if "Default Title" not in values:
                attributes[_cell(whole, f"option{number}name")] = ", ".join(filter(None, values))
        attributes |= {name: _cell(whole, key) for key, name in metafields.items()}
        products[lines[0]] = _record(product, attributes | {"Tags": _cell(whole, "tags")})
    return products


def _woocommerce(rows: Records, headings: dict[str, str]) -> Records:
    """Reads WooCommerce's export. A variation names its parent by SKU or id, or follows it."""
    prices = {line: _cell(row, "saleprice", "regularprice", "price") for line, row in rows.items()}
    lines = {
        reference: line
        for line, row in rows.items()
        for reference in (_cell(row, "sku"), f"id:{_cell(row, 'id')}")
        if reference not in ("", "id:")
    }
    variations: defaultdict[int | None, list[str]] = defaultdict(list)
    parents: list[int] = []
    for line, row in rows.items():
        if "variation" not in _cell(row, "type"):
            parents.append(line)
        elif parent := _cell(row, "parent"):
            variations[lines.get(parent)].append(prices[line])
        elif parents:
            variations[parents[-1]].append(prices[line])

    products = {}
    for line in parents:
        row = rows[line]
        members = [lines[each] for each in _listed(_cell(row, "groupedproducts")) if each in lines]
        description = _cell(row, "shortdescription", "description").replace("\\n", " ")
        paths = _listed(_cell(row, "categories"))
        product = {
            "name": plain_text(_cell(row, "name")),
            "category": plain_text(max(paths, key=lambda path: path.count(">"))),
            "price": prices[line]
            or _lowest([*variations[line], *map(prices.__getitem__, members)]),
            "caption": plain_text(description),
            "image": _listed(_cell(row, "images"))[0],
        }
        attributes = {
            name: ", ".join(_listed(_cell(row, key.replace("name", "values"))))
            for key, name in row.items()
            if re.fullmatch(r"attribute\d+name", key)
        }
        attributes |= {headings[key]: row[key] for key in filter(_WOOCOMMERCE_ATTRIBUTE.match, row)}
        products[line] = _record(product, attributes)
    return products


def _cell(row: Record, *keys: str) -> str:
    """The first of these columns that has a value."""
    return next((row[key] for key in keys if key in row), "")


def _listed(cell: str) -> list[str]:
    return [each.strip().replace("\\,", ",") for each in re.split(r"(?<!\\),", cell)]


def _lowest(prices: Iterable[str]) -> str:
    amounts = {price: amount for price in prices if (amount := price_value(price)) is not None}
    return min(amounts, key=amounts.__getitem__, default="")


def _record(fields: Record, attributes: Record) -> Record:
    named = {name.capitalize() if name in fields else name: at for name, at in attributes.items()}
    return {name: value for name, value in (fields | named).items() if name and value}


def _with_short_categories(products: Records) -> Records:
    """Shortens "Clothing > Winter" to "Winter", unless another category ends the same way."""
    paths: defaultdict[str, set[str]] = defaultdict(set)
    for product in products.values():
        if path := product.get("category"):
            paths[path.rpartition(">")[2].strip()].add(path)
    short = {path: last for last, alike in paths.items() for path in alike if len(alike) == 1}
    for product in products.values():
        if last := short.get(product.get("category", "")):
            product["category"] = last
    return products


class _TextParser(HTMLParser):
    """Gathers the text that a browser would show."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self._hidden = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if tag not in _INLINE_TAGS:
            self.pieces.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.pieces.append(data)
