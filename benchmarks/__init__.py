"""Scores, timings and model fits. Run each from the checkout, as `python -m benchmarks.NAME`."""

import os
from typing import TypeVar

Size = TypeVar("Size")

BRIEF = "GAZEPEN_BRIEF" in os.environ
"""Whether this run only has to show that the benchmark works. Its figures then mean nothing."""


def sized(full: Size, brief: Size) -> Size:
    """A count, duration or list of cases: the full one, or the small one in a brief run."""
    return brief if BRIEF else full
