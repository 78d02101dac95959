"""Runs every analysis that a study's data allows, whatever its protocol."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ...engine.errors import InputError
from ...engine.study.dataset import Study
from ...engine.study.evaluation.answers import evaluate as evaluate_answers
from ...engine.study.evaluation.catalog import evaluate as evaluate_states
from ...engine.study.evaluation.conditions import evaluate as evaluate_conditions
from ...engine.study.evaluation.models import evaluate as evaluate_model
from ...engine.study.evaluation.options import Options
from ...engine.study.evaluation.pen_tasks import evaluate as evaluate_pen_tasks
from ...engine.study.evaluation.strokes import evaluate as evaluate_strokes
from . import answers, catalog, conditions, models, pen_tasks, strokes
from .blocks import ReportSection


class StudyAnalysis(NamedTuple):
    """One way of evaluating a study, and of reporting the result."""

    title: str
    evaluate: Callable[[Study, Options], Any]
    """Returns a result with a `summary`, or None if the study has no data of this kind."""
    sections: Callable[[Any, Study], list[ReportSection]]


ANALYSES = (
    StudyAnalysis("The given model", evaluate_model, models.sections),
    StudyAnalysis("Pen tasks", evaluate_pen_tasks, pen_tasks.sections),
    StudyAnalysis("Browsing states", evaluate_states, catalog.sections),
    StudyAnalysis("Measures", evaluate_conditions, conditions.sections),
    StudyAnalysis("Answers", evaluate_answers, answers.sections),
    StudyAnalysis("Strokes", evaluate_strokes, strokes.sections),
)


def analyse(study: Study, options: Options) -> tuple[dict[str, Any], list[ReportSection]]:
    """The figures, and the report's sections. Where figures share a key, the first stands."""
    figures: dict[str, Any] = {}
    sections: list[ReportSection] = []
    for analysis in ANALYSES:
        try:
            result = analysis.evaluate(study, options)
        except InputError as error:
            # A classifier's lack of data must not stop the study's other analyses.
            if not (study.conditions or study.ratings or study.replies or options.model):
                raise
            figures.setdefault("skipped", []).append(error.cause)
            sections.append(
                ReportSection(analysis.title, [f"This was not analysed: {error.cause}."])
            )
        else:
            if result is not None:
                figures |= result.summary() | figures
                sections += analysis.sections(result, study)
    if not sections and not any(not each.step.practice for _, each in study.exposures):
        raise InputError("nobody has got beyond the practice yet")
    return figures, sections
