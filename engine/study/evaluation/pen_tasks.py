"""Evaluating and fitting on the pen tasks, after Çığ & Sezgin (2015, §5)."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...files.models import Parts
from ...pen.commands import TASKS
from ...pen.features.idm import IDM_NAMES
from ...pen.features.variance import MAX_CLUSTERS
from ...pen.features.vector import FAMILIES, GAZE, IDM, ZERNIKE, features
from ...pen.features.zernike import MOMENTS
from ...pen.prediction.paper_fit import (
    ALONE,
    BEST,
    FUSED,
    Classifiers,
    Curves,
    Examples,
    fit_curves,
)
from ...pen.prediction.paper_svm import Labels
from ...pen.prediction.paper_svm_fit import FOLDS, FULL_GRID, NO_SEARCH, Split, stratified_folds
from ..dataset import PenTrial, Study
from .mrmr import mrmr_ranking
from .options import Options
from .pen_folds import WHOLE, MethodSet, adjusted, run_fold
from .pen_scores import ALL_SCALES, FUSIONS, FoldAnova, Scores
from .people import groups_of

log = logging.getLogger(__name__)

MAX_TRIALS = 10_000
"""The most trials that are accepted. `train`'s kernel matrices then take about 2 GB."""

HEADLINE = *ALONE, BEST
SHARES = 0.2, 0.35, 0.5, 0.65, 0.8, WHOLE
FIVE_FOLD, NEW_PERSON = "five-fold", "leave-one-person-out"


@dataclass(frozen=True, eq=False)
class PenEvaluation:
    """The paper's analyses. A quick run has only the five-fold scores over all scales."""

    trials: int
    with_gaze: int
    scores: dict[str, Scores]
    """The scores of each cross-validation scheme. Leaving a person out needs two people."""
    scales: Sequence[str] = ()
    analyses: list[FoldAnova] = field(default_factory=list)
    curves: Curves | None = None
    ranking: list[tuple[str, str]] = field(default_factory=list)
    """Each feature's family and name, best first."""

    def summary(self) -> dict[str, Any]:
        """The figures for JSON. With no tracker, methods that need gaze are None in "accuracy"."""
        five_fold = self.scores[FIVE_FOLD]
        accuracy: dict[str, float | None] = {method.name: None for method in HEADLINE}
        accuracy |= {method: five_fold.accuracy(method).mean for method in five_fold.methods}
        summary = {"trials": self.trials, "accuracy": accuracy, "tasks": TASKS}
        summary |= {scheme: _figures(scores) for scheme, scores in self.scores.items()}
        if self.curves is None:
            return summary
        if self.with_gaze:
            summary["fusions"] = {kind: five_fold.overall(each) for kind, each in FUSIONS.items()}
        return summary | {
            "anova": {
                title: {"effects": effects, "tukey": comparisons}
                for title, effects, comparisons in self.analyses
            },
            "mrmr": [f"{family}: {name}" for family, name in self.ranking],
        }


def evaluate(study: Study, options: Options) -> PenEvaluation | None:
    """Cross-validates the paper's methods on the pen tasks. None if the study has none."""
    if not (trials := study.pen_trials):
        return None
    people = np.array([trial.person for trial in trials])
    examples = _examples(trials, options)
    with_gaze = int(examples.with_gaze.sum())
    wanted = HEADLINE if options.quick else ALONE + FUSED
    methods = [method for method in wanted if with_gaze or GAZE not in method.families]
    everything = np.arange(len(trials))

    if options.quick:
        plan = {FIVE_FOLD: {ALL_SCALES: _five_folds(everything, examples.labels)}}
        scores = _run(plan, examples, people, MethodSet(methods, NO_SEARCH), [WHOLE], options)
        return PenEvaluation(len(trials), with_gaze, scores)

    groups = {scale: np.flatnonzero(examples.scales == scale) for scale in study.scales}
    # A scale that holds every trial would only repeat "all scales".
    groups = {name: rows for name, rows in groups.items() if len(rows) < len(trials)}
    plan = _plan(groups | {ALL_SCALES: everything}, examples.labels, people)
    compared = MethodSet(methods, FULL_GRID, options.predictor())
    scores = _run(plan, examples, people, compared, SHARES, options)
    curves = fit_curves(examples)
    analyses = scores[FIVE_FOLD].analyses()
    ranking = _ranking(examples, curves)
    return PenEvaluation(len(trials), with_gaze, scores, study.scales, analyses, curves, ranking)


def fit_parts(trials: Sequence[PenTrial], options: Options) -> Parts:
    """The paper's predictor and, if there is any gaze, the default predictor adjusted to it."""
    examples = _examples(trials, options)
    jobs = {"paper": lambda: Classifiers(examples, FULL_GRID).predictor().to_arrays()}
    if examples.with_gaze.any():
        jobs["intent"] = lambda: adjusted(options.predictor(), examples).to_arrays()
    return dict(zip(jobs, options.run_jobs("Fitting", list(jobs.values())), strict=True))


