"""Fits and cross-validates the state classifier, beside the baselines of Ishikawa et al. (2012).

An example is one sliding window, as it is in use. It is described by shares, so nothing in it
tells how far into the trial, or the study, it lies.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations, pairwise
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...eyes.browsing.graph import ContentGraph
from ...eyes.browsing.looks import Display, Look
from ...eyes.browsing.states import STATES, State, StateModel, state_features
from ...eyes.browsing.triplets import paper_frequencies
from ...eyes.browsing.windows import MEMORY_S, MIN_LOOKS, WINDOW_S, window_before
from ...eyes.gaze.saccades import SCALES, Scanpath, find_saccades
from ...files.models import Parts
from ...numeric.samples import Floats
from ...screen import Screen
from ..dataset import CatalogTrial, Study
from .contrasts import ByPerson, Contrast, as_family, paired
from .options import Options
from .people import groups_of
from .statistics import MeanEstimate, confusion_counts, described, estimate

OURS = "gazepen"
METHODS = ("triplets", "bigrams", "speeds", OURS)
"""The paper's method and its two baselines, then the features that the catalog page uses."""
BASELINES = "bigrams", "speeds"
PROBLEMS: tuple[tuple[State, ...], ...] = (STATES, *combinations(STATES, 2))
STRIDE_S = 2.5

Counts = NDArray[np.intp]


_described: "WeakKeyDictionary[CatalogTrial, list[StateWindow]]" = WeakKeyDictionary()
"""A cache of each trial's windows, which cross-validation asks for many times."""

SPEED_BINS_DEG_S = (0, 40, 70, 110, 160, 220, 300, math.inf)


class StateWindow(NamedTuple):
    """One sliding window of a trial, with its true state and each method's features."""

    person: str
    state: State
    features: dict[str, Any]
    """The features of each method."""


@dataclass(frozen=True, eq=False)
class StateScore:
    """How well one method tells one set of states apart."""

    by_person: dict[str, float]
    """The mean of each person's recalls of the states, since trials differ in length."""
    confusion: Counts
    """Windows by true state (rows) and estimate (columns)."""

    @property
    def accuracy(self) -> MeanEstimate:
        return estimate([*self.by_person.values()])


@dataclass(frozen=True, eq=False)
class StateEvaluation:
    """Each method's scores on the three browsing states, and on each pair of them."""

    windows: dict[State, int]
    scores: dict[tuple[State, ...], dict[str, StateScore]]
    """The scores by the states to be told apart, and then by method."""

    @cached_property
    def tests(self) -> dict[tuple[State, ...], dict[str, Contrast]]:
        """The triplets' accuracy less each baseline's, by a paired test over people."""
        return {
            states: as_family(
                {name: paired(row[name].by_person, row["triplets"].by_person) for name in BASELINES}
            )
            for states, row in self.scores.items()
        }

    def summary(self) -> dict[str, Any]:
        named = {" vs ".join(states): row for states, row in self.scores.items()}
        figures = {
            name: {method: described(score.by_person) for method, score in row.items()}
            for name, row in named.items()
        }
        means = {
            name: {method: score.accuracy.mean for method, score in row.items()}
            for name, row in named.items()
        }
        accuracy = means.pop(" vs ".join(STATES))
        return {
            "accuracy": accuracy,
            "pairs": means,
            "windows": self.windows,
            "states": figures,
            "baselines": {" vs ".join(states): row for states, row in self.tests.items()},
        }


def sets_states(study: Study) -> bool:
    """Whether the study's trials are labelled with more than one browsing state."""
    return len({trial.state for trial in study.catalog_trials}) > 1


def evaluate(study: Study, options: Options) -> StateEvaluation | None:
    """Cross-validates each method by leaving people out. A quick run omits the pairs of states."""
    if not sets_states(study):
        return None
    windows = windows_of(study.catalog_trials)
    states = options.labels([window.state for window in windows])
    windows = [each._replace(state=state) for each, state in zip(windows, states, strict=True)]
    _require_each_state(windows, people=2)

    problems = PROBLEMS[:1] if options.quick else PROBLEMS
    jobs = [partial(_score_methods, windows, problem) for problem in problems]
    scores = dict(zip(problems, options.run_jobs("Leaving people out", jobs), strict=True))
    return StateEvaluation({state: states.count(state) for state in STATES}, scores)


def fit_parts(trials: Iterable[CatalogTrial]) -> Parts:
    """Fits the model part "states". A study holds too few choices to fit the ranking as well."""
    windows = windows_of(trials)
    _require_each_state(windows, people=1)
    fitted = _classifier(OURS).fit(*_examples(windows, OURS, STATES))
    return {"states": StateModel(fitted.coef_, fitted.intercept_).to_arrays()}


