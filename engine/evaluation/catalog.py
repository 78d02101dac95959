"""Fits and cross-validates the state classifier, beside the baselines of Ishikawa et al. (2012).

An example is one sliding window, as it is in use. It is described by shares, so nothing in it
tells how far into the trial, or the study, it lies.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.pipeline import make_pipeline

from ..browsing.baselines import bigram_frequencies, speed_frequencies
from ..browsing.graph import ContentGraph
from ..browsing.looks import Display
from ..browsing.states import STATES, State, StateModel
from ..browsing.triplets import triplet_frequencies
from ..browsing.windows import MEMORY_S, MIN_LOOKS, WINDOW_S, window_before
from ..errors import InputError
from ..files.models import Parts
from ..gaze.saccades import find_saccades
from ..study.dataset import CatalogTrial, Study
from .options import Options
from .statistics import Estimate, estimate

METHODS = ("triplets", "bigrams", "speeds")
PROBLEMS: tuple[tuple[State, ...], ...] = (STATES, *combinations(STATES, 2))
STRIDE_S = 2.5

Counts = NDArray[np.int64]


class Window(NamedTuple):
    person: str
    state: State
    features: dict[str, Any]
    """By method."""


@dataclass(frozen=True, eq=False)
class Score:
    """One method on one set of states."""

    accuracy: Estimate
    """Over people, each scored by the mean of their states' recalls: trials differ in length."""
    confusion: Counts
    """Windows by true state (rows) and estimate (columns)."""


@dataclass(frozen=True, eq=False)
class Result:
    simulated: bool
    windows: dict[State, int]
    scores: dict[tuple[State, ...], dict[str, Score]]
    """By the states to be told apart, then by method."""

    def summary(self) -> dict[str, Any]:
        means = {
            " vs ".join(states): {method: score.accuracy.mean for method, score in row.items()}
            for states, row in self.scores.items()
        }
        return {"accuracy": means.pop(" vs ".join(STATES)), "pairs": means, "windows": self.windows}


def evaluate(study: Study, options: Options) -> Result:
    """Leaves one person out. A quick run leaves out the pairs."""
    windows = windows_of(study.catalog_trials)
    states = options.labels([window.state for window in windows])
    windows = [each._replace(state=state) for each, state in zip(windows, states, strict=True)]
    _require_each_state(windows, people=2)

    problems = PROBLEMS[:1] if options.quick else PROBLEMS
    jobs = [partial(_score_methods, windows, problem) for problem in problems]
    scores = dict(zip(problems, options.run_jobs("Leaving one person out", jobs), strict=True))
    return Result(study.simulated, {state: states.count(state) for state in STATES}, scores)


def fit_parts(trials: Iterable[CatalogTrial]) -> Parts:
    """The model part "states". A study holds too few choices to fit the ranking as well."""
    windows = windows_of(trials)
    _require_each_state(windows, people=1)
    fitted = _classifier("triplets").fit(*_examples(windows, "triplets", STATES))
    return {"states": StateModel(fitted.coef_, fitted.intercept_).to_arrays()}


def windows_of(trials: Iterable[CatalogTrial]) -> list[Window]:
    return [window for trial in trials if len(trial.gaze) for window in _windows(trial)]


def _windows(trial: CatalogTrial) -> Iterator[Window]:
    """A trial shorter than a window gives one, if it holds enough looks."""
    graph = ContentGraph(trial.catalog)
    scanpath = find_saccades(trial.gaze, trial.screen)
    looks = Display(trial.regions).looks(scanpath, trial.screen)
    start_s, end_s = trial.gaze[0, 0], trial.gaze[-1, 0]
    for t in np.arange(end_s, start_s + WINDOW_S, -STRIDE_S).tolist() or [end_s]:
        if window := window_before(t, looks):
            features = {
                "triplets": triplet_frequencies(window, graph),
                "bigrams": bigram_frequencies(window),
                "speeds": speed_frequencies(scanpath, window[0].start_s, t, trial.screen),
            }
            yield Window(trial.person, trial.state, features)


def _require_each_state(windows: Sequence[Window], people: int) -> None:
    for state in STATES:
        found = len({window.person for window in windows if window.state == state})
        if found < people:
            raise InputError(
                f"the {state} task has usable gaze from {found} of the participants, and this "
                f"needs {people}; usable means {MIN_LOOKS} looks at products within {MEMORY_S:g} s"
            )


def _classifier(method: str) -> Any:
    linear = LogisticRegression(class_weight="balanced", max_iter=1000)
    return make_pipeline(DictVectorizer(), linear) if method == "bigrams" else linear


def _examples(
    windows: Sequence[Window], method: str, states: Sequence[State]
) -> tuple[list[Any], list[int]]:
    return [each.features[method] for each in windows], [states.index(w.state) for w in windows]


def _score_methods(windows: Sequence[Window], states: Sequence[State]) -> dict[str, Score]:
    windows = [window for window in windows if window.state in states]
    return {method: _score(windows, method, states) for method in METHODS}


def _score(windows: Sequence[Window], method: str, states: Sequence[State]) -> Score:
    confusions = []
    for person in dict.fromkeys(window.person for window in windows):
        others = _examples([each for each in windows if each.person != person], method, states)
        features, truth = _examples([w for w in windows if w.person == person], method, states)
        estimates = _classifier(method).fit(*others).predict(features)
        confusions.append(confusion_matrix(truth, estimates, labels=range(len(states))))
    return Score(estimate([_mean_recall(each) for each in confusions]), np.sum(confusions, axis=0))


def _mean_recall(confusion: Counts) -> float:
    totals = confusion.sum(axis=1)
    return float(np.mean(confusion.diagonal()[totals > 0] / totals[totals > 0]))
