"""Running long work on every core, with a progress bar on standard error."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits
from tqdm import tqdm

DELAY_S = 0.5
"""Work that finishes sooner than this shows no progress bar."""


def show_progress(steps: Collection[Any], title: str) -> Iterable[Any]:
    return tqdm(steps, title, delay=DELAY_S)


def run_jobs(title: str, jobs: Sequence[Callable[[], Any]]) -> list[Any]:
    # LIBSVM, NumPy and the kernels all release the interpreter's lock, and threads share the data.
    with (
        threadpool_limits(1),
        Parallel(n_jobs=-1, prefer="threads", return_as="generator") as parallel,
    ):
        return list(tqdm(parallel(delayed(job)() for job in jobs), title, len(jobs), unit="job"))
