from itertools import combinations, pairwise

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.catalog.products import Catalog, Product
from gazepen.engine.eyes.browsing.graph import ContentGraph, Level
from gazepen.engine.eyes.browsing.intervals import labelled_intervals, nest
from gazepen.engine.eyes.browsing.triplets import (
    Move,
    Pattern,
    paper_frequencies,
    triplet_frequencies,
    triplets,
)
from support.browsing import CATALOG, looks

GRAPH = ContentGraph(CATALOG)
REGION, PRODUCT, CATEGORY, WHOLE = Level
TREE = GRAPH.to_networkx().reverse()
nodes = st.sampled_from(sorted(TREE))
paths = st.lists(st.tuples(st.sampled_from("AaBbEeM-"), st.sampled_from("0123")), min_size=1).map(
    lambda steps: looks(*zip(*steps, strict=True))
)


def labels(path, graph=GRAPH):
    intervals = labelled_intervals(path, graph)
    return [[each.label for each in intervals if each.scale == scale] for scale in range(4)]


@given(nodes, nodes)
def test_the_common_node_is_the_lowest_common_ancestor(a, b):
    assert GRAPH.common(a, b) == nx.lowest_common_ancestor(TREE, a, b)


def test_labels_rise_through_the_graph_with_the_scale():
    assert labels(looks("AaB-E", "30102")) == [
        ["A/image", "A/caption", "B/image", None, "E/image"],
        ["A", "B/image", "E/image"],
        ["Fruit", "E/image"],
        ["catalog"],
    ]


def test_a_look_of_no_length_is_no_interval_but_still_parts_its_neighbours():
    a, passed, b = looks("AEB", "310")
    path = [a, passed._replace(end_s=passed.start_s), b]
    assert labels(path) == [["A/image", "B/image"], ["A/image", "B/image"], ["Fruit"], ["Fruit"]]


def test_a_product_may_share_its_name_with_a_category():
    graph = ContentGraph(Catalog([Product("A", "B"), Product("B", "A")]))
    assert labels(looks("AaB", "301"), graph)[1:3] == [["A", "B/image"], ["catalog"]]


def test_relations_are_the_lowest_common_ancestors_in_the_networkx_graph():
    tree = GRAPH.to_networkx()
    assert nx.is_arborescence(tree.reverse())
    assert {relation for *_, relation in tree.edges(data="relation")} == {"describes", "is-a"}
    pairs = combinations(list(tree)[:30], 2)
    for (a, b), ancestor in nx.tree_all_pairs_lowest_common_ancestor(tree.reverse(), pairs=pairs):
        assert GRAPH.common(a, b) == ancestor


@given(paths)
def test_each_interval_lies_in_one_of_the_next_scale(path):
    intervals = labelled_intervals(path, GRAPH)
    for inner in (each for each in intervals if each.scale < 3):
        outers = [each for each in intervals if each.scale == inner.scale + 1]
        assert sum(each.start <= inner.start and inner.end <= each.end for each in outers) == 1


def test_a_triplet_is_two_neighbours_and_their_parent():
    assert list(triplets(looks("AaBEA", "30113"), GRAPH)) == [
        Pattern(REGION, REGION, PRODUCT, PRODUCT, Move.OTHER),
        Pattern(PRODUCT, REGION, CATEGORY, WHOLE, Move.OTHER),
        Pattern(REGION, REGION, WHOLE, WHOLE, Move.OTHER),
        Pattern(WHOLE, REGION, WHOLE, WHOLE, Move.BACK),
    ]


def test_a_step_is_onward_if_it_keeps_its_direction():
    moves = [pattern.move.name for pattern in triplets(looks("AB-CGKG"), GRAPH)]
    assert moves == ["OTHER", "ONWARD", "OTHER", "ONWARD", "BACK"]


@given(paths)
def test_triplets_are_the_neighbouring_intervals_of_each_scale_with_their_parent(path):
    scales, expected = nest(path, GRAPH), []
    for spans, coarser in zip(scales, [*scales[1:], []], strict=True):
        for a, b in pairwise(span for span in spans if span.node):
            common = GRAPH.common(a.node, b.node)
            parents = [each.node for each in coarser if each.first <= a.first < b.last <= each.last]
            for parent in parents if coarser else [common]:
                expected.append((a.node.level, b.node.level, common.level, parent.level))
    assert sorted(pattern[:4] for pattern in triplets(path, GRAPH)) == sorted(expected)


def test_the_paper_s_own_patterns_cannot_tell_a_return_from_a_step_onward():
    back, onward = looks("ABA"), looks("ABC")
    assert (paper_frequencies(back, GRAPH).round(9) == paper_frequencies(onward, GRAPH)).all()
    assert (triplet_frequencies(back, GRAPH) != triplet_frequencies(onward, GRAPH)).any()


def test_frequencies_name_no_product_and_keep_no_time():
    fruit, toys = looks("AaBbAC", "302021"), looks("EeFfEG", "302021", seconds=2)
    assert (triplet_frequencies(fruit, GRAPH) == triplet_frequencies(toys, GRAPH)).all()
    assert (triplet_frequencies(fruit, GRAPH) ** 2).sum().round(9) == 1
