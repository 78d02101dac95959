"""Timing two ways of doing one job, side by side."""

import timeit
from collections.abc import Callable

ROUNDS = 7
ROUND_S = 0.02


def side_by_side(*jobs: Callable[[], object]) -> list[float]:
    """The least seconds for each job. They take turns, so a busy machine slows all alike."""
    timers = [timeit.Timer(job) for job in jobs]
    calls = [max(1, int(ROUND_S / min(timer.repeat(2, 1)))) for timer in timers]
    rounds = [
        [timer.timeit(count) / count for timer, count in zip(timers, calls, strict=True)]
        for _ in range(ROUNDS)
    ]
    return [min(seconds) for seconds in zip(*rounds, strict=True)]
