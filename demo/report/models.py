"""The comparison of a model with the shipped one, for `train` and `evaluate --model`."""

from statistics import fmean

from ...engine.study.dataset import Study
from ...engine.study.evaluation.models import Comparison, ModelEvaluation
from .blocks import Bullets, ReportSection, p_value

_STANDINGS = {
    "better": "beats the shipped one",
    "worse": "does not beat the shipped one, and is worse",
    "no better": "does not beat the shipped one",
}
_METHOD = (
    "Each part of the model is scored on each person, by its balanced accuracy, and compared with "
    "the shipped part by a paired t-test. A model file names nobody, so it is for you to know "
    "whether it was fitted to these people. If it was, these figures flatter it."
)
_NOTHING = "This study has no strokes of known intent, or browsing states, that this model reads."


def sections(result: ModelEvaluation, study: Study) -> list[ReportSection]:
    said = [
        verdict_on(each, "given model", f"{study.source} people") for each in result.comparisons
    ]
    return [ReportSection("The given model", [_METHOD, Bullets(said)] if said else [_NOTHING])]


def verdict_on(comparison: Comparison, model: str, people: str) -> str:
    """A sentence on whether a model's part beats the shipped one when scored on `people`."""
    part, shipped, scores, test = comparison
    if not scores:
        return f"{part}: too few people to tell whether the {model} beats the shipped one."
    means = f"{fmean(scores.values()):.1%} against {fmean(shipped.values()):.1%}"
    if comparison.standing == "untested":
        return f"{part}: the {model} scores {means}, but one person is too few for a test."
    p = p_value(test.p) if test.p < 0.001 else f"= {p_value(test.p)}"
    result = f"paired t({test.df:g}) = {test.t:.2f}, p {p}"
    return (
        f"{part}: the {model} {_STANDINGS[comparison.standing]}. On {test.people} {people}, its "
        f"balanced accuracy is {means} "
        f"({result if test.p == test.p else 'no paired test, as the difference never varies'})."
    )
