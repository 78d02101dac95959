"""A study's factors, and the tests that they call for on one measure."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean
from typing import NamedTuple, TypeVar

import numpy as np
from statsmodels.stats.oneway import anova_oneway

from ...numeric.samples import Floats
from .anova import FTest, ScoreTable, effects, order_effect
from .contrasts import ByPerson, Contrast, as_family, paired, unpaired
from .ranks import friedman, kruskal_wallis
from .statistics import varies

Item = TypeVar("Item")
Key = TypeVar("Key")
Pairs = dict[tuple[str, str], Contrast]


class Measurement(NamedTuple):
    """One value of one measure. A rating has no task."""

    person: str
    condition: str
    task: str | None
    place: int
    value: float


class Score(NamedTuple):
    """One person's mean in one condition, and that condition's place in their order."""

    person: str
    condition: str
    place: int
    value: float


@dataclass(frozen=True)
class Design:
    """The conditions of a study as combinations of its factors' levels."""

    levels: Mapping[str, Mapping[str, str]]
    """Each condition's level of each factor."""
    between: frozenset[str]
    """The factors of which each person meets only one level."""

    @property
    def factors(self) -> dict[str, list[str]]:
        """The levels of each factor that has more than one."""
        found: dict[str, dict[str, None]] = {}
        for levels in self.levels.values():
            for factor, level in levels.items():
                found.setdefault(factor, {})[level] = None
        return {factor: [*levels] for factor, levels in found.items() if len(levels) > 1}

    @property
    def name(self) -> str | None:
        """`within`, `between` or `mixed`, or None with fewer than two conditions."""
        kinds = {"between" if factor in self.between else "within" for factor in self.factors}
        return "mixed" if len(kinds) > 1 else next(iter(kinds), None)

    def limited_to(self, conditions: Sequence[str]) -> Design:
        """The design with only the given conditions."""
        kept = {name: levels for name, levels in self.levels.items() if name in conditions}
        return Design(kept, self.between)

    def omnibus(self, scores: Sequence[Score]) -> FTest | None:
        """Tests whether any conditions differ. A mixed design has no such single test."""
        if self.name not in ("within", "between"):
            return None
        shape = {"condition": len(self.levels)}
        if self.name == "within":
            table = _table(scores, [[*self.levels]])
            (test,) = effects(table, shape, {}).values()
            return test._replace(p_ranks=friedman(table.values).p)
        table = _table(scores, [[name] for name in self.levels])
        (test,) = effects(table, {}, shape).values()
        samples = [table.values[table.groups == group, 0] for group in np.unique(table.groups)]
        welch = anova_oneway(samples).pvalue if all(map(varies, samples)) else math.nan
        return test._replace(p_corrected=float(welch), p_ranks=kruskal_wallis(samples).p)

    def effects(self, scores: Sequence[Score]) -> dict[str, FTest]:
        """Tests each factor and interaction, if there are several factors and no cell is empty."""
        factors = self.factors
        if len(factors) < 2 or len(self.levels) < math.prod(map(len, factors.values())):
            return {}
        within = {name: len(each) for name, each in factors.items() if name not in self.between}
        between = {name: len(each) for name, each in factors.items() if name in self.between}
        tests = effects(_table(scores, self._groups()), within, between)
        named = ((" × ".join(filter(term.__contains__, factors)), tests[term]) for term in tests)
        return dict(named)

    def order_effect(self, scores: Sequence[Score]) -> FTest | None:
        """Tests the place in the order, if each person met several conditions."""
        if self.name not in ("within", "mixed"):
            return None
        groups = self._groups()
        size = max(map(len, groups))
        return order_effect(_table(scores, [each for each in groups if len(each) == size]))

    def contrasts(self, scores: Sequence[Score]) -> Pairs:
        """Compares each two conditions that differ in only one factor."""
        own = {name: [each for each in scores if each.condition == name] for name in self.levels}
        return as_family(
            {(a, b): self._contrast(factor, own[a], own[b]) for a, b, factor in self._neighbours()}
        )

    def marginals(self, scores: Sequence[Score], factor: str) -> tuple[dict[str, ByPerson], Pairs]:
        """Each level's scores, averaged over the other factors, and each two levels compared.

        Only people who have a score in all of their conditions count.
        """
        people = _rows(scores, self._groups())
        own: dict[str, list[Score]] = {level: [] for level in self.factors[factor]}
        for score in (score for _, row in people for score in row):
            own[self.levels[score.condition][factor]].append(score)
        pairs = {(a, b): self._contrast(factor, own[a], own[b]) for a, b in combinations(own, 2)}
        return {level: person_means(each) for level, each in own.items()}, as_family(pairs)

    def _contrast(self, factor: str, first: list[Score], second: list[Score]) -> Contrast:
        if factor in self.between:
            return unpaired(person_means(first), person_means(second))
        count = 1 + max((each.place for each in first + second), default=0)
        before, after = _place_weights(first, count), _place_weights(second, count)
        order = {person: after[person] - before[person] for person in before.keys() & after.keys()}
        return paired(person_means(first), person_means(second), order)

    def _neighbours(self) -> Iterator[tuple[str, str, str]]:
        for (a, first), (b, second) in combinations(self.levels.items(), 2):
            differing = [factor for factor in first if first[factor] != second[factor]]
            if len(differing) == 1:
                yield a, b, differing[0]

    def _groups(self) -> list[list[str]]:
        """The conditions that each group of people meets, in the order of the factors' levels."""
        factors = self.factors
        outer = [name for name in factors if name in self.between]
        inner = [name for name in factors if name not in self.between]
        named = {tuple(self.levels[name][f] for f in outer + inner): name for name in self.levels}
        cells = list(product(*map(factors.__getitem__, inner)))
        return [
            [named[group + cell] for cell in cells if group + cell in named]
            for group in product(*map(factors.__getitem__, outer))
        ]


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """The items under each value of `key`, in the order in which those values first occur."""
    groups: dict[Key, list[Item]] = {}
    for each in items:
        groups.setdefault(key(each), []).append(each)
    return groups


def person_means(values: Iterable[Score | Measurement]) -> ByPerson:
    """The mean of each person's values."""
    people = grouped(values, lambda each: each.person)
    return {person: fmean(each.value for each in own) for person, own in people.items()}


def _by_person(scores: Sequence[Score]) -> dict[str, list[Score]]:
    return grouped(scores, lambda each: each.person)


def _place_weights(scores: Sequence[Score], places: int) -> dict[str, Floats]:
    """The share of each person's scores that came at each place."""
    return {
        person: np.bincount([each.place for each in own], minlength=places) / len(own)
        for person, own in _by_person(scores).items()
    }


def _rows(scores: Sequence[Score], groups: list[list[str]]) -> list[tuple[int, list[Score]]]:
    """The group and the scores of each person who has one in every condition of a group."""
    people = [{each.condition: each for each in own} for own in _by_person(scores).values()]
    return [
        (group, [own[name] for name in conditions])
        for group, conditions in enumerate(groups)
        for own in people
        if conditions and own.keys() >= set(conditions)
    ]


def _table(scores: Sequence[Score], groups: list[list[str]]) -> ScoreTable:
    rows = _rows(scores, groups)
    shape = len(rows), len(groups[0])
    return ScoreTable(
        np.array([[each.value for each in row] for _, row in rows], float).reshape(shape),
        np.array([[each.place for each in row] for _, row in rows], np.intp).reshape(shape),
        np.array([group for group, _ in rows], np.intp),
    )
