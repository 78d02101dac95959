"""Timing two ways of doing one job side by side, and timing whole commands."""

import compileall
import gc
import os
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from typing import NamedTuple

from benchmarks import sized
from gazepen import content, demo, engine
from gazepen.demo import warmup
from gazepen.demo.cli import OBJECTS_A_COLLECTION
from gazepen.demo.window.window import THREAD_TURN_S

ROUNDS = sized(7, 1)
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


def write_bytecode() -> None:
    """Compiles gazepen's modules as installing does, which a checkout may never have done."""
    for package in (content, demo, engine):
        compileall.compile_dir(package.__path__[0], quiet=2)


def as_in_the_window() -> None:
    """Sets up this process as the program does, with the ink's kernels compiled."""
    gc.set_threshold(OBJECTS_A_COLLECTION)
    sys.setswitchinterval(THREAD_TURN_S)
    warmup.wait(warmup.ink)


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of its largest process, as Linux reports it."""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def command(*words: object, **environment: str) -> Cost:
    """Runs gazepen as a process of its own, so that its start counts too."""
    start_s = time.perf_counter()
    line = [sys.executable, "-m", "gazepen.demo", *map(str, words)]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, env=os.environ | environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"gazepen {words[0]} failed")
    return Cost(time.perf_counter() - start_s, usage.ru_maxrss / 1024)
