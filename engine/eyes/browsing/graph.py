"""The content graph: regions describe products, which are members of categories.

After Ishikawa et al. (2012), §2.1. A root above the categories gives any two nodes a common one.
"""

from __future__ import annotations

from enum import IntEnum
from functools import cached_property, lru_cache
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


@lru_cache(maxsize=4096)
def region_node(item: str, part: Part) -> Node:
    return Node(Level.REGION, f"{item}/{part}")


class ContentGraph:
    """The tree of a catalog's regions, products and categories, held as a networkx graph.

    Each edge leads to a parent, and its `relation` is "describes" or "is-a". A product joins the
    graph when it is first asked about, so that a large catalog costs nothing to set up.
    """

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._paths: dict[Node, list[Node]] = {}

    def common(self, a: Node, b: Node) -> Node:
        """The lowest common ancestor of two nodes, which may be one of them."""
        above_b = self._path_to_root(b)
        return next(node for node in self._path_to_root(a) if node in above_b)

    def meeting_level(self, a: Region, b: Region) -> Level:
        """The level of two regions' lowest common ancestor."""
        return self.common(region_node(a.item, a.part), region_node(b.item, b.part)).level

    def to_networkx(self) -> nx.DiGraph[Node]:
        """A copy of the whole graph, with every product of the catalog."""
        for name in self.catalog.products:
            self._add_product(name)
        return self._graph.copy()

    @cached_property
    def _graph(self) -> nx.DiGraph[Node]:
        import networkx as nx  # It is slow to import, and a canvas never needs it.

        graph: nx.DiGraph[Node] = nx.DiGraph()
        graph.add_node(ROOT)
        return graph

    def _add_product(self, name: str) -> None:
        product = Node(Level.PRODUCT, name)
        category = Node(Level.CATEGORY, self.catalog.products[name].category)
        regions = (region_node(name, part) for part in get_args(Part))
        self._graph.add_edges_from([(product, category), (category, ROOT)], relation="is-a")
        self._graph.add_edges_from(((each, product) for each in regions), relation="describes")

    def _path_to_root(self, node: Node) -> list[Node]:
        if node not in self._paths:
            import networkx as nx

            if node.level is Level.REGION:
                self._add_product(node.label.rpartition("/")[0])
            self._paths[node] = nx.shortest_path(self._graph, node, ROOT)
        return self._paths[node]
