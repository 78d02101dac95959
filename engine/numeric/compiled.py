"""Compiling hot loops with numba. Importing this module imports numba, which is slow."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compiles `function` on first use, keeping the result on disk where that is possible."""
    try:
        compiled: Any = numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:
        # Neither the install nor the user's cache folder can be written to.
        compiled = numba.njit(**_OPTIONS)(function)
    return compiled


def subroutine(function: Function) -> Function:
    """Marks a function that only kernels call. It compiles faster, and is cached with them."""
    return register_jitable(**_OPTIONS)(function)
