"""Fits each part of a model that the data of some studies can teach."""

from collections.abc import Sequence

from ...files.models import Parts
from ..dataset import Study
from . import catalog, pen_tasks, strokes
from .options import Options


def can_teach(study: Study) -> bool:
    return bool(study.pen_trials or study.labelled_strokes or catalog.sets_states(study))


def fit_parts(studies: Sequence[Study], options: Options) -> Parts:
    parts: Parts = {}
    if pen_trials := [trial for study in studies for trial in study.pen_trials]:
        parts |= pen_tasks.fit_parts(pen_trials, options)
    if labelled := [stroke for study in studies for stroke in study.labelled_strokes]:
        so_far = Options(parts=options.parts | parts).predictor()
        parts["intent"] = strokes.fitted(so_far, labelled).to_arrays()
    if any(map(catalog.sets_states, studies)):
        parts |= catalog.fit_parts(trial for study in studies for trial in study.catalog_trials)
    return parts
