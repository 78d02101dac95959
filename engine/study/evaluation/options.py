"""How an evaluation or a fit is to be run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from ...files.models import Parts
from ...pen.prediction.default import DefaultPredictor
from ..dataset import ShowProgress, no_progress

SEED = 0

Label = TypeVar("Label")

RunJobs = Callable[[str, Sequence[Callable[[], Any]]], list[Any]]
"""Runs some jobs under a title, perhaps in threads, and gives their results in order."""


def one_by_one(title: str, jobs: Sequence[Callable[[], Any]]) -> list[Any]:
    """The `RunJobs` that runs the jobs in turn, in the calling thread."""
    return [job() for job in jobs]


@dataclass(frozen=True)
class Options:
    """The settings that every analysis and fit is given."""

    quick: bool = False
    shuffle_labels: bool = False
    run_jobs: RunJobs = one_by_one
    parts: Parts = field(default_factory=dict)
    """The shipped models, which a study adjusts and is compared with."""
    model: Parts | None = None
    """A model to score beside the shipped ones."""
    progress: ShowProgress = no_progress

    def predictor(self) -> DefaultPredictor:
        """The default predictor of the model in `parts`."""
        return DefaultPredictor.from_arrays(self.parts["intent"])

    def labels(self, true: Sequence[Label]) -> list[Label]:
        """The labels to fit and score with: the true ones, unless they are to be shuffled."""
        if not self.shuffle_labels:
            return list(true)
        return [true[index] for index in np.random.default_rng(SEED).permutation(len(true))]