def warn_of_gaps(trials: Sequence[PenTrial]) -> None:
    """Logs what a model that is fitted to these trials will lack."""
    done = {trial.task for trial in trials}
    if done and (missing := [task for task in TASKS if task not in done]):
        log.warning("no trials of %s: the paper's predictor will not choose it", ", ".join(missing))
    if done and not any(np.isfinite(trial.stroke.gaze[:, 1]).any() for trial in trials):
        log.warning("no trial has gaze, so only the paper's predictor is fitted, to the pen alone")


def _examples(trials: Sequence[PenTrial], options: Options) -> Examples:
    if len(trials) > MAX_TRIALS:
        raise InputError(f"there are {len(trials):,} trials, and the limit is {MAX_TRIALS:,}")
    tasks = options.labels([trial.task for trial in trials])
    if not _is_enough(tasks):
        raise InputError(
            f"too few trials ({len(trials)}): at least {FOLDS} are needed, "
            "with two tasks that were each done twice"
        )
    return Examples.of([trial.stroke for trial in trials], tasks, [trial.scale for trial in trials])


def _is_enough(labels: Sequence[Any]) -> bool:
    """Whether each of five folds has a trial to score and two tasks to fit."""
    return len(labels) >= FOLDS and sum(count > 1 for count in Counter(labels).values()) > 1


Plan = dict[str, dict[str, list[Split]]]
"""The splits by the way of making folds, and then by scale."""


def _plan(groups: dict[str, Labels], labels: Labels, people: NDArray[np.str_]) -> Plan:
    """The cross-validation splits, without scales or people that leave too little to fit."""
    plan: Plan = {FIVE_FOLD: {}, NEW_PERSON: {}}
    for scale, rows in groups.items():
        if not _is_enough(labels[rows].tolist()):
            continue
        plan[FIVE_FOLD][scale] = _five_folds(rows, labels)
        own = (np.isin(people[rows], group) for group in groups_of(people[rows]))
        splits = [(rows[~test], rows[test]) for test in own if len({*labels[rows[~test]]}) > 1]
        if splits:
            plan[NEW_PERSON][scale] = splits
    return {scheme: scales for scheme, scales in plan.items() if ALL_SCALES in scales}


def _five_folds(rows: Labels, labels: Labels) -> list[Split]:
    return [(rows[train], rows[test]) for train, test in stratified_folds(labels[rows])]


def _run(
    plan: Plan,
    examples: Examples,
    people: NDArray[np.str_],
    compared: MethodSet,
    shares: Sequence[float],
    options: Options,
) -> dict[str, Scores]:
    jobs = [
        partial(run_fold, examples, split, compared, shares if scale == ALL_SCALES else [WHOLE])
        for scales in plan.values()
        for scale, splits in scales.items()
        for split in splits
    ]
    folds = iter(options.run_jobs("Cross-validating", jobs))
    return {
        scheme: Scores(
            people, {scale: [next(folds) for _ in splits] for scale, splits in scales.items()}
        )
        for scheme, scales in plan.items()
    }


def _ranking(examples: Examples, curves: Curves) -> list[tuple[str, str]]:
    rows = features(examples.measures, curves.curves_mm)
    groups = zip(curves.labels, curves.scales, strict=True)
    names = {
        GAZE: [f"distance to a {TASKS[label].value} curve, {scale}" for label, scale in groups]
        + [f"variance, k = {count + 1}" for count in range(MAX_CLUSTERS)],
        IDM: IDM_NAMES,
        ZERNIKE: [f"order {order}, repetition {repetition}" for order, repetition in MOMENTS],
    }
    families = [family for family in FAMILIES if family != GAZE or len(curves.labels)]
    columns = [(family, name) for family in families for name in names[family]]
    order = mrmr_ranking(np.hstack([rows[family] for family in families]), examples.labels)
    return [columns[column] for column in order]


def _figures(scores: Scores) -> dict[str, Any]:
    methods = scores.methods
    return {
        "accuracy": {
            scale: {method: scores.accuracy(method, scale) for method in methods}
            for scale in scores.folds
        },
        "by_share": {
            str(share): {method: scores.accuracy(method, share=share).mean for method in methods}
            for share in scores.shares
        },
        "confusion": {method: scores.confusion(method) for method in methods},
        "scores": {method: scores.by_person(method) for method in methods},
        "folds": {
            scale: [
                {
                    "people": np.unique(scores.people[fold.rows]),
                    "trials": len(fold.rows),
                    "accuracy": {method: fold.accuracy(method) for method in methods},
                }
                for fold in folds
            ]
            for scale, folds in scores.folds.items()
        },
    }
