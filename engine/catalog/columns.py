"""Which of a table's columns hold a product's name, price and other fields, or mark a draft."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from ..files.importers.tables import key_of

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
FIELDS = tuple(_HEADINGS)

_RANKS = {
    key: (field, rank) for field in _HEADINGS for rank, key in enumerate(_HEADINGS[field].split())
}
_UNIT = re.compile(
    r"[(\[].*[)\]]|[ _,](in )?(usd|eur|gbp|chf|cad|aud|jpy|cny|inr)\b|[ _](in|ex)c?l?\W+(vat|tax)",
    re.IGNORECASE,
)
_LONGEST_HEADING = 100
_DRAFT_WORDS = (
    "draft|archived?|trash|entwurf|archiviert|brouillon|archivé|borrador|archivado|bozza|rascunho"
)
_DRAFT_MARKS = {
    r"(product|post|item|listing)?(status|state)|statut|estado|stato": _DRAFT_WORDS,
    r"(is)?(draft|archived)": "1|true|yes|y|x",
    r"(is)?published|veröffentlicht|publié|publicado|pubblicato": f"'?-1|{_DRAFT_WORDS}",
}
"""Patterns for the keys of headings, and for the cells under them that mark a draft."""


class Columns(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The heading that the user chose for each field: None to recognise one, or "" for none."""

    name: str | None = None
    category: str | None = None
    price: str | None = None
    caption: str | None = None
    image: str | None = None

    @classmethod
    def parse(cls, text: str) -> "Columns":
        """Reads `name=HEADING,price=HEADING`. Raises `ValueError` with a message for the user."""
        chosen = {}
        for pair in re.split(r",(?=\s*\w+\s*=)", text):
            word, equals, heading = pair.partition("=")
            field = key_of(word).replace("picture", "image")
            if not equals or field not in FIELDS:
                raise ValueError(
                    f"{pair!r} is not one of {', '.join(FIELDS)}, then = and a heading"
                )
            chosen[field] = heading.strip()
        return cls(**chosen)

    @property
    def chosen(self) -> dict[str, str]:
        """The fields that the user has decided on, with their headings."""
        return {field: heading for field, heading in asdict(self).items() if heading is not None}


class ImportOptions(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the user said about reading a catalog's file."""

    columns: Columns = Columns()
    encoding: str | None = None


AUTOMATIC = ImportOptions()


def column_called(name: str, headings: Sequence[str]) -> int | None:
    """The column with this heading, or else the first that differs only in case or punctuation."""
    if name in headings:
        return headings.index(name)
    keys = [key_of(heading) for heading in headings]
    return keys.index(key_of(name)) if key_of(name) and key_of(name) in keys else None


def field_columns(
    headings: Sequence[str], columns: Columns, empty: Collection[int] = ()
) -> dict[str, int]:
    """The column of each field that has one.

    The user's choice comes first. Of the rest, "Price" is best, then the first like "Price (€)".
    A column among the `empty` ones is taken only if no other fits.
    """
    named = {field: column_called(heading, headings) for field, heading in columns.chosen.items()}
    plain = (unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]) for heading in headings)
    keys = [key_of(_UNIT.sub("", heading)) for heading in plain]
    found = sorted(
        (index in empty, _RANKS[key], not headings[index].isalpha(), index)
        for index, key in enumerate(keys)
        if key in _RANKS and index not in named.values()
    )
    fields = {field: index for _, (field, _), _, index in reversed(found)} | named
    return {field: index for field, index in fields.items() if index is not None}


def draft_lines(headings: Sequence[str], rows: Mapping[int, Mapping[str, str]]) -> set[int]:
    """The lines of the rows that are marked as drafts or archived."""
    marks = [
        (heading, re.compile(cells, re.IGNORECASE))
        for keys, cells in _DRAFT_MARKS.items()
        for heading in headings
        if re.fullmatch(keys, key_of(heading))
    ]
    return {line for at, mark in marks for line in rows if mark.fullmatch(rows[line].get(at, ""))}
