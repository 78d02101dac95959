"""A catalog held in arrays, so that a query of the largest is answered within a frame."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from .prices import price_value
from .products import Catalog, Product
from .query import Query

Positions = NDArray[np.intp]
"""The indices of products in their catalog."""

LIST_SEPARATOR = ", "
"""The separator of an attribute's values, as in "Red, Blue". A decimal comma has no space."""

_ACCENTS = re.compile("[\u0300-\u036f]")
_NUMBER = re.compile(r"\d+")


def folded(text: str) -> str:
    """Text without its letter case and accents, for comparing."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def natural_key(text: str) -> str:
    """Sorts as people do: without regard to case, and with "Mug 9" before "Mug 10"."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), folded(text))


class CatalogIndex:
    """Searches, filters and sorts one catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self.products = products = list(catalog.products.values())
        self.positions = {product.name: place for place, product in enumerate(products)}
        self.category_names = list(catalog.categories)
        self.category_numbers = {name: number for number, name in enumerate(catalog.categories)}
        self.categories = np.array([self.category_numbers[p.category] for p in products], np.intp)
        self.prices = np.array([price_value(product.price) for product in products], float)
        """Each product's price, with NaN where it names no amount."""
        rects = [product.rect for product in products if product.rect]
        self.rects = np.array(rects, float) if rects and len(rects) == len(products) else None
        """Each product's own place, in a catalog with a fixed layout."""
        self._texts = [folded(_searched_text(product)) for product in products]
        keys = [natural_key(product.name) for product in products]
        self._name_ranks = np.argsort(sorted(range(len(keys)), key=keys.__getitem__))

        # Each value of each product is one entry: its owner, and the number of the value.
        self._values: dict[str, dict[str, int]] = {}
        self.attribute_names: list[str] = []
        self._spellings: list[str] = []
        entries = [{self._number(*each) for each in _values(product)} for product in products]
        self._entries = np.fromiter(chain.from_iterable(entries), np.intp)
        self._is_list = np.array([LIST_SEPARATOR in value for value in self._spellings], bool)
        counts = np.fromiter(map(len, entries), np.intp)
        self._owners = np.repeat(np.arange(len(products)), counts)

    def found(self, query: Query) -> Positions:
        """The products that meet a query, in its order. Those with no price come last."""
        kept = np.ones(len(self.products), bool)
        if query.min_price is not None:
            kept &= self.prices >= query.min_price
        if query.max_price is not None:
            kept &= self.prices <= query.max_price
        for name in {name.casefold() for name, _ in query.attributes}:
            wanted = [each for each in query.attributes if each[0].casefold() == name]
            kept &= self._shared(wanted) > 0
        places: list[int] = np.flatnonzero(kept).tolist()
        texts = self._texts
        for word in sorted(set(folded(query.text).split()), key=len, reverse=True):
            places = [place for place in places if word in texts[place]]
        found = np.array(places, np.intp)
        keys = {"catalog": self.categories, "price": self.prices, "name": self._name_ranks}
        key = keys[query.order][found]
        return found[np.argsort(-key if query.descending else key, kind="stable")]

    def value_counts(self, name: str, among: Positions) -> dict[str, int]:
        """The single values that these products have for an attribute, commonest first."""
        kept = np.zeros(len(self.products), bool)
        kept[among] = True
        numbers = np.fromiter(self._values_of(name).values(), np.intp)
        counts = np.bincount(self._entries[kept[self._owners]], minlength=len(self._spellings))
        numbers = numbers[np.argsort(-counts[numbers], kind="stable")]
        numbers = numbers[(counts[numbers] > 0) & ~self._is_list[numbers]]
        spellings = map(self._spellings.__getitem__, numbers.tolist())
        return dict(zip(spellings, counts[numbers].tolist(), strict=True))

    def price_limits(self, category: str) -> tuple[str, ...]:
        """A category's lowest and highest price as written, or fewer if it has fewer amounts."""
        members = self.categories == self.category_numbers[category]
        priced = np.flatnonzero(members & ~np.isnan(self.prices))
        if not len(priced):
            return ()
        ends = priced[[self.prices[priced].argmin(), self.prices[priced].argmax()]]
        return tuple(dict.fromkeys(self.products[end].price for end in ends))

    def related(self, names: Sequence[str], count: int, last: Sequence[str] = ()) -> list[str]:
        """Up to `count` other products, ranked by a shared category and then shared attributes.

        Among equals, those in `last` come after the rest, and in that order.
        """
        liked = [self.positions[name] for name in names]
        shared = self._shared([each for at in liked for each in _values(self.products[at])])
        alike = (self.categories == self.categories[liked][:, None]).any(axis=0)
        appeal = shared + alike * (shared.max() + 1)
        appeal[liked] = 0
        lateness = np.zeros(len(appeal))
        lateness[[self.positions[name] for name in last]] = np.arange(1, len(last) + 1)
        best = np.lexsort((lateness, -appeal))[:count]
        return [self.products[place].name for place in best if appeal[place]]

    def _values_of(self, name: str) -> dict[str, int]:
        return self._values.get(name.casefold(), {})

    def _number(self, name: str, value: str) -> int:
        if name.casefold() not in self._values:
            self._values[name.casefold()] = {}
            self.attribute_names.append(name)
        number = self._values_of(name).setdefault(value.casefold(), len(self._spellings))
        if number == len(self._spellings):
            self._spellings.append(value)
        return number

    def _shared(self, attributes: Sequence[tuple[str, str]]) -> Positions:
        """For each product, how many of these names and values it has."""
        numbers = (self._values_of(name).get(value.casefold()) for name, value in attributes)
        wanted = np.zeros(len(self._spellings), bool)
        wanted[[number for number in numbers if number is not None]] = True
        return np.bincount(self._owners[wanted[self._entries]], minlength=len(self.products))


@lru_cache(maxsize=2)
def index_of(catalog: Catalog) -> CatalogIndex:
    """A catalog's index, cached. A large one is slow to build, so ask on opening the catalog."""
    return CatalogIndex(catalog)


def _values(product: Product) -> Iterator[tuple[str, str]]:
    """Each attribute's name with its value, and with each member if that is a list."""
    for name, value in product.attributes:
        yield name, value
        if LIST_SEPARATOR in value:
            members = map(str.strip, value.split(LIST_SEPARATOR))
            yield from ((name, member) for member in members if member)


def _searched_text(product: Product) -> str:
    values = (value for _, value in product.attributes)
    return " ".join((product.name, product.category, product.caption, *values))
