"""Characteristic curves, by weighted hierarchical time warping (Çığ & Sezgin 2015, §4.1.2)."""

import numpy as np
from scipy.cluster.hierarchy import ClusterNode, linkage, to_tree
from scipy.spatial.distance import pdist

from ...numeric.samples import Floats
from .dtw import dtw_matrix
from .warping import alignment

MIN_CLUSTER = 10

CUT = 0.7
"""The share of its height at which the dendrogram is cut."""


def characteristic_curves(curves: Floats) -> list[Floats]:
    """The characteristic curves of one task and scale, from the curves of its trials.

    There is one for the largest cluster, and one for each other of at least `MIN_CLUSTER`.
    """
    largest, *others = clusters(dtw_matrix(curves, curves))
    kept = [largest, *(cluster for cluster in others if cluster.count >= MIN_CLUSTER)]
    return [_merge_upwards(cluster, curves) for cluster in kept]


def blend(a: Floats, b: Floats, a_share: float) -> Floats:
    """The weighted mean of two aligned curves, in both value and time, as long as `a`."""
    in_a, in_b = alignment(a, b).T
    times = a_share * in_a + (1 - a_share) * in_b
    values = a_share * a[in_a] + (1 - a_share) * b[in_b]
    return np.interp(np.linspace(0, times[-1], len(a)), times, values)


def _merge_upwards(cluster: ClusterNode, curves: Floats) -> Floats:
    """Blends a cluster's curves up its dendrogram, weighting each branch by its leaves."""
    # Not recursive: a dendrogram can be as deep as it has leaves.
    nodes = [cluster]
    for node in nodes:
        if not node.is_leaf():
            nodes += [node.left, node.right]
    merged: dict[int, Floats] = {}
    for node in reversed(nodes):
        if node.is_leaf():
            merged[node.id] = curves[node.id]
        else:
            left, right = merged.pop(node.left.id), merged.pop(node.right.id)
            merged[node.id] = blend(left, right, node.left.count / node.count)
    return merged[cluster.id]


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
