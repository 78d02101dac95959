"""The report's sections on what people did and said in each condition."""

from __future__ import annotations

import math
import textwrap
from collections import Counter
from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from ...engine.study.attempt import Variable
from ...engine.study.dataset import Study
from ...engine.study.evaluation.conditions import (
    NO_CONDITION,
    ByCondition,
    ConditionEvaluation,
    Measure,
)
from ...engine.study.evaluation.designs import Omnibus
from ...engine.study.evaluation.effect_sizes import EffectSize
from ...engine.study.evaluation.statistics import estimate
from .blocks import Block, Bullets, Plot, ReportSection, ReportTable, number, p_value, with_interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PLOTS_ACROSS = 3

_UNIT = (
    "Each person's trials are averaged first, so that people weigh alike. Time is taken from "
    "completed trials. Intervals are 95% confidence intervals."
)
_SIMULATED = (
    "Simulated people act by fixed rules and answer questions at random. These figures exercise "
    "the analysis and say nothing of usability."
)
_TESTS = {
    "within": "Each person met every condition. The analysis of variance has repeated measures, "
    "its corrected p is Greenhouse and Geisser's, and its rank test is Friedman's. Pairs have a "
    "paired t-test and Wilcoxon's signed-rank test, and d is the mean difference over the "
    "standard deviation of the differences (d_z). A test uses the people who have all its values.",
    "between": "Each person met one condition. The analysis of variance is one-way, its corrected "
    "p is Welch's, and its rank test is Kruskal and Wallis's. Pairs have Welch's t-test and "
    "Wilcoxon's rank-sum test, and d is the difference over the pooled standard deviation.",
}
_READING = (
    "Holm's method adjusts the t-tests for the pairs within a measure; nothing is adjusted for "
    "the number of measures. A dash marks a test that has too few people or no variation."
)
_ORDER = (
    "A difference between places, whatever the condition, shows learning or tiredness. It is "
    "apart from the conditions' effect only if the orders were used equally often."
)


def sections(result: ConditionEvaluation, study: Study) -> list[ReportSection]:
    blocks = {
        "Measures by condition" if result.design else "Measures": _overview(result, study),
        "Tests between conditions": _tests(result),
        "By task": _by_task(result),
        "By order": _by_order(result),
        "Answers": _answers(result, study),
    }
    return [ReportSection(title, each) for title, each in blocks.items() if each]


def _overview(result: ConditionEvaluation, study: Study) -> list[Block]:
    if not (measures := list(result.measures.values())):
        return []
    blocks: list[Block] = [_SIMULATED] if study.simulated else []
    blocks.append(_UNIT)
    named = [name for name in result.conditions if name != NO_CONDITION]
    outside = "Before or after the conditions" if named else "Means over people"
    for caption, conditions in ("Means over people", named), (outside, [NO_CONDITION]):
        rows = [
            [each.variable.title, *_cells(each, each.scores, conditions), _people(each, conditions)]
            for each in measures
            if any(name in each.scores for name in conditions)
        ]
        if rows:
            blocks.append(ReportTable(caption, ["Measure", *_headings(conditions), "People"], rows))
    if meanings := [text for each in measures if (text := _meaning(each.variable))]:
        blocks.append(Bullets(meanings))
    if compared := [each for each in measures if each.omnibus]:
        height_in = 0.4 + 2.6 * len(compared[::PLOTS_ACROSS])
        caption = "Means with 95% confidence intervals. Grey marks are single people."
        blocks.append(Plot(caption, partial(_plot, compared), height_in))
    return blocks


def _meaning(variable: Variable) -> str:
    if variable.description:
        return f"{variable.title}: {variable.description}"
    return "{} ({:g} to {:g})".format(variable.title, *variable.bounds) if variable.bounds else ""


def _tests(result: ConditionEvaluation) -> list[Block]:
    measures = result.measures.values()
    tests = [(each.variable.title, each.omnibus) for each in measures if each.omnibus]
    if not (result.design and tests):
        return []
    rows = [
        [
            measure.variable.title,
            f"{second} - {first}",
            with_interval(contrast.difference, _form(measure)),
            _with_limits(contrast.effect_size),
            number(contrast.t),
            number(contrast.df, ".3g"),
            p_value(contrast.p_holm),
            p_value(contrast.p_wilcoxon),
        ]
        for measure in measures
        for (first, second), contrast in measure.contrasts.items()
    ]
    columns = ["Measure", "Pair", "Difference", "d", "t", "df", "p (Holm)", "p (ranks)"]
    return [
        _TESTS[result.design],
        _READING,
        _omnibus_table("The effect of the condition", tests),
        ReportTable("Differences between pairs of conditions", columns, rows, text_columns=2),
    ]


def _by_task(result: ConditionEvaluation) -> list[Block]:
    measures = [each for each in result.measures.values() if _differs(each.by_task.values())]
    if measures and len(only := result.conditions) == 1:
        tasks = sorted({task for each in measures for task in each.by_task})
        rows = [
            [task, *(_cells(each, each.by_task.get(task, {}), only)[0] for each in measures)]
            for task in tasks
        ]
        return [
            ReportTable("Means over people", ["Task", *(m.variable.title for m in measures)], rows)
        ]
    tables: list[Block] = []
    for each in measures:
        conditions = [*each.scores]
        rows = [[task, *_cells(each, scores, conditions)] for task, scores in each.by_task.items()]
        tables.append(ReportTable(each.variable.title, ["Task", *_headings(conditions)], rows))
    return tables


