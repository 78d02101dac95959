"""Loading compiled kernels in the background, so that the window never waits for them.

Each job imports its own subject, since importing is half of the wait.
"""

import gc
import threading
from collections.abc import Callable

from ..engine.files.shipped import load_parts
from . import background

Job = Callable[[], None]

_threads: dict[Job, threading.Thread] = {}
_one_at_a_time = threading.Lock()


def ready(job: Job) -> bool:
    """Whether the job has been done. The first call starts it."""
    if job not in _threads:
        _threads[job] = background.start("Loading compiled code", lambda: _run(job))
    return not _threads[job].is_alive()


def wait(*jobs: Job) -> None:
    """Starts any of `jobs` that has not started, and waits for them all."""
    for job in jobs:
        if not ready(job):
            _threads[job].join()


def ink() -> None:
    """Loads the kernels that draw ink."""
    from .ui.ink_kernels import warm_up

    warm_up()


def paper() -> None:
    """Loads the kernels of the published stroke predictor."""
    from ..engine.pen.prediction.paper import PaperPredictor

    PaperPredictor.from_arrays(load_parts()["paper"]).warm_up()


def browsing() -> None:
    """Loads what reading gaze on the catalog needs."""
    import networkx  # noqa: F401

    from ..engine.eyes.gaze.saccades import warm_up

    warm_up()


def _run(job: Job) -> None:
    with _one_at_a_time:
        if not background.ending.is_set():
            job()
        # Imported modules are permanent, so later garbage collections need not scan them.
        gc.freeze()
