from itertools import combinations

import numpy as np
import pytest

from gazepen.engine import dtw_matrix
from gazepen.engine.pen.features.characteristic import blend, characteristic_curves, clusters

TIME = np.linspace(0, 1, 100)


def bump(at, height=50):
    return height * np.exp(-(((TIME - at) / 0.06) ** 2))


def strategies(bumps, ramps):
    rng = np.random.default_rng(0)
    curves = [bump(rng.uniform(0.3, 0.7)) for _ in range(bumps)]
    return np.array(curves + [rng.uniform(95, 105) * TIME for _ in range(ramps)])


def plain_upgma(points):
    """Each merge's height and the groups before it."""
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    groups = [(index,) for index in range(len(points))]
    while len(groups) > 1:
        height, a, b = min((apart[np.ix_(a, b)].mean(), a, b) for a, b in combinations(groups, 2))
        yield height, groups
        groups = [group for group in groups if group not in (a, b)] + [a + b]


@pytest.mark.parametrize("seed", range(3))
def test_clusters_agree_with_plain_upgma(seed):
    curves = np.random.default_rng(seed).normal(size=(14, 20)).cumsum(axis=1)
    distances = dtw_matrix(curves, curves)
    merges = list(plain_upgma(distances))
    expected = next(groups for height, groups in merges if height > 0.7 * merges[-1][0])
    found = [cluster.pre_order() for cluster in clusters(distances)]
    assert sorted(map(sorted, found)) == sorted(map(sorted, expected))


def test_a_blend_keeps_the_peak_that_a_plain_mean_would_flatten():
    blended = blend(bump(0.3, 50), bump(0.7, 54), a_share=0.75)
    assert blended.max() == pytest.approx(51, abs=1)
    assert TIME[blended.argmax()] == pytest.approx(0.4, abs=0.02)


def test_every_member_of_a_cluster_counts_equally():
    levels = [1, 2, 4, 8, 9]
    (curve,) = characteristic_curves(np.outer([*levels, 1000], np.ones(100)))
    assert curve == pytest.approx([np.mean(levels)] * 100)


@pytest.mark.parametrize(
    ("bumps", "ramps", "peaks"), [(12, 10, [50, 100]), (12, 9, [50]), (2, 4, [100]), (1, 0, [50])]
)
def test_another_strategy_needs_ten_trials_to_get_a_curve(bumps, ramps, peaks):
    curves = characteristic_curves(strategies(bumps, ramps))
    assert [curve.max() for curve in curves] == pytest.approx(peaks, rel=0.05)


def test_a_dendrogram_may_be_deeper_than_the_stack():
    (curve,) = characteristic_curves(np.tile([1.0, 3, 2], (1100, 1)))
    assert curve == pytest.approx([1, 3, 2])
