"""The answers that are not numbers: choices, rankings and typed comments."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ..dataset import Ranking, Reply, Study
from .conditions import NO_CONDITION, ByCondition, described_by
from .contrasts import holm
from .options import Options
from .ranks import friedman, signed_rank


class RankPair(NamedTuple):
    """Wilcoxon's signed-rank test of two choices' ranks."""

    first: str
    second: str
    wilcoxon: float
    p: float
    p_holm: float


class RankedChoices(NamedTuple):
    """How people ranked the choices of one question, and Friedman's test of their agreement."""

    ranks: ByCondition
    """Each person's mean rank of each choice, from 1. The best choice is first."""
    people: int
    chi_squared: float
    df: int
    p: float
    kendalls_w: float
    pairs: list[RankPair]


@dataclass(frozen=True)
class AnswerEvaluation:
    """What people chose, ranked and typed, by question and condition."""

    choices: dict[str, dict[str, Counter[str]]]
    rankings: dict[str, dict[str, RankedChoices]]
    comments: list[Reply]

    def summary(self) -> dict[str, Any]:
        rankings = {
            name: {
                c: each._asdict() | {"ranks": described_by(each.ranks)} for c, each in by.items()
            }
            for name, by in self.rankings.items()
        }
        return {"choices": self.choices, "rankings": rankings, "comments": self.comments}


def evaluate(study: Study, options: Options) -> AnswerEvaluation:
    """Counts the choices, tests the rankings and collects the comments, by condition."""
    choices: dict[str, dict[str, Counter[str]]] = {}
    for reply in study.replies:
        if not reply.free:
            counts = choices.setdefault(reply.name, {})
            counts.setdefault(reply.condition or NO_CONDITION, Counter())[reply.text] += 1
    given: dict[str, dict[str, list[Ranking]]] = {}
    for each in study.rankings:
        given.setdefault(each.name, {}).setdefault(each.condition or NO_CONDITION, []).append(each)
    rankings = {
        name: {condition: _ranked(each) for condition, each in by_condition.items()}
        for name, by_condition in given.items()
    }
    comments = [reply for reply in study.replies if reply.free and reply.text.strip()]
    return AnswerEvaluation(choices, rankings, comments)


def _ranked(answers: Sequence[Ranking]) -> RankedChoices:
    choices = sorted(answers[0].order)
    choices.sort(key=lambda choice: sum(each.order.index(choice) for each in answers))
    given: dict[str, list[list[int]]] = {}
    for each in answers:
        given.setdefault(each.person, []).append([each.order.index(c) + 1 for c in choices])
    table = np.array([np.mean(own, axis=0) for own in given.values()])
    columns = dict(zip(choices, table.T, strict=True))
    tests = {(a, b): signed_rank(columns[b] - columns[a]) for a, b in combinations(choices, 2)}
    adjusted = holm([test.p for test in tests.values()])
    pairs = [RankPair(*pair, *tests[pair], p) for pair, p in zip(tests, adjusted, strict=True)]
    ranks = {name: dict(zip(given, each.tolist(), strict=True)) for name, each in columns.items()}
    (chi_squared, p), df = friedman(table), len(choices) - 1
    return RankedChoices(
        ranks, len(given), chi_squared, df, p, chi_squared / len(given) / df, pairs
    )
