"""The report's sections on each measure's means: by condition, factor, task and exposure."""

from __future__ import annotations

import textwrap
from collections.abc import Collection, Mapping
from functools import partial

from ...engine.study.attempt import Variable
from ...engine.study.dataset import Study
from ...engine.study.evaluation.conditions import (
    NO_CONDITION,
    ByCondition,
    ConditionEvaluation,
    Measure,
)
from . import condition_tests
from .blocks import Block, Bullets, Plot, ReportSection, ReportTable, with_spread
from .condition_plots import PLOTS_ACROSS, plot_means
from .condition_tests import form_of

_UNIT = (
    "Each person's trials are averaged first, so that people weigh alike. Time is taken from "
    "completed trials. A cell gives the mean, its 95% confidence interval, and the standard "
    "deviation between people in brackets."
)
_SIMULATED = (
    "Simulated people act by fixed rules and answer questions at random. These figures exercise "
    "the analysis and say nothing of usability."
)


def sections(result: ConditionEvaluation, study: Study) -> list[ReportSection]:
    measures = [each for each in result.measures.values() if each.constant is None]
    design = result.design
    blocks = {
        "Measures by condition" if design.name else "Measures": _overview(result, study, measures),
        "Tests between conditions": condition_tests.between_conditions(design, measures),
        "By factor": _by_factor(measures),
        "Switching": _transitions(result),
        "By task": _by_task(result, measures),
        "By order": _by_order(result, measures),
        "Subscales": _subscales(result),
        "Later exposures": _later_exposures(result, study),
    }
    return [ReportSection(title, each) for title, each in blocks.items() if each]


def _overview(result: ConditionEvaluation, study: Study, measures: list[Measure]) -> list[Block]:
    if not result.measures:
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
    if constants := [each for each in result.measures.values() if each.constant is not None]:
        listed = "; ".join(f"{m.variable.title}, always {m.constant:g}" for m in constants)
        blocks.append(f"Left out, because they never varied: {listed}.")
    if compared := [each for each in measures if len(each.scores.keys() - {NO_CONDITION}) > 1]:
        height_in = 0.7 + 2.6 * len(compared[::PLOTS_ACROSS])
        caption = "Means with 95% confidence intervals. Faint marks are single people."
        blocks.append(Plot(caption, partial(plot_means, result.design, compared), height_in))
    return blocks


def _meaning(variable: Variable) -> str:
    if variable.description:
        return f"{variable.title}: {variable.description}"
    return "{} ({:g} to {:g})".format(variable.title, *variable.bounds) if variable.bounds else ""


def _by_factor(measures: list[Measure]) -> list[Block]:
    blocks: list[Block] = []
    for factor in dict.fromkeys(name for each in measures for name in each.by_factor):
        found = [(each, *each.by_factor[factor]) for each in measures if factor in each.by_factor]
        levels = [*dict.fromkeys(level for _, scores, _ in found for level in scores)]
        rows = [[each.variable.title, *_cells(each, scores, levels)] for each, scores, _ in found]
        caption = f"Means by {factor}, over the other factors"
        blocks.append(ReportTable(caption, ["Measure", *levels], rows))
        if len(levels) > 2:
            pairs = [(each, contrasts) for each, _, contrasts in found]
            blocks += condition_tests.pair_tables(f"levels of {factor}", pairs)
    return blocks


def _transitions(result: ConditionEvaluation) -> list[Block]:
    caption = "Seconds from reaching one goal to the first movement at the next"
    return _plain_table(caption, "Goals", result.transitions, result.conditions)


def _later_exposures(result: ConditionEvaluation, study: Study) -> list[Block]:
    caption = "Measures of the trials that had been seen before, which are left out above"
    titled = {
        study.variables[name].title: scores
        for name, scores in result.later_exposures.items()
        if name not in result.measures or _differs([scores, result.measures[name].scores])
    }
    return _plain_table(caption, "Measure", titled, result.conditions)


def _plain_table(
    caption: str, heading: str, scores: Mapping[str, ByCondition], conditions: list[str]
) -> list[Block]:
    met = [name for name in conditions if any(name in each for each in scores.values())]
    rows = [
        [title, *(with_spread(each.get(name, {}).values(), ".2f") for name in met)]
        for title, each in scores.items()
    ]
    return [ReportTable(caption, [heading, *_headings(met)], rows)] if rows else []


def _by_task(result: ConditionEvaluation, measures: list[Measure]) -> list[Block]:
    tables: list[Block] = []
    for each in (each for each in measures if _differs(each.by_task.values())):
        conditions = [*each.scores]
        rows = [[task, *_cells(each, scores, conditions)] for task, scores in each.by_task.items()]
        tables.append(ReportTable(each.variable.title, ["Task", *_headings(conditions)], rows))
    return tables


def _by_order(result: ConditionEvaluation, measures: list[Measure]) -> list[Block]:
    measures = [each for each in measures if _differs(each.by_order.values())]
    conditions = [name for name in result.conditions if name != NO_CONDITION]
    rows = [
        [each.variable.title, str(place), *_cells(each, scores, conditions)]
        for each in measures
        for place, scores in each.by_order.items()
    ]
    columns = ["Measure", "Place", *conditions]
    means = ReportTable("Means by the condition's place in a person's order", columns, rows)
    return [*condition_tests.of_order(measures), means] if rows else []


def _subscales(result: ConditionEvaluation) -> list[Block]:
    blocks: list[Block] = []
    for score, whole in result.measures.items():
        scales = [
            (_short_title(each.variable), each)
            for name, each in result.subscales.items()
            if name.partition(".")[0] == score and each.constant is None
        ]
        if scales:
            conditions = [*whole.scores]
            rows = [[title, *_cells(m, m.scores, conditions)] for title, m in scales]
            caption = f"{whole.variable.title}: each scale as it was answered"
            blocks.append(ReportTable(caption, ["Scale", *_headings(conditions)], rows))
            blocks += condition_tests.effect_tables(scales, f"{whole.variable.title}: tests")
    return blocks


def _short_title(variable: Variable) -> str:
    """A scale's short title: the text before a colon, as in NASA-TLX, cut to 60 characters."""
    return textwrap.shorten(variable.title.partition(": ")[0], 60, placeholder="…")


def _differs(groups: Collection[ByCondition]) -> bool:
    """Whether a breakdown has more than one group, and more than one value."""
    values = {value for scores in groups for each in scores.values() for value in each.values()}
    return len(groups) > 1 and len(values) > 1


def _headings(conditions: list[str]) -> list[str]:
    return ["Mean"] if conditions == [NO_CONDITION] else conditions


def _cells(measure: Measure, scores: ByCondition, conditions: list[str]) -> list[str]:
    return [with_spread(scores.get(name, {}).values(), form_of(measure)) for name in conditions]


def _people(measure: Measure, conditions: list[str]) -> str:
    counts = [len(measure.scores.get(name, ())) for name in conditions]
    return str(counts[0]) if len(set(counts)) == 1 else f"{min(counts)} to {max(counts)}"
