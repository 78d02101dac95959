"""The report's sections on the pen tasks of Çığ & Sezgin (2015)."""

from functools import partial

import numpy as np

from ...engine.pen.prediction.paper_fit import Curves
from ...engine.study.dataset import Study
from ...engine.study.evaluation.pen_folds import DEFAULT
from ...engine.study.evaluation.pen_scores import FUSIONS, FoldAnova, Scores
from ...engine.study.evaluation.pen_tasks import FIVE_FOLD, NEW_PERSON, PenEvaluation
from ...engine.study.evaluation.people import MAX_GROUPS
from . import departures, pen_plots, published
from .blocks import Block, Plot, ReportSection, ReportTable, number, p_value, percent, with_interval

RANKS_SHOWN = 15

_SCHEMES = {
    FIVE_FOLD: "Trials are dealt into five folds, as in the paper, so each person is both in the "
    "training data and in the test data. This is the accuracy for people whom the model knows.",
    NEW_PERSON: "Each person is scored by models that were fitted to the others. This is the "
    f"accuracy for people whom the model has not seen. More than {MAX_GROUPS} people are left out "
    f"in {MAX_GROUPS} groups.",
}
_METHODS = (
    "A plus sign marks fusion at classifier level, and “features” marks fusion at feature level. "
    "Curves, scalers, grid searches and classifiers are all fitted inside the training folds."
)
_DEFAULT = (
    "“default” is the likeliest intent under the canvas's own predictor, with its use of gaze "
    "fitted in the same folds. Unlike the paper's methods it is told what lies under the pen, "
    "which rules some tasks out and makes its problem easier."
)
_TESTS = (
    "As in the paper, the observations are the five folds' accuracies. Folds share training data, "
    "and “all scales” holds the other scales' trials, so these p-values are optimistic. A dash "
    "marks a test with no variation between folds."
)
_DESCRIPTIVE = "All the trials are used here; no accuracy rests on it."


def sections(result: PenEvaluation, study: Study) -> list[ReportSection]:
    found = [ReportSection("Method", _notes(result))]
    found += [_accuracy(scheme, scores) for scheme, scores in result.scores.items()]
    paper = [published.by_cig_and_sezgin(), departures.from_cig_and_sezgin(study)]
    if result.curves is None:
        return [*found, *paper]
    scheme = NEW_PERSON if NEW_PERSON in result.scores else FIVE_FOLD
    found += [_by_share(scheme, result.scores[scheme]), _tests(result.analyses)]
    if result.with_gaze:
        found += [_fusions(result.scores[FIVE_FOLD]), _curves(result.curves, result)]
    return [*found, _ranking(result.ranking), *paper]


def _notes(result: PenEvaluation) -> list[Block]:
    five_fold = result.scores[FIVE_FOLD]
    without_gaze = result.trials - result.with_gaze
    quick = result.curves is None
    unscored = [scale for scale in result.scales if scale not in five_fold.folds]
    notes = {
        "This is a quick run: all scales together, with no grid search.": quick,
        _METHODS: result.with_gaze > 0,
        _DEFAULT: DEFAULT in five_fold.methods,
        "No trial has gaze, so the methods that need it are left out.": result.with_gaze == 0,
        f"{without_gaze:,} of the trials have no gaze. They are scored like the others, with their "
        "gaze features taken to be average.": 0 < without_gaze < result.trials,
        "There are too few people to leave one out.": not quick and NEW_PERSON not in result.scores,
        f"Too few trials to be scored apart: {', '.join(unscored)}.": unscored
        and len(result.scales) > 1,
    }
    return [note for note, applies in notes.items() if applies]


def _chance(scores: Scores) -> float:
    return 1 / np.count_nonzero(scores.confusion(scores.methods[0]).sum(axis=1))


