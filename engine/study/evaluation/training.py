"""Fits the parts of a model to studies, and tests them on people who were left out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from ...errors import InputError
from ...files.models import Arrays, Parts
from ..dataset import Study
from . import catalog, pen_tasks, strokes
from .contrasts import ByPerson
from .models import Comparison, scores
from .options import SEED, Options, one_by_one
from .pen_folds import MAX_TRAINING_TRIALS
from .people import groups_of


def can_teach(study: Study) -> bool:
    """Whether the study holds any examples that a model can be fitted to."""
    return bool(study.pen_trials or study.labelled_strokes or catalog.sets_states(study))


def examples_of(studies: Sequence[Study]) -> Study:
    """The training examples of several studies as one study. An ID is one person in them all."""
    pooled = Study(
        kind="training",
        simulated=any(study.simulated for study in studies),
        participants=[],
        pen_trials=[each for study in studies for each in study.pen_trials],
        labelled_strokes=[each for study in studies for each in study.labelled_strokes],
        catalog_trials=[each for study in studies for each in study.catalog_trials],
    )
    if not can_teach(pooled):
        raise InputError("those who are left have no strokes or browsing states to train on")
    _refuse_copies(pooled)
    return pooled


def fit_parts(study: Study, options: Options) -> Parts:
    """Fits each part of a model for which the study has examples."""
    parts: dict[str, Arrays] = {}
    if study.pen_trials:
        parts |= pen_tasks.fit_parts(study.pen_trials, options)
    if study.labelled_strokes:
        so_far = Options(parts={**options.parts, **parts}).predictor()
        parts["intent"] = strokes.fitted(so_far, study.labelled_strokes).to_arrays()
    if catalog.sets_states(study):
        parts |= catalog.fit_parts(study.catalog_trials)
    return parts


def compare_left_out(study: Study, parts: Sequence[str], options: Options) -> list[Comparison]:
    """Compares each shipped part with the same part when fitted to the other people."""
    kinds = study.pen_trials, study.labelled_strokes, study.catalog_trials
    people = {each.person for kind in kinds for each in kind}
    in_fold = replace(options, run_jobs=one_by_one)
    jobs = [partial(_score_unseen, study, people, group, in_fold) for group in groups_of(people)]
    folds = options.run_jobs("Leaving people out", jobs)
    shipped = scores(options.parts, parts, study)
    return [
        Comparison.of(
            part, shipped[part], {p: s for fold in folds for p, s in fold.get(part, {}).items()}
        )
        for part in parts
    ]


def _refuse_copies(study: Study) -> None:
    """Raises `InputError` if two IDs hold the same data, which would be both fitted and tested."""
    kinds = study.pen_trials, study.labelled_strokes
    drawn = ((each.person, each.stroke.pen) for kind in kinds for each in kind)
    looked = ((each.person, each.gaze) for each in study.catalog_trials)
    digests: dict[str, list[int]] = {}
    for person, samples in (*drawn, *looked):
        if len(samples):
            digests.setdefault(person, []).append(hash(samples.tobytes()))
    for (one, first), (other, second) in combinations(digests.items(), 2):
        if first == second:
            raise InputError(f"{one} and {other} hold the same sitting; move the copy elsewhere")


def _score_unseen(
    study: Study, people: set[str], group: Sequence[str], options: Options
) -> dict[str, ByPerson]:
    """The group's scores under parts fitted to the rest, or none if the rest are too few."""
    others = study.without(group)
    kept = np.random.default_rng(SEED).permutation(len(others.pen_trials))[:MAX_TRAINING_TRIALS]
    others = replace(others, pen_trials=[others.pen_trials[row] for row in sorted(kept)])
    try:
        fitted = fit_parts(others, options)
    except InputError:
        return {}
    return scores(fitted, fitted, study.without(people.difference(group)))
