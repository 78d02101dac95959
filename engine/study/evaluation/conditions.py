"""Any study's measures and ratings by condition, task and order, with their tests.

The participant is the unit: trials are first averaged within each person and condition. Only a
trial's first exposure enters a test.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..attempt import Variable
from ..dataset import Rating, Study, TrialResult
from .anova import FTest
from .contrasts import ByPerson
from .designs import Design, Measurement, Pairs, Score, grouped, person_means
from .options import Options
from .statistics import described

NO_CONDITION = "(no condition)"
"""The label for steps before or after all conditions. Their scores are described, not tested."""

ByCondition = dict[str, ByPerson]


@dataclass(frozen=True)
class Measure:
    """One measure's or rating's mean for each person, grouped in several ways, and its tests."""

    variable: Variable
    constant: float | None
    """The measure's only value, if it was measured more than once and never varied."""
    scores: ByCondition
    by_task: dict[str, ByCondition]
    by_order: dict[int, ByCondition]
    """The scores by the condition's place in a person's order, if people met several."""
    by_factor: dict[str, tuple[ByCondition, Pairs]]
    """With several factors, each one's levels averaged over the others, and their contrasts."""
    omnibus: FTest | None
    effects: dict[str, FTest]
    order_effect: FTest | None
    contrasts: Pairs

    def summary(self) -> dict[str, Any]:
        return {
            "title": self.variable.title,
            "conditions": described_by(self.scores),
            "omnibus": self.omnibus,
            "effects": [{"name": name, **test._asdict()} for name, test in self.effects.items()],
            "contrasts": _listed(self.contrasts),
            "by_task": {task: described_by(scores) for task, scores in self.by_task.items()},
            "by_order": {place: described_by(scores) for place, scores in self.by_order.items()},
            "by_factor": {
                factor: {"levels": described_by(scores), "contrasts": _listed(pairs)}
                for factor, (scores, pairs) in self.by_factor.items()
            },
            "order_effect": self.order_effect,
        }


@dataclass(frozen=True)
class ConditionEvaluation:
    """What people did and how they rated it, in each condition."""

    design: Design
    conditions: list[str]
    measures: dict[str, Measure]
    subscales: dict[str, Measure]
    later_exposures: dict[str, ByCondition]
    """Each measure in the trials that people had seen before."""
    transitions: dict[str, ByCondition]
    """The seconds from one goal to the first movement at the next, by the two goals' intents."""

    def summary(self) -> dict[str, Any]:
        return {
            "design": self.design.name,
            "factors": {
                name: {"levels": levels, "between": name in self.design.between}
                for name, levels in self.design.factors.items()
            },
            "measures": {name: measure.summary() for name, measure in self.measures.items()},
            "subscales": {name: measure.summary() for name, measure in self.subscales.items()},
            "later_exposures": {name: described_by(s) for name, s in self.later_exposures.items()},
            "transitions": {name: described_by(s) for name, s in self.transitions.items()},
        }


def evaluate(study: Study, options: Options) -> ConditionEvaluation | None:
    """Describes and tests every measure and rating by condition. None if there are none."""
    kinds = study.trials, study.ratings, study.replies, study.rankings
    if not (seen := {each.condition or NO_CONDITION for kind in kinds for each in kind}):
        return None
    conditions = [name for name in (*study.conditions, NO_CONDITION) if name in seen]
    between = frozenset(name for name, factor in study.factors.items() if factor.between)
    design = Design(study.levels, between).limited_to(conditions)

    first = [trial for trial in study.trials if trial.exposure == 1]
    observed = _by_name([*_of_trials(first), *_of_ratings([*study.ratings, *study.subscales])])
    if options.shuffle_labels:
        observed = {name: _shuffled(each, options) for name, each in observed.items()}
    names = [name for name in study.variables if name in observed]
    measures = {
        name: _measure(study.variables[name], observed[name], conditions, design)
        for name in options.progress(names, "Testing")
    }
    subscales = {each.name for each in study.subscales}

    def means(named: Iterable[tuple[str, Measurement]]) -> dict[str, ByCondition]:
        return {name: _by_condition(each, conditions) for name, each in _by_name(named).items()}

    return ConditionEvaluation(
        design,
        conditions,
        measures={name: each for name, each in measures.items() if name not in subscales},
        subscales={name: each for name, each in measures.items() if name in subscales},
        later_exposures=means(_of_trials(trial for trial in study.trials if trial.exposure > 1)),
        transitions=means(_of_transitions(study)),
    )


