"""UPGMA clustering of curves (Çığ & Sezgin 2015, §4.1.2)."""

from scipy.cluster.hierarchy import ClusterNode, linkage, to_tree
from scipy.spatial.distance import pdist

from ...numeric.samples import Floats

CUT = 0.7
"""The dendrogram is cut at this share of its height."""


def clusters(distances: Floats) -> list[ClusterNode]:
    """The subtrees below the cut, largest first, from the square matrix of DTW distances.

    As in the paper, two curves are as far apart as their rows of the matrix.
    """
    if len(distances) == 1:
        return [ClusterNode(0)]
    root = to_tree(linkage(pdist(distances), method="average"))
    found, waiting = [], [root]
    while waiting:
        node = waiting.pop()
        if node.dist <= CUT * root.dist:
            found.append(node)
        else:
            waiting += [node.right, node.left]
    return sorted(found, key=ClusterNode.get_count, reverse=True)
