"""How often a study's tests find an effect that is not there.

python -m benchmarks.accuracy.false_positives

Scores are normal, with a pace for each person. The tests of conditions get data with learning
alone, and the tests of order get data in which the conditions differ and nobody learns.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from benchmarks import sized
from gazepen.engine.study.counterbalancing import balanced
from gazepen.engine.study.evaluation.anova import FTest
from gazepen.engine.study.evaluation.contrasts import SIGNIFICANCE
from gazepen.engine.study.evaluation.designs import Design, Score

STUDIES = sized(1000, 3)
NOISE_S = EFFECT_S = 0.3

DESIGNS: dict[str, tuple[int, dict[str, str], dict[str, str]]] = {
    "4 within, 24 people": (24, {"tool": "abcd"}, {}),
    "3 within, 8 people, unequal orders": (8, {"tool": "abc"}, {}),
    "2 × 2 within, 12 people": (12, {"tool": "ab", "size": "xy"}, {}),
    "3 within × 2 between, 23 people": (23, {"tool": "abc"}, {"hand": "lr"}),
    "3 between, 25 people": (25, {}, {"tool": "abc"}),
    "2 × 2 between, 26 people": (26, {}, {"tool": "ab", "hand": "lr"}),
}
"""The people, the factors within and the factors between."""


def p_values(
    people: int, within: dict[str, str], between: dict[str, str], rng: np.random.Generator
) -> Iterator[tuple[str, float]]:
    """Each test's p in one made-up study. A family of pairs gives its least adjusted p."""
    factors = between | within
    levels = {"".join(c): dict(zip(factors, c, strict=True)) for c in product(*factors.values())}
    design, groups = Design(levels, frozenset(between)), [*map("".join, product(*between.values()))]
    learning, differing = [], []
    for number in range(people):
        row, group = divmod(number, len(groups))
        met, pace = [name for name in levels if name.startswith(groups[group])], rng.normal(5)
        for place, name in enumerate(balanced(met, row), 1):
            time_s, key = rng.normal(pace, NOISE_S), (str(number), name, place)
            learning.append(Score(*key, time_s - EFFECT_S * place))
            differing.append(Score(*key, time_s + EFFECT_S * met.index(name)))

    tests: dict[str, FTest | None] = {"order": design.order_effect(differing)}
    tests |= design.effects(learning) or {"conditions": design.omnibus(learning)}
    for name, test in tests.items():
        for field in ("p", "p_corrected", "p_ranks") if test else ():
            yield f"{name}, {field}", getattr(test, field)
    pairs = design.contrasts(learning).values()
    yield "pairs, p_holm", min(pair.p_holm for pair in pairs)
    yield "pairs net of order, p_holm", min((pair.net_of_order or pair).p_holm for pair in pairs)


def main() -> None:
    rng = np.random.default_rng(0)
    for title, design in DESIGNS.items():
        studies = [dict(p_values(*design, rng)) for _ in range(STUDIES)]
        print(f"{title}: share of {STUDIES:,} studies with p < {SIGNIFICANCE}")
        for test in studies[0]:
            if not np.isnan(found := np.array([each[test] for each in studies])).all():
                print(f"  {test:<32}{np.mean(found < SIGNIFICANCE):.1%}", flush=True)


if __name__ == "__main__":
    main()
