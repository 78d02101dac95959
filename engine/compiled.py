"""Compiling hot loops with numba. Importing this module imports numba, which is slow."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compiles `function` on first use, keeping the result on disk where that is possible."""
    options = {"nogil": True, "error_model": "numpy"}
    try:
        compiled: Any = numba.njit(cache=True, **options)(function)
    except RuntimeError:
        # Neither the install nor the user's cache folder can be written to.
        compiled = numba.njit(**options)(function)
    return compiled
