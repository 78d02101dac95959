"""The content graph: regions describe products, which are members of categories.

After Ishikawa et al. (2012), §2.1. A root above the categories gives any two nodes a common one.
"""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, get_args

from ...catalog.products import Catalog, Part, Region

if TYPE_CHECKING:
    import networkx as nx


class Level(IntEnum):
    """How much of the catalog a node stands for."""

    REGION = 0
    PRODUCT = 1
    CATEGORY = 2
    CATALOG = 3


class Node(NamedTuple):
    """A region, a product, a category or the whole catalog."""

    level: Level
    label: str


ROOT = Node(Level.CATALOG, "catalog")


def region_node(item: str, part: Part) -> Node:
    return Node(Level.REGION, f"{item}/{part}")


class ContentGraph:
    """The tree of a catalog's regions, products and categories.

    Edges are read from the catalog as they are needed, so a large one costs nothing to set up.
    """

    def __init__(self, catalog: Catalog) -> None:
        self._products = catalog.products

    def parent(self, node: Node) -> Node:
        """What a region describes, or what a product or category is a member of."""
        if node.level is Level.REGION:
            return Node(Level.PRODUCT, node.label.rpartition("/")[0])
        if node.level is Level.PRODUCT:
            return Node(Level.CATEGORY, self._products[node.label].category)
        return ROOT

    def common(self, a: Node, b: Node) -> Node:
        """The nearest node that both lead to, which may be one of them."""
        while a != b:
            a, b = (self.parent(a), b) if a.level < b.level else (a, self.parent(b))
        return a

    def meeting_level(self, a: Region, b: Region) -> Level:
        """The level of the nearest node that two regions lead to."""
        if a.item == b.item:
            return Level.REGION if a.part == b.part else Level.PRODUCT
        alike = self._products[a.item].category == self._products[b.item].category
        return Level.CATEGORY if alike else Level.CATALOG

    def to_networkx(self) -> nx.DiGraph[Node]:
        """The whole graph. Each edge leads to a parent, and has a `relation`."""
        import networkx as nx

        graph: nx.DiGraph[Node] = nx.DiGraph()
        for name in self._products:
            product = Node(Level.PRODUCT, name)
            category = self.parent(product)
            graph.add_edges_from([(product, category), (category, ROOT)], relation="is-a")
            regions = (region_node(name, part) for part in get_args(Part))
            graph.add_edges_from(((region, product) for region in regions), relation="describes")
        return graph
