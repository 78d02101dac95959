"""Any study's measures and answers by condition, task and order, with tests between conditions.

The participant is the unit: trials are first averaged within each person and condition.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from ..attempt import Variable
from ..dataset import Rating, Reply, Study, TrialResult
from .designs import BetweenPeople, ByPerson, Contrast, Design, Omnibus, WithinPeople, contrasts
from .options import Options
from .statistics import estimate

NO_CONDITION = "(no condition)"
"""Stands for the condition of what came before or after them all. It is described, not tested."""

Key = TypeVar("Key")
ByCondition = dict[str, ByPerson]


class Measurement(NamedTuple):
    """One value of one measure. A rating has no task."""

    person: str
    condition: str
    task: str | None
    position: int
    value: float


@dataclass(frozen=True)
class Measure:
    """One measure's or rating's mean for each person, grouped in several ways, and its tests."""

    variable: Variable
    scores: ByCondition
    by_task: dict[str, ByCondition]
    by_order: dict[int, ByCondition]
    """By the condition's place in a person's order. Empty if each person met only one."""
    omnibus: Omnibus | None
    """None unless two conditions have values."""
    order_effect: Omnibus | None
    contrasts: dict[tuple[str, str], Contrast]

    def summary(self) -> dict[str, Any]:
        return {
            "conditions": _described(self.scores),
            "omnibus": self.omnibus,
            "contrasts": [
                {"first": first, "second": second, **contrast._asdict()}
                for (first, second), contrast in self.contrasts.items()
            ],
            "by_task": {task: _described(scores) for task, scores in self.by_task.items()},
            "by_order": {place: _described(scores) for place, scores in self.by_order.items()},
            "order_effect": self.order_effect,
        }


@dataclass(frozen=True)
class ConditionEvaluation:
    """What people did and said, in each condition."""

    design: str | None
    """`within` or `between`; None unless two conditions were met."""
    conditions: list[str]
    measures: dict[str, Measure]
    choices: dict[str, dict[str, Counter[str]]]
    """How often each option was chosen, by question and condition."""
    comments: list[Reply]

    def summary(self) -> dict[str, Any]:
        return {
            "design": self.design,
            "measures": {name: measure.summary() for name, measure in self.measures.items()},
            "choices": self.choices,
            "comments": self.comments,
        }


def evaluate(study: Study, options: Options) -> ConditionEvaluation | None:
    if not (study.trials or study.ratings or study.replies):
        return None
    records: list[TrialResult | Rating] = [*study.trials, *study.ratings]
    met = {(each.person, each.condition) for each in records if each.condition}
    within = any(len(each.order) > 1 for each in study.participants) or len(met) > len(dict(met))
    design: Design = WithinPeople() if within else BetweenPeople()
    observed = _observations(study)
    if options.shuffle_labels:
        observed = {name: _shuffled(each, within, options) for name, each in observed.items()}

    named = [each.condition for each in records] + [each.condition for each in study.replies]
    seen = {name or NO_CONDITION for name in named}
    conditions = [name for name in (*study.conditions, NO_CONDITION) if name in seen]
    measures = {
        name: _measure(variable, observed[name], conditions, design)
        for name, variable in study.variables.items()
        if name in observed
    }
    choices: dict[str, dict[str, Counter[str]]] = {}
    for reply in study.replies:
        if not reply.free:
            counts = choices.setdefault(reply.name, {})
            counts.setdefault(reply.condition or NO_CONDITION, Counter())[reply.text] += 1
    comments = [reply for reply in study.replies if reply.free and reply.text.strip()]
    compared = design.name if len(seen - {NO_CONDITION}) > 1 else None
    return ConditionEvaluation(compared, conditions, measures, choices, comments)


def _observations(study: Study) -> dict[str, list[Measurement]]:
    observed = defaultdict(list)
    for trial in study.trials:
        about = trial.person, trial.condition or NO_CONDITION, trial.task, trial.position
        for name, value in trial.measures.items():
            observed[name].append(Measurement(*about, value))
    for each in study.ratings:
        condition = each.condition or NO_CONDITION
        observed[each.name].append(
            Measurement(each.person, condition, None, each.position, each.value)
        )
    return observed


def _shuffled(observed: list[Measurement], within: bool, options: Options) -> list[Measurement]:
    """Conditions are dealt out again to what they were given to: trials, or whole people."""
    units = [index if within else each.person for index, each in enumerate(observed)]
    pairs = list(zip(units, observed, strict=True))
    true = {unit: each.condition for unit, each in pairs if each.condition != NO_CONDITION}
    dealt = dict(zip(true, options.labels(list(true.values())), strict=True))
    return [
        each if each.condition == NO_CONDITION else each._replace(condition=dealt[unit])
        for unit, each in pairs
    ]


def _measure(
    variable: Variable, observed: list[Measurement], conditions: Sequence[str], design: Design
) -> Measure:
    def by_condition(some: Iterable[Measurement]) -> ByCondition:
        groups = _grouped(some, lambda each: each.condition)
        return {name: _means(groups[name]) for name in conditions if name in groups}

    scores = by_condition(observed)
    tested = {name: values for name, values in scores.items() if name != NO_CONDITION}
    tasks = _grouped(observed, lambda each: each.task)
    places = dict(sorted(_grouped(observed, lambda each: each.position).items()))
    places.pop(0, None)
    ordered = len(places) > 1
    return Measure(
        variable,
        scores,
        by_task={task: by_condition(tasks[task]) for task in sorted(filter(None, tasks))},
        by_order={place: by_condition(some) for place, some in places.items() if ordered},
        omnibus=design.omnibus([*tested.values()]) if len(tested) > 1 else None,
        order_effect=design.omnibus([*map(_means, places.values())]) if ordered else None,
        contrasts=contrasts(design, tested),
    )


def _grouped(
    observed: Iterable[Measurement], key: Callable[[Measurement], Key]
) -> dict[Key, list[Measurement]]:
    groups: dict[Key, list[Measurement]] = {}
    for each in observed:
        groups.setdefault(key(each), []).append(each)
    return groups


def _means(observed: Iterable[Measurement]) -> ByPerson:
    people = _grouped(observed, lambda each: each.person)
    return {person: fmean(each.value for each in own) for person, own in people.items()}


def _described(scores: ByCondition) -> dict[str, Any]:
    return {
        name: {**estimate([*values.values()])._asdict(), "people": len(values), "scores": values}
        for name, values in scores.items()
    }
