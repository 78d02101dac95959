"""The content graph: regions describe products, which are members of categories.

After Ishikawa et al. (2012), §2.1. A root above the categories gives any two nodes a common one.
"""

from enum import IntEnum
from typing import NamedTuple, get_args

import networkx as nx

from ..catalog.products import Catalog, Part


class Level(IntEnum):
    REGION = 0
    PRODUCT = 1
    CATEGORY = 2
    CATALOG = 3


class Node(NamedTuple):
    level: Level
    label: str


ROOT = Node(Level.CATALOG, "catalog")


def region_node(item: str, part: Part) -> Node:
    return Node(Level.REGION, f"{item}/{part}")


class ContentGraph:
    def __init__(self, catalog: Catalog) -> None:
        self.graph = nx.DiGraph()
        self._lineages: dict[Node, list[Node]] = {}
        for name, product in catalog.products.items():
            node, category = Node(Level.PRODUCT, name), Node(Level.CATEGORY, product.category)
            self.graph.add_edges_from([(node, category), (category, ROOT)], relation="is-a")
            self.graph.add_edges_from(
                ((region_node(name, part), node) for part in get_args(Part)), relation="describes"
            )

    def lineage(self, node: Node) -> list[Node]:
        """The path from a node up to the root."""
        if node not in self._lineages:
            self._lineages[node] = nx.shortest_path(self.graph, node, ROOT)
        return self._lineages[node]

    def common(self, a: Node, b: Node) -> Node:
        """The nearest node that both lead to, which may be one of them."""
        above_b = self.lineage(b)
        for node in self.lineage(a):
            if node in above_b:
                break
        return node
