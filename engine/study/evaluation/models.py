"""Scores the parts of a model on a study's people, and compares them with the shipped parts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal, NamedTuple

from ...files.models import Parts
from ...pen.prediction.default import DefaultPredictor
from ...pen.prediction.paper import PaperPredictor
from ..dataset import Study
from . import catalog, strokes
from .contrasts import SIGNIFICANCE, ByPerson, Contrast, paired
from .options import Options

Standing = Literal["better", "worse", "no better", "untested"]


class Comparison(NamedTuple):
    """One part of a model beside the shipped part, on the same people."""

    part: str
    shipped: ByPerson
    model: ByPerson
    contrast: Contrast
    """The model's scores minus the shipped ones."""

    @classmethod
    def of(cls, part: str, shipped: ByPerson, model: ByPerson) -> "Comparison":
        shipped = {person: shipped[person] for person in model}
        return cls(part, shipped, model, paired(shipped, model))

    @property
    def standing(self) -> Standing:
        """Whether the model's part is significantly better or worse than the shipped one."""
        if self.contrast.people < 2:
            return "untested"
        if not self.contrast.p < SIGNIFICANCE:
            return "no better"
        return "better" if self.contrast.difference.mean > 0 else "worse"


@dataclass(frozen=True)
class ModelEvaluation:
    """How a given model does on a study, in each part that the study has data for."""

    comparisons: list[Comparison]

    def summary(self) -> dict[str, Any]:
        parts = {c.part: c._asdict() | {"standing": c.standing} for c in self.comparisons}
        return {"model": parts}


def evaluate(study: Study, options: Options) -> ModelEvaluation | None:
    """Compares `options.model` with the shipped model. None if no model is given."""
    if options.model is None:
        return None
    parts = [part for part in SCORERS if part in options.model]
    shipped, given = (scores(each, parts, study) for each in (options.parts, options.model))
    return ModelEvaluation([Comparison.of(p, shipped[p], given[p]) for p in parts if given[p]])


def scores(model: Parts, parts: Iterable[str], study: Study) -> dict[str, ByPerson]:
    """Each person's balanced accuracy under each of these parts of a model."""
    return {part: SCORERS[part](model, study) for part in parts}


def _intent_scores(model: Parts, study: Study) -> ByPerson:
    predictor = DefaultPredictor.from_arrays(model["intent"])
    outcomes = strokes.read(predictor, strokes.known_strokes(study))
    rates = [strokes.rates(outcomes, rate) for rate in strokes.RATES]
    people = sorted(set().union(*rates))
    return {person: fmean(each[person] for each in rates if person in each) for person in people}


def _paper_scores(model: Parts, study: Study) -> ByPerson:
    predictor = PaperPredictor.from_arrays(model["paper"])
    right: dict[str, dict[str, list[bool]]] = {}
    for each in strokes.known_strokes(study):
        p = predictor.predict(each.stroke)
        own = right.setdefault(each.person, {}).setdefault(each.intent, [])
        own.append(max(p, key=p.__getitem__) is each.intent)
    return {person: fmean(map(fmean, own.values())) for person, own in sorted(right.items())}


SCORERS: dict[str, Callable[[Parts, Study], ByPerson]] = {
    "paper": _paper_scores,
    "intent": _intent_scores,
    "states": catalog.model_scores,
}
"""How each part that `train` fits is scored."""