def described_by(scores: ByCondition) -> dict[str, Any]:
    """The description of each group's scores, for JSON."""
    return {name: described(values) for name, values in scores.items()}


def _of_trials(trials: Iterable[TrialResult]) -> Iterator[tuple[str, Measurement]]:
    for trial in trials:
        about = trial.person, trial.condition or NO_CONDITION, trial.task, trial.position
        yield from ((name, Measurement(*about, value)) for name, value in trial.measures.items())


def _of_ratings(ratings: Iterable[Rating]) -> Iterator[tuple[str, Measurement]]:
    for each in ratings:
        condition = each.condition or NO_CONDITION
        yield each.name, Measurement(each.person, condition, None, each.position, each.value)


def _of_transitions(study: Study) -> Iterator[tuple[str, Measurement]]:
    for person, attempt in study.exposures:
        about = person, attempt.step.condition or NO_CONDITION, attempt.step.task, 0
        for before, goal in pairwise(attempt.goals if attempt.counts else ()):
            if attempt.exposure == 1:
                name = f"{before.intent} to {goal.intent}"
                yield name, Measurement(*about, goal.moved_s - goal.start_s)


def _by_name(named: Iterable[tuple[str, Measurement]]) -> dict[str, list[Measurement]]:
    groups = grouped(named, lambda pair: pair[0])
    return {name: [each for _, each in pairs] for name, pairs in groups.items()}


def _shuffled(observed: list[Measurement], options: Options) -> list[Measurement]:
    """The measurements, with the values permuted among those that have a condition."""
    values = iter(options.labels([m.value for m in observed if m.condition != NO_CONDITION]))
    return [m if m.condition == NO_CONDITION else m._replace(value=next(values)) for m in observed]


def _measure(
    variable: Variable, observed: list[Measurement], conditions: Sequence[str], design: Design
) -> Measure:
    by_condition = _by_condition(observed, conditions)
    design = design.limited_to([*by_condition])
    place_of = {(each.person, each.condition): each.place for each in observed}
    scores = [
        Score(person, condition, place_of[person, condition], value)
        for condition in design.levels
        for person, value in by_condition[condition].items()
    ]
    tasks = grouped(observed, lambda each: each.task)
    places = grouped((each for each in observed if each.place), lambda each: each.place)
    effects, values = design.effects(scores), {each.value for each in observed}
    return Measure(
        variable,
        constant=values.pop() if len(values) == 1 < len(observed) else None,
        scores=by_condition,
        by_task={t: _by_condition(tasks[t], conditions) for t in sorted(filter(None, tasks))},
        by_order={
            p: _by_condition(places[p], conditions) for p in sorted(places) if len(places) > 1
        },
        by_factor={name: design.marginals(scores, name) for name in design.factors if effects},
        omnibus=design.omnibus(scores),
        effects=effects,
        order_effect=design.order_effect(scores),
        contrasts=design.contrasts(scores),
    )


def _by_condition(observed: Iterable[Measurement], conditions: Sequence[str]) -> ByCondition:
    groups = grouped(observed, lambda each: each.condition)
    return {name: person_means(groups[name]) for name in conditions if name in groups}


def _listed(pairs: Pairs) -> list[dict[str, Any]]:
    return [{"first": a, "second": b, **each._asdict()} for (a, b), each in pairs.items()]