def _by_order(result: ConditionEvaluation) -> list[Block]:
    measures = [each for each in result.measures.values() if _differs(each.by_order.values())]
    tests = [(each.variable.title, each.order_effect) for each in measures if each.order_effect]
    conditions = [name for name in result.conditions if name != NO_CONDITION]
    rows = [
        [each.variable.title, str(place), *_cells(each, scores, conditions)]
        for each in measures
        for place, scores in each.by_order.items()
    ]
    columns = ["Measure", "Place", *conditions]
    means = ReportTable("Means by the condition's place in a person's order", columns, rows)
    return [_ORDER, _omnibus_table("The effect of the place", tests), means] if tests else []


def _answers(result: ConditionEvaluation, study: Study) -> list[Block]:
    blocks: list[Block] = []
    for name, counts in result.choices.items():
        totals = sum(counts.values(), Counter())
        asked = [each for each in result.conditions if each in counts]
        rows = [[text, *(str(counts[c][text]) for c in asked)] for text, _ in totals.most_common()]
        headings = ["People" if each == NO_CONDITION else each for each in asked]
        blocks.append(ReportTable(study.variables[name].title, ["Answer", *headings], rows))
    for name in dict.fromkeys(reply.name for reply in result.comments):
        rows = [
            [", ".join(filter(None, (reply.person, reply.condition))), " ".join(reply.text.split())]
            for reply in result.comments
            if reply.name == name
        ]
        blocks.append(
            ReportTable(study.variables[name].title, ["From", "Answer"], rows, text_columns=2)
        )
    return blocks


def _omnibus_table(caption: str, tests: list[tuple[str, Omnibus]]) -> ReportTable:
    rows = [
        [
            title,
            str(test.people),
            number(test.f),
            f"{test.df}, {test.error_df}" if test.df else number(None),
            *map(p_value, (test.p, test.p_corrected, test.p_ranks)),
            _with_limits(test.effect_size),
        ]
        for title, test in tests
    ]
    columns = ["Measure", "People", "F", "df", "p", "p (corrected)", "p (ranks)", "Partial eta²"]
    return ReportTable(caption, columns, rows)


def _differs(groups: Collection[ByCondition]) -> bool:
    """Whether a breakdown has more than one group, and more than one value."""
    values = {value for scores in groups for each in scores.values() for value in each.values()}
    return len(groups) > 1 and len(values) > 1


def _headings(conditions: list[str]) -> list[str]:
    return ["Mean"] if conditions == [NO_CONDITION] else conditions


def _cells(measure: Measure, scores: ByCondition, conditions: list[str]) -> list[str]:
    means = (estimate([*scores.get(name, {}).values()]) for name in conditions)
    return [with_interval(mean, _form(measure)) for mean in means]


def _people(measure: Measure, conditions: list[str]) -> str:
    counts = [str(len(measure.scores.get(name, ()))) for name in conditions]
    return counts[0] if len(set(counts)) == 1 else ", ".join(counts)


def _form(measure: Measure) -> str:
    low, high = measure.variable.bounds or (0, 0)
    return ".1%" if (low, high) == (0, 1) else ".1f" if high - low > 50 else ".2f"


def _with_limits(size: EffectSize) -> str:
    limits = "" if math.isnan(size.low) else f" [{size.low:.2f}, {size.high:.2f}]"
    return number(size.value) + limits


def _plot(measures: list[Measure], figure: Figure) -> None:
    shape = len(measures[::PLOTS_ACROSS]), PLOTS_ACROSS
    grid = figure.add_gridspec(*shape, hspace=0.12, wspace=0.08)
    for index, measure in enumerate(measures):
        _plot_measure(figure.add_subplot(grid[index]), measure)


def _plot_measure(axes: Axes, measure: Measure) -> None:
    scores = {name: each for name, each in measure.scores.items() if name != NO_CONDITION}
    places = range(len(scores))
    for person in sorted(set().union(*scores.values())):
        own = [each.get(person, math.nan) for each in scores.values()]
        axes.plot(places, own, ".-", color="0.75", linewidth=0.8, markersize=4)
    means, margins = zip(*(estimate([*each.values()]) for each in scores.values()), strict=True)
    axes.errorbar(places, means, margins, fmt="o", capsize=4, zorder=3)
    axes.set_xticks(places, [textwrap.fill(name, max(36 // len(scores), 4)) for name in scores])
    axes.set_xlim(-0.4, len(places) - 0.6)
    axes.set_title(textwrap.fill(measure.variable.title, 40, max_lines=2, placeholder="…"))
    if measure.variable.bounds:
        low, high = measure.variable.bounds
        axes.set_ylim(low - (high - low) / 30, high + (high - low) / 30)
    else:
        axes.set_ylim(bottom=0)
    if _form(measure).endswith("%"):
        axes.yaxis.set_major_formatter("{x:.0%}")