def model_scores(model: Parts, study: Study) -> ByPerson:
    """Each person's mean recall of the states, under a model's part "states"."""
    classifier = StateModel.from_arrays(model["states"])
    confusions: dict[str, Counts] = {}
    for person, state, features in windows_of(study.catalog_trials):
        counts = confusions.setdefault(person, np.zeros((len(STATES), len(STATES)), np.intp))
        counts[STATES.index(state), classifier.probabilities(features[OURS]).argmax()] += 1
    return {person: _mean_recall(confusions[person]) for person in sorted(confusions)}


def windows_of(trials: Iterable[CatalogTrial]) -> list[StateWindow]:
    """The sliding windows of all the trials that have gaze."""
    return [window for trial in trials if len(trial.gaze) for window in _windows_once(trial)]


def _windows_once(trial: CatalogTrial) -> list[StateWindow]:
    if trial not in _described:
        _described[trial] = list(_windows(trial))
    return _described[trial]


def _windows(trial: CatalogTrial) -> Iterator[StateWindow]:
    """A trial's windows. A trial shorter than a window gives one, if it holds enough looks."""
    graph = ContentGraph(trial.catalog)
    scanpath = find_saccades(trial.gaze, trial.screen)
    looks = Display(trial.regions).looks(scanpath, trial.screen)
    start_s, end_s = trial.gaze[0, 0], trial.gaze[-1, 0]
    for t in np.arange(end_s, start_s + WINDOW_S, -STRIDE_S).tolist() or [end_s]:
        if window := window_before(t, looks):
            features = {
                "triplets": paper_frequencies(window, graph),
                OURS: state_features(window, graph),
                "bigrams": bigram_frequencies(window),
                "speeds": speed_frequencies(scanpath, window[0].start_s, t, trial.screen),
            }
            yield StateWindow(trial.person, trial.state, features)


def _require_each_state(windows: Sequence[StateWindow], people: int) -> None:
    for state in STATES:
        found = len({window.person for window in windows if window.state == state})
        if found < people:
            raise InputError(
                f"the {state} task has usable gaze from {found} of the participants, and this "
                f"needs {people}; usable means {MIN_LOOKS} looks at products within {MEMORY_S:g} s"
            )


def _classifier(method: str) -> Any:
    # scikit-learn takes a second to import, and no other analysis needs it.
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    linear = LogisticRegression(class_weight="balanced", max_iter=1000)
    return make_pipeline(DictVectorizer(), linear) if method == "bigrams" else linear


def _examples(
    windows: Sequence[StateWindow], method: str, states: Sequence[State]
) -> tuple[list[Any], list[int]]:
    return [each.features[method] for each in windows], [states.index(w.state) for w in windows]


def _score_methods(
    windows: Sequence[StateWindow], states: Sequence[State]
) -> dict[str, StateScore]:
    windows = [window for window in windows if window.state in states]
    return {method: _score(windows, method, states) for method in METHODS}


def _score(windows: Sequence[StateWindow], method: str, states: Sequence[State]) -> StateScore:
    confusions = {}
    for group in groups_of(window.person for window in windows):
        others = _examples([each for each in windows if each.person not in group], method, states)
        fitted = _classifier(method).fit(*others)
        for person in group:
            features, truth = _examples([w for w in windows if w.person == person], method, states)
            confusions[person] = confusion_counts(truth, fitted.predict(features), len(states))
    recalls = {person: _mean_recall(confusions[person]) for person in sorted(confusions)}
    return StateScore(recalls, np.sum([*confusions.values()], axis=0))


def _mean_recall(confusion: Counts) -> float:
    totals = confusion.sum(axis=1)
    return float(np.mean(confusion.diagonal()[totals > 0] / totals[totals > 0]))


def bigram_frequencies(looks: Sequence[Look]) -> dict[str, float]:
    """Baseline B1 of the paper (§3): which product follows which, with no graph and no scales."""
    items = [look.region.item for look in looks if look.region]
    counts = Counter(map(repr, pairwise(items)))
    return {pair: math.sqrt(count / counts.total()) for pair, count in counts.items()}


def speed_frequencies(scanpath: Scanpath, start_s: float, end_s: float, screen: Screen) -> Floats:
    """Baseline B2 of the paper (§3): how fast the saccades of each scale are."""
    before, after = scanpath.fixations[:-1], scanpath.fixations[1:]
    inside = (start_s < before[:, 1]) & (after[:, 0] <= end_s)
    before, after, scales = before[inside], after[inside], scanpath.scales[1:][inside]
    amplitudes_deg = np.hypot(*(after - before)[:, 2:].T) / screen.px_per_deg
    speeds = amplitudes_deg / (after[:, 0] - before[:, 1])
    counts = [np.histogram(speeds[scales >= scale], SPEED_BINS_DEG_S)[0] for scale in range(SCALES)]
    return np.sqrt(np.concatenate(counts) / max(len(speeds), 1))