def _accuracy(scheme: str, scores: Scores) -> ReportSection:
    rows = [
        [method, *(with_interval(scores.accuracy(method, scale)) for scale in scores.folds)]
        for method in scores.methods
    ]
    caption = "Mean accuracy over the folds, with 95% confidence intervals"
    blocks: list[Block] = [
        f"{_SCHEMES[scheme]} Chance is {_chance(scores):.0%}.",
        Plot(f"{caption}.", partial(pen_plots.accuracies, scores, _chance(scores))),
        ReportTable(caption, ["Method", *scores.folds], rows),
        Plot(
            "Confusions over all scales: the percentage of each task (row) given each answer.",
            partial(pen_plots.confusions, scores),
            height_in=1 + 2 * len(scores.methods[:: pen_plots.CONFUSIONS_ACROSS]),
        ),
    ]
    return ReportSection(f"Accuracy, {scheme}", blocks)


def _by_share(scheme: str, scores: Scores) -> ReportSection:
    caption = f"Accuracy by the share of the stroke seen, over all scales, {scheme}"
    rows = [
        [method, *(percent(scores.accuracy(method, share=share).mean) for share in scores.shares)]
        for method in scores.methods
    ]
    blocks: list[Block] = [
        "The same models see only the start of each test stroke, and no gaze from after it. The "
        "paper's methods are fitted to whole strokes.",
        Plot(f"{caption}.", partial(pen_plots.by_share, scores, _chance(scores))),
        ReportTable(caption, ["Method", *(f"{share:.0%}" for share in scores.shares)], rows),
    ]
    return ReportSection("During the stroke", blocks)


def _tests(analyses: list[FoldAnova]) -> ReportSection:
    effects = [
        [f"{title}: {name}", f"{df}, {error_df}", number(f), p_value(p)]
        for title, found, _ in analyses
        for name, df, error_df, f, p in found
    ]
    blocks: list[Block] = [
        _TESTS,
        ReportTable("Analysis of variance", ["Effect", "df", "F", "p"], effects),
    ]
    for title, _, comparisons in analyses:
        rows = [[f"{a} - {b}", f"{100 * gap:+.1f}", p_value(p)] for a, b, gap, p in comparisons]
        blocks.append(
            ReportTable(f"Tukey's test. {title}", ["Pair", "Difference, points", "p"], rows)
        )
    return ReportSection("ANOVA and Tukey's test", blocks)


def _fusions(scores: Scores) -> ReportSection:
    groups = {name: [name] for methods in FUSIONS.values() for name in methods} | FUSIONS
    rows = [[name, with_interval(scores.overall(methods))] for name, methods in groups.items()]
    blocks: list[Block] = [
        "As in the paper's Fig. 17, each method is averaged over the scales, and each kind of "
        "fusion over its two methods. Their tests are under “Kinds of fusion”, above.",
        ReportTable("Mean accuracy, with 95% confidence intervals", ["Method", FIVE_FOLD], rows),
    ]
    return ReportSection("Comparison of fusions", blocks)


def _curves(curves: Curves, result: PenEvaluation) -> ReportSection:
    scales = [scale for scale in result.scales if scale in curves.scales]
    plot = Plot(
        "The distance from pen to gaze, from pen-down to pen-up. A task has several curves where "
        f"ten or more trials share another strategy. {_DESCRIPTIVE}",
        partial(pen_plots.characteristic_curves, curves, scales),
        height_in=0.8 + 1.5 * len(scales),
    )
    return ReportSection("Characteristic curves", [plot])


def _ranking(ranking: list[tuple[str, str]]) -> ReportSection:
    rows = [
        [f"{rank}. {name}", family] for rank, (family, name) in enumerate(ranking[:RANKS_SHOWN], 1)
    ]
    blocks: list[Block] = [
        f"Features in order of maximum relevance and minimum redundancy. {_DESCRIPTIVE}",
        Plot(
            "How much of each family is among the best features.",
            partial(pen_plots.contributions, [family for family, _ in ranking]),
        ),
        ReportTable(
            f"The first {len(rows)} of {len(ranking)} features", ["Feature", "Family"], rows
        ),
    ]
    return ReportSection("mRMR ranking", blocks)
